"""DynGL's other encoder: a BiLSTM over word vectors and features."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any, NamedTuple, Self
from zlib import crc32

import torch
from torch import Tensor, nn
from torch.nn.utils import rnn

from ..settings import BiLSTMSettings

_TAG_ROWS = _CHARACTER_ROWS = 4096
_MAX_CHARACTERS = 24


class WordFeatures(NamedTuple):
    lengths: list[int]  # of the texts
    forms: list[str]
    lemmas: list[str]
    tags: list[str]
    given: Tensor  # (words, given_width): static vectors and another encoder's output


class BiLSTMEncoder(nn.Module):
    """Strings find their rows by a hash, so no vocabulary is learned. An unused row stays zero."""

    def __init__(self, settings: BiLSTMSettings, given_width: int) -> None:
        super().__init__()
        self.settings, self.given_width, self.width = settings, given_width, settings.width
        size = settings.feature_width
        rows = {"forms": settings.rows * settings.words, "lemmas": settings.rows * settings.lemmas}
        rows["tags"] = _TAG_ROWS * bool(settings.tags)
        self.tables: Any = nn.ModuleDict(
            {name: nn.Embedding(count, size) for name, count in rows.items() if count}
        )
        for table in self.tables.parameters():
            nn.init.zeros_(table)
        if settings.characters:
            self.letters = nn.Embedding(_CHARACTER_ROWS, size // 2)
            self.spelling = nn.LSTM(size // 2, size // 2, bidirectional=True)
        if given_width:
            self.project = nn.Linear(given_width, size)
        inputs = size * (len(self.tables) + settings.characters + bool(given_width))
        if not inputs:
            raise ValueError("The BiLSTM has no input. Turn on words, characters or another feature.")
        self.norm = nn.LayerNorm(inputs)
        self.dropout = nn.Dropout(settings.dropout)
        between = settings.dropout if settings.depth > 1 else 0.0
        self.lstm = nn.LSTM(inputs, settings.width // 2, settings.depth, bidirectional=True, dropout=between)

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(BiLSTMSettings(**data["settings"]), data["given_width"])

    def to_json(self) -> dict[str, Any]:
        return {"settings": asdict(self.settings), "given_width": self.given_width}

    def forward(self, words: WordFeatures) -> Tensor:
        """Returns (words, width)."""
        parts = []
        for name, table in self.tables.items():
            strings = getattr(words, name) if name == "tags" else map(str.lower, getattr(words, name))
            rows = [crc32(text.encode("utf-8", "surrogatepass")) % len(table.weight) for text in strings]
            # Dropping whole vectors teaches the model to do without one, as it must for a new word.
            kept = self.dropout(table.weight.new_ones(len(rows), 1))
            parts.append(kept * table(torch.tensor(rows, device=kept.device)))
        if self.settings.characters:
            parts.append(self._spell(words.forms))
        if self.given_width:
            parts.append(self.project(words.given))
        inputs = self.dropout(self.norm(torch.cat(parts, dim=1).float()))
        packed = rnn.pack_sequence(inputs.split(words.lengths), enforce_sorted=False)
        padded, lengths = rnn.pad_packed_sequence(self.lstm(packed)[0], batch_first=True)
        return padded[(torch.arange(padded.shape[1], device="cpu") < lengths.unsqueeze(1)).to(padded.device)]

    def _spell(self, forms: Sequence[str]) -> Tensor:
        device, half = self.letters.weight.device, _MAX_CHARACTERS // 2
        kinds = {form: index for index, form in enumerate(dict.fromkeys(forms))}
        spellings = [form if len(form) <= _MAX_CHARACTERS else form[:half] + form[-half:] for form in kinds]
        codes = [[ord(c) % _CHARACTER_ROWS for c in text.ljust(_MAX_CHARACTERS)] for text in spellings]
        lengths = torch.tensor(list(map(len, spellings)), device="cpu")
        letters = self.letters(torch.tensor(codes, device=device)[:, : int(lengths.max())])
        _, (ends, _) = self.spelling(rnn.pack_padded_sequence(letters, lengths, True, enforce_sorted=False))
        return ends.transpose(0, 1).flatten(1)[torch.tensor([kinds[form] for form in forms], device=device)]
