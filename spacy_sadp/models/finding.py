"""Finding a model by its name or folder."""

from importlib import metadata, resources
from pathlib import Path

from .exported import ExportedWeights
from .files import DESCRIPTION_FILE
from .saved import SavedPipeline
from .stored import StoredModel

DEFAULT_MODEL = "en_small"
MULTILINGUAL_MODEL = "xx_base"
SHIPPED = Path(__file__).with_name("shipped")
# An entry point of this group has a model's name, and points to the package that is its folder.
ENTRY_POINTS = "spacy_sadp_models"
# Those that are too large for the wheel, and live in the repository's models/.
_PACKAGES = ("en_large", MULTILINGUAL_MODEL)


def shipped_models() -> list[str]:
    return sorted(path.parent.name for path in SHIPPED.glob(f"*/{DESCRIPTION_FILE}"))


def open_model(name_or_folder: str | Path) -> StoredModel:
    """A shipped model, an installed model package, a folder of exported weights or a trained pipeline."""
    kind = SavedPipeline if SavedPipeline.is_in(folder := find_model(name_or_folder)) else ExportedWeights
    return kind(str(name_or_folder), folder)


def find_model(name_or_folder: str | Path) -> Path:
    if name_or_folder in shipped_models():
        return SHIPPED / name_or_folder
    folder = Path(name_or_folder).expanduser()
    if (folder / DESCRIPTION_FILE).is_file() or SavedPipeline.is_in(folder):
        return folder
    installed = _installed()
    if name_or_folder in installed:
        return Path(str(resources.files(installed[str(name_or_folder)])))
    if name_or_folder in _PACKAGES:
        raise ValueError(f"The model {name_or_folder} is missing. {how_to_install(str(name_or_folder))}")
    cause = "that folder holds no model" if folder.is_dir() else "it is neither a shipped model nor a folder"
    raise ValueError(
        f"Unknown model {str(name_or_folder)!r}: {cause}. Give a shipped model "
        f"({', '.join([*shipped_models(), *installed])}), or the folder of a trained pipeline or of "
        "exported weights."
    )


def is_installed(package: str) -> bool:
    return package in _installed()


def how_to_install(package: str) -> str:
    return (
        "It is a package of its own, and is not installed. "
        f"In a clone of spacy-sadp, run: pip install ./models/{package}"
    )


def _installed() -> dict[str, str]:
    return {point.name: point.module for point in metadata.entry_points(group=ENTRY_POINTS)}
