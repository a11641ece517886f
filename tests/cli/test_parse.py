import json
import random
import sys
from unicodedata import normalize

import pytest
import spacy
from thinc.compat import has_gpu

from spacy_sadp.extensions.located import store
from spacy_sadp.extensions.storage import DEFAULT_KEY, ParsedSentence
from spacy_sadp.formats.conllu import parse_conllu, read_conllu
from spacy_sadp.graph.arcs import Arc
from spacy_sadp.pictures.from_docs import figures_of
from spacy_sadp.pictures.look import Look
from spacy_sadp.pictures.page import figures_page
from spacy_sadp.pipeline import loading

from ..formats.official import assert_valid
from ..generators import random_text
from ..pipeline.test_awkward_texts import TEXTS
from ..tiny import TREEBANK
from .conftest import DEFAULTS, TINY_MODEL


def sentences_of(output):
    return list(parse_conllu(output.split("\n"), "output"))


def forms(output):
    return [[word.form for word in sentence.words] for sentence in sentences_of(output)]


@pytest.mark.parametrize("parser", ["sadp", "dyngl"])
def test_awkward_and_random_texts_give_valid_conllu_with_no_character_lost(cli, tmp_path, parser):
    chance = random.Random(parser)
    texts = [text[:2500] for text in TEXTS.values()] + [random_text(chance) for _ in range(150)]
    (tmp_path / "in.txt").write_text("\n\n".join(texts), "utf-8")
    assert cli("parse", tmp_path / "in.txt", "--parser", parser, "--output", tmp_path / "out.conllu") == (
        0,
        "",
        "",
    )
    assert_valid(tmp_path / "out.conllu")
    output = (tmp_path / "out.conllu").read_text("utf-8")
    assert output.splitlines() == output.split("\n")[:-1]
    written = " ".join(sentence.text() for sentence in sentences_of(output))
    assert letters(written) == letters(" ".join(texts))


def letters(text):
    return "".join(normalize("NFC", text).replace("\ufeff", "").replace("\ufffd", "□").split())


def test_text_gets_paragraphs_multiword_tokens_and_every_column(cli):
    status, output, _ = cli("parse", stdin="Tom doesn't\r\nsing. We do.\r\n\r\nThanks".encode("utf-16"))
    first, second, third = sentences_of(output)
    assert (status, first.comment("text"), first.multiword_tokens[0].form) == (
        0,
        "Tom doesn't sing.",
        "doesn't",
    )
    assert [sentence.starts_paragraph for sentence in (first, second, third)] == [True, False, True]
    assert "1\tTom\tTom\tPROPN\tNNP\tNumber=Sing\t4\tnsubj\t4:nsubj\t_\n" in output


def test_lines_and_words_keep_the_given_sentences(cli):
    text = "It rained. We can't\n\nleave"
    assert forms(cli("parse", "--input", "lines", "--text", text)[1]) == [
        ["It", "rained", ".", "We", "ca", "n't"],
        ["leave"],
    ]
    assert forms(cli("parse", "--input", "words", "--text", text)[1]) == [
        ["It", "rained.", "We", "can't"],
        ["leave"],
    ]


def test_conllu_keeps_what_it_was_given_and_ignores_the_old_parse(cli, tmp_path):
    text = TREEBANK.read_text("utf-8").replace("\tNora\tPROPN\tNNP\t", "\tmine\tPROPN\t_\t")
    rows = [line.split("\t") for line in text.split("\n") if not line.startswith("5.1")]
    spoiled = [
        [*row[:3], "?", *row[4:6], "99", "?", "?", row[9]] if row[0].isdigit() else row for row in rows
    ]
    (tmp_path / "a.conllu").write_text(text, "utf-8")
    (tmp_path / "b.conllu").write_text("\n".join(map("\t".join, spoiled)), "utf-8")
    output = cli("parse", tmp_path / "a.conllu")[1]
    assert cli("parse", tmp_path / "b.conllu")[1] == output
    assert "1\tNora\tmine\tPROPN\tNNP\t" in output
    for given, parsed in zip(read_conllu(tmp_path / "a.conllu"), sentences_of(output), strict=True):
        assert (parsed.comments, parsed.multiword_tokens) == (given.comments, given.multiword_tokens)
        kept = [
            [(word.form, word.lemma, word.feats, word.misc) for word in one.words] for one in (given, parsed)
        ]
        assert kept[0] == kept[1]
    (tmp_path / "out.conllu").write_text(output, "utf-8")
    assert_valid(tmp_path / "out.conllu")


def test_forms_that_look_like_markup_survive_conllu_and_sdp(cli):
    words = TEXTS["format-lookalikes"]
    as_sdp = cli("parse", "--input", "words", "--format", "sdp", "--text", words)[1]
    assert cli("parse", "--input", "sdp", "--format", "sdp", "--text", as_sdp)[1] == as_sdp
    assert forms(cli("parse", "--input", "sdp", "--format", "conllu", "--text", as_sdp)[1]) == [words.split()]


def test_json_lines_can_be_assigned_back(cli, bundled):
    line = json.loads(cli("parse", "--format", "jsonl", "--text", "\n\n Ann left\u2028early.")[1])
    assert (line["line"], line["words"][1]["lemma"]) == (3, "leave")
    doc = bundled["sadp"].make_doc(line["text"])
    doc._.enhanced_deps = line
    assert doc._.enhanced_deps.to_json()["edges"] == line["edges"]


@pytest.mark.parametrize("options", [[], ["--format", "conllu"], ["--format", "jsonl"]])
def test_a_terminal_gets_a_table_and_never_an_escape(cli, monkeypatch, options):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    output = cli("parse", "--text", "It \x1b[2J stopped \x9b.", *options)[1]
    assert not {"\x1b", "\x9b"} & set(output)
    assert ("HEAD" in output) == (not options)


def test_entities_come_from_another_pipeline(cli, tmp_path):
    other = spacy.blank("en")
    other.add_pipe("entity_ruler").add_patterns([{"label": "GPE", "pattern": "New York"}])
    other.to_disk(tmp_path)
    (sentence,) = sentences_of(cli("parse", "--pipeline", tmp_path, "--text", "I love New York.")[1])
    assert [word.misc for word in sentence.words[2:4]] == ["NER=B-GPE", "SpaceAfter=No|NER=I-GPE"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["missing.txt"], "missing.txt: "),
        (["--input", "conllu", "--text", "1\tword"], "--text:1: the line has 2 columns"),
        (["--model", "en_huge", "--text", "Hi"], "Unknown model 'en_huge'"),
        (["--pipeline", "en_none", "--text", "Hi"], "no pipeline 'en_none'"),
        (["--text", "Hi", "a.txt"], "Both --text and a file"),
        (["--text", "Hi", "--output", "no/such/folder"], "there is no folder no/such"),
    ],
)
def test_bad_input_ends_with_status_2(cli, arguments, message):
    status, output, errors = cli("parse", *arguments)
    assert (status, output) == (2, "")
    assert message in errors


@pytest.mark.parametrize("text", ["Tom sings. We <b> do.", ""])
def test_html_is_the_page_that_render_makes(cli, text):
    doc = loading.load(TINY_MODEL, "sadp")(text)
    page = cli("parse", "--model", TINY_MODEL, "--format", "html", "--text", text)[1]
    assert page == "".join(figures_page(figures_of(doc), Look()))


@pytest.fixture
def semantic_model(cli, monkeypatch):
    """In place of any model, one that gives three words no tree and leaves the first without an edge."""
    seen = {}

    def parse(doc):
        seen["words"] = [(word.lemma_, word.tag_, word.pos_, word.dep_) for word in doc]
        store(doc, DEFAULT_KEY, [ParsedSentence([0, 1, 2], [], [Arc(0, 3, "root"), Arc(3, 2, "ARG1")])])
        return doc

    def load(name, parser, **options):
        seen["options"] = options
        nlp = spacy.blank("en")
        nlp.pipe = lambda docs, batch_size: map(parse, docs)
        return nlp

    monkeypatch.setattr(loading, "load", load)
    return seen


def test_sdp_input_gives_sdp_in_which_a_word_may_have_no_edge(cli, tmp_path, semantic_model):
    rows = ["1 Oh oh UH {} - _ _", "2 Tom Tom NNP - - _ {}", "3 sang sing VBD {} + _ _"]
    text = "#SDP 2015\n#20001\n" + "\n".join(rows).replace(" ", "\t") + "\n\n"
    (tmp_path / "in.sdp").write_text(text.format("+", "ARG2", "-"))
    assert cli("parse", "--model", TINY_MODEL, tmp_path / "in.sdp") == (0, text.format("-", "ARG1", "+"), "")
    assert semantic_model["words"] == [("oh", "UH", "", ""), ("Tom", "NNP", "", ""), ("sing", "VBD", "", "")]
    for format in ("table", "conllu", "jsonl", "html"):
        assert "ARG1" in cli("parse", "--model", TINY_MODEL, tmp_path / "in.sdp", "--format", format)[1]


def test_the_model_sees_given_lemmas_and_xpos_and_no_more(cli, semantic_model):
    rows = [
        "1 Oh _ INTJ UH _ 3 discourse _ _",
        "2 I I PRON _ _ 3 nsubj _ _",
        "3 sang sing VERB VBD _ 0 root _ _",
    ]
    cli(
        "parse",
        "--model",
        TINY_MODEL,
        "--input",
        "conllu",
        "--text",
        "\n".join(rows).replace(" ", "\t") + "\n\n",
    )
    assert semantic_model["words"] == [("", "UH", "", ""), ("I", "", "", ""), ("sing", "VBD", "", "")]


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (["--beam", 1], {}),
        (["--beam", 4, "--encoder", "here", "--fp32"], {"beam": 4, "encoder": "here", "int8": False}),
    ],
)
def test_model_options_reach_load(cli, semantic_model, arguments, options):
    assert cli("parse", "--model", TINY_MODEL, "--text", "Oh Tom sang", *arguments)[0] == 0
    assert semantic_model["options"] == {**DEFAULTS, **options}


@pytest.mark.parametrize("option", ["--beam", "--workers"])
def test_a_count_under_one_is_refused(cli, capsys, option):
    with pytest.raises(SystemExit, match="2"):
        cli("parse", "--text", "Hi", option, 0)
    assert f"{option}: give a whole number, 1 or more" in capsys.readouterr().err


def test_a_beam_that_would_fill_the_memory_is_refused(cli, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli("parse", "--text", "Hi", "--beam", 10**6)
    assert "--beam: give at most" in capsys.readouterr().err


@pytest.mark.skipif(has_gpu, reason="needs a machine without a GPU")
def test_a_missing_gpu_is_explained(cli):
    status, output, errors = cli("parse", "--model", TINY_MODEL, "--text", "Hi", "--gpu")
    assert (status, output) == (2, "")
    assert errors.startswith("--gpu: spaCy finds no GPU")
