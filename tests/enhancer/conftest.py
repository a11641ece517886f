import pytest

from spacy_sadp.enhancer.storage import load_enhancer


@pytest.fixture(scope="session")
def shipped():
    return {name: load_enhancer(name) for name in ("en", "any")}


@pytest.fixture(params=["en", "any"])
def enhancer(request, shipped):
    return shipped[request.param]
