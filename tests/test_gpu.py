"""Each test has a process of its own, since require_gpu changes Thinc and torch for good."""

import pytest
from thinc.compat import has_cupy_gpu, has_torch_cuda_gpu

from .tiny import ROOT, examples_of, run_python

pytestmark = pytest.mark.skipif(not (has_cupy_gpu and has_torch_cuda_gpu), reason="needs a GPU, and CuPy")


@pytest.mark.parametrize("parser", ["sadp", "dyngl"])
def test_trains_on_the_gpu_and_loads_on_the_cpu(tiny_encoder, tmp_path, parser):
    import spacy

    program = """
import sys, spacy
from tests.tiny import initialized, train
spacy.require_gpu()
nlp = train(initialized(*sys.argv[1:3]), 200)
nlp.to_disk(sys.argv[3])
print(nlp.pipeline[-1][1].network.root.device.type)
"""
    assert run_python(program, parser, tiny_encoder, tmp_path, cwd=ROOT).strip() == "cuda"
    nlp = spacy.load(tmp_path)
    assert nlp.evaluate(examples_of(nlp))["enhanced_elas"] > 0.95


@pytest.mark.parametrize("parser", ["sadp", "dyngl"])
def test_the_bundled_model_parses_as_on_the_cpu(bundled, parser):
    text = "Mary wants to buy the book that Tom wrote.\n\nBirds sing and sleep."
    program = """
import sys, spacy, spacy_sadp
spacy.require_gpu()
nlp = spacy_sadp.load(parser=sys.argv[1])
print(nlp.pipeline[-1][1].network.root.device.type, nlp(sys.argv[2])._.enhanced_deps)
"""
    assert run_python(program, parser, text).strip() == f"cuda {bundled[parser](text)._.enhanced_deps}"
