"""Pretrained transformers from the Hugging Face hub, or from a folder."""

from hashlib import sha256
from typing import Any

import torch
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging


def fetch(name: str, overrides: dict[str, Any]) -> tuple[Any, str]:
    """The model, and its tokenizer as JSON. A download shows its progress on standard error."""
    verbosity = logging.get_verbosity()
    # Otherwise it warns about the language-model head and the pooler, which are never used.
    logging.set_verbosity_error()
    try:
        config = AutoConfig.from_pretrained(name)
        config.update({key: value for key, value in overrides.items() if hasattr(config, key)})
        transformer = AutoModel.from_pretrained(name, config=config, dtype=torch.float32)
        tokenizer = AutoTokenizer.from_pretrained(name, add_prefix_space=True)
    except (OSError, ValueError, RuntimeError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise ValueError(
            f"Cannot load the encoder {name!r}: {cause}. A name on the Hugging Face hub needs a connection "
            "on first use. Without one, give a folder that holds the model as `encoder`."
        ) from None
    finally:
        logging.set_verbosity(verbosity)
    return transformer, tokenizer.backend_tokenizer.to_str()


def fingerprint(transformer: Any) -> str:
    """Tells one pretrained model from another of the same shape."""
    sample = transformer.get_input_embeddings().weight[::100].detach().cpu().float().contiguous()
    return sha256(sample.numpy().tobytes()).hexdigest()[:16]
