"""The batches of a run, made ready in a thread of their own while the device works on earlier ones."""

import random
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from typing import NamedTuple, TypeVar

from spacy.language import Language
from spacy.training import Example
from spacy.util import registry, resolve_dot_names

from ..networks.words import Gold
from ..pipeline.parser import graph_parsers
from .checkpoint import Position
from .corpus import RunReader
from .targets import Targets

# The examples of an epoch, by its number. It gives the same ones each time, given the seed of `random`.
Stream = Callable[[int], Iterable[Example]]

_AHEAD = 8
_Item = TypeVar("_Item")


class Batch(NamedTuple):
    examples: list[Example]
    targets: dict[str, Gold]  # for each parser that learns
    epoch: int
    number: int  # in its epoch, from 1
    of: int  # how many the epoch has, or 0 if they were not counted


def batches(
    nlp: Language, start: Position, stream: Stream | None, *, counted: bool
) -> Generator[Batch, None, None]:
    """All that follow `start`, without end. To be `counted`, an epoch has to fit into memory."""
    return made_ahead(_batches(nlp, start.epoch, start.batch, stream, counted))


def made_ahead(source: Iterator[_Item]) -> Generator[_Item, None, None]:
    """source: without end."""
    pool = ThreadPoolExecutor(1)
    try:
        ready = deque(pool.submit(next, source) for _ in range(_AHEAD))
        while True:
            yield ready.popleft().result()
            ready.append(pool.submit(next, source))
    finally:
        pool.shutdown(cancel_futures=True)


def _batches(nlp: Language, first: int, done: int, stream: Stream | None, counted: bool) -> Iterator[Batch]:
    """Each epoch has its own seed, so a resumed run sees the same ones."""
    training = nlp.config.interpolate()["training"]
    batcher = registry.resolve({"batcher": training["batcher"]})["batcher"]
    learners = [name for name in nlp.pipe_names if name not in training["frozen_components"]]
    parsers = {name: parser for name, parser in graph_parsers(nlp).items() if name in learners}
    targets = {name: Targets(parser, remember=stream is None) for name, parser in parsers.items()}
    stream = stream or _corpus(nlp, [name for name in learners if name not in parsers])
    for epoch in count(first):
        random.seed(f"{training['seed']}-{epoch}")
        groups = batcher(stream(epoch))
        size = len(groups := list(groups)) if counted else 0
        number = done
        for number, examples in enumerate(islice(groups, done, None), done + 1):
            yield Batch(examples, {name: of(examples) for name, of in targets.items()}, epoch, number, size)
        if not number:
            raise ValueError("The training corpus has no examples. Give one that has some.")
        done = 0


def _corpus(nlp: Language, other_learners: list[str]) -> Stream:
    """The config's. Only graph parsers, and the encoders that they listen to, can do without references."""
    config = nlp.config.interpolate()
    (reader,) = resolve_dot_names(config, [config["training"]["train_corpus"]])
    if isinstance(reader, RunReader) and all(hasattr(nlp.get_pipe(n), "listeners") for n in other_learners):
        return lambda epoch: reader.lessons(nlp)
    return lambda epoch: reader(nlp)
