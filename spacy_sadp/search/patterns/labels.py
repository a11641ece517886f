"""Warnings about labels that no edge will have."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from functools import cache

from ...graph.labels import MARKED_RELATIONS, STEP_SEPARATOR, is_valid_marker, split_step
from ...graph.markers import PLACEHOLDER
from ...models.finding import DEFAULT_MODEL, open_model
from .errors import quoted
from .values import Value

_UNIVERSAL = frozenset({
    "acl", "advcl", "advmod", "amod", "appos", "aux", "case", "cc", "ccomp", "clf", "compound", "conj", "cop",
    "csubj", "dep", "det", "discourse", "dislocated", "expl", "fixed", "flat", "goeswith", "iobj", "list",
    "mark", "nmod", "nsubj", "nummod", "obj", "obl", "orphan", "parataxis", "punct", "ref", "reparandum",
    "root", "vocative", "xcomp",
})  # fmt: skip

# From Stanford Dependencies, UD v1, English UD before 2.15, and spaCy's English pipelines.
_TODAY = {
    "dobj": "obj", "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass",
    "neg": "advmod", "mwe": "fixed", "name": "flat", "foreign": "flat", "remnant": "orphan",
    "obl:tmod": "obl:unmarked", "obl:npmod": "obl:unmarked", "nmod:tmod": "nmod:unmarked or obl:unmarked",
    "nmod:npmod": "nmod:unmarked or obl:unmarked", "tmod": "obl:unmarked", "npadvmod": "obl:unmarked",
    "agent": "obl:agent", "nmod:agent": "obl:agent", "poss": "nmod:poss", "possessive": "case",
    "nn": "compound", "num": "nummod", "number": "compound", "quantmod": "advmod", "prt": "compound:prt",
    "predet": "det:predet", "preconj": "cc:preconj", "rcmod": "acl:relcl", "relcl": "acl:relcl",
    "vmod": "acl or advcl", "partmod": "acl or advcl", "infmod": "acl", "purpcl": "advcl",
    "xsubj": "nsubj:xsubj", "nsubjpass:xsubj": "nsubj:xsubj", "nsubj:pass:xsubj": "nsubj:xsubj",
    "prep": "obl or nmod", "pobj": "obl or nmod", "pcomp": "advcl or acl", "acomp": "xcomp or cop",
    "attr": "cop", "oprd": "xcomp", "dative": "iobj", "intj": "discourse", "complm": "mark",
}  # fmt: skip
_COLLAPSED = {"prep": ("obl", "nmod"), "prepc": ("advcl", "acl"), "conj": ("conj",)}
_NAME = re.compile(r"[\w:]+")
_PLAIN_LIST = re.compile(r"[\w:>|]+")


class KnownLabels:
    """The labels that `owner` gives, with `@` for a marker. If not `complete`, any of UD v2 may occur too."""

    def __init__(self, labels: Iterable[str] = (), owner: str = "the model", complete: bool = False) -> None:
        self._steps = {step for label in labels for step in re.split(f"[|{STEP_SEPARATOR}]", label)}
        # A marker is left out when the sentence has none that fits.
        self._steps |= {step.replace(f":{PLACEHOLDER}", "") for step in self._steps}
        self._owner, self._complete = owner, complete

    def doubts_about(self, label: Value) -> Iterator[str]:
        """For a Semgrex relation."""
        if label.text in ("root", "ROOT"):
            yield "no word stands above the root, so this never matches. Write {$} for the root."
        elif not label.is_regex or _PLAIN_LIST.fullmatch(label.text):
            for name in label.text.split("|"):
                if not _covers_today(label, name):
                    yield from self.doubts_about_name(name)
        else:
            yield from self._doubts_about_expression(label)

    def doubts_about_name(self, label: str) -> Iterator[str]:
        for step in label.split(STEP_SEPARATOR):
            if step in self._steps:
                continue
            if today := _today(step):
                yield f"{quoted(step)} is a label of an older scheme. Today's label is {today}."
            elif not self._is_possible(step):
                known = self._steps if self._complete else _UNIVERSAL
                plain = [name for name in known if PLACEHOLDER not in name]
                close = get_close_matches(step[:50].lower(), plain, n=1)
                cause = f"{self._owner} never gives" if self._complete else "UD v2 does not have"
                yield f"{cause} the label {quoted(step)}." + (f" The nearest is {close[0]}." if close else "")

    def _is_possible(self, step: str) -> bool:
        if not self._complete:
            return step.partition(":")[0] in _UNIVERSAL
        parts = split_step(step)
        return is_valid_marker(parts.marker) and str(parts._replace(marker=PLACEHOLDER)) in self._steps

    def _doubts_about_expression(self, label: Value) -> Iterator[str]:
        names = _NAME.findall(f"{label.text} {re.sub(r'[()]|[?]:?', '', label.text)}")
        old = [
            name
            for name in dict.fromkeys(names)
            if _today(name) and label.matches(name) and not _covers_today(label, name)
        ]
        for name in old:
            yield from self.doubts_about_name(name)
        # Markers and paths are open sets, so an expression for them cannot be tried on every label.
        is_open = any(sign in label.text for sign in (*MARKED_RELATIONS, ":", STEP_SEPARATOR))
        if self._complete and not (old or is_open or any(map(label.matches, self._steps))):
            yield f"{self._owner} gives no label that matches all of {quoted(label.text)}."


@cache
def default_labels(lang: str) -> KnownLabels:
    """A Doc in the default model's language is taken to come from that model."""
    with suppress(ValueError):
        if lang in (model := open_model(DEFAULT_MODEL)).languages:
            return KnownLabels(model.inventory(lang).graph_labels, f"the model {model.name}", complete=True)
    return KnownLabels()


def _today(label: str) -> str | None:
    relation, separator, marker = label.partition("_")
    if separator and relation in _COLLAPSED:
        return " or ".join(f"{today}:{marker or '...'}" for today in _COLLAPSED[relation])
    return _TODAY.get(label)


def _covers_today(label: Value, name: str) -> bool:
    """An expression such as /dobj|obj/ was written for both schemes."""
    today = _today(name)
    return today is not None and any(map(label.matches, today.split(" or ")))
