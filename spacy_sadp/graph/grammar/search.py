"""The search for the likeliest valid tree and tags.

It starts from the best ones that ignore the rules, which are valid for most sentences. Each round takes, in
each of the others, the cheapest other choice of one word's head, label and tag that leaves fewer faults.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from .tags import Tags
from .trees import Trees, spread
from .validity import Validity

# For each round, how many choices are tried for a word.
_BREADTHS = (8, 8, 8, 48, 48, 48, 48, 48, 48, 48)
_SUSPECTS = 6


class Options(NamedTuple):
    """The network's log-probabilities for some words. A word's first head is the one that it has."""

    parents: np.ndarray  # (words, heads), as rows
    edges: np.ndarray  # (words, heads, labels)
    tags: np.ndarray  # (words, tags)


def make_valid(
    trees: Trees, validity: Validity, tags: Tags, options_of: Callable[[Trees, np.ndarray], Options]
) -> None:
    """Change the trees in place. A sentence that no round can mend keeps as few faults as were found."""
    roots = np.flatnonzero(trees.label < 0)
    sizes = np.diff(roots, append=len(trees.label))
    sentences = np.arange(len(roots))
    for breadth in _BREADTHS:
        owners, rows, part = _copies(trees, roots[sentences], sizes[sentences])
        counts, is_suspect = _faults(part, validity, owners)
        if not counts.any():
            return
        suspects = np.flatnonzero(is_suspect)
        rank = np.arange(len(suspects)) - np.searchsorted(owners[suspects], owners[suspects])
        suspects = suspects[rank < _SUSPECTS]
        words = rows[suspects]
        options = options_of(trees, words)
        which, costs, choice = _cheapest(options, trees, words, validity, tags, breadth)
        owner, word = owners[suspects[which]], words[which]

        trial_owners, trial_rows, trials = _copies(trees, roots[sentences[owner]], sizes[sentences[owner]])
        changed = np.flatnonzero(trial_rows == word[trial_owners])
        trials.parent[changed] = choice[0] - word + changed
        trials.label[changed], trials.tag[changed] = choice[1:]
        is_better = _faults(trials, validity, trial_owners)[0] < counts[owner]
        better = np.flatnonzero(is_better & _is_rooted(trials, changed))
        better = better[np.lexsort((costs[better], owner[better]))]
        mended, firsts = np.unique(owner[better], return_index=True)
        for field, values in zip(trees, choice, strict=False):
            field[word[better[firsts]]] = values[better[firsts]]
        sentences = sentences[mended if breadth == _BREADTHS[-1] else counts > 0]


def _copies(trees: Trees, roots: np.ndarray, sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray, Trees]:
    """Some sentences as trees of their own. Before those: which copy each row is in, and which row it was."""
    owners, places = spread(sizes)
    rows = roots[owners] + places
    parent = trees.parent[rows] - rows + np.arange(len(rows))
    return owners, rows, Trees(parent, *(field[rows] for field in trees[1:]))


def _faults(trees: Trees, validity: Validity, owners: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The number in each sentence, and the words that have a part in one."""
    total, is_suspect = np.zeros(len(owners), dtype=np.int8), np.zeros(len(owners), dtype=bool)
    for fault in validity.faults(trees):
        total += fault.broken
        if fault.shared:
            is_suspect[trees.parent[fault.broken]] = True
    is_word = trees.label >= 0
    return np.bincount(owners, total * is_word), (is_suspect | (total > 0)) & is_word


def _cheapest(
    options: Options, trees: Trees, words: np.ndarray, validity: Validity, tags: Tags, breadth: int
) -> tuple[np.ndarray, np.ndarray, tuple[np.ndarray, np.ndarray, np.ndarray]]:
    """For each choice: its place among the words, what it loses, and its parent, label and tag."""
    every = np.arange(len(words))
    tag_scores = np.where(validity.possible_tags(trees.traits[words]), options.tags, -np.inf)
    by_label = np.where(tags.fit[:-1], tag_scores[:, None], -np.inf)
    best_tags = by_label.argmax(2)
    now = options.edges[every, 0, trees.label[words]] + options.tags[every, trees.tag[words]]
    costs = (now[:, None, None] - options.edges - by_label.max(2)[:, None]).reshape(len(words), -1)
    picks = costs.argsort(axis=1, kind="stable")[:, :breadth]
    which, picks = every.repeat(picks.shape[1]), picks.ravel()
    head, label = np.divmod(picks, options.edges.shape[2])
    return which, costs[which, picks], (options.parents[which, head], label, best_tags[which, label])


def _is_rooted(trees: Trees, words: np.ndarray) -> np.ndarray:
    """Whether each of these words, whose head was changed, is in no cycle."""
    ancestor = trees.parent
    for _ in range(int(np.diff(np.flatnonzero(trees.label < 0), append=len(ancestor)).max()).bit_length()):
        ancestor = ancestor[ancestor]
    return trees.label[ancestor[words]] < 0
