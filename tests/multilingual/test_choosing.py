"""Which model a language gets, in Python and on the command line."""

import json
import pickle
import warnings

import pytest
import spacy

import spacy_sadp
from spacy_sadp.languages import language_code

from ..tiny import TREEBANK, triples

TEXT = "Anna geht zum Markt."


@pytest.mark.parametrize(("name", "code"), [("no", "nb"), ("nb", "nb"), ("pt-BR", "pt"), ("DE_at", "de")])
def test_codes(name, code):
    assert language_code(name) == code


@pytest.mark.parametrize("parser", ["sadp", "dyngl"])
def test_a_language_picks_the_multilingual_model_and_its_own_words(installed, parser):
    doc = spacy_sadp.load(parser=parser, lang="de")(TEXT)
    assert (doc.lang_, doc.text) == ("de", TEXT)
    assert [token.lemma_ for token in doc] == ["Anna", "gehen", "zu", "der", "Markt", "."]
    assert (1, 4, "obl:zu:dat") in triples(doc._.enhanced_deps)


def test_english_keeps_the_default_model(installed):
    assert spacy_sadp.load(lang="en").get_pipe_config("sadp_parser")["pretrained"] == "en_small"


def test_a_component_keeps_the_pipelines_tokens_and_is_saved_whole(installed, tmp_path, monkeypatch):
    nlp = spacy.blank("de")
    nlp.add_pipe("sadp_parser")
    with warnings.catch_warnings():
        warnings.simplefilter("error", UserWarning)
        doc = nlp(TEXT)
    assert [(token.text, token.dep_) for token in doc][2:4] == [("zum", "case"), ("Markt", "obl")]
    assert (1, 3, "obl:zu:dat") in triples(doc._.enhanced_deps)
    nlp.to_disk(tmp_path)
    monkeypatch.undo()
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert triples(copy(TEXT)._.enhanced_deps) == triples(doc._.enhanced_deps)


def test_an_unlisted_language_is_told_how_to_try_anyway(installed):
    with pytest.raises(ValueError, match=r"not learned the language 'sw'.* ar, be, .*lang=\"xx\""):
        spacy_sadp.load(lang="sw")
    assert len(spacy_sadp.load(lang="xx")("Ndege wanaimba.")._.enhanced_deps.tree) == 3


def test_the_multilingual_model_asks_for_the_language(installed):
    with pytest.warns(UserWarning, match="told the language"):
        spacy_sadp.load("xx_base")


def test_without_the_package_a_language_gets_the_line_that_installs_it(not_installed):
    with pytest.raises(ValueError, match=r"pip install \./models/xx_base$"):
        spacy_sadp.load(lang="de")


@pytest.mark.parametrize("config", [{}, {"pretrained": "en_fast"}])
def test_an_english_model_in_another_language_warns_once(not_installed, config):
    nlp = spacy.blank("de")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        nlp.add_pipe("sadp_parser", config=config)
        docs = [nlp(TEXT), *nlp.pipe([TEXT] * 2)]
    (message,) = (str(one.message) for one in caught if one.category is UserWarning)
    assert "is for English" in message and "'de'" in message and "pip install ./models/xx_base" in message
    assert all(doc._.enhanced_deps for doc in docs)


def test_a_trained_pipeline_refuses_another_language():
    with pytest.raises(ValueError, match="for the language 'en', not 'de'"):
        spacy_sadp.load(TREEBANK.parent / "format-1" / "pipeline", lang="de")


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["parse"], "3-4\tzum\t"),
        (["parse", "--format", "table"], " dem "),
        (["parse", "--format", "csv"], ",det,dem,"),
        (["parse", "--format", "html"], ">dem<"),
        (["search", "{word:dem}=article", "--count-by", "article.lower"], "dem"),
        (["triples"], "zu dem Markt"),
        (["triples", "--format", "openie"], "dem Markt"),
    ],
)
def test_commands_take_the_language_and_show_whole_words(installed, cli, arguments, shown):
    status, output, errors = cli(*arguments, "--lang", "de", "--text", TEXT)
    assert status == 0 and "Warning" not in errors
    assert shown in output


def test_json_has_the_text_and_the_form_of_a_word_in_a_multiword_token(installed, cli):
    words = json.loads(cli("parse", "--lang", "de", "--format", "jsonl", "--text", TEXT)[1])["words"]
    assert [(word["text"], word.get("form")) for word in words[1:4]] == [
        ("geht", None),
        ("zu", "zu"),
        ("m", "dem"),
    ]


@pytest.mark.parametrize("arguments", [["check", TREEBANK], ["evaluate", TREEBANK, TREEBANK]])
def test_commands_that_need_no_language_accept_one(cli, arguments):
    assert cli(*arguments, "--lang", "de") == cli(*arguments)


def test_the_command_refuses_an_unlisted_language(cli):
    status, output, errors = cli("parse", "--lang", "sw", "--text", "Ndege wanaimba.")
    assert (status, output) == (2, "") and "--lang xx" in errors
