"""How large the experiments are. Every scale changes the configs in configs/papers only by overrides."""

from dataclasses import dataclass, field, replace
from typing import Any

from ..training.loop import Budget

MODEL = "components.graph.model"
ENCODER = f"{MODEL}.tok2vec"


@dataclass(frozen=True, kw_only=True)
class Scale:
    description: str
    train_sentences: int = 0  # 0 is all of them
    test_sentences: int = 0
    seeds: int = 1  # that the SADP paper's tables average over
    significance_seeds: int = 2
    languages: dict[str, str]  # for each workflow
    budgets: dict[str, Budget]  # for each config, and for the task "semantic"
    overrides: dict[str, dict[str, Any]] = field(default_factory=dict)  # for each config
    encoders: dict[str, str] = field(default_factory=dict)  # for a language, in place of the multilingual one


_TABLE_1 = "bg cs en et fi fr it lt lv nl pl ru sk sv uk"
_KINDS = ("sadp", "dyngl", "semantic")
_PAPER = Scale(
    description="the published settings, and all the data that was found",
    seeds=3,
    significance_seeds=5,
    languages={
        "paper": _TABLE_1,
        "ablations": "cs en fr it lt sk",
        "languages": f"{_TABLE_1} ar ta",
        "trees": "bg ca cs de en es fr it nl no ro ru ptb ctb",
        "semantic": "en zh cs",
    },
    budgets=dict.fromkeys(_KINDS, Budget(epochs=100, keep_best=True)),
)
_QUICK_SCHEDULE = {
    "training.batcher": {"@batchers": "spacy-sadp.Batcher.v1", "size": 400},
    "training.optimizer": {
        "@optimizers": "spacy-sadp.AdamW.v1",
        "total_steps": 1,
        "learn_rate": 0.004,
        "encoder_learn_rate": 0.0003,
    },
}
_SMALL = Scale(
    description="small models, trained for a few hundred steps on a sample. This is no reproduction",
    train_sentences=3000,
    test_sentences=600,
    significance_seeds=3,
    languages={
        "paper": "en",
        "ablations": "en",
        "languages": "cs et ta",
        "trees": "fr",
        "semantic": "en zh cs",
    },
    budgets={"sadp": Budget(steps=200), "dyngl": Budget(steps=400), "semantic": Budget(steps=150)},
    encoders={"en": "sentence-transformers/all-MiniLM-L6-v2"},
    overrides={
        "sadp": {
            **_QUICK_SCHEDULE,
            f"{MODEL}.width": 128,
            f"{MODEL}.heads": 4,
            f"{MODEL}.layer_dropout": 0.0,
            f"{MODEL}.output_dropout": 0.0,
            f"{ENCODER}.name": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
            f"{ENCODER}.window": 128,
            f"{ENCODER}.margin": 16,
            f"{ENCODER}.trainable": "layers",
            f"{ENCODER}.transformer_config": {
                "attention_probs_dropout_prob": 0.0,
                "hidden_dropout_prob": 0.0,
            },
        },
        "dyngl": {
            **_QUICK_SCHEDULE,
            f"{MODEL}.width": 128,
            f"{MODEL}.dropout": 0.1,
            f"{ENCODER}.width": 256,
            f"{ENCODER}.depth": 1,
            f"{ENCODER}.feature_width": 64,
            f"{ENCODER}.rows": 20_000,
            f"{ENCODER}.dropout": 0.15,
        },
    },
)
_ONE_STEP = dict.fromkeys(_KINDS, Budget(steps=1))

SCALES = {
    "paper": _PAPER,
    "small": _SMALL,
    "check": replace(
        _PAPER,
        description="the published settings, but one step on a few sentences. The scores mean nothing",
        train_sentences=8,
        test_sentences=4,
        seeds=1,
        significance_seeds=2,
        languages={**dict.fromkeys(_PAPER.languages, "en"), "languages": "ta"},
        budgets=_ONE_STEP,
    ),
    "toy": replace(
        _SMALL,
        description="two steps on a few sentences. The scores mean nothing",
        train_sentences=20,
        test_sentences=10,
        significance_seeds=2,
        budgets=dict.fromkeys(_KINDS, Budget(steps=2)),
    ),
}
