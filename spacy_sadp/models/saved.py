"""A saved spaCy pipeline as a stored model."""

import json
from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..languages import ANY_LANGUAGE
from ..versions import reading_weights
from ..writing import writing_folder
from .files import write_json
from .inventory import Inventory
from .stored import PARSERS, TREEBANK_TOKENIZER, StoredModel

if TYPE_CHECKING:
    from spacy.language import Language
    from thinc.api import Config
    from torch import Tensor

    from .bundle import Bundle

SCORES_FILE = "scores.json"
# The names that spaCy gives to the files of a vocabulary, and to those of its components.
_VOCAB_FILES = ("key2row", "lookups.bin", "strings.json", "vectors", "vectors.cfg")
_COMPONENT_FILES = ("cfg", "model", "moves", "trees", "patterns", "patterns.jsonl", "lookups/lookups.bin")


class SavedPipeline(StoredModel):
    @staticmethod
    def is_in(folder: Path) -> bool:
        return (folder / "config.cfg").is_file() and (folder / "meta.json").is_file()

    @cached_property
    def _config(self) -> "Config":
        import spacy

        return spacy.util.load_config(self.folder / "config.cfg")

    @property
    def languages(self) -> list[str]:
        return [self._config["nlp"]["lang"]]

    @property
    def parsers(self) -> list[str]:
        return list(filter(self._components, PARSERS))

    def inventory(self, lang: str | None = None) -> Inventory:
        if not self.parsers:
            raise ValueError(
                f"{self.folder} has no sadp_parser or dyngl_parser. Give a pipeline that has one."
            )
        path = self.folder / self._components(self.default_parser)[0] / "cfg"
        with reading_weights(path):
            return Inventory.from_json(json.loads(path.read_bytes())["inventory"], self.languages[0])

    def learned_tokenizer(self, lang: str | None = None) -> Path | None:
        is_learned = self._config["nlp"]["tokenizer"] == {"@tokenizers": TREEBANK_TOKENIZER}
        return self.folder / "tokenizer" if is_learned else None

    def weights(self) -> dict[str, "Tensor"]:
        return self._whole_bundle(PARSERS[0], None, None).modules().state_dict()

    def encoder_settings(self) -> dict[str, Any]:
        import spacy

        for path in _word_encoders(self._config["components"], "components"):
            settings = spacy.util.dot_to_object(self._config, path)
            # A parser that was added with pretrained weights has another encoder than its config names.
            return dict(settings) if settings.get("adapter_rank") else {}
        return {}

    def save_inventories(self, inventories: Mapping[str, Inventory], lang: str | None = None) -> None:
        with writing_folder(self.folder, lambda _: [f"{name}/cfg" for name in inventories]) as new:
            for name, inventory in inventories.items():
                settings = json.loads((self.folder / name / "cfg").read_bytes())
                (new / name).mkdir()
                write_json(new / name / "cfg", {**settings, "inventory": inventory.to_json()})

    def load(self, parser: str, *, beam: int = 1, int8: bool = True, **others: Any) -> "Language":
        """With all its other components, unless the parser has to be taken out of SADP's blend."""
        import spacy

        from ..extensions.storage import DEFAULT_KEY

        if parser not in self.parsers:
            return super().load(parser, beam=beam, int8=int8, **others)
        if others.get("lang") not in (None, *self.languages, ANY_LANGUAGE):
            raise ValueError(
                f"{self.folder} is a pipeline for the language {self.languages[0]!r}, "
                f"not {others['lang']!r}. Leave the language out, or give another model."
            )
        components, name = self._config["components"], self._components(parser)[-1]
        overrides = {f"components.{name}.graph_key": DEFAULT_KEY, f"components.{name}.beam": beam}
        if not int8:
            overrides |= {f"{path}.int8": False for path in _word_encoders(components, "components")}
        needs_others = components[name]["model"].get("adjacency") == "static"
        unused = [] if needs_others else [other for other in self._components(*PARSERS) if other != name]
        return spacy.load(self.folder, exclude=unused, config=spacy.util.dot_to_dict(overrides))

    def pipelines(self) -> Iterator["Language"]:
        import spacy

        yield spacy.load(self.folder)

    def _whole_bundle(self, parser: str, encoder: str | None, lang: str | None) -> "Bundle":
        from .bundle import Bundle

        return Bundle.from_pipeline(next(self.pipelines()), parser)

    def _components(self, *parsers: str) -> list[str]:
        factories = [f"{parser}_parser" for parser in parsers]
        return [name for name, part in self._config["components"].items() if part.get("factory") in factories]


def save_pipeline(nlp: "Language", folder: Path) -> None:
    """In place of an older pipeline with a graph parser. All other files in the folder stay."""
    with writing_folder(folder, pipeline_files) as new:
        nlp.to_disk(new)


def pipeline_files(folder: Path) -> list[str]:
    """What training may have written there."""
    if not (SavedPipeline.is_in(folder) and (saved := SavedPipeline("", folder)).parsers):
        return []
    parts = {"vocab": _VOCAB_FILES, **dict.fromkeys(saved._config["components"], _COMPONENT_FILES)}
    nested = [f"{part}/{name}" for part, names in parts.items() for name in names]
    return ["config.cfg", "meta.json", "tokenizer", SCORES_FILE, *nested]


def _word_encoders(section: dict[str, Any], path: str) -> Iterator[str]:
    from ..layers.architectures import WORD_ENCODER

    if section.get("@architectures") == WORD_ENCODER:
        yield path
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _word_encoders(value, f"{path}.{key}")
