"""Sentences as spaCy's own tokenizers give them, with "zum" and "della" in one piece."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

from ..formats.sentence import Sentence
from ..graph.arcs import Arc


def contracted(sentence: Sentence) -> Sentence:
    """An adposition and an article that are one token become one word, which does the adposition's work.

    A sentence that has none is returned itself.
    """
    words = list(sentence.words)
    pairs = [
        t
        for t in sentence.multiword_tokens
        if [w.upos for w in words[t.first - 1 : t.last]] == ["ADP", "DET"]
    ]
    if not pairs:
        return sentence
    tree, graph = sentence.tree(), sentence.graph()
    heads = {arc.head for arc in (*tree, *graph)}
    merged = {token.last: token for token in pairs if token.last not in heads}
    for token in merged.values():
        words[token.first - 1] = replace(words[token.first - 1], form=token.form, misc=token.misc)
    numbers = [0, *accumulate(int(number not in merged) for number in range(1, len(words) + 1))]

    def renumbered(arcs: Sequence[Arc]) -> list[Arc]:
        return [
            Arc(numbers[a.head], numbers[a.dependent], a.label) for a in arcs if a.dependent not in merged
        ]

    others = (token for token in sentence.multiword_tokens if token.last not in merged)
    return replace(
        sentence,
        words=[word for number, word in enumerate(words, 1) if number not in merged],
        multiword_tokens=[
            replace(token, first=numbers[token.first], last=numbers[token.last]) for token in others
        ],
    ).with_parse(renumbered(tree), renumbered(graph))
