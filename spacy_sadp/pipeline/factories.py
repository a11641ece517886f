"""The entry point of the plugin. spaCy imports it for every pipeline, so it must stay light."""

from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from thinc.api import Model

from ..extensions.attributes import register_extensions
from ..extensions.storage import DEFAULT_KEY
from ..layers import architectures  # noqa: F401
from ..models.choosing import AUTO
from ..search.attributes import register_triples

register_extensions()
register_triples()


def _factory_settings(architecture: str) -> dict[str, Any]:
    return {
        "assigns": [
            *("doc._.enhanced_deps", "doc.sents", "token.is_sent_start", "token.head", "token.dep"),
            *("token.pos", "token.tag", "token.morph", "token.lemma"),
        ],
        "default_config": {
            "model": {
                "@architectures": architecture,
                "tok2vec": {"@architectures": "spacy-sadp.WordEncoder.v1"},
            },
            "pretrained": AUTO,
            "graph_key": DEFAULT_KEY,
            "overwrite": False,
            "predict_sentences": False,
            "beam": 1,
            "encoder": None,
        },
        "default_score_weights": {
            f"{DEFAULT_KEY}_elas": 1.0,
            f"{DEFAULT_KEY}_gms": 0.0,
            f"{DEFAULT_KEY}_las": 0.0,
        },
    }


@Language.factory("sadp_parser", **_factory_settings("spacy-sadp.SADP.v1"))
@Language.factory("dyngl_parser", **_factory_settings("spacy-sadp.DynGL.v1"))
def make_parser(
    nlp: Language,
    name: str,
    model: Model,
    pretrained: str | None,
    graph_key: str,
    overwrite: bool,
    predict_sentences: bool,
    beam: int,
    encoder: str | None,
) -> TrainablePipe:
    from .parser import GraphParser

    return GraphParser(
        nlp,
        model,
        name,
        pretrained=pretrained,
        graph_key=graph_key,
        overwrite=overwrite,
        predict_sentences=predict_sentences,
        beam=beam,
        encoder=encoder,
    )
