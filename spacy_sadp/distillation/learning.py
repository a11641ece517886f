"""The student's part: a start model, cut down, learns from the teacher's shards and the treebank."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import spacy
from spacy.language import Language
from spacy.training import Example
from spacy.vocab import Vocab
from thinc.api import Config, fix_random_seed, set_gpu_allocator

from ..english import CODES
from ..english.additions.runs import gapped_sentences, with_additions
from ..enhancer.storage import enhancer_for
from ..extensions.conversion import gaps_of
from ..formats.conllu import read_conllu
from ..formats.sentence import Sentence
from ..layers.shim import shims_of
from ..models.bundle import Bundle
from ..models.finding import open_model
from ..networks.encoders.transformer import WordEncoder
from ..training.corpus import Lesson, example_of
from ..training.loop import fit
from ..training.run import Run, check_output, checkpoint_path, choose_device, config_of, save_run
from ..training.starting import Start, adopt_weights
from ..training.treebank import read_treebank
from .lessons import Course
from .student import shrunk
from .teaching import shards_in

# The treebank's words for each of the teacher's.
_TREEBANK_SHARE = 0.4
# The rates of the encoder and the heads, for a student that was cut down and for a whole one.
_RATES = {True: (8e-4, 3e-3), False: (1.5e-4, 8e-4)}
_DROPOUT = 0.05


class Shape(NamedTuple):
    layers: int  # 0 keeps all
    units: int  # in each feed-forward block. 0 keeps all
    width: int  # of the parsers


def learn(run: Run, shape: Shape, taught: Path, report: Callable[[str], None]) -> None:
    """An epoch of the run's budget is one pass over the shards."""
    check_output(run)
    shards, treebank = shards_in(taught), read_treebank(run.train)
    start = open_model(run.start).bundle("dyngl" if run.parser == "dyngl" else "sadp")
    encoder = shrunk(start.encoder, shape.layers, shape.units)
    config = _config(run, shape, encoder)
    checkpoint = checkpoint_path(run, config, shape, [(path.name, path.stat().st_size) for path in shards])
    if choose_device(report):
        set_gpu_allocator("pytorch")
    enhance = partial(_enhanced, enhancer_for(run.lang).enhance)
    has_additions = run.lang in CODES
    nlp = _student(config, encoder, treebank + (gapped_sentences(treebank, enhance) if has_additions else []))
    heads = {
        name: tensor for name, tensor in start.modules().state_dict().items() if name.startswith("network.")
    }
    report(adopt_weights(Bundle.from_pipeline(nlp), Start(run.start, heads, start.inventory)))
    del start, heads

    words = round(_TREEBANK_SHARE * sum(len(sentence.words) for sentence in read_conllu(shards[0])))
    course = Course(treebank, words, partial(with_additions, enhance=enhance) if has_additions else None)

    def stream(number: int) -> Iterator[Example]:
        # A vocabulary keeps every string that it has seen, so each shard has its own.
        vocab, shard = Vocab(), list(read_conllu(shards[number % len(shards)]))
        return (Lesson(vocab, *lesson) for lesson in course.lessons(number, shard))

    report(f"Learning from {len(shards)} shards. Each counts as an epoch.")
    budget = replace(run.budget, epochs=run.budget.epochs * len(shards))
    save_run(nlp, run, fit(nlp, budget, checkpoint, report, stream), checkpoint, report)


def _config(run: Run, shape: Shape, encoder: WordEncoder) -> Config:
    config = config_of(run)
    encoder_rate, rate = _RATES[bool(shape.layers or shape.units)]
    config["training"]["optimizer"] |= {
        "encoder_learn_rate": run.encoder_rate or encoder_rate,
        "learn_rate": rate * (run.encoder_rate or encoder_rate) / encoder_rate,
    }
    for name in config["nlp"]["pipeline"][1:]:
        config["components"][name]["model"] |= {"width": shape.width, "dropout": _DROPOUT}
        config["initialize"]["components"].pop(name, None)
    config["components"]["transformer"]["model"]["encoder"]["trainable"] = encoder.tuning.trainable
    return config


def _student(config: Config, encoder: WordEncoder, sentences: Sequence[Sentence]) -> Language:
    """sentences: those to learn the classes and tables from."""
    fix_random_seed(config.interpolate()["training"]["seed"])
    nlp = spacy.util.load_model_from_config(config, auto_fill=True)
    next(shims_of(nlp.get_pipe("transformer").model, WordEncoder)).module = encoder  # type: ignore[attr-defined]
    vocab = Vocab()
    nlp.initialize(lambda: (example_of(vocab, [sentence], gaps_of(sentence)) for sentence in sentences))
    return nlp


def _enhanced(enhance: Callable[[list[Sentence]], Iterator[Sentence]], sentence: Sentence) -> Sentence:
    return next(enhance([sentence]))
