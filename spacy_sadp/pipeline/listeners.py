"""Checks on listeners. One with no component before it gives zeros, and no error of its own."""

from collections.abc import Sequence

from spacy.pipeline.tok2vec import Tok2VecListener
from spacy.tokens import Doc
from spacy_transformers.layers import TransformerListener
from thinc.api import Model


def check_linked(model: Model, component: str) -> None:
    """For initialization, when a listener has been told its width by the transformer, if there is one."""
    if any(isinstance(node, TransformerListener) and not node.has_dim("nO") for node in model.walk()):
        raise _unfed(component, "transformer")


def check_fed(model: Model, docs: Sequence[Doc], component: str) -> None:
    for node in model.walk():
        if isinstance(node, TransformerListener):
            if not Doc.has_extension("trf_data") or any(doc._.trf_data is None for doc in docs):
                raise _unfed(component, "transformer")
        elif isinstance(node, Tok2VecListener) and any(len(doc) and not doc.tensor.size for doc in docs):
            raise _unfed(component, "tok2vec")


def _unfed(component: str, upstream: str) -> ValueError:
    return ValueError(
        f"{component} listens to a {upstream}, but none runs before it. "
        f'Add one: nlp.add_pipe("{upstream}", before="{component}"), or enable the one it was trained with.'
    )
