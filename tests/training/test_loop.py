import random
import threading
from itertools import count
from types import SimpleNamespace

import pytest
import torch

from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.layers.shim import shims_of
from spacy_sadp.networks.attention import without_cudnn_attention
from spacy_sadp.pipeline.parser import GraphParser
from spacy_sadp.training import batching, loop
from spacy_sadp.training.checkpoint import Position, load_checkpoint, save_checkpoint
from spacy_sadp.training.corpus import Lesson, create_run_reader
from spacy_sadp.training.loop import Budget, fit
from spacy_sadp.training.optimizer import create_optimizer
from spacy_sadp.training.targets import Targets

from ..tiny import TREEBANK, initialized


def weights(nlp):
    return [shim.module.state_dict() for _, pipe in nlp.pipeline for shim in shims_of(pipe.model)]


def test_a_stopped_run_ends_with_the_weights_of_an_unbroken_one(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_MIN_STEPS", 20)
    monkeypatch.setattr(loop, "_MIN_CHECKPOINT_SECONDS", 0)
    budget, lines = Budget(epochs=1), []

    def stop_half_way(line):
        if line.startswith(" 50%") or line.startswith(" 55%"):
            raise KeyboardInterrupt

    unbroken = initialized("sadp", tiny_encoder, dropout=0.2)
    fit(unbroken, budget, tmp_path / "unbroken", lines.append)
    assert "left" in lines[0]
    with pytest.raises(KeyboardInterrupt):
        fit(initialized("sadp", tiny_encoder, dropout=0.2), budget, tmp_path / "broken", stop_half_way)
    resumed, lines = initialized("sadp", tiny_encoder, dropout=0.2), []
    fit(resumed, budget, tmp_path / "broken", lines.append)
    assert lines[0].startswith("Resuming from step 1")
    torch.testing.assert_close(weights(resumed), weights(unbroken), rtol=0, atol=0)


def test_minutes_set_the_length_of_the_schedule(tiny_encoder, tmp_path, monkeypatch):
    seconds = iter(range(0, 1000, 4))
    monkeypatch.setattr(loop, "monotonic", lambda: next(seconds))
    position = fit(initialized("dyngl", tiny_encoder), Budget(minutes=0.5), tmp_path / "checkpoint", print)
    assert (position.step, position.progress) == (8, 1.0)


def test_rates_rise_and_fall_to_zero_and_are_lower_in_the_encoder():
    optimizer = create_optimizer(
        total_steps=100, learn_rate=1.0, encoder_learn_rate=0.1, warmup=0.2, weight_decay=0
    )
    rates = []
    for progress in (0.0, 0.1, 0.2, 0.6, 1.0):
        optimizer.set_progress(progress)
        rates.append(optimizer.learn_rate)
    assert rates == pytest.approx([0, 0.5, 1, 0.5, 0])
    module = torch.nn.ModuleDict({name: torch.nn.Linear(1, 1) for name in ("transformer", "head")})
    before = {name: layer.bias.item() for name, layer in module.items()}
    sum(layer.bias for layer in module.values()).backward()
    optimizer.set_progress(0.2)
    optimizer.update_module(module)
    assert [before[name] - layer.bias.item() for name, layer in module.items()] == pytest.approx(
        [0.1, 1.0], abs=1e-5
    )


def test_lessons_give_the_targets_of_whole_examples(tiny_encoder):
    nlp, reader = initialized("sadp", tiny_encoder), create_run_reader(TREEBANK, max_words=30)
    parser = nlp.get_pipe("sadp_parser")
    targets = Targets(parser, remember=True)
    for seed in range(30):
        random.seed(seed)
        lessons = list(reader.lessons(nlp))
        random.seed(seed)
        examples = list(reader(nlp))
        assert [eg.predicted.text for eg in lessons] == [eg.predicted.text for eg in examples]
        torch.testing.assert_close(targets(lessons), parser.targets(examples))


def test_each_sentence_is_worked_out_once_and_not_by_the_thread_that_trains(
    tiny_encoder, tmp_path, monkeypatch
):
    threads, original = [], GraphParser.targets
    monkeypatch.setattr(
        GraphParser, "targets", lambda *args: threads.append(threading.current_thread()) or original(*args)
    )
    position = fit(initialized("dyngl", tiny_encoder), Budget(steps=6), tmp_path / "checkpoint", print)
    assert position.epoch > 1
    assert len(threads) == len(list(read_conllu(TREEBANK)))
    assert not any(thread.is_alive() for thread in threads)


def test_an_endless_stream_is_read_only_as_far_as_needed_and_resumed(tiny_encoder, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_MIN_CHECKPOINT_SECONDS", 0)
    sentences = list(read_conllu(TREEBANK))

    def run(name, report):
        nlp = initialized("dyngl", tiny_encoder, dropout=0.2)
        nlp.config["training"]["batcher"] |= {"size": 30, "buffer": 4}

        def stream(epoch):
            for number in count():
                assert number < 100
                sentence = random.choice(sentences)
                yield Lesson(nlp.vocab, [sentence], [" "] * len(sentence.words))

        fit(nlp, Budget(steps=10), tmp_path / name, report, stream)
        return weights(nlp)

    def stop_half_way(line):
        if line.startswith(" 50%"):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run("broken", stop_half_way)
    torch.testing.assert_close(run("broken", print), run("unbroken", print), rtol=0, atol=0)


@pytest.mark.parametrize("cause", ["the loss of dyngl_parser is nan", "weights are no longer numbers"])
def test_a_run_that_diverges_stops_and_keeps_its_last_good_state(tiny_encoder, tmp_path, monkeypatch, cause):
    monkeypatch.setattr(loop, "_MIN_CHECKPOINT_SECONDS", 0)
    nlp = initialized("dyngl", tiny_encoder)
    root = nlp.get_pipe("dyngl_parser").network.root

    def spoil(line):
        if line.startswith(" 30%") and "loss" in cause:
            root.data.fill_(torch.nan)
        elif line.startswith(" 30%"):
            root.register_hook(lambda gradient: gradient * torch.inf)

    with pytest.raises(ValueError, match=f"diverged after step [34]: .*{cause}.* last good state is in"):
        fit(nlp, Budget(steps=10), tmp_path / "checkpoint", spoil)
    assert load_checkpoint(tmp_path / "checkpoint", nlp, create_optimizer(10)).step == 3
    assert root.isfinite().all()


def test_a_checkpoint_that_does_not_fit_is_explained_and_leaves_the_last(tiny_encoder, tmp_path):
    resource = pytest.importorskip("resource")
    nlp, limits = initialized("dyngl", tiny_encoder), resource.getrlimit(resource.RLIMIT_FSIZE)
    (path := tmp_path / "checkpoint").write_text("the last")
    resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, limits[1]))
    try:
        with pytest.raises(OSError, match=r"checkpoint: cannot write \(File too large\)"):
            save_checkpoint(path, nlp, create_optimizer(10), Position())
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["the last"]


@pytest.mark.parametrize("users", [True, False])
def test_cudnn_attention_is_off_until_the_last_of_two_overlapping_calls_ends(users):
    cuda, before = torch.backends.cuda, torch.backends.cuda.cudnn_sdp_enabled()
    cuda.enable_cudnn_sdp(users)
    first, second = (without_cudnn_attention(torch.device("cuda")) for _ in range(2))
    first.__enter__(), second.__enter__(), first.__exit__(None, None, None)
    assert not cuda.cudnn_sdp_enabled()
    second.__exit__(None, None, None)
    assert cuda.cudnn_sdp_enabled() == users
    cuda.enable_cudnn_sdp(before)


@pytest.mark.parametrize(("gigabytes", "sentences"), [(0, 2), (2, 2), (12, 6), (80, 12)])
def test_batches_grow_with_the_memory_of_the_gpu(monkeypatch, gigabytes, sentences):
    if gigabytes:
        monkeypatch.setattr(batching, "get_current_ops", lambda: SimpleNamespace(device_type="gpu"))
        monkeypatch.setattr(torch.cuda, "current_device", lambda: 0)
        card = SimpleNamespace(total_memory=gigabytes * 1e9)
        monkeypatch.setattr(torch.cuda, "get_device_properties", lambda device: card)
    examples = [SimpleNamespace(predicted=SimpleNamespace(text="Birds sing."))] * 24
    assert {len(batch) for batch in batching.create_batcher(10, gpu_size=60)(examples)} == {sentences}
