"""The entry point of the component. spaCy imports it for every pipeline, so it must stay light."""

from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc

from ..extensions.attributes import register_extensions
from ..extensions.storage import DEFAULT_KEY

register_extensions()


@Language.factory(
    "graph_enhancer",
    requires=["token.head", "token.dep", "token.pos"],
    assigns=["doc._.enhanced_deps"],
    default_config={"pretrained": "auto", "graph_key": DEFAULT_KEY},
)
def make_enhancer(nlp: Language, name: str, pretrained: str, graph_key: str) -> Callable[[Doc], Doc]:
    from .component import GraphEnhancer

    return GraphEnhancer(name, nlp.lang or "xx", None if pretrained == "auto" else pretrained, graph_key)
