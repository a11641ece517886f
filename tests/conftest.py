import os
from pathlib import Path

# Set before torch is imported. Tests start processes of their own, and spare threads only fight over cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")

import pytest


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    from .tiny import make_encoder

    return make_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="session")
def bundled():
    """The shipped model's pipeline for each parser. Tests share them, so change neither."""
    import spacy_sadp

    return {parser: spacy_sadp.load(parser=parser) for parser in ("sadp", "dyngl")}


@pytest.fixture(params=["sadp", "dyngl"])
def nlp(request, bundled):
    return bundled[request.param]


@pytest.fixture
def xx_base(monkeypatch):
    """The repository's model, as if it were installed. Its encoder comes from the hub."""
    from spacy_sadp.models import finding
    from spacy_sadp.networks.encoders.hub import fetch_tokenizer

    try:
        fetch_tokenizer("FacebookAI/xlm-roberta-base")
    except ValueError:
        pytest.skip("xlm-roberta-base cannot be fetched")
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "models" / "xx_base")
    monkeypatch.setattr(finding, "_installed", lambda: {"xx_base": "spacy_sadp_xx_base"})
    return finding.open_model("xx_base")
