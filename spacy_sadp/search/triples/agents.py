"""Which phrases with "by" say who did it, and not how much, by when or how."""

from .nouns import is_actor, is_amount, is_person, is_time
from .syntax import Branch, Vertex
from .words.lexicon import words

_MEANS = words(
    "accident acclamation air boat bus car chance cheque check courier default definition design e-mail "
    "email far fax force hand helicopter mail mean means mistake name nature phone plane post rail road sea "
    "ship taxi telephone train truck virtue way comparison contrast"
)
_CHANGING = words(
    "beat boost cut decrease defeat delay expand extend grow increase lengthen lower narrow outnumber "
    "postpone raise reduce shorten shrink slash trim widen"
)
# What follows "by" after these is mostly the method: "measured by weight", "purified by filtration".
_METHODICAL = words(
    "amplify analyse analyze assay assess calculate classify collect compare count detect determine estimate "
    "evaluate examine genotype group harvest identify isolate kill_off measure monitor obtain order prepare "
    "purify quantify rank remove screen separate sort test verify visualise visualize"
)


def is_agent(link: Branch, verb: Vertex, *, passive: bool) -> bool:
    """A parser calls most such phrases `obl:agent`, and not every treebank has that label."""
    word = link.word
    if link.label != "obl:agent" and not (passive and link.marker == "by" and is_actor(word)):
        return False
    if not word.glossary.is_english:
        return word.pos != "NUM" and word.token.ent_type_ not in ("DATE", "TIME", "PERCENT")
    if is_time(word) or is_amount(word) or word.pos == "VERB" or word.dependents("obj"):
        return False
    is_bare = word.pos != "PROPN" and not word.is_plural and not word.dependents("det", "nummod")
    if word.sense in _MEANS and (is_bare or word.sense == "means"):
        return False
    if verb.sense in _CHANGING and word.dependents("nummod"):
        return is_person(word) and verb.sense in ("beat", "defeat", "outnumber")
    return verb.sense not in _METHODICAL or is_actor(word)
