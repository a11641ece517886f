"""Open classes of English words: those of WordNet, with what it lacks or gets wrong for our purpose."""

import gzip
import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from .lexicon import CALENDAR, words

_MORE_REPORTING = words(
    "accuse allow aver blog brief caution charge clarify consider continue convince elaborate email fear "
    "find fret hold hope inform insist joke lament maintain muse persuade post project put recount remind "
    "reflect text tweet wonder worry yell scream summarize summarise outline detail assess document"
)
_NOT_REPORTING = words(
    "arrange bare bottom choose condition count derive elicit ensure exact expose fix_up insure lodge "
    "penetrate pipe point provide seal set translate triumph weigh will wire"
)
_MORE_STATEMENTS = words(
    "accusation allegation assessment charge chance complaint concern conclusion conviction danger fact fear "
    "finding hope idea impression insistence lie likelihood message myth news notion observation perception "
    "possibility premise probability proof proposal proposition risk story suggestion thesis threat view "
    "word worry"
)
_MORE_PEOPLE = words(
    "person head boss chair executive judge author agent aide analyst candidate chancellor critic editor "
    "father friend general individual mother official parent partner patient secretary senior speaker star "
    "striker teen witness ceo cfo"
)
_NOT_PEOPLE = words("host mutant neutral regular subject type anti have")
_MORE_GROUPS = words(
    "administration airline authority bank broadcaster business charity church city club country department "
    "group hospital maker manufacturer ministry nation newspaper office operator party regulator retailer "
    "school service state university"
)
_MORE_UNITS = words(
    "% $ € £ percent cent percentage point fold degree factor margin amount order magnitude quarter fifth "
    "tenth average total inch foot ton tonne vote goal length much"
)
_MORE_TIMES = words("day time end then now morning evening midnight dawn start beginning close age stage")
_MORE_EVENTS = {
    "sale": "sell", "loss": "lose", "theft": "steal", "choice": "choose", "conquest": "conquer",
    "seizure": "seize", "receipt": "receive", "pursuit": "pursue", "defence": "defend", "defense": "defend",
    "buyout": "buy out", "launch": "launch", "closure": "close", "release": "release", "review": "review",
    "appointment": "appoint", "departure": "depart", "victory": "win", "breach": "breach",
}  # fmt: skip
# With "of", these mostly name a part, a thing or an attitude: "her share of the land".
_NOT_EVENTS = words(
    "account administration approach array art board book branch case class collection combination "
    "composition concentration concept course deal definition department division edition end experience "
    "field figure form function government group hand job kind level life line list measure model number "
    "office order organization part period picture piece place point population portion position program "
    "range rate record role round score section sense series service set share side site source stage state "
    "station structure style system team term type unit version view way work"
)

HONORIFICS = words("mr messrs mrs ms miss dr drs sir dame madam mx lord lady")
TITLES = words(
    "president minister senator governor mayor judge justice professor chancellor secretary chairman "
    "chairwoman chair director commissioner general captain colonel major sergeant lieutenant admiral king "
    "queen prince princess pope bishop archbishop cardinal ambassador representative congressman "
    "congresswoman speaker leader chief officer executive attorney sheriff inspector detective coach emperor "
    "premier spokesman spokeswoman spokesperson ceo sen rep gov prof gen"
)
MEN = words(
    "he him his mr sir lord man boy father son brother husband uncle nephew king prince pope emperor "
    "chairman spokesman congressman businessman grandfather boyfriend widower"
)
WOMEN = words(
    "she her mrs ms miss dame madam lady woman girl mother daughter sister wife aunt niece queen princess "
    "chairwoman spokeswoman congresswoman businesswoman grandmother girlfriend widow actress"
)


class WordClasses(NamedTuple):
    reporting: frozenset[str]  # verbs of saying and thinking
    statements: frozenset[str]  # nouns whose that-clause is their content
    people: frozenset[str]
    given_names: frozenset[str]
    groups: frozenset[str]
    units: frozenset[str]
    times: frozenset[str]
    events: dict[str, str]  # a noun's verb


@cache
def classes() -> WordClasses:
    path = files("spacy_sadp.english") / "wordnet" / "classes.json.gz"
    stored = json.loads(gzip.decompress(path.read_bytes()))
    return WordClasses(
        reporting=_MORE_REPORTING.union(stored["reporting"]) - _NOT_REPORTING,
        statements=_MORE_STATEMENTS.union(stored["statements"]),
        people=_MORE_PEOPLE.union(stored["people"]) - _NOT_PEOPLE,
        given_names=frozenset(stored["given_names"]),
        groups=_MORE_GROUPS.union(stored["groups"]) - {"data"},
        units=_MORE_UNITS.union(stored["units"]),
        times=_MORE_TIMES.union(stored["times"], CALENDAR),
        events={noun: verb for noun, verb in stored["events"].items() if noun not in _NOT_EVENTS}
        | _MORE_EVENTS,
    )
