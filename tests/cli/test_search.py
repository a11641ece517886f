import csv
import io
import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from spacy.vocab import Vocab

from spacy_sadp import GraphMatcher
from spacy_sadp.cli.main import main
from spacy_sadp.cli.table import text_width
from spacy_sadp.extensions.conversion import annotate_as_gold, gaps_of, words_to_doc
from spacy_sadp.formats.conllu import format_sentence
from spacy_sadp.search.patterns import results

from ..pictures.reading import of_class
from ..treebanks import treebank

BUY = "{lemma:buy} >nsubj {}=buyer >obj {}=thing"
ROWS = """\
# sent_id = first
1 Ann Ann PROPN NNP _ 4 nsubj 4:nsubj NER=B-PERSON
2-3 didn't _ _ _ _ _ _ _ _
2 did do AUX VBD _ 4 aux 4:aux _
3 n't not PART RB _ 4 advmod 4:advmod _
4 buy buy VERB VB _ 0 root 0:root _
5 Acme Acme PROPN NNP _ 4 obj 4:obj NER=B-ORG

1 \x1b[2J x X NN _ 2 nsubj 2:nsubj _
2 bought buy VERB VBD _ 0 root 0:root _
3 =1+1 x X NN _ 2 obj 2:obj _

"""
CONLLU = "\n".join(row if row.startswith("#") else row.replace(" ", "\t") for row in ROWS.split("\n"))


@pytest.fixture
def search(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.conllu").write_text(CONLLU, encoding="utf-8")

    def run(*arguments, status=0):
        assert main(["search", *arguments]) == status
        return capsys.readouterr()

    return run


def test_matches_are_shown_in_context(search):
    assert search(BUY, "a.conllu").out.splitlines() == [
        "a.conllu:1: Ann didn't buy Acme  [buy buyer=Ann thing=Acme]",
        r"a.conllu:9: \x1b[2J bought =1+1  [bought buyer=\x1b[2J thing==1+1]",
    ]
    colored = search(BUY, "--color", "always", "a.conllu").out
    assert "didn't \x1b[1;31mbuy\x1b[m" in colored and "\x1b[2J" not in colored


def test_counts(search):
    assert search(BUY, "a.conllu", "a.conllu", "--count").out == "4\n"
    assert search(BUY + " :: uniq buyer", "a.conllu", "a.conllu", "--count").out == "2\n"
    assert search("{}", "a.conllu", "--count", "--max-count", "3").out == "3\n"
    assert search("{word:none}", "a.conllu").out == ""


def test_count_by_gives_the_commonest_first(search):
    assert search(BUY, "a.conllu", "--count-by", "match.lemma").out.split() == [
        "count",
        "match.lemma",
        "2",
        "buy",
    ]
    pattern = "{lemma:buy} >/nsubj|obj/=edge {}=word ?>advmod {}=no"
    output = search(pattern, "a.conllu", "--count-by", "word.upos,no.lemma", "--format", "csv").out
    assert output.splitlines() == ["word.upos,no.lemma,count", "PROPN,not,2", "X,,2"]
    output = search(pattern, "a.conllu", "--count-by", "edge,source", "--format", "jsonl").out
    assert json.loads(output.splitlines()[0]) == {"edge": "nsubj", "source": "a.conllu", "count": 2}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["seller.lemma"], "names no node 'seller'"),
        (["buyer.lema"], "Did you mean lemma?"),
        (["buyer.morph"], "--count-by names morph, which the input lacks"),
        (["buyer", "--count"], "leave out --count"),
    ],
)
def test_count_by_refuses_what_it_cannot_count(search, options, message):
    assert message in search(BUY, "a.conllu", "--count-by", *options, status=2).err


def test_a_concordance_has_the_hits_in_one_column(search, tmp_path):
    (tmp_path / "b.conllu").write_text(CONLLU.replace("Ann", "東京" * 30), encoding="utf-8")
    lines = search(BUY, "a.conllu", "b.conllu", "--format", "concordance").out.splitlines()
    assert lines[0].split() == ["Ann", "didn't", "buy", "Acme", "a.conllu:1"]
    assert [text_width(line[: line.index("  b") + 2]) for line in lines] == [42] * 4


def test_a_page_draws_each_match_with_its_words_marked(search):
    page = search(BUY, "a.conllu", "--format", "html").out
    first, _ = (ElementTree.fromstring(svg) for svg in re.findall("<svg.*?</svg>", page, re.DOTALL))
    assert [list(word.itertext()) for word in of_class(first, "match")] == [
        *(["Ann", "buyer"], ["buy", "VERB"], ["Acme", "thing"])
    ]
    assert "Nothing matches." in search("{word:none}", "a.conllu", "--format", "html").out


def test_rows_have_lemmas_and_tags(search):
    row = next(csv.DictReader(io.StringIO(search(BUY, "a.conllu", "--format", "tsv").out), delimiter="\t"))
    assert [row[name] for name in ("match_lemma", "match_tag", "thing_upos")] == ["buy", "VB", "PROPN"]


def test_a_pattern_past_its_limit_names_the_sentence(search, monkeypatch):
    monkeypatch.setattr(results, "MAX_MATCHES", 1)
    assert search("{upos:X}", "a.conllu", status=2).err.startswith("a.conllu:9: Pattern, position 0: ")


def test_jsonl_has_offsets_into_the_sentence(search):
    match = json.loads(search("{lemma:buy} >advmod=e {}=no", "--format", "jsonl", "a.conllu").out)
    word = match["nodes"]["no"]
    assert match["sentence"]["text"][word["start"] : word["end"]] == "n't"
    assert (match["sent_id"], match["line"], match["edges"]["e"]["label"]) == ("first", 1, "advmod")


def test_csv_keeps_text_inert(search, tmp_path):
    search(BUY, "a.conllu", "--output", "out.csv")
    text = (tmp_path / "out.csv").read_text(encoding="utf-8")
    assert [row["thing"] for row in csv.DictReader(io.StringIO(text))] == ["Acme", "'=1+1"]
    assert "\x1b" not in text


def test_entities_come_from_misc(search):
    assert search("{ner:ORGANIZATION}", "a.conllu").out.endswith("[Acme]\n")


def test_words_that_do_not_spell_their_token_share_its_offsets(search, tmp_path):
    (tmp_path / "b.conllu").write_text(CONLLU.replace("didn't", "dint"), encoding="utf-8")
    match = json.loads(search("{lemma:not} . {}", "b.conllu", "--format", "jsonl").out)
    assert [match["sentence"]["text"][word["start"] : word["end"]] for word in match["words"]] == [
        "dint",
        "buy",
    ]


def test_a_lexical_attribute_goes_through_docs_to_the_same_output(search):
    lexical = BUY.replace("buy}", "buy;is_alpha:true}")
    assert search(lexical, "a.conllu", "--format", "jsonl") == search(BUY, "a.conllu", "--format", "jsonl")


def test_bad_input(search, tmp_path):
    assert "position 3" in search("{} @ {}", "a.conllu", status=2).err
    assert "no such file" in search("{}", "absent.conllu", status=2).err
    (tmp_path / "bare.conllu").write_text("1\ta\t_\t_\t_\t_\t0\troot\t0:root\t_\n\n")
    for pattern in ("{lemma:a}", "{ner:PERSON}"):
        assert "lacks" in search(pattern, "bare.conllu", status=2).err


def test_an_old_label_is_doubted_unless_the_file_has_it(search, tmp_path):
    assert "Today's label is obj" in search("{} >dobj {}", "a.conllu").err
    (tmp_path / "old.conllu").write_text(CONLLU.replace(":obj", ":dobj"), encoding="utf-8")
    assert search("{} >dobj {}", "old.conllu", "--count") == ("2\n", "")


def test_conllu_with_graphs_needs_no_model_and_no_spacy():
    script = (
        "import sys; from spacy_sadp.cli.main import main; main(sys.argv[1:]);"
        "assert not {'spacy', 'torch'} & set(sys.modules)"
    )
    arguments = ["search", BUY, "--input", "conllu", "--count", "--model", "absent"]
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], input=CONLLU.encode(), capture_output=True
    )
    assert (done.returncode, done.stdout.strip()) == (0, b"2")


def test_text_is_parsed(search, tmp_path):
    (tmp_path / "a.txt").write_text("It was a cold day.\n\nMary bought\na car.\n")
    out, err = search(BUY + " !>clf {}", "a.txt")
    assert out == "a.txt:3: Mary bought a car.  [bought buyer=Mary thing=car]\n"
    assert "never gives the label 'clf'" in err


def test_the_command_agrees_with_the_matcher_on_a_treebank(search, tmp_path):
    sentences = treebank("en_ewt", "dev")[:200]
    (tmp_path / "dev.conllu").write_text("".join(map(format_sentence, sentences)), encoding="utf-8")
    pattern = "{tag:/VB.*/;feats:{Tense!:Past}} >/nsubj.*/ {upos!:X} ?>>obj {dep:obj} !- {lemma:not}"
    matcher = GraphMatcher(Vocab())
    matcher.add("RULE", [pattern])
    forms = [word.form for sentence in sentences for word in sentence.words]
    doc = words_to_doc(matcher.vocab, forms, [gap for sentence in sentences for gap in gaps_of(sentence)])
    annotate_as_gold(doc, sentences)
    expected = [[token.text for token in match.tokens] for match in matcher.find(doc)]
    lines = search(pattern, "dev.conllu", "--format", "jsonl").out.splitlines()
    assert [[word["text"] for word in json.loads(line)["words"]] for line in lines] == expected
    assert len(expected) > 100
