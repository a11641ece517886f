"""The words that may stand in an English label, such as `obl:beside`. UD's validator refuses others."""

_PREPOSITIONS = """
    aboard about above according_to across after against along along_with alongside amid amidst among
    amongst around as as_far_as as_for as_of as_opposed_to as_to at atop barring because_of before behind
    below beneath beside besides between beyond by circa concerning depending_on depending_upon despite down
    due_to during except except_for excluding following for from from_across from_among from_behind
    from_below from_outside given in in_between in_case_of including inside instead_of into like minus near
    next_to notwithstanding of off off_of on onto opposite out out_of outside over past per prior_to
    rather_than regarding since than through throughout till to toward towards under underneath unlike until
    unto up up_to upon versus via with within without
"""
_BEFORE_ANY_CLAUSE = """
    about after although as as_if as_to at because before between for from if in including instead_of like
    of on once since so so_that such_as such_that than that though to toward towards until upon when where
    whether while with
"""
_BEFORE_AN_ADVERBIAL_CLAUSE = """
    against albeit as_though as_well_as besides beyond by despite during except given in_case in_order
    insofar_as into lest over provided rather_than through till unless versus whereas whilst without
"""
_CONJUNCTIONS = "and and_or as_well_as but nor or plus rather_than so yet"

MARKERS = frozenset(
    f"{relation}:{marker}"
    for relation, markers in {
        "obl": _PREPOSITIONS,
        "nmod": _PREPOSITIONS + "such_as",
        "acl": _BEFORE_ANY_CLAUSE,
        "advcl": _BEFORE_ANY_CLAUSE + _BEFORE_AN_ADVERBIAL_CLAUSE,
        "conj": _CONJUNCTIONS,
    }.items()
    for marker in markers.split()
)
