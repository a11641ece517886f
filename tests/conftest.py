import os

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
