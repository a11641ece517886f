"""Classifiers on single words: sentence starts, tags, features and lemmas."""

from collections.abc import Iterable, Mapping

import torch
from torch import Tensor, nn

# What stands between a word and the one before it.
NO_GAP, SPACE, LINE_BREAK = range(3)


class SentenceSplitter(nn.Module):
    """Scores each word as the start of a sentence.

    Line breaks are seen here and not by the encoder, so wrapping a sentence cannot change its graph.
    """

    def __init__(self, input_width: int, width: int = 64) -> None:
        super().__init__()
        self.sides = nn.Linear(input_width, 2 * width)
        self.gaps = nn.Parameter(torch.zeros(3, width))
        self.output = nn.Sequential(nn.GELU(), nn.Linear(width, 1))

    def forward(self, words: Tensor, gaps: Tensor) -> Tensor:
        """words: (words, input_width) in text order. gaps: (words,). Returns (words,)."""
        before, after = self.sides(words).chunk(2, dim=-1)
        return self.output(before.roll(1, 0) + after + self.gaps[gaps]).squeeze(1).float()


class Tagger(nn.Module):
    """One classifier for each column that has classes."""

    def __init__(self, input_width: int, classes: Mapping[str, int]) -> None:
        super().__init__()
        self.columns = nn.ModuleDict({name: nn.Linear(input_width, n) for name, n in classes.items() if n})

    def forward(self, words: Tensor, columns: Iterable[str]) -> dict[str, Tensor]:
        """The scores (words, classes) of those of the columns that it has."""
        return {name: self.columns[name](words).float() for name in columns if name in self.columns}
