"""Pretrained transformers from the Hugging Face hub, or from a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from typing import Any

import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

# The encoders under the shipped models, each at a fixed commit. Other names give the hub's newest.
_REVISIONS = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/roberta-large": "722cf37b1afa9454edce342e7895e588b6ff1d59",
    "FacebookAI/xlm-roberta-base": "e73636d4f797dec63c3081bb6ed5c7b0bb3f2089",
    "sentence-transformers/all-MiniLM-L12-v2": "a50ef00143b4d5391434df20ae11632588ac25be",
}


def fetch(name: str, overrides: dict[str, Any]) -> tuple[Any, str]:
    """The model, and its tokenizer as JSON. A download shows its progress on standard error."""
    with _loading(name) as revision:
        config = AutoConfig.from_pretrained(name, revision=revision)
        config.update({key: value for key, value in overrides.items() if hasattr(config, key)})
        transformer = AutoModel.from_pretrained(name, revision=revision, config=config, dtype=torch.float32)
    return transformer, fetch_tokenizer(name)


def fetch_tokenizer(name: str) -> str:
    with _loading(name) as revision:
        tokenizer = AutoTokenizer.from_pretrained(name, revision=revision, add_prefix_space=True)
    return tokenizer.backend_tokenizer.to_str()


@contextmanager
def _loading(name: str) -> Iterator[str]:
    """Gives the revision."""
    verbosity = logging.get_verbosity()
    # Otherwise it warns about the language-model head and the pooler, which are never used.
    logging.set_verbosity_error()
    try:
        yield _REVISIONS.get(name, "main")
    except (OSError, ValueError, RuntimeError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise ValueError(
            f"Cannot load the encoder {name!r}: {cause}. A name on the Hugging Face hub needs a connection "
            "on first use. Without one, give a folder that holds the model as `encoder`."
        ) from None
    finally:
        logging.set_verbosity(verbosity)


def fingerprint(transformer: Any) -> str:
    """Tells one pretrained model from another of the same shape."""
    sample = transformer.get_input_embeddings().weight[::100].detach().cpu().float().contiguous()
    return sha256(sample.numpy().tobytes()).hexdigest()[:16]
