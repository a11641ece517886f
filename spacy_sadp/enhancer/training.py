"""Learning an enhancer from sentences that have both a tree and a graph."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from ..formats.sentence import Sentence
from ..graph.markers import MarkerTable
from .features import Bags
from .fitting import fit
from .gold import GoldGraph, read_gold
from .marker_rules import MarkerRules
from .model import Choices, Enhancer
from .paths import UP, Path, PathFinder, path_between
from .pronouns import HANDING_REF
from .templates import COPY, NO_EDGE, exact_template, neutral_template, unmarked_template
from .tree import ORPHAN, Tree

EPOCHS = 10

# A template that a signature takes more rarely than this is noise, and not worth a choice at every such path.
_MIN_SHARE = 0.002
# In a treebank with more sentences than this, so is one that it takes only once.
_SMALL_SAMPLE = 1000
# So many of its sentences are shown without lemmas, XPOS and features, which users' files may lack.
_BARE_SHARE = 0.15

_Example = tuple[Path, str]


def train_enhancer(
    sentences: Sequence[Sentence],
    *,
    lexical: bool = True,
    epochs: int = EPOCHS,
    seed: int = 0,
    start: Enhancer | None = None,
) -> Enhancer:
    """lexical: read words and follow the treebank's labels, instead of learning what holds in any language.
    start: an enhancer to go on from, which then decides `lexical`.
    """
    if not sentences or epochs < 1:
        raise ValueError("An enhancer needs at least one sentence and one epoch to train on.")
    lexical = start.lexical if start else lexical
    gapping = _resolves_gaps(sentences, start.gapping if start else True)
    golds = [read_gold(sentence, gapping) for sentence in sentences]
    markers = _learn_markers(golds, lexical, start)
    if isinstance(markers, MarkerTable):
        golds = [
            gold._replace(graph=markers.remove(gold.tree.forms(), gold.tree.arcs(), gold.graph))
            for gold in golds
        ]

    known = start.choices if start else {}
    finder = PathFinder({*known, *_signatures(golds)})
    template_of = exact_template if lexical else unmarked_template if start else neutral_template
    examples = [list(_examples(gold, finder, template_of)) for gold in golds]
    if template_of is neutral_template:
        examples = list(_informative(sentences, examples))
    choices = _choices(examples, known)

    old = start.templates if start else []
    templates = old + sorted({template for one in choices.values() for template in one.templates} - set(old))
    masks = {signature: np.isin(templates, one.templates) for signature, one in choices.items()}
    bags, allowed, targets = Bags(lexical), [], []
    random = Random(seed)
    for sentence, gold, found in zip(sentences, golds, examples, strict=True):
        undecided = [
            (path, template)
            for path, template in found
            if (one := choices.get(path.signature)) and len(one.templates) > 1 and template in one.templates
        ]
        bare = len(sentences) > _SMALL_SAMPLE and random.random() < _BARE_SHARE
        bags.add(Tree(_bare(sentence), gapping) if bare else gold.tree, [path for path, _ in undecided])
        allowed += [masks[path.signature] for path, _ in undecided]
        targets += [templates.index(template) for _, template in undecided]
    network = fit(
        bags,
        np.array(allowed, dtype=bool).reshape(-1, len(templates)),
        np.array(targets, dtype=np.int64),
        epochs=epochs,
        seed=seed,
        start=start.network if start else None,
    )
    return Enhancer(choices, templates, network, markers, gapping)


def _resolves_gaps(sentences: Sequence[Sentence], default: bool) -> bool:
    """Some treebanks keep `orphan` in DEPS and have no empty nodes."""
    if any(sentence.empty_nodes for sentence in sentences):
        return True
    return default and not any(f":{ORPHAN}" in word.deps for sentence in sentences for word in sentence.words)


def _learn_markers(
    golds: Sequence[GoldGraph], lexical: bool, start: Enhancer | None
) -> MarkerTable | MarkerRules:
    if start and isinstance(start.markers, MarkerRules):
        return start.markers.adapted((gold.tree, gold.graph) for gold in golds)
    if not lexical:
        return MarkerRules()
    table = MarkerTable.learn((gold.tree.forms(), gold.tree.arcs(), gold.graph) for gold in golds)
    if start and isinstance(start.markers, MarkerTable):
        old = start.markers
        return replace(
            old, grammatical=old.grammatical | table.grammatical, spellings=old.spellings | table.spellings
        )
    return table


def _signatures(golds: Sequence[GoldGraph]) -> Iterator[str]:
    for tree, graph, _ in golds:
        for arc in graph:
            if path := path_between(tree, arc.dependent, arc.head):
                yield path.signature


def _examples(
    gold: GoldGraph, finder: PathFinder, template_of: Callable[[Tree, Path, Iterable[str]], str]
) -> Iterator[_Example]:
    labels: dict[tuple[int, int], list[str]] = defaultdict(list)
    for arc in gold.graph:
        labels[arc.head, arc.dependent].append(arc.label)
    for path in finder.candidates(gold.tree):
        if not (
            path.dependent in gold.unknown or (path.head in gold.unknown and path.head in gold.tree.promoted)
        ):
            yield path, template_of(gold.tree, path, labels.get((path.head, path.dependent), ()))


def _informative(
    sentences: Sequence[Sentence], examples: Sequence[list[_Example]]
) -> Iterator[list[_Example]]:
    """Leave out where a treebank is only silent: `dep`, and relative clauses in a file that has no `ref`."""
    pairs = list(zip(sentences, examples, strict=True))
    with_refs = {
        sentence.source for sentence, found in pairs for _, template in found if template == HANDING_REF
    }
    for sentence, found in pairs:
        silent = bool(with_refs) and sentence.source not in with_refs
        yield [
            (path, template)
            for path, template in found
            if template != "dep" and not (silent and "acl" in path.signature and not path.is_basic)
        ]


def _bare(sentence: Sentence) -> Sentence:
    return replace(sentence, words=[replace(word, lemma="_", xpos="_", feats="_") for word in sentence.words])


def _choices(examples: Sequence[Sequence[_Example]], known: Mapping[str, Choices]) -> dict[str, Choices]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    basic = set()
    for found in examples:
        for path, template in found:
            counts[path.signature][template] += 1
            if path.is_basic:
                basic.add(path.signature)
    choices = dict(known)
    for signature, seen in sorted(counts.items()):
        least = max(_MIN_SHARE * seen.total(), 2 if len(examples) > _SMALL_SAMPLE else 1)
        templates = {template for template, count in seen.items() if count >= least}
        templates.update(known[signature].templates if signature in known else ())
        if signature not in basic:
            templates.add(NO_EDGE)
        elif signature.startswith(UP + ORPHAN):
            templates.discard(NO_EDGE)
        if signature in basic and templates <= {NO_EDGE}:
            templates.add(COPY)
        if templates != {NO_EDGE}:
            # Half a count is held back, so that what was seen only once does not look certain.
            share = (sum(seen[template] for template in templates) + 0.5) / (seen.total() + 1)
            choices[signature] = Choices(sorted(templates), round(share, 5))
    return choices
