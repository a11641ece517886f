"""Training batches of texts that have about the same number of wordpieces."""

import random
import re
from collections.abc import Callable, Iterable, Iterator

from spacy import registry
from spacy.training import Example
from spacy.util import minibatch

# A guess at wordpieces, since a batcher cannot ask the encoder.
_PIECE = re.compile(r"[^\W\d_]{1,9}|\d{1,3}|\S")


@registry.batchers("spacy-sadp.Batcher.v1")
def create_batcher(size: int, buffer: int = 1000) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """size: padded wordpieces in a batch. buffer: how many examples are sorted at a time."""

    def batches(examples: Iterable[Example]) -> Iterator[list[Example]]:
        for chunk in minibatch(examples, buffer):
            lengths = [len(_PIECE.findall(example.predicted.text)) + 2 for example in chunk]
            groups: list[list[Example]] = []
            for i in sorted(range(len(chunk)), key=lengths.__getitem__):
                if not groups or (len(groups[-1]) + 1) * lengths[i] > size:
                    groups.append([])
                groups[-1].append(chunk[i])
            random.shuffle(groups)
            yield from groups

    return batches
