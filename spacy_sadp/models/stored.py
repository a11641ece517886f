"""A stored model, whichever way it is stored. spaCy and torch are imported only to load its weights."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from ..languages import ANY_LANGUAGE, built_in
from .inventory import Inventory

if TYPE_CHECKING:
    from spacy.language import Language
    from torch import Tensor

    from .bundle import Bundle, ParserPipe

PARSERS = ("sadp", "dyngl")
TREEBANK_TOKENIZER = "spacy-sadp.TreebankTokenizer.v1"
SPACYS_TOKENIZER = "spacy.Tokenizer.v1"


@dataclass
class StoredModel(ABC):
    """Where a method takes `lang`, a language that the model does not have stands for its first."""

    name: str  # as the user gave it
    folder: Path

    @property
    @abstractmethod
    def languages(self) -> list[str]: ...

    @property
    @abstractmethod
    def parsers(self) -> list[str]:
        """Which of `PARSERS` it was saved with, in that order."""

    @property
    def is_multilingual(self) -> bool:
        """Then its first language stands for any, and has all the classes that the others share."""
        return len(self.languages) > 1 and self.languages[0] == ANY_LANGUAGE

    @property
    def default_parser(self) -> str:
        return (self.parsers or PARSERS)[0]

    @abstractmethod
    def inventory(self, lang: str | None = None) -> Inventory:
        """A language's classes and marker table."""

    @abstractmethod
    def learned_tokenizer(self, lang: str | None = None) -> Path | None: ...

    @abstractmethod
    def weights(self) -> dict[str, "Tensor"]:
        """By the names of `Bundle.modules`. An exported adapter has none of its base encoder."""

    @abstractmethod
    def encoder_settings(self) -> dict[str, Any]:
        """Those of `spacy-sadp.WordEncoder.v1` that make an encoder which its weights fit."""

    @abstractmethod
    def save_inventories(self, inventories: Mapping[str, Inventory], lang: str | None = None) -> None:
        """Replace those of the components of the first of `pipelines`. No weight changes."""

    @abstractmethod
    def _whole_bundle(self, parser: str, encoder: str | None, lang: str | None) -> "Bundle": ...

    def bundle(self, parser: str, encoder: str | None = None, lang: str | None = None) -> "Bundle":
        """One parser's networks. encoder: where to find the encoder under an adapter, in place of the hub."""
        bundle = self._whole_bundle(parser, encoder, lang)
        if getattr(bundle.network, parser) is None:
            other = "dyngl" if parser == "sadp" else "sadp"
            raise ValueError(f"{self.folder} has no weights for {parser}. Use {other}, or train both.")
        return bundle._replace(network=bundle.network.without("sadp")) if parser == "dyngl" else bundle

    def load(
        self,
        parser: str,
        *,
        beam: int = 1,
        encoder: str | None = None,
        int8: bool = True,
        lang: str | None = None,
    ) -> "Language":
        """The language's tokenizer and one parser, whose graph is `doc._.enhanced_deps`."""
        nlp = self.blank(lang or self.languages[0])
        config = {"pretrained": self.name, "beam": beam, "encoder": encoder}
        pipe = nlp.add_pipe(f"{parser}_parser", config={**config, "model": {"tok2vec": {"int8": int8}}})
        cast("ParserPipe", pipe).load_pretrained()
        return nlp

    def pipelines(self) -> Iterator["Language"]:
        """As few as hold all its parsers."""
        return map(self.load, self.parsers)

    def blank(self, lang: str) -> "Language":
        """A pipeline that has only the language's tokenizer."""
        import spacy

        try:
            spacy.util.get_lang_class(lang)
        except ImportError:
            raise ValueError(
                f"spaCy has no language {lang!r}. Give a code such as {self.languages[-1]}."
            ) from None
        if rules := built_in(lang).tokenizer:
            return spacy.blank(lang, config={"nlp": {"tokenizer": {"@tokenizers": rules}}})
        if not (learned := self.learned_tokenizer(lang)):
            if lang == self.languages[0]:
                return spacy.blank(lang)
            # spaCy's own tokenizers for Japanese, Korean and Thai need other packages.
            return spacy.blank(lang, config={"nlp": {"tokenizer": {"@tokenizers": SPACYS_TOKENIZER}}})
        nlp = spacy.blank(lang, config={"nlp": {"tokenizer": {"@tokenizers": TREEBANK_TOKENIZER}}})
        nlp.tokenizer.from_disk(learned)  # type: ignore[union-attr]
        return nlp
