"""The training loop. Unlike spaCy's own it can resume, and it can fit the schedule to a span of time."""

import random
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Any, cast

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry, resolve_dot_names

from ..extensions.storage import DEFAULT_KEY
from .checkpoint import Position, load_checkpoint, save_checkpoint
from .optimizer import TwoRateAdamW

# A tiny treebank needs more passes than a large one.
_MIN_STEPS = 300
_REPORT_SECONDS = 30
_CHECKPOINT_SECONDS = 240
_MIN_CHECKPOINTS = 10
_MIN_CHECKPOINT_SECONDS = 5
_EVALUATION_SECONDS = 900


@dataclass(frozen=True, kw_only=True)
class Budget:
    """How long the whole schedule is: `minutes` or `steps` if one is set, else `epochs`."""

    minutes: float = 0
    steps: int = 0
    epochs: int = 10
    keep_best: bool = False  # end with the weights of the epoch that scored best on dev, not the last

    def share_of_step(self, seconds: float, batches_in_epoch: int) -> float:
        if self.minutes:
            return seconds / (60 * self.minutes)
        # The sum of the shares must not fall short of 1 by a rounding error.
        return (1 + 1e-9) / (self.steps or max(self.epochs * batches_in_epoch, _MIN_STEPS))


def fit(nlp: Language, budget: Budget, checkpoint: Path, report: Callable[[str], None]) -> Position:
    """Train an initialized pipeline by its config, going on from `checkpoint` if that file exists."""
    config = nlp.config.interpolate()
    training = config["training"]
    optimizer = registry.resolve({"optimizer": training["optimizer"]})["optimizer"]
    if not isinstance(optimizer, TwoRateAdamW):
        raise ValueError(
            "[training.optimizer] must be spacy-sadp.AdamW.v1 here. Use `spacy train` for others."
        )
    (dev,) = resolve_dot_names(config, [training["dev_corpus"]])

    def dev_score() -> float:
        return 100 * nlp.evaluate(dev(nlp))[f"{DEFAULT_KEY}_elas"]

    position, best = Position(), checkpoint.with_suffix(".best")
    if checkpoint.exists():
        position = load_checkpoint(checkpoint, nlp, optimizer)
        report(f"Resuming from step {position.step}, at {position.progress:.0%} of the schedule.")
    clock = reported = saved = evaluated = monotonic()
    losses: list[float] = []
    for batch, batches_in_epoch in _batches(nlp, position):
        optimizer.set_progress(position.progress)
        losses.append(_step(nlp, batch, optimizer, training))
        elapsed, before = monotonic() - clock, position.progress
        clock += elapsed
        position.seconds += elapsed
        position.step += 1
        position.batch += 1
        position.progress = min(1.0, before + budget.share_of_step(elapsed, batches_in_epoch))
        if budget.keep_best and (position.batch == batches_in_epoch or position.progress == 1):
            if (score := dev_score()) > position.best:
                position.best = score
                save_checkpoint(best, nlp, optimizer, position)
            report(f"Epoch {position.epoch + 1}: dev ELAS {score:.2f}, best {position.best:.2f}")
        saves = clock - saved > _CHECKPOINT_SECONDS or (
            clock - saved >= _MIN_CHECKPOINT_SECONDS and _passed(before, position.progress, _MIN_CHECKPOINTS)
        )
        if saves:
            save_checkpoint(checkpoint, nlp, optimizer, position)
            saved = clock
        if saves or clock - reported > _REPORT_SECONDS or position.step == 1:
            line = _status(position, budget, batches_in_epoch, sum(losses) / len(losses))
            if config["paths"]["dev"] and clock - evaluated > _EVALUATION_SECONDS:
                evaluated = clock
                line += f"  dev ELAS {dev_score():.1f}"
            report(line + ("  (checkpoint)" if saves else ""))
            reported, losses = clock, []
    if budget.keep_best:
        load_checkpoint(best, nlp, optimizer)
    return position


def _batches(nlp: Language, position: Position) -> Iterator[tuple[list[Example], int]]:
    """The batches from `position` on. Each epoch has its own seed, so a resumed run sees the same ones."""
    config = nlp.config.interpolate()
    training = config["training"]
    (corpus,) = resolve_dot_names(config, [training["train_corpus"]])
    batcher = registry.resolve({"batcher": training["batcher"]})["batcher"]
    while position.progress < 1:
        random.seed(f"{training['seed']}-{position.epoch}")
        batches = list(batcher(corpus(nlp)))
        for batch in batches[position.batch :]:
            yield batch, len(batches)
            if position.progress >= 1:
                return
        position.epoch, position.batch = position.epoch + 1, 0


def _step(nlp: Language, batch: list[Example], optimizer: TwoRateAdamW, training: dict[str, Any]) -> float:
    # With an optimizer, nlp.update would step the encoder before its listeners have sent it their gradients.
    frozen, annotating, no_step = (
        training["frozen_components"],
        training["annotating_components"],
        cast(Any, False),
    )
    losses = nlp.update(batch, drop=training["dropout"], sgd=no_step, exclude=frozen, annotates=annotating)
    for name, pipe in nlp.pipeline:
        if name not in frozen and getattr(pipe, "is_trainable", False):
            pipe.finish_update(optimizer)  # type: ignore[attr-defined]
    return sum(loss for name, loss in losses.items() if not hasattr(nlp.get_pipe(name), "listeners"))


def _passed(before: float, after: float, parts: int) -> bool:
    return int(before * parts) != int(after * parts)


def _status(position: Position, budget: Budget, batches_in_epoch: int, loss: float) -> str:
    total = 60 * budget.minutes or position.seconds / position.progress
    minutes, seconds = divmod(round(total * (1 - position.progress)), 60)
    epoch = position.epoch + position.batch / batches_in_epoch
    return (
        f"{position.progress:4.0%}  epoch {epoch:.2f}  step {position.step}  loss {loss:.3f}  "
        f"{minutes} min {seconds:02} s left"
    )
