import json
import runpy
import sys
from random import Random

import pytest
import torch

import spacy_sadp
from spacy_sadp.distillation import teaching
from spacy_sadp.distillation.sampling import sample
from spacy_sadp.distillation.student import shrunk
from spacy_sadp.english.additions.draft import Draft, Node
from spacy_sadp.english.additions.runs import with_additions
from spacy_sadp.english.additions.wording import changeable_verbs
from spacy_sadp.enhancer.storage import load_enhancer
from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.formats.faults import find_fault
from spacy_sadp.models.finding import open_model
from spacy_sadp.networks.encoders.pieces import Paragraph

from ..tiny import ROOT, TREEBANK
from ..training.test_project import project, run_spacy  # noqa: F401
from ..treebanks import treebank

START = ROOT / "tests" / "fixtures" / "format-1" / "weights"
LINES = [f"The {animal} found a {thing}." for animal in ("dog", "fox", "cat") for thing in ("ball", "bone")]


@pytest.fixture
def text(tmp_path):
    (folder := tmp_path / "my text").mkdir()
    (folder / "a.txt").write_text("\n".join(LINES))
    return folder


def test_the_workflow_leaves_a_smaller_pipeline_that_has_learned(project, text):  # noqa: F811
    shape = {"start": START, "layers": 1, "units": 16, "width": 32, "steps": 120, "teacher": "en_fast"}
    result = run_spacy(
        project, "project", "run", "distil", ".", text=text, train=TREEBANK, dev=TREEBANK, **shape
    )
    assert result.returncode == 0, result.stdout
    output = project / "training" / "pipeline"
    assert all(row["elas"] > 50 for row in json.loads((output / "scores.json").read_text()))
    config = open_model(output).bundle("sadp").encoder.transformer.config
    assert (config.num_hidden_layers, config.intermediate_size) == (1, 16)
    assert spacy_sadp.load(output, "dyngl")("Birds sing.")._.enhanced_deps


def test_teaching_goes_on_where_it_stopped_and_never_mixes_two_runs(text, tmp_path, monkeypatch):
    monkeypatch.setattr(teaching, "_SHARD_WORDS", 10)
    folder, lines = tmp_path / "taught", []
    teaching.teach(str(text), str(START), 0, folder, print)
    shards = teaching.shards_in(folder)
    assert " ".join(s.text() for shard in shards for s in read_conllu(shard)) == " ".join(LINES)
    last = shards[-1].read_bytes()
    shards[-1].unlink()
    teaching.teach(str(text), str(START), 0, folder, lines.append)
    assert [line for line in lines if line.startswith("Parsed")] == [f"Parsed {shards[-1]}."]
    assert shards[-1].read_bytes() == last
    with pytest.raises(ValueError, match="It is kept"):
        teaching.teach(str(text), str(START), 20, folder, print)


def test_a_sample_takes_small_files_whole_keeps_wrapped_lines_together_and_refuses_tables(tmp_path):
    (large := tmp_path / "large.txt").write_text("One two three.\n" * 1000)
    (small := tmp_path / "small.txt").write_text("A line that\nwas wrapped.\n\nAnother.")
    taken = list(sample([large, small], 306))
    assert taken.count("One two three.") == pytest.approx(100, abs=1)
    assert {"A line that\nwas wrapped.", "Another."} < set(taken)
    (table := tmp_path / "rows.csv").write_text("id,text\n1,Hello\n")
    with pytest.raises(ValueError, match="csv, not prose"):
        sample([table], 0)


def test_a_student_that_keeps_everything_gives_its_starts_vectors():
    encoder, words = (
        open_model(START).bundle("sadp").encoder.eval(),
        [Paragraph(["birds", "sing"], [True] * 2, [0, 1])],
    )
    torch.testing.assert_close(shrunk(encoder, 0, 0).eval()(words, 2), encoder(words, 2))
    torch.testing.assert_close(shrunk(encoder, 0, 0).state_dict(), encoder.state_dict())
    with pytest.raises(ValueError, match="`layers` is 99"):
        shrunk(encoder, 99, 0)


def test_additions_are_whole_parses():
    enhancer, sentences = load_enhancer("en"), treebank("en_ewt", "dev")[:900]
    runs = [sentences[i : i + 3] for i in range(0, len(sentences), 3)]
    changed = list(with_additions(runs, Random(0), lambda sentence: next(enhancer.enhance([sentence]))))
    assert not any(find_fault(sentence) for run, _ in changed for sentence in run)
    assert sum(any(breaks) for _, breaks in changed) > 20
    assert sum(bool(sentence.empty_nodes) for run, _ in changed for sentence in run) > 20


@pytest.mark.parametrize(
    ("tag", "other", "is_clear"),
    [
        ("VBD", ("she", "PRON PRP Number=Sing|Person=3", "nsubj"), True),
        ("VBD", ("they", "PRON PRP Number=Plur|Person=3", "nsubj"), False),
        ("VB", ("will", "AUX MD", "aux"), True),
        ("VB", ("just", "ADV RB", "advmod"), False),
    ],
)
def test_a_verb_is_swapped_only_where_its_place_shows_its_tense(tag, other, is_clear):
    verb = Node.new("put", f"VERB {tag}", "root", None)
    draft = Draft([Node.new(*other, verb), verb, Node.new("it", "PRON PRP", "obj", verb)])
    assert changeable_verbs(draft) == [verb] * is_clear


def test_the_mean_of_two_models_lies_between_them(tmp_path, monkeypatch):
    bundle, name = open_model(START).bundle("sadp"), "network.norm.bias"
    first = open_model(START).weights()[name]
    bundle.modules().state_dict()[name].add_(1)
    bundle.write(tmp_path / "second", None)
    monkeypatch.setattr(sys, "argv", ["", str(START), str(tmp_path / "second"), str(tmp_path / "mean")])
    runpy.run_path(str(ROOT / "scripts" / "average_models.py"), run_name="__main__")
    torch.testing.assert_close(open_model(tmp_path / "mean").weights()[name], first + 0.5, atol=0.01, rtol=0)
