import pytest
import torch

from spacy_sadp.layers.shim import shims_of
from spacy_sadp.training import loop
from spacy_sadp.training.loop import Budget, fit
from spacy_sadp.training.optimizer import create_optimizer

from ..tiny import initialized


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
