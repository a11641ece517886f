"""The run that trains one adapter and both parsers on all the prepared languages."""

import gc
import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from random import Random
from statistics import fmean
from time import monotonic

import torch

from ..layers.parser import on_device
from ..models.bundle import Bundle, OtherLanguage
from ..models.inventory import Inventory
from ..networks.attention import without_cudnn_attention
from ..networks.encoders.transformer import WordEncoder
from ..networks.parser import ParserNetwork
from ..networks.precision import has_bf16
from ..networks.settings import DynGLSettings, ParserSettings, SADPSettings
from ..training.checkpoint import Position, reading_checkpoint, write_checkpoint
from ..training.feeding import made_ahead
from ..training.loop import Budget
from ..training.starting import adopt_weights, read_start
from .classes import inventories
from .lessons import Lesson, lessons
from .network import SharedNetwork
from .optimizing import Optimizers
from .preparing import Prepared

_PIECES = {"cpu": 520, "cuda": 2000}
# Each has another language.
_BATCHES_IN_A_STEP = 2
_SAMPLE_BATCHES = 12
_DROPOUT = 0.1
_REPORT_SECONDS, _CHECKPOINT_SECONDS = 60, 240


@dataclass(frozen=True, kw_only=True)
class Recipe:
    encoder: str
    layers: int  # how many of the encoder's are kept, from the bottom
    frozen: int  # how many of those get no adapter
    adapter: int  # its rank
    start: str  # the weights of an earlier stage, or empty

    def __post_init__(self) -> None:
        if not 0 <= self.frozen < self.layers or self.adapter < 1:
            raise ValueError(
                "Give more `layers` than are `frozen`, and 1 or more as the rank of the `adapter`."
            )

    def build_encoder(self) -> WordEncoder:
        # A sentence is seen only a few times, so the encoder needs no dropout.
        dropouts = dict.fromkeys(("attention_probs_dropout_prob", "hidden_dropout_prob"), 0.0)
        return WordEncoder.from_pretrained(
            self.encoder,
            window=128,
            margin=16,
            overrides={"num_hidden_layers": self.layers, **dropouts},
            skip_spaces=True,
            adapter_rank=self.adapter,
            frozen_layers=self.frozen,
        )


class Training:
    def __init__(self, languages: Sequence[Prepared], recipe: Recipe, report: Callable[[str], None]) -> None:
        self._languages, self._recipe, self._report = languages, recipe, report
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.shared, self.own = inventories(languages)
        torch.manual_seed(0)
        settings = ParserSettings(sadp=SADPSettings(), dyngl=DynGLSettings(), dropout=_DROPOUT)
        encoder = recipe.build_encoder()
        network = ParserNetwork(settings, input_width=encoder.width, **self.shared.network_sizes())
        self._bundle = Bundle(self.shared.lang, encoder, network, self.shared)
        self._model = SharedNetwork(encoder, network, self.shared, self.own).to(self._device).train()
        self._optimizers, self.position = Optimizers(self._model), Position()

    def checkpoint_in(self, folder: Path) -> Path:
        """Named after the recipe and the data, so that a different run never resumes from it."""
        data = [(language.lang, language.record["counts"]) for language in self._languages]
        return folder / f"{hashlib.sha256(repr((self._recipe, data)).encode()).hexdigest()[:10]}.checkpoint"

    def resume(self, checkpoint: Path) -> None:
        with reading_checkpoint(checkpoint) as state:
            self._optimizers.restore(state)
            self.position = Position(**state["position"])

    def fit(self, budget: Budget, checkpoint: Path) -> None:
        if checkpoint.exists():
            self.resume(checkpoint)
            self._report(f"Resuming from step {self.position.step}, at {self.position.progress:.0%}.")
        words, position = sum(language.record["words"] for language in self._languages), self.position
        with closing(made_ahead(self._lessons(self.own))) as feed:
            if not position.step:
                self._begin(feed)
            clock = reported = saved = monotonic()
            losses: list[float] = []
            while position.progress < 1:
                batches = list(islice(feed, _BATCHES_IN_A_STEP))
                losses += self._step(batches)
                read, elapsed = sum(len(lesson.words.rows) for lesson in batches), monotonic() - clock
                clock += elapsed
                position.seconds += elapsed
                position.step += 1
                position.words += read
                share = budget.share_of_step(elapsed, -(-words // read))
                position.progress = min(1.0, position.progress + share)
                if clock - saved > _CHECKPOINT_SECONDS or position.progress == 1:
                    write_checkpoint(checkpoint, {"position": asdict(position), **self._optimizers.state()})
                    saved = clock
                if clock - reported > _REPORT_SECONDS or position.step == 1:
                    self._report(
                        f"{position.progress:4.0%}  step {position.step}  words {position.words:,}  "
                        f"loss {fmean(losses):.3f}"
                    )
                    reported, losses = clock, []

    def export(self, folder: Path) -> None:
        self._model.fold_parts()
        others = [
            OtherLanguage(self.own[language.lang], language.tokenizer()) for language in self._languages
        ]
        self._bundle.write(folder, languages=others)
        position = self.position
        self._report(
            f"Trained on {position.words:,} words, in {position.step} steps and {position.seconds / 60:.1f} "
            f"minutes. Saved {folder}."
        )

    def _begin(self, feed: Iterator[Lesson]) -> None:
        if self._recipe.start:
            self._report(adopt_weights(self._bundle, read_start(self._recipe.start)))
        else:
            self._model.start_heads(list(islice(feed, _SAMPLE_BATCHES)))

    def _lessons(self, own: Mapping[str, Inventory]) -> Iterator[Lesson]:
        treebanks = {language.lang: language.sentences("train") for language in self._languages}
        # Otherwise every collection walks through millions of words.
        gc.freeze()
        encoder, random = self._bundle.encoder, Random(f"{self._recipe.start} {self.position.step}")
        for lesson in lessons(treebanks, own, encoder.splitter, _PIECES[self._device.type], random):
            encoder.read_ahead(lesson.paragraphs)
            yield lesson._replace(
                words=on_device(lesson.words, self._device), gold=on_device(lesson.gold, self._device)
            )

    def _step(self, batches: Sequence[Lesson]) -> list[float]:
        losses, words = [], sum(len(lesson.words.rows) for lesson in batches)
        kind = self._device.type
        precision = torch.autocast(kind, torch.bfloat16, enabled=has_bf16(kind))
        for lesson in batches:
            with precision, without_cudnn_attention(self._device):
                loss = self._model(lesson)
            (loss * len(lesson.words.rows) / words).backward()
            losses.append(loss.item())
        self._optimizers.step(self.position.progress)
        return losses
