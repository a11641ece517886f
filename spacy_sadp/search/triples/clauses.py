"""The clauses of a sentence, each with its arguments sorted into roles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...graph.labels import STEP_SEPARATOR, marker_of, relation_of
from .agents import is_agent
from .control import IMPLIED, is_modal_verb, is_passive
from .coordination import first_conjunct, shares_subject
from .phrases import is_measure
from .punctuation import prefix_of
from .status.negation import has_negation, is_negator
from .syntax import REMNANT, SUBJECTS, Branch, Vertex
from .words.lexicon import CONNECTIVES, HEDGES, is_comment, words

# These say little without their adverb: "went abroad", "performed badly".
_NEEDING_ADVERBS = words("act behave come fare get go head live move perform remain stay travel turn work")
# A whole clause after these completes the verb: "led to Ann leaving", "asked about how it works".
_GOVERNED_MARKERS = words("to for_to on from in about into")
_OF_TIME = words("again already always ever first just later now often once only soon too usually yet even")


@dataclass(frozen=True)
class Clause:
    """Also what an apposition or the noun of an event says, which has no verb in the text."""

    head: Vertex
    verb: Vertex  # the head itself, or its copula
    lemma: str
    subjects: list[Branch]
    objects: list[Branch]
    obliques: list[Branch]
    kind: str = "clause"
    passive: bool = False  # the subjects undergo the verb
    turned: bool = False  # from the passive, so that the agents are the subjects
    remnants: Sequence[Branch] = ()  # all that is left of the clause, if the verb is borrowed from `head`


def clauses_of(word: Vertex) -> Iterator[Clause]:
    links = [link for link in word.links if not link.label.endswith(":outer")]
    if not _having(links, *SUBJECTS, REMNANT) or (verb := _verb(word)) is None:
        return
    if _having(links, *SUBJECTS):
        clause = _clause(word, verb, links)
        if not _is_hollow(clause):
            yield clause
    for remnants in _gaps(word) if verb is word else ():
        yield replace(_clause(word, verb, remnants), remnants=remnants)


def _clause(head: Vertex, verb: Vertex, links: list[Branch]) -> Clause:
    subjects, objects = _one_list(_having(links, *SUBJECTS)), _one_list(_having(links, "obj"))
    indirect = _having(links, "iobj")
    complements = [link for link in _having(links, "ccomp", "xcomp") if _stands_alone(link)]
    obliques = [link for link in _having(links, "obl", "advcl") if _is_oblique(link)]
    obliques += [link for child in head.children if child.is_particle for link in child.linked("obl")]
    obliques += _instruments(links) + _adverbs(head, links)
    lemma = verb.lemma_with_particles()
    if verb is not head:
        rest = [
            *objects,
            *indirect,
            *complements,
            *(one for one in obliques if not is_measure(one.word, head)),
        ]
        if marker := _preposition(head):
            place = Branch(head, f"obl:{marker}", "obl", verb.score)
            return Clause(head, verb, lemma, subjects, [], [place, *rest])
        return Clause(head, verb, lemma, subjects, [Branch(head, "cop", "cop", verb.score)], rest)

    passive = is_passive(head)
    agents = [link for link in obliques if is_agent(link, head, passive=passive)]
    if agents:
        obliques = [link for link in obliques if link not in agents]
        # "Ann was given a book by Tom" is "Tom gave Ann a book".
        if objects:
            indirect += [link._replace(label="iobj", relation="iobj") for link in subjects]
        subjects, objects = [link._replace(relation="nsubj") for link in agents], objects or subjects
    elif passive:
        lemma = f"be {verb.form}{lemma.removeprefix(verb.lemma)}"
    if prefix := prefix_of(verb):
        auxiliary = "be " if passive and not agents else ""
        lemma = auxiliary + "".join(one.form for one in prefix) + lemma.removeprefix(auxiliary)
        obliques = [link for link in obliques if link.word not in prefix]
    ranked = [role for role in (objects, indirect, complements) if role] or [[]]
    rest = [*(link for role in ranked[1:] for link in role), *obliques]
    return Clause(
        head, verb, lemma, subjects, ranked[0], rest, "clause", passive and not agents, bool(agents)
    )


def _verb(word: Vertex) -> Vertex | None:
    """The word itself, its copula, or the copula of the first conjunct. None if it heads no clause."""
    pos = word.pos
    if copulas := word.dependents("cop"):
        return copulas[-1]
    if pos in ("VERB", "AUX"):
        return word
    first = first_conjunct(word)
    if first and (pos or not word.dependents("obj", "aux")) and (copulas := first.dependents("cop")):
        return copulas[-1]
    # The graph can show a verb where the tag is missing or wrong.
    return word if not pos or word.dependents("obj", "aux") else None


def _preposition(word: Vertex) -> str:
    """That of "is in Paris", which "Rome" shares in "is in Paris or Rome"."""
    first = first_conjunct(word)
    markers = word.spelt_markers("case")
    if (
        not markers
        and first
        and not word.dependents("cop")
        and (word.pos == first.pos or word.dependents("det"))
    ):
        markers = first.spelt_markers("case")
    return "_".join(" ".join(markers).split())


def _stands_alone(link: Branch) -> bool:
    """False of "return it" in "said that Tom did not sign or return it", which alone would mislead."""
    first = first_conjunct(link.word)
    return not (first and shares_subject(link.word) and (link.relation == "ccomp" or has_negation(first)))


def _is_oblique(link: Branch) -> bool:
    """Also true of "of stealing" and "to vote", whose subject is not spoken."""
    word = link.word
    if link.relation == "obl":
        is_verb = word.relation == "conj" and word.pos == "VERB"
        return not (is_verb or word.is_particle or is_comment(link.marker, word.form))
    has_subject = any(not one.label.startswith(IMPLIED) for one in word.linked(*SUBJECTS))
    is_own_clause = (word.has_tense() or has_subject) and link.marker not in _GOVERNED_MARKERS
    return not is_own_clause and bool(marker_of(link.label) or word.dependents("mark"))


def _instruments(links: list[Branch]) -> list[Branch]:
    """In "was measured using a probe" nobody is said to use it, and "using" is as good as "with"."""
    verbs = [link.word for link in links if link.word.form == "using" and link.relation == "advcl"]
    return [
        link._replace(label="obl:using", relation="obl")
        for verb in verbs
        if not (verb.linked(*SUBJECTS) or verb.dependents("mark"))
        for link in verb.linked("obj")
    ]


def _adverbs(verb: Vertex, links: list[Branch]) -> list[Branch]:
    """Those without which the triple would mislead: "went abroad", "did not fall sharply"."""
    adverbs = [link for link in links if link.relation == "advmod"]
    if not adverbs or verb.pos != "VERB":
        return []
    negator = next((link.word for link in adverbs if is_negator(link.word)), None)
    is_needed = verb.sense in _NEEDING_ADVERBS and not verb.linked("obj", "xcomp")
    return [
        link
        for link in adverbs
        if (word := link.word).head is verb and not (word.is_particle or is_negator(word))
        if word.sense not in HEDGES and word.sense not in CONNECTIVES and word.sense not in _OF_TIME
        if (is_needed and word.position == verb.position + 1)
        or (negator and word.position > negator.position and word.sense.endswith(("ly", "well", "much")))
    ]


def _one_list(links: list[Branch]) -> list[Branch]:
    """A verb has one subject or object, or one list of them. Of rival edges the likeliest stands."""
    if len(links) < 2 or any(link.score is None for link in links):
        return links
    best = max(links, key=lambda link: link.score or 0.0).word
    first = first_conjunct(best) or best
    return [
        link
        for link in links
        if first in (link.word, first_conjunct(link.word)) or link.word.dependents("cc")
    ]


def _is_hollow(clause: Clause) -> bool:
    """True where the words that matter stand elsewhere: "as they do", "if you can", "what he needs"."""
    head = clause.head
    if head.relation == "acl" and head.head and head.head.sense in ("what", "nothing", "extent"):
        return True
    if is_modal_verb(head) and any(
        one.pos == "VERB" or one.dependents("cop") for one in head.dependents("xcomp")
    ):
        return True
    is_future = head.form == "going" and any("to" in one.markers("mark") for one in head.dependents("xcomp"))
    if is_future or head.tag == "MD":
        return True
    if any(link.word.tag == "WDT" and link.word.sense in ("that", "which") for link in clause.subjects):
        return not any(link.word.dependents("nmod") for link in clause.subjects)
    if clause.verb is not head:
        return head.sense in ("so", "not")
    is_bare = not (clause.objects or clause.passive or head.dependents("expl", "compound"))
    return is_bare and (head.sense == "do" or (head.sense in ("be", "have") and not clause.obliques))


def _gaps(word: Vertex) -> list[list[Branch]]:
    """The remnants of each clause that repeats this verb without saying it: "and Ida salad"."""
    gaps: list[list[Branch]] = [[]]
    for link in word.links:
        if (
            link.relation == REMNANT
            and link.label.startswith("conj")
            and link.label.count(STEP_SEPARATOR) == 1
        ):
            label = link.label.partition(STEP_SEPARATOR)[2]
            link = link._replace(label=label, relation=relation_of(label))
            opens = link.relation in (*SUBJECTS, "cc") and link.word.relation != "conj"
            if opens and _having(gaps[-1], *SUBJECTS):
                gaps.append([])
            gaps[-1].append(link)
    return [gap for gap in gaps if _having(gap, *SUBJECTS)]


def _having(links: list[Branch], *relations: str) -> list[Branch]:
    """One link for each word, which a predicted graph may reach by two labels."""
    found = [link for link in links if link.relation in relations]
    if len(found) < 2:
        return found
    best = {link.word: link for link in sorted(found, key=lambda link: link.score or 0.0)}
    return [link for link in found if best[link.word] is link]
