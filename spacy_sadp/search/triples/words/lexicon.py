"""The English words that change what a clause asserts, as lower-case lemmas."""


def words(text: str) -> frozenset[str]:
    """An underscore joins the parts of one entry."""
    return frozenset(word.replace("_", " ") for word in text.split())


# Lemmatizers disagree on these, and a Doc may have no lemmas at all.
CLITICS = {
    "n't": "not", "n’t": "not", "nt": "not", "'ll": "will", "’ll": "will", "wo": "will", "ca": "can",
    "sha": "shall",
}  # fmt: skip

NEGATORS = words("not never nowhere neither nor no cannot")
NEGATIVE_DETERMINERS = words("no neither none")
NEGATIVE_PRONOUNS = words("nobody nothing none noone no-one nowhere neither")
# These carry a negation to their verb: "no longer", "not yet", unlike "not surprisingly".
NEGATED_ADVERBS = words("longer more yet once even ever always quite")
# After "not", these add to the claim instead of denying it.
ADDITIVES = words("only just merely")
EXCEPTIVES = words("but except other")
# "Left with no money" and "cried for no reason" happened. "Spoke to nobody" did not.
CIRCUMSTANCE_MARKERS = words("with without for despite from out_of like than")
EXCLUDING_MARKERS = words("without instead_of rather_than nor not")

MODALS = words("can cannot could may might must shall should will would ought need dare")
HEDGES = words(
    "allegedly almost apparently arguably barely hardly hopefully ideally likely maybe nearly ostensibly "
    "perhaps possibly potentially presumably probably purportedly rarely reportedly scarcely seemingly "
    "seldom supposedly theoretically conceivably evidently hypothetically reputedly falsely"
)
CONNECTIVES = words("also thus hence however therefore then still indeed moreover nevertheless respectively")
# After a verb these are part of it, though UD calls them adverbs: "ran away", "set aside".
DIRECTIONS = words(
    "away back aside together apart ahead forth forward along around down up out off on over through"
)
NEAR_NEGATORS = words("barely hardly scarcely")
# Their lemmas alone would not be recognised.
PERIPHRASES = {"go": "going to", "have": "have to", "use": "used to"}

# Governors that deny an infinitive or gerund ("forgot to sign"), and those that deny any clause.
REFUSING = words(
    "avoid ban bar block cease decline discontinue fail failure forbid forget give_up inability keep_from "
    "neglect omit prevent prohibit quit refrain refusal refuse stop unable unwilling"
)
DENYING = words("denial deny disprove dispute doubt doubtful false impossible refute unlikely untrue")
# "I do not think that she signed" leans to "she did not". "I did not say that she signed" does not.
NEGATION_RAISING = words("appear believe expect imagine likely possible seem suppose think true")
# With these an infinitive too is someone's claim: "is said to own", "claims to own".
CLAIMING = words(
    "accuse admit allege assume believe blame charge claim consider credit criticize criticise declare deem "
    "deny estimate expect find forecast judge know praise predict presume promise report say show suspect "
    "think threaten vow"
)
# The writer stands behind what follows these: "managed to sign", "it is clear that", "the fact that".
ENTAILING = words(
    "begin start continue manage keep go_on end_up finish resume succeed happen turn_out clear evident "
    "obvious true certain fact noteworthy"
)
# And behind these, when the finder is the writer or the evidence: "we found", "the data show".
FINDING = words(
    "find show demonstrate confirm observe establish discover determine reveal report conclude prove note "
    "verify know document indicate see learn finding observation"
)
EVIDENCE = words(
    "i we result data datum finding analysis experiment study work evidence observation measurement figure "
    "table test assay comparison"
)

# Mostly without an object, so that "sat and read a book" shares none.
INTRANSITIVE = words(
    "act agree appear apply arise arrive ask awake bow call collapse come comply continue cough crash cry "
    "dance depend die differ disappear drive emerge enter escape exist fail fall fight flee flow fly go grow "
    "happen hesitate hurry jump kneel laugh lean leave lie listen live look move nod occur participate pause "
    "persist point proceed react register rely remain reply resign respond rest retire return ride rise run "
    "sail shout shrug sigh sit sleep smile speak stand stay stop struggle succeed survive swim talk think "
    "travel try turn wait wake walk watch win work"
)
SEEKING = words("need want seek require demand look_for search_for wait_for hope_for call_for ask_for")
OBTAINING = words("find choose select hire appoint recruit create build design develop write")

CONDITIONS = words(
    "if unless whether provided providing assuming supposing in_case as_long_as so_long_as provided_that "
    "providing_that assuming_that supposing_that on_condition_that on_the_condition_that in_the_event "
    "in_the_event_that in_the_case_that to_the_extent to_the_extent_that with_the_proviso_that insofar_as "
    "on_the_understanding_that on_the_assumption_that under_the_condition_that provided_however_that "
    "provided_always_that provided_only_that presuming presuming_that contingent_on"
)
# Before a noun: "in case of fire".
NOUN_CONDITIONS = words("in_case_of in_the_event_of subject_to barring conditional_on contingent_on")
FACTUAL_MARKERS = words("because since although though whereas as given considering despite that")
# These state a fact only beside one: "left when she signed", but not "will leave when she signs".
TEMPORAL_MARKERS = words("when whenever once after before while whilst where wherever upon on")
# With the present tense these give a rule, not an event: "closes when the pump fails".
RULE_MARKERS = words("when whenever once where wherever")
# What "died before signing" tells of is never done.
INTERRUPTING = words(
    "abandon arrest cancel catch collapse destroy die end escape flee halt intercept kill leave quit resign "
    "stop withdraw"
)

SOURCE_PHRASES = words("in_opinion in_view in_words in_estimation by_account by_reckoning")
# "According to the protocol" says how, not who says so.
STANDARDS = words(
    "age agreement criterion direction guideline instruction law manufacturer method need plan procedure "
    "protocol recommendation rule schedule size specification standard type"
)

CALENDAR = words(
    "monday tuesday wednesday thursday friday saturday sunday january february march april may june july "
    "august september october november december christmas easter"
)
DEFINITE = words("the this that these those both")
FREE_CHOICE = words("any anyone anybody anything whoever whatever whichever")
QUESTION_WORDS = words("who whom what which when where why how")

EXAMPLE_MARKERS = words("such_as like including")

# Obliques that comment on the sentence, and say nothing of its event.
_COMMENTS = words(
    "for_example for_instance in_particular in_fact in_general in_addition in_contrast by_contrast as_result "
    "of_course in_turn in_short in_summary in_conclusion on_hand at_least in_effect et_al."
)


def is_comment(marker: str, noun: str) -> bool:
    return f"{marker} {noun}" in _COMMENTS
