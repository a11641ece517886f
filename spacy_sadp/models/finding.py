"""Finding a model by its name or folder."""

from pathlib import Path

DEFAULT_MODEL = "en_small"
DESCRIPTION_FILE = "model.json"
_SHIPPED = Path(__file__).parents[1] / "pipeline" / "models"


def is_pipeline(folder: Path) -> bool:
    return (folder / "config.cfg").is_file() and (folder / "meta.json").is_file()


def find_model(name_or_folder: str | Path) -> Path:
    """The folder of shipped weights, of exported weights, or of a trained pipeline."""
    names = sorted(path.parent.name for path in _SHIPPED.glob(f"*/{DESCRIPTION_FILE}"))
    if name_or_folder in names:
        return _SHIPPED / name_or_folder
    folder = Path(name_or_folder).expanduser()
    if (folder / DESCRIPTION_FILE).is_file() or is_pipeline(folder):
        return folder
    cause = "that folder holds no model" if folder.is_dir() else "it is neither a shipped model nor a folder"
    raise ValueError(
        f"Unknown model {str(name_or_folder)!r}: {cause}. Give a shipped model ({', '.join(names)}), "
        "or the folder of a trained pipeline or of exported weights."
    )
