"""The clauses of a sentence, each with its arguments sorted into roles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ...graph.labels import STEP_SEPARATOR, relation_of
from .coordination import first_conjunct, shares_auxiliaries, shares_subject
from .lexicon import CALENDAR
from .negation import has_negation
from .scope import is_relative
from .syntax import REMNANT, SUBJECTS, Branch, Vertex


@dataclass(frozen=True)
class Clause:
    head: Vertex
    verb: Vertex  # the head itself, or its copula
    subjects: list[Branch]
    objects: list[Branch]
    obliques: list[Branch]
    passive: bool = False  # the subjects undergo the verb
    turned: bool = False  # from the passive, so that the agents are the subjects
    remnants: Sequence[Branch] = ()  # all that is left of the clause, if the verb is borrowed from `head`


def clauses_of(word: Vertex) -> Iterator[Clause]:
    verb = _verb(word)
    if verb is None:
        return
    links = [link for link in word.links if not link.label.endswith(":outer")]
    if not _having(links, *SUBJECTS) and word.head and is_relative(word) and _is_participle(word):
        # UD gives a participle no edge to the noun that it describes.
        score = next(link.score for link in word.head.links if link.word is word)
        links.append(
            Branch(word.head, "nsubj:pass" if _is_past_participle(word) else "nsubj", "nsubj", score)
        )
    if _having(links, *SUBJECTS):
        yield _clause(word, verb, links)
    for remnants in _gaps(word):
        if verb is word:
            yield _clause(word, verb, remnants, remnants)


def _clause(head: Vertex, verb: Vertex, links: list[Branch], remnants: Sequence[Branch] = ()) -> Clause:
    subjects, objects, indirect = _having(links, *SUBJECTS), _having(links, "obj"), _having(links, "iobj")
    complements = [link for link in _having(links, "ccomp", "xcomp") if _stands_alone(link)]
    obliques = _having(links, "obl") + [link for link in _having(links, "advcl") if _is_oblique(link)]
    if verb is not head:
        score = next((link.score for link in (verb.head or head).links if link.word is verb), None)
        rest = [*objects, *indirect, *complements, *obliques]
        if marker := _preposition(head):
            return Clause(head, verb, subjects, [], [Branch(head, f"obl:{marker}", "obl", score), *rest])
        return Clause(head, verb, subjects, [Branch(head, "cop", "cop", score)], rest)

    passive = _is_passive(head, subjects)
    agents = [link for link in obliques if link.label == "obl:agent" or (passive and _names_agent(link))]
    if agents:
        obliques = [link for link in obliques if link not in agents]
        # "Ann was given a book by Tom" is "Tom gave Ann a book".
        if objects:
            indirect += [link._replace(label="iobj", relation="iobj") for link in subjects]
        subjects, objects = [link._replace(relation="nsubj") for link in agents], objects or subjects
    ranked = [role for role in (objects, indirect, complements) if role] or [[]]
    rest = [*(link for role in ranked[1:] for link in role), *obliques]
    return Clause(head, verb, subjects, ranked[0], rest, passive and not agents, bool(agents), remnants)


def _verb(word: Vertex) -> Vertex | None:
    """The word itself, its copula, or the copula of the first conjunct. None if it heads no clause."""
    pos = word.token.pos_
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
    markers = word.markers("case")
    if not markers and first and not word.dependents("cop") and word.token.pos_ == first.token.pos_:
        markers = first.markers("case")
    return "_".join(" ".join(markers).split())


def _is_passive(word: Vertex, subjects: list[Branch]) -> bool:
    if word.token.tag_ in ("VB", "VBG", "VBP", "VBZ"):
        return False
    first = first_conjunct(word)
    shared = first.children if first and shares_auxiliaries(word) and _is_past_participle(word) else []
    return (
        word.has_feature("Voice=Pass")
        or any(":pass" in link.label for link in subjects)
        or any(child.label == "aux:pass" for child in (*word.children, *shared))
    )


def _names_agent(link: Branch) -> bool:
    """Not every graph has `obl:agent`. A name after "by" is an agent, unless it is a deadline."""
    word = link.word
    is_name = word.token.pos_ == "PROPN" and word.lemma not in CALENDAR and word.token.ent_type_ != "DATE"
    return is_name and link.marker == "by"


def _is_participle(word: Vertex) -> bool:
    return word.token.tag_ in ("VBG", "VBN") or word.has_feature("VerbForm=Part")


def _is_past_participle(word: Vertex) -> bool:
    return word.token.tag_ == "VBN" and not word.has_dependent("aux", ("have",))


def _stands_alone(link: Branch) -> bool:
    """False of "return it" in "said that Tom did not sign or return it", which alone would mislead."""
    first = first_conjunct(link.word)
    return not (first and shares_subject(link.word) and (link.relation == "ccomp" or has_negation(first)))


def _is_oblique(link: Branch) -> bool:
    """True of "of stealing" and "to vote". With no subject, they have no triple of their own."""
    word = link.word
    has_subject = any(one.relation in SUBJECTS for one in word.links)
    return not has_subject and bool(link.marker)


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
    best = {link.word: link for link in sorted(found, key=lambda link: link.score or 0.0)}
    return [link for link in found if best[link.word] is link]
