"""Training the enhancer's network with torch."""

import numpy as np
import torch
from torch import Tensor, nn

from .features import BAGS_PER_CANDIDATE, Bags
from .network import Network, look_up

_WIDTH = 32
_HIDDEN = 192
# With these widths, so many features take 2 MB.
_MAX_FEATURES = 50_000
_MIN_COUNT = 3
_LEARNING_RATE = 0.006
_TUNING_RATE = 0.002
_DROPOUT = 0.15
_MIN_BATCH, _MAX_BATCH, _MIN_STEPS = 4, 256, 40
# Most candidates are soon learned. One with a loss below `_EASY` is seen less often, and weighs more.
_EASY = 0.02
_MIN_CHANCE = 0.1


class _Classifier(nn.Module):
    def __init__(self, features: int, templates: int, width: int, hidden: int) -> None:
        super().__init__()
        self.embeddings = nn.EmbeddingBag(features, width, mode="sum")
        self.hidden = nn.Linear(BAGS_PER_CANDIDATE * width, hidden)
        self.output = nn.Linear(hidden, templates)
        nn.init.normal_(self.embeddings.weight, std=0.03)

    def forward(self, rows: Tensor, offsets: Tensor) -> Tensor:
        """rows: the features of all bags. offsets: (candidates * bags,). Returns (candidates, templates)."""
        sums = self.embeddings(rows, offsets).view(-1, self.hidden.in_features)
        return self.output(self.hidden(sums).relu())


def fit(
    bags: Bags, allowed: np.ndarray, targets: np.ndarray, *, epochs: int, seed: int, start: Network | None
) -> Network:
    """allowed: (candidates, templates), which each candidate may take. targets: (candidates,)."""
    hashes, starts, candidates = bags.arrays()
    table = _frequent(hashes, start)
    rows, known = look_up(table, hashes)
    with torch.random.fork_rng(devices=[]), torch.device("cpu"), torch.enable_grad():
        torch.default_generator.manual_seed(seed)
        sizes = (start.embeddings.shape[1], len(start.hidden_bias)) if start else (_WIDTH, _HIDDEN)
        model = _Classifier(len(table), allowed.shape[1], *sizes)
        if start:
            _copy(start, table, model)
        rate = _TUNING_RATE if start else _LEARNING_RATE
        optimizer = torch.optim.AdamW(
            model.parameters(), rate, betas=(0.9, 0.99), weight_decay=0.02, fused=True
        )
        random = np.random.default_rng(seed)
        size = int(np.clip(len(targets) // _MIN_STEPS, _MIN_BATCH, _MAX_BATCH))
        last_loss = np.ones(len(targets), dtype=np.float32)
        for epoch in range(epochs):
            chances = np.clip(last_loss / _EASY, _MIN_CHANCE, 1)
            order = random.permutation(np.flatnonzero(random.random(len(chances)) < chances))
            for first in range(0, len(order), size):
                batch = order[first : first + size]
                optimizer.param_groups[0]["lr"] = rate * (1 - (epoch + first / len(order)) / epochs)
                places, owners = _members(starts, candidates[batch].ravel())
                kept = known[places] & (random.random(len(places)) >= _DROPOUT)
                offsets = np.searchsorted(owners[kept], np.arange(len(batch) * BAGS_PER_CANDIDATE))
                logits = model(torch.from_numpy(rows[places[kept]]), torch.from_numpy(offsets))
                logits = logits.masked_fill(~torch.from_numpy(allowed[batch]), -torch.inf)
                losses = nn.functional.cross_entropy(
                    logits, torch.from_numpy(targets[batch]), reduction="none"
                )
                last_loss[batch] = losses.detach().numpy()
                optimizer.zero_grad()
                (losses / torch.from_numpy(chances[batch])).sum().div(size).backward()
                optimizer.step()
    return _export(model, table)


def _frequent(hashes: np.ndarray, start: Network | None) -> np.ndarray:
    """The sorted features that get an embedding. Hash 0 keeps the table from being empty."""
    values, counts = np.unique(hashes, return_counts=True)
    best = np.argsort(-counts, kind="stable")[:_MAX_FEATURES]
    return np.union1d(
        values[best][counts[best] >= _MIN_COUNT], start.hashes if start else np.zeros(1, np.uint32)
    )


def _members(starts: np.ndarray, bags: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The places of all the features of `bags`, and for each the position of its bag."""
    lengths = starts[bags + 1] - starts[bags]
    owners = np.repeat(np.arange(len(bags)), lengths)
    return np.arange(len(owners)) + (starts[bags] - lengths.cumsum() + lengths)[owners], owners


@torch.no_grad()
def _copy(start: Network, table: np.ndarray, model: _Classifier) -> None:
    """New features and new templates start at zero."""
    embeddings = start.embeddings * (start.scales / (1 - _DROPOUT))[:, None]
    model.embeddings.weight.zero_()[np.searchsorted(table, start.hashes)] = torch.tensor(embeddings)
    model.hidden.weight[:] = torch.tensor(start.hidden_weight)
    model.hidden.bias[:] = torch.tensor(start.hidden_bias)
    model.output.weight.zero_()[: len(start.output_bias)] = torch.tensor(start.output_weight)
    model.output.bias.zero_()[: len(start.output_bias)] = torch.tensor(start.output_bias)


def _export(model: _Classifier, table: np.ndarray) -> Network:
    weights = {name: tensor.numpy() for name, tensor in model.state_dict().items()}
    # In use no feature is dropped, so each counts for less.
    embeddings = weights["embeddings.weight"] * np.float32(1 - _DROPOUT)
    scales = np.maximum(np.abs(embeddings).max(axis=1) / np.float32(127), np.float32(1e-12))
    return Network(
        table,
        np.rint(embeddings / scales[:, None]).astype(np.int8),
        scales,
        *(weights[name] for name in ("hidden.weight", "hidden.bias", "output.weight", "output.bias")),
    )
