"""The files of exported weights. Reading what they say about a model needs neither spaCy nor torch."""

import json
from pathlib import Path
from typing import Any

from ..languages import built_in
from ..versions import WEIGHTS_FORMAT, check_format, reading_weights
from .inventory import Inventory

DESCRIPTION_FILE = "model.json"
WEIGHTS_FILE = "weights.safetensors"
WORDPIECES_FILE = "tokenizer.json"
LEARNED_TOKENIZER_FILE = "words.json"
# Parts of the inventory that have files of their own. A model need have neither.
TABLE_FILES = {"lexicon": "lexicon.json", "grammar": "grammar.json"}
# Each language after the first has a folder in this one, with its inventory and its tokenizer.
LANGUAGES_FOLDER = "languages"

Description = dict[str, Any]


def read_description(folder: Path) -> Description:
    with reading_weights(folder / DESCRIPTION_FILE):
        description = json.loads((folder / DESCRIPTION_FILE).read_bytes())
        check_format(description["format"], WEIGHTS_FORMAT, "The model")
    return description


def read_inventory(folder: Path) -> Inventory:
    description = read_description(folder)
    with reading_weights(folder):
        tables = {
            name: json.loads((folder / TABLE_FILES[name]).read_bytes())
            for name in description.get("tables", ())
        }
        return Inventory.from_json(description["inventory"] | tables, description["lang"])


def write_inventory(folder: Path, inventory: Inventory, description: Description) -> None:
    """With the rest of the model's description, into a folder that `writing_folder` gave."""
    data = inventory.to_json()
    tables = {name: table for name in TABLE_FILES if (table := data.pop(name))}
    for name, table in tables.items():
        write_json(folder / TABLE_FILES[name], table)
    write_json(folder / DESCRIPTION_FILE, {**description, "inventory": data, "tables": list(tables)})


def inventory_files(folder: Path) -> list[str]:
    """What `write_inventory` wrote there."""
    return [DESCRIPTION_FILE, *map(TABLE_FILES.__getitem__, read_description(folder).get("tables", ()))]


def exported_files(folder: Path) -> list[str]:
    """What an export wrote there. Other programs use the same names, so the description decides."""
    try:
        description = read_description(folder)
        is_adapter, has_rules = "base" in description["encoder"], built_in(description["lang"]).tokenizer
    except (ValueError, KeyError):
        return []
    optional = {WORDPIECES_FILE: not is_adapter, LEARNED_TOKENIZER_FILE: not has_rules}
    others = [
        f"{LANGUAGES_FOLDER}/{lang}/{name}"
        for lang in other_languages(folder)
        for name in (DESCRIPTION_FILE, LEARNED_TOKENIZER_FILE, *TABLE_FILES.values())
    ]
    return [*inventory_files(folder), WEIGHTS_FILE, *filter(optional.get, optional), *others]


def other_languages(folder: Path) -> list[str]:
    return sorted(path.parent.name for path in folder.glob(f"{LANGUAGES_FOLDER}/*/{DESCRIPTION_FILE}"))


def write_json(path: Path, content: object) -> None:
    path.write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")
