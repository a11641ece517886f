"""What the languages learn from."""

from collections import Counter
from hashlib import sha256
from itertools import islice
from random import Random

import pytest

from spacy_sadp.experiments.fetching import read_pins
from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.formats.faults import find_fault
from spacy_sadp.models.choosing import MULTILINGUAL_LANGUAGES
from spacy_sadp.models.finding import open_model
from spacy_sadp.multilingual.contractions import contracted
from spacy_sadp.multilingual.fetching import fetch_word_lists, word_list_in
from spacy_sadp.multilingual.lessons import lessons
from spacy_sadp.multilingual.preparing import Prepared
from spacy_sadp.multilingual.treebanks import Treebanks, read_table

from ..tiny import ROOT
from .small import GERMAN


def test_the_table_has_the_listed_languages_with_pinned_treebanks_and_learns_from_no_test_file():
    rows, pins = read_table(ROOT / "assets/languages.tsv"), read_pins(ROOT / "assets/treebanks.tsv")
    assert tuple(row.lang for row in rows) == MULTILINGUAL_LANGUAGES
    assert {code for row in rows for code, _ in row.files()} <= {
        pin.code for pin in pins.values() if len(pin.revision) == 40
    }
    assert not {row.test for row in rows} & {file for row in rows for file in row.training}


@pytest.mark.parametrize(
    ("rows", "languages", "message"),
    [
        ("de de_gsd-test", "", "line 2: give a language"),
        ("de - de_gsd-dev", "fr", "no row for fr"),
        ("", "", "names no"),
    ],
)
def test_a_bad_table_is_refused(tmp_path, rows, languages, message):
    (tmp_path / "table").write_text(f"language test training\n{rows}\n")
    with pytest.raises(ValueError, match=message):
        read_table(tmp_path / "table", languages)


def test_a_full_training_split_is_taken_where_there_is_one(tmp_path):
    (tmp_path / "table").write_text("language test training\nno no_a-test no_a-dev\n")
    for split in ("train", "dev", "test"):
        (tmp_path / f"no_a-ud-{split}.conllu").touch()
    found = read_table(tmp_path / "table", "nb")[0].found_in(tmp_path)
    assert [path.name for path in found.training] == ["no_a-ud-dev.conllu", "no_a-ud-train.conllu"]


def test_translations_of_held_out_sentences_are_not_learned(tmp_path):
    (parallel := tmp_path / "de_pud-ud-test.conllu").write_bytes(GERMAN.read_bytes())
    files = Treebanks("de", [GERMAN, parallel], GERMAN).to_learn({"d1"})
    assert [[s.comment("sent_id") for s in file] for file in files] == [
        ["d1", "d2", "d3"],
        ["d2", "d3", "d4"],
    ]


def test_a_contraction_becomes_one_word_that_does_the_adpositions_work(prepared):
    first, second, *_ = read_conllu(prepared / "de/train.conllu")
    joined = contracted(first)
    assert [(word.form, word.head) for word in joined.words[2:4]] == [("zum", 4), ("Markt", 2)]
    assert (joined.text(), find_fault(joined)) == (first.text(), None)
    assert contracted(second) is second


def test_a_language_is_drawn_by_the_square_root_of_its_size(prepared, model):
    stored = open_model(model)
    sentences = Prepared(prepared / "de").sentences("train")
    inventories = {"de": stored.inventory("de"), "xx": stored.inventory()}
    splitter = stored.bundle("sadp").encoder.splitter
    drawn = lessons({"de": sentences, "xx": sentences * 9}, inventories, splitter, 100, Random(0))
    assert Counter(lesson.lang for lesson in islice(drawn, 40)) == {"de": 10, "xx": 30}


def test_a_word_list_must_match_its_checksum(tmp_path):
    (source := tmp_path / "words").write_bytes(b"word\n")
    rows = {"th": sha256(source.read_bytes()).hexdigest(), "zh": "0"}
    (table := tmp_path / "table").write_text(
        "\n".join(["-", *(f"{k} {source.as_uri()} {v}" for k, v in rows.items())])
    )
    with pytest.raises(ValueError, match="is not the file that"):
        fetch_word_lists(rows, table, tmp_path)
    assert [word_list_in(tmp_path, lang).exists() for lang in rows] == [True, False]
