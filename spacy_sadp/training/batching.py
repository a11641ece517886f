"""Training batches of texts that have about the same number of wordpieces."""

import random
import re
from collections.abc import Callable, Iterable, Iterator

from spacy import registry
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import get_current_ops

# A guess at wordpieces, since a batcher cannot ask the encoder.
_PIECE = re.compile(r"[^\W\d_]{1,9}|\d{1,3}|\S")
_LARGE_GPU_BYTES = 24e9


@registry.batchers("spacy-sadp.Batcher.v1")
def create_batcher(
    size: int, buffer: int = 1000, gpu_size: int = 0
) -> Callable[[Iterable[Example]], Iterator[list[Example]]]:
    """size: padded wordpieces in a batch. buffer: how many examples are sorted at a time.
    gpu_size: the size on a GPU with 24 GB or more. A smaller one gets its share of that, but at least `size`.
    """
    if gpu_size and get_current_ops().device_type == "gpu":
        import torch

        memory = torch.cuda.get_device_properties(torch.cuda.current_device()).total_memory
        size = max(size, round(gpu_size * min(1, memory / _LARGE_GPU_BYTES)))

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
