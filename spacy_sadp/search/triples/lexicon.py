"""The English words that change what a clause asserts, as lower-case lemmas."""


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


# Lemmatizers disagree on these, and a Doc may have no lemmas at all.
CLITICS = {
    "n't": "not", "n’t": "not", "nt": "not", "'ll": "will", "’ll": "will", "wo": "will", "ca": "can",
    "sha": "shall",
}  # fmt: skip

NEGATORS = _words("not never nowhere neither nor no cannot")
NEGATIVE_DETERMINERS = _words("no neither")
NEGATIVE_PRONOUNS = _words("nobody nothing none noone no-one nowhere neither")
# After "not", these add to the claim instead of denying it.
ADDITIVES = _words("only just merely")
EXCEPTIVES = _words("but except other")
# "Left with no money" and "cried for no reason" happened. "Spoke to nobody" did not.
CIRCUMSTANCE_MARKERS = _words("with without for despite from out_of like than")
EXCLUDING_MARKERS = _words("without instead_of rather_than nor not")

MODALS = _words("can cannot could may might must shall should will would ought need dare")
HEDGES = _words(
    "allegedly almost apparently arguably barely hardly hopefully ideally likely maybe nearly ostensibly "
    "perhaps possibly potentially presumably probably purportedly rarely reportedly scarcely seemingly "
    "seldom supposedly theoretically"
)
NEAR_NEGATORS = _words("barely hardly scarcely")
# Their lemmas alone would not be recognised.
PERIPHRASES = {"go": "going to", "have": "have to", "use": "used to"}

# Governors that deny an infinitive or gerund ("forgot to sign"), and those that deny any clause.
REFUSING = _words(
    "avoid ban bar cease decline fail failure forbid forget give_up inability neglect omit prevent prohibit "
    "quit refrain refusal refuse stop unable unwilling"
)
DENYING = _words("denial deny dispute doubt doubtful false impossible unlikely untrue")
# "I do not think that she signed" leans to "she did not". "I did not say that she signed" does not.
NEGATION_RAISING = _words("appear believe expect imagine likely possible seem suppose think true")
REPORTING = _words(
    "add admit allege argue assume believe bet claim expect explain fear guess hear hope imagine insist note "
    "reckon report say seem state suggest suppose suspect tell think warn write"
)

CONDITIONS = _words("if unless whether provided providing assuming supposing in_case as_long_as so_long_as")
FACTUAL_MARKERS = _words("because since although though whereas as given considering despite that by for")
# These state a fact only beside one: "left when she signed", but not "will leave when she signs".
TEMPORAL_MARKERS = _words("when whenever once after while whilst where wherever upon on")

CALENDAR = _words(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june july "
    "august september october november december christmas easter"
)
DEFINITE = _words("the this that these those both")
FREE_CHOICE = _words("any anyone anybody anything whoever whatever whichever")
QUESTION_WORDS = _words("who whom what which when where why how")
