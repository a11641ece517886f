"""An enhancer as two files, neither of which can run code; and finding the shipped ones."""

import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

import safetensors.numpy

from ..graph.markers import MarkerTable
from ..languages import built_in, language_code
from ..versions import check_format, reading_weights
from ..writing import check_room, writing_folder
from .marker_rules import MarkerRules
from .model import Choices, Enhancer
from .network import Network

ENHANCER_FORMAT = 1
ENGLISH, ANY_LANGUAGE = "en", "any"

_DESCRIPTION_FILE = "enhancer.json"
_WEIGHTS_FILE = "weights.safetensors"
_FILES = (_DESCRIPTION_FILE, _WEIGHTS_FILE)
_SHIPPED = Path(__file__).parent / "models"


def shipped_for(language: str) -> str:
    """The name of the shipped enhancer for a code such as `fr`, `en` or `en-GB`."""
    return built_in(language_code(language)).enhancer


def enhancer_for(language: str, name_or_folder: str | None = None) -> Enhancer:
    """By default the language's shipped one. `any` leaves out what that language's treebanks leave out."""
    enhancer = load_enhancer(name := name_or_folder or shipped_for(language))
    return (
        replace(enhancer, omitted=built_in(language_code(language)).omitted)
        if name == ANY_LANGUAGE
        else enhancer
    )


def load_enhancer(name_or_folder: str | Path) -> Enhancer:
    if name_or_folder in (ENGLISH, ANY_LANGUAGE):
        return read_enhancer(_SHIPPED / name_or_folder)
    return read_enhancer(Path(name_or_folder).expanduser())


def read_enhancer(folder: Path) -> Enhancer:
    if not (folder / _DESCRIPTION_FILE).is_file():
        cause = "that folder holds no enhancer" if folder.is_dir() else "there is no such folder"
        raise ValueError(f"{folder}: {cause}. Give one that `spacy project run enhancer` wrote.")
    with reading_weights(folder):
        files = {name: (folder / name).read_bytes() for name in _FILES}
        return from_files(files)


def write_enhancer(enhancer: Enhancer, folder: Path) -> None:
    with writing_folder(folder, _enhancer_files) as new:
        for name, content in to_files(enhancer).items():
            (new / name).write_bytes(content)


def check_output(folder: Path) -> None:
    """Refuse before training what `write_enhancer` would refuse after it."""
    check_room(folder, _FILES, _enhancer_files(folder))


def _enhancer_files(folder: Path) -> tuple[str, ...]:
    return _FILES if (folder / _DESCRIPTION_FILE).is_file() else ()


def to_files(enhancer: Enhancer) -> dict[str, bytes]:
    description = {
        "format": ENHANCER_FORMAT,
        "lexical": enhancer.lexical,
        "gapping": enhancer.gapping,
        "templates": enhancer.templates,
        "choices": enhancer.choices,
        "markers": enhancer.markers.to_json(),
    }
    if enhancer.omitted:
        description["omitted"] = sorted(enhancer.omitted)
    return {
        _DESCRIPTION_FILE: json.dumps(description, ensure_ascii=False).encode() + b"\n",
        _WEIGHTS_FILE: safetensors.numpy.save(vars(enhancer.network)),
    }


def from_files(files: Mapping[str, bytes]) -> Enhancer:
    description = json.loads(files[_DESCRIPTION_FILE])
    check_format(description["format"], ENHANCER_FORMAT, "The enhancer")
    network = Network(**safetensors.numpy.load(files[_WEIGHTS_FILE]))
    templates, markers = description["templates"], description["markers"]
    choices = {signature: Choices(*one) for signature, one in description["choices"].items()}
    if len(templates) != len(network.output_bias) or not all(
        one.templates and set(one.templates) <= set(templates) for one in choices.values()
    ):
        raise ValueError("its description does not fit its weights")
    return Enhancer(
        choices,
        templates,
        network,
        MarkerTable.from_json(markers) if description["lexical"] else MarkerRules(dict(markers["styles"])),
        description["gapping"],
        frozenset(description.get("omitted", ())),
    )
