"""The training loop. Unlike spaCy's own it can resume, and it can fit the schedule to a span of time."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic
from typing import Any, cast

from spacy.language import Language
from spacy.util import registry, resolve_dot_names
from thinc.api import Optimizer

from ..extensions.storage import DEFAULT_KEY
from .checkpoint import Position, check_finite, load_checkpoint, save_checkpoint
from .feeding import Batch, Stream, batches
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

    def __post_init__(self) -> None:
        for name, least in {"minutes": 0, "steps": 0, "epochs": 1}.items():
            if not least <= (value := getattr(self, name)) < math.inf:
                raise ValueError(f"`{name}` is {value}. Give a number, {least} or more.")

    @property
    def counts_epochs(self) -> bool:
        """Then an epoch's batches are made at once. Otherwise they are streamed."""
        return self.keep_best or not (self.minutes or self.steps)

    def share_of_step(self, seconds: float, batches_in_epoch: int) -> float:
        if self.minutes:
            return seconds / (60 * self.minutes)
        # The sum of the shares must not fall short of 1 by a rounding error.
        return (1 + 1e-9) / (self.steps or max(self.epochs * batches_in_epoch, _MIN_STEPS))


def fit(
    nlp: Language,
    budget: Budget,
    checkpoint: Path,
    report: Callable[[str], None],
    stream: Stream | None = None,
) -> Position:
    """Train an initialized pipeline by its config, going on from `checkpoint` if that file exists.

    stream: in place of the config's corpus, one that is too large for memory. Nothing of it is kept. A run
    that resumes reads its epoch again up to its place, so let an epoch be a small part of the whole.
    """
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
    feed = batches(nlp, position, stream, counted=budget.counts_epochs)
    with closing(feed), _explaining_divergence(position, checkpoint):
        while position.progress < 1:
            batch = next(feed)
            optimizer.set_progress(position.progress)
            losses.append(step(nlp, batch, optimizer, training))
            elapsed, before = monotonic() - clock, position.progress
            clock += elapsed
            position.seconds += elapsed
            position.step += 1
            position.epoch, position.batch = batch.epoch, batch.number
            position.progress = min(1.0, before + budget.share_of_step(elapsed, batch.of))
            if budget.keep_best and (batch.number == batch.of or position.progress == 1):
                if (score := dev_score()) > position.best:
                    position.best = score
                    save_checkpoint(best, nlp, optimizer, position)
                report(f"Epoch {position.epoch + 1}: dev ELAS {score:.2f}, best {position.best:.2f}")
            if saves := _is_time_to_save(clock - saved, before, position.progress):
                save_checkpoint(checkpoint, nlp, optimizer, position)
                saved = clock
            if saves or clock - reported > _REPORT_SECONDS or position.step == 1:
                line = _status(position, budget, batch.of, sum(losses) / len(losses))
                if config["paths"]["dev"] and clock - evaluated > _EVALUATION_SECONDS:
                    evaluated = clock
                    line += f"  dev ELAS {dev_score():.1f}"
                report(line + ("  (checkpoint)" if saves else ""))
                reported, losses = clock, []
        check_finite(nlp)
    if budget.keep_best:
        load_checkpoint(best, nlp, optimizer)
    return position


@contextmanager
def _explaining_divergence(position: Position, checkpoint: Path) -> Iterator[None]:
    try:
        yield
    except FloatingPointError as error:
        kept = f"The last good state is in {checkpoint}" if checkpoint.exists() else "Nothing was saved"
        raise ValueError(
            f"Training diverged after step {position.step}: {error}, such as `encoder_rate`. "
            f"{kept}, and the output is as it was."
        ) from None


def step(nlp: Language, batch: Batch, optimizer: TwoRateAdamW, training: Mapping[str, Any]) -> float:
    frozen = training["frozen_components"]
    losses = nlp.update(
        batch.examples,
        drop=training["dropout"],
        # With an optimizer, it would step the encoder before its listeners have sent it their gradients.
        sgd=cast(Optimizer, False),
        component_cfg={name: {"targets": targets} for name, targets in batch.targets.items()},
        exclude=frozen,
        annotates=training["annotating_components"],
    )
    for name, pipe in nlp.pipeline:
        if name not in frozen and getattr(pipe, "is_trainable", False):
            pipe.finish_update(optimizer)  # type: ignore[attr-defined]
    return sum(loss for name, loss in losses.items() if not hasattr(nlp.get_pipe(name), "listeners"))


def _is_time_to_save(seconds: float, before: float, after: float) -> bool:
    is_new_part = int(before * _MIN_CHECKPOINTS) != int(after * _MIN_CHECKPOINTS)
    return seconds > _CHECKPOINT_SECONDS or (is_new_part and seconds >= _MIN_CHECKPOINT_SECONDS)


def _status(position: Position, budget: Budget, batches_in_epoch: int, loss: float) -> str:
    total = 60 * budget.minutes or position.seconds / position.progress
    minutes, seconds = divmod(round(total * (1 - position.progress)), 60)
    epoch = (
        f"{position.epoch + position.batch / batches_in_epoch:.2f}"
        if batches_in_epoch
        else position.epoch + 1
    )
    return (
        f"{position.progress:4.0%}  epoch {epoch}  step {position.step}  loss {loss:.3f}  "
        f"{minutes} min {seconds:02} s left"
    )
