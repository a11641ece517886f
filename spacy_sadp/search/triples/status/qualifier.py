"""One reason why a clause is not simply a fact."""

from typing import NamedTuple

from ..syntax import Vertex

QUESTION = "question"
CONDITIONAL = "conditional"
ALTERNATIVE = "or"
QUOTATION = "quote"


class Qualifier(NamedTuple):
    name: str  # as `Triple.modality` shows it
    word: Vertex | None = None  # the verb of a report, or the head of a condition
    speaker: Vertex | None = None
    endorsed: bool = False  # the writer stands behind the clause all the same: "we found that"


Qualifiers = tuple[Qualifier, ...]
