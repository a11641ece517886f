"""A tiny encoder and treebank, so that tests can train without a network."""

import string
import subprocess
import sys
from pathlib import Path

import spacy
import torch
from spacy.training.initialize import init_nlp

from spacy_sadp.formats.conllu import read_conllu

ROOT = Path(__file__).parents[1]
TREEBANK = Path(__file__).parent / "fixtures" / "tiny.conllu"


def make_encoder(folder, positions=128, more_words=()):
    from tokenizers import Tokenizer, models, normalizers, pre_tokenizers, processors
    from transformers import BertConfig, BertModel, PreTrainedTokenizerFast

    letters = string.ascii_lowercase + string.digits
    words = sorted({word.form.lower() for sentence in read_conllu(TREEBANK) for word in sentence.words})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", *letters, *string.punctuation, *(f"##{c}" for c in letters)]
    vocabulary = {piece: i for i, piece in enumerate(dict.fromkeys([*pieces, *words, *more_words]))}
    tokenizer = Tokenizer(models.WordPiece(vocabulary, unk_token="[UNK]"))
    tokenizer.normalizer = normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    special = {f"{name}_token": f"[{name.upper()}]" for name in ("pad", "unk", "cls", "sep")}
    PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": 32, "intermediate_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
    BertModel(
        BertConfig(vocab_size=len(vocabulary), max_position_embeddings=positions, **shape)
    ).save_pretrained(folder)
    return folder


def tiny_config(parser, encoder, **model):
    """The repository's own config, scaled down."""
    overrides = {
        "paths.train": str(TREEBANK),
        "paths.dev": str(TREEBANK),
        "components.transformer.model.encoder.name": str(encoder),
        "corpora.train.vary_text": False,
        "training.optimizer.learn_rate": 0.01,
        "training.optimizer.encoder_learn_rate": 0.002,
    }
    model = {"width": 32, "dropout": 0.0, **model}
    overrides |= {f"components.{parser}_parser.model.{key}": value for key, value in model.items()}
    return spacy.util.load_config(ROOT / "configs" / f"{parser}.cfg", overrides=overrides)


def initialized(parser, encoder, **model):
    return init_nlp(tiny_config(parser, encoder, **model))


def examples_of(nlp):
    return list(spacy.registry.readers.get("spacy-sadp.Treebank.v1")(TREEBANK)(nlp))


def train(nlp, steps):
    optimizer = spacy.registry.optimizers.get("spacy-sadp.AdamW.v1")(steps, 0.01, 0.002)
    examples = examples_of(nlp)
    for _ in range(steps):
        nlp.update(examples, sgd=False)
        for _, pipe in nlp.pipeline:
            pipe.finish_update(optimizer)
        optimizer.step_schedules()
    return nlp


def triples(edges):
    return [(None if edge.head is None else edge.head.i, edge.dependent.i, edge.label) for edge in edges]


def run_python(code, *arguments, **options):
    """The output of a program in a new process."""
    command = [sys.executable, "-c", code, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=600, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout
