import pytest

from spacy_sadp.models import finding

from ..cli.conftest import cli  # noqa: F401
from .small import make_model, make_small_encoder


@pytest.fixture(scope="package")
def encoder(tmp_path_factory):
    return make_small_encoder(tmp_path_factory.mktemp("encoder"))


@pytest.fixture(scope="package")
def model(tmp_path_factory, encoder):
    folder = tmp_path_factory.mktemp("multilingual")
    make_model(folder, str(encoder), folder / "small_model")
    return folder / "small_model"


@pytest.fixture
def prepared(model):
    return model.with_name("prepared")


@pytest.fixture
def installed(model, monkeypatch):
    """The small model stands in for xx_base."""
    monkeypatch.syspath_prepend(model.parent)
    (model / "__init__.py").touch()
    monkeypatch.setattr(finding, "_installed", lambda: {"xx_base": model.name})


@pytest.fixture
def not_installed(monkeypatch):
    monkeypatch.setattr(finding, "_installed", dict)
