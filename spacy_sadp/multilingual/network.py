"""One network for all languages. A batch scores only its own language's classes."""

import re
from collections.abc import Hashable, Mapping, Sequence

import torch
from torch import Tensor, nn
from torch.func import functional_call
from torch.nn import functional

from ..models.classes import class_rows
from ..models.inventory import Inventory
from ..networks.encoders.transformer import WordEncoder
from ..networks.parser import ParserNetwork
from .lessons import Lesson

_PART = re.compile("[^|:>]+")
_PART_SCALE = 0.4


class ClassParts(nn.Module):
    """Lets a rare class learn from like ones: `Case=Gen|Number=Plur` adds a vector for each of its parts."""

    table: Tensor

    def __init__(self, classes: Sequence[Hashable], width: int) -> None:
        super().__init__()
        numbers: dict[str, int] = {"": 0}
        rows = [
            torch.tensor([0, *(numbers.setdefault(part, len(numbers)) for part in _PART.findall(str(name)))])
            for name in classes
        ]
        self.register_buffer("table", nn.utils.rnn.pad_sequence(rows, batch_first=True), persistent=False)
        self.vectors = nn.Parameter(torch.zeros(len(numbers), width))

    def forward(self, rows: Tensor) -> Tensor:
        return _PART_SCALE * functional.embedding_bag(
            self.table[rows], self.vectors, mode="sum", padding_idx=0
        )


class SharedNetwork(nn.Module):
    def __init__(
        self, encoder: WordEncoder, network: ParserNetwork, shared: Inventory, own: Mapping[str, Inventory]
    ) -> None:
        super().__init__()
        self.encoder, self.network = encoder, network
        weights = dict(network.named_parameters())
        classes = {name: rows for name in weights if (rows := class_rows(name, shared))}
        self._composed = [name for name in classes if name.endswith(("output.weight", "feats.weight"))]
        self.parts = nn.ModuleList(
            ClassParts(list(classes[name]), weights[name].shape[1]) for name in self._composed
        )
        self._rows = {
            lang: {
                name: torch.tensor([rows[key] for key in class_rows(name, inventory) or ()], dtype=torch.long)
                for name, rows in classes.items()
            }
            for lang, inventory in own.items()
        }

    def forward(self, lesson: Lesson) -> Tensor:
        """The loss for each word."""
        tokens = self.encoder(lesson.paragraphs, len(lesson.words.rows))
        rows = {name: some.to(tokens.device) for name, some in self._rows[lesson.lang].items()}
        own = {name: self.network.get_parameter(name).index_select(0, some) for name, some in rows.items()}
        for name, parts in zip(self._composed, self.parts, strict=True):
            own[name] = own[name] + parts(rows[name])
            if (scorer := name.removesuffix(".output.weight")) != name:
                flags = f"{scorer}.root_labels"
                own[flags] = self.network.get_buffer(flags)[rows[name]]
        return functional_call(self.network, own, (tokens, lesson.words, lesson.gold))

    @torch.no_grad()
    def start_heads(self, sample: Sequence[Lesson]) -> None:
        """The heads start with no favourite class, and with inputs of mean 0 and variance 1.

        XLM-R has a few channels that are always large, and would drown the others.
        """
        vectors = torch.cat([self.encoder(lesson.paragraphs, len(lesson.words.rows)) for lesson in sample])
        deviation, mean = torch.std_mean(functional.layer_norm(vectors, vectors.shape[1:]), dim=0)
        self.network.norm.weight.copy_(1 / deviation)
        self.network.norm.bias.copy_(-mean / deviation)
        for weight in self.network.tagger.parameters():
            weight.zero_()

    @torch.no_grad()
    def fold_parts(self) -> None:
        """Afterwards `network` stands alone."""
        for name, parts in zip(self._composed, self.parts, strict=True):
            weight = self.network.get_parameter(name)
            weight.add_(parts(torch.arange(len(weight), device=weight.device)))
            parts.get_parameter("vectors").zero_()
