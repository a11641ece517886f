"""Which phrases with "by" say who did it, and not how much, by when or how."""

from .coordination import first_conjunct
from .nouns import is_actor, is_amount, is_person, is_time
from .syntax import Branch, Vertex
from .words.lexicon import words

_MEANS = words(
    "accident acclamation air boat bus car card cash chance cheque check comparison contrast courier default "
    "definition design e-mail email far fax force hand helicopter mail mean means mistake name nature phone "
    "plane post rail road sea ship taxi telephone train truck virtue way"
)
_CHANGING = words(
    "beat boost cut decrease defeat delay expand extend grow increase lengthen lower narrow outnumber "
    "postpone raise reduce shorten shrink slash trim widen"
)
# What follows "by" after these is mostly the method: "measured by weight", "purified by filtration".
_METHODICAL = words(
    "anaesthetise anesthetize carry_out clone confirm elute euthanize fix fractionate perform sacrifice "
    "amplify analyse analyze assay assess calculate classify collect compare count detect determine estimate "
    "evaluate examine genotype group harvest identify isolate measure monitor obtain order prepare "
    "purify quantify rank remove screen separate sort test verify visualise visualize"
)
# These are methods whatever the verb, unless it is one of causing.
_METHODS = words(
    "analysis assay blot blotting centrifugation chromatography cytometry electrophoresis elisa extraction "
    "filtration hybridization hybridisation immersion immunoblotting immunohistochemistry incubation "
    "injection microscopy pcr rt-pcr sequencing sonication spectrometry spectroscopy"
)
_CAUSING = words("affect cause damage follow induce precede reveal show suggest support trigger")
_PLACING = words("build bury camp find leave locate moor park place plant seat situate")
_LANDMARKS = words(
    "bed bridge canal coast door entrance fence fire fireplace gate harbor harbour lake pool river road "
    "roadside sea shore side stream wall water window"
)


def is_agent(link: Branch, verb: Vertex, *, passive: bool) -> bool:
    """A parser calls most such phrases `obl:agent`, and not every treebank has that label."""
    word = link.word
    # A list is all of one sort.
    firsts = (one for one in verb.linked("obl") if one.word is first_conjunct(word))
    if word.pos != "VERB" and (first := next(firsts, None)):
        return link.marker in ("", "by", "agent", first.marker) and is_agent(first, verb, passive=passive)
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
    if (word.sense in _METHODS and verb.sense not in _CAUSING) or (
        word.sense in _LANDMARKS and verb.sense in _PLACING
    ):
        return False
    return verb.sense_with_particles() not in _METHODICAL or is_actor(word)
