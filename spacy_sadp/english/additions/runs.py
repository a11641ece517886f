"""Runs of parsed sentences with the additions mixed in."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from random import Random

from ...formats.sentence import Sentence
from ...graph.arcs import Arc
from .draft import Draft
from .gapping import Clauses
from .layout import add_footnote, as_heading, as_list
from .periods import abbreviate, end_in_abbreviation
from .wording import change_verb, changeable_verbs, quantify_relative

Enhance = Callable[[Sentence], Sentence]
# Sentences, and for each whether a line break follows it.
Run = tuple[list[Sentence], list[bool]]

# Shares of runs.
_LISTS, _HEADINGS, _GAPPED = 0.07, 0.1, 0.24
_COORDINATED, _HOMOGRAPHS = 0.07, 0.25
_SHORT = 12
# Shares of the sentences that allow the change.
_CHANGES = {abbreviate: 0.1, change_verb: 0.04, quantify_relative: 0.25, add_footnote: 0.01}
_FINAL_ABBREVIATIONS = 0.3
_GAPPED_SAMPLE = 200


def with_additions(runs: Sequence[Sequence[Sentence]], random: Random, enhance: Enhance) -> Iterator[Run]:
    """Each run, perhaps changed, and some new ones. A changed sentence gets its graph from `enhance`."""
    drafts = [[Draft.of(sentence) for sentence in run] for run in runs]
    clauses = Clauses(draft for run in drafts for draft in run)
    pairs = zip(chain(*runs), chain(*drafts), strict=True)
    short = [sentence for sentence, draft in pairs if len(draft) <= _SHORT and changeable_verbs(draft)]
    for run, changing in zip(runs, drafts, strict=True):
        yield _changed(run, changing, random.choice(random.choice(runs)), enhance, random)
        if clauses and random.random() < _GAPPED:
            yield [_sentence(clauses.gapped(random), enhance)], [False]
        if clauses and random.random() < _COORDINATED:
            yield [_sentence(clauses.coordinated(random), enhance)], [False]
        if short and random.random() < _HOMOGRAPHS:
            change_verb(draft := Draft.of(random.choice(short)), random, homograph=True)
            yield [_sentence(draft, enhance)], [False]


def gapped_sentences(treebank: Sequence[Sentence], enhance: Enhance) -> list[Sentence]:
    """Enough for a parser to have the labels of gapping, and for its grammar to expect them."""
    clauses, random = Clauses(map(Draft.of, treebank)), Random(0)
    return [_sentence(clauses.gapped(random), enhance) for _ in range(_GAPPED_SAMPLE if clauses else 0)]


def _changed(
    run: Sequence[Sentence], drafts: list[Draft], other: Sentence, enhance: Enhance, random: Random
) -> Run:
    layout = random.random()
    if layout < _LISTS and len(run) > 1:
        return [_sentence(item, enhance) for item in as_list(drafts, random)], [True] * len(run)
    sentences = list(run)
    for place in reversed(range(len(run))):
        draft = drafts[place]
        changed = any(random.random() < share and change(draft, random) for change, share in _CHANGES.items())
        if place + 1 < len(run):
            following = sentences[place + 1]
            # The hard case is a next sentence that opens with a noun.
            is_hard = following.words[0].upos in ("NOUN", "PROPN", "ADJ")
            if random.random() < _FINAL_ABBREVIATIONS * (3 if is_hard else 0.4):
                changed |= end_in_abbreviation(draft, following.text(), random)
        if changed:
            sentences[place] = _sentence(draft, enhance)
    if layout > 1 - _HEADINGS and (heading := as_heading(Draft.of(other), random)):
        return [_sentence(heading, enhance), *sentences], [True] + [False] * len(run)
    return sentences, [False] * len(run)


def _sentence(draft: Draft, enhance: Enhance) -> Sentence:
    sentence = draft.sentence()
    roles = {number: node.role for number, node in enumerate(draft, 1) if node.role}
    if not roles:
        return enhance(sentence)
    # The enhancer only guesses the roles beside an elided verb, and here they are known.
    tree, verb = sentence.tree(), draft.index(draft.root) + 1
    graph = [arc for arc in enhance(sentence).graph() if arc.dependent not in roles and ">" not in arc.label]
    graph += [Arc(verb, number, role) for number, role in roles.items()]
    reached = {arc.dependent for arc in graph}
    return sentence.with_parse(tree, graph + [arc for arc in tree if arc.dependent not in reached])
