"""The attributes that a Semgrex node can test, under CoreNLP's names and spaCy's."""

from collections.abc import Callable
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache

from .errors import PatternError, quoted
from .values import Value

EXTENSION = "_."

_SYNONYMS = {
    "word": ("value", "text", "form", "orth"),
    "lower": (),
    "lemma": (),
    "tag": ("pos", "xpos"),
    "upos": ("cpos",),
    "morph": ("morphofeatures", "feats"),
    "dep": ("deprel",),
    "ner": (),
    "ent_type": (),
    "idx": (),
}
# These come from spaCy's vocabulary, so CoNLL-U has no column for them.
LEXICAL = (
    *("shape", "like_num", "like_url", "like_email", "is_alpha", "is_digit", "is_lower"),
    *("is_upper", "is_title", "is_punct", "is_currency"),
)
_NAMES = {name: name for name in LEXICAL} | {
    written: name for name, synonyms in _SYNONYMS.items() for written in (name, *synonyms)
}

CORENLP_ENTITIES = {
    "ORG": ("ORGANIZATION",),
    "PER": ("PERSON",),
    "GPE": ("LOCATION", "CITY", "COUNTRY", "STATE_OR_PROVINCE"),
    "LOC": ("LOCATION",),
    "FAC": ("LOCATION",),
    "NORP": ("MISC", "NATIONALITY", "RELIGION", "IDEOLOGY"),
    **dict.fromkeys(("EVENT", "LANGUAGE", "LAW", "PRODUCT", "WORK_OF_ART"), ("MISC",)),
    "CARDINAL": ("NUMBER",),
    "QUANTITY": ("NUMBER",),
    "DATE": ("DURATION", "SET"),
}
_JAVA_BOOLEANS = {"True": ("true",), "False": ("false",)}


def attribute_named(written: str, position: int, is_extension: Callable[[str], bool]) -> str:
    if written.startswith(EXTENSION):
        return written
    if written in _NAMES:
        return _NAMES[written]
    if is_extension(written):
        return EXTENSION + written
    close = get_close_matches(written[:50].lower(), _NAMES, n=1)
    raise PatternError(
        position,
        f"the attribute {quoted(written)} is not supported. "
        + (f"Did you mean {close[0]}? " if close else "")
        + f"Use one of {', '.join(_SYNONYMS)}, or _.name for a custom attribute.",
    )


def needs_doc(attribute: str) -> bool:
    return attribute not in _SYNONYMS


def missing(attribute: str, position: int, owner: str) -> PatternError:
    problem = f"the pattern tests {attribute}, which {owner} lacks. {way_to_get(attribute)}."
    return PatternError(position, problem)


def way_to_get(attribute: str) -> str:
    if attribute in ("ner", "ent_type"):
        return "Run an entity recognizer first (--pipeline, in the command)"
    if attribute.startswith(EXTENSION):
        return "Register it with Token.set_extension"
    return "Run a component that sets it, or use another attribute"


@dataclass(frozen=True, eq=False)
class Condition:
    """`attribute:value`, or `attribute:{feature:value}`. A value of None stands for `__`, any value."""

    attribute: str
    value: Value | None
    negated: bool
    position: int
    feature: Value | None = None

    @cached_property
    def holds(self) -> Callable[[str | None], bool]:
        return lru_cache(maxsize=1 << 15)(self._holds)

    def _holds(self, actual: str | None) -> bool:
        return (actual is not None and self._matches(actual)) != self.negated

    def _matches(self, actual: str) -> bool:
        value = self.value
        if self.feature is not None:
            features = (feature.partition("=") for feature in actual.split("|"))
            return any(self.feature.matches(k) and (not value or value.matches(v)) for k, _, v in features)
        if value is None:
            return True
        if self.attribute == "ner":
            # An expression that excludes ORGANIZATION must not let the same entity in as ORG.
            agree = all if "(?!" in value.text else any
            return agree(map(value.matches, (actual, *CORENLP_ENTITIES.get(actual, ()))))
        if actual in _JAVA_BOOLEANS and needs_doc(self.attribute):
            return any(map(value.matches, (actual, *_JAVA_BOOLEANS[actual])))
        return value.matches(actual)
