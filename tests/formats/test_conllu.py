import csv
from contextlib import suppress
from itertools import count, islice, repeat
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_sadp.formats.conllu import format_sentence, parse_conllu, read_conllu
from spacy_sadp.formats.conllu_rows import MAX_SENTENCE_LINES
from spacy_sadp.formats.errors import InputError
from spacy_sadp.formats.sentence import MultiwordToken, Sentence, Word

from ..graph.strategies import parses, repeatable
from ..treebanks import SPLITS, treebank, treebank_bytes, treebank_path
from .official import assert_valid

FIXTURES = Path(__file__).parent / "fixtures"
CLEAN = (FIXTURES / "clean.conllu").read_text(encoding="utf-8")
EXPECTED = list(csv.DictReader((FIXTURES / "expected.tsv").read_text("utf-8").splitlines(), delimiter="\t"))
CAUSES = {
    "bad-nine-columns.conllu": "9 columns instead of 10",
    "bad-head-out-of-range.conllu": "HEAD is 12, but the sentence has 7 words",
    "bad-missing-empty-node.conllu": 'head 5.2, but sentence "s3" has no such empty node',
    "bad-cut-off.conllu": "4 columns instead of 10",
    "bad-latin1.conllu": "byte 0xE9 is not UTF-8",
    "bad-spaces-for-tabs.conllu": "separated by spaces",
    "bad-missing-separator.conllu": "comment stands inside a sentence",
}


def parse(text, **options):
    return list(parse_conllu(text.split("\n"), "f", **options))


def row(identifier, head="_", deps="_", form="w"):
    return f"{identifier}\t{form}\t_\t_\t_\t_\t{head}\t_\t{deps}\t_"


@pytest.mark.parametrize("name", [case["file"] for case in EXPECTED if case["result"] == "ok"])
def test_awkward_files_read_like_the_clean_one(name):
    assert list(read_conllu(FIXTURES / name)) == parse(CLEAN)


@pytest.mark.parametrize(
    ("name", "line"), [(c["file"], c["line"]) for c in EXPECTED if c["result"] == "error"]
)
def test_broken_files_are_refused_with_place_and_cause(name, line):
    with pytest.raises(InputError) as caught:
        list(read_conllu(FIXTURES / name))
    assert str(caught.value).startswith(f"{FIXTURES / name}:{line}: ")
    assert CAUSES[name] in str(caught.value)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.replace("\n", "  \n"),
        CLEAN.replace("\n", "\t\t\n"),
        CLEAN.replace("\t", " \t "),
        CLEAN.replace("\n# text", "\n\n# text"),
        CLEAN.replace("5:obj|6:nsubj", "6:nsubj|5:obj|6:nsubj"),
        CLEAN.rstrip(),
    ],
    ids=["trailing spaces", "extra cells", "padded cells", "blank among comments", "repeated edge", "no end"],
)
def test_harmless_damage_is_repaired(text):
    assert "".join(map(format_sentence, parse(text))) == CLEAN


def test_awkward_files_joined_with_cat(tmp_path):
    names = ["ok-bom", "ok-plus-header", "ok-crlf", "ok-bom", "ok-spreadsheet-tabs", "ok-no-final-blank"]
    (tmp_path / "all").write_bytes(b"".join((FIXTURES / f"{name}.conllu").read_bytes() for name in names))
    assert list(read_conllu(tmp_path / "all")) == parse(CLEAN) * len(names)


def test_comments_and_columns_are_kept_verbatim():
    text = "#bare\n# a = 1\n# a = b = c\n1\t10  000\t_\t_\t_\t_\t_\t_\t_\tA=b=c|A|A\n\n"
    assert format_sentence(*parse(text)) == text


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([row(1), row(3)], "2: word 3 stands where word 2 should"),
        ([row(1), row(1)], "2: word 1 stands where word 2 should. Put a blank line"),
        ([row(0)], "1: word 0 stands"),
        ([row("x")], '1: "x" is not an ID'),
        ([row("_")], '1: "_" is not an ID'),
        ([row("9" * 5000)], '1: "9999'),
        ([row("\x1b[2J")], r'1: "\x1b[2J" is not an ID'),
        ([row(1, form="")], "1: FORM is empty"),
        ([row(1) + "\tmore"], "1: the line has 11 columns"),
        (["Just some text."], "1: the line has 1 column instead"),
        (["1\0\t\0a\0"], "1: the line holds NUL bytes"),
        ([row(1, head=-1)], '1: HEAD is "-1"'),
        ([row(1, head="²")], '1: HEAD is "²"'),
        ([row(1, head=1)], "1: HEAD leads from word 1 back to itself"),
        ([row(1, head=2), row(2, head=3), row(3, head=2)], "2: HEAD leads from word 2 back to itself"),
        ([row(1, deps="root")], '1: DEPS holds "root"'),
        ([row(1, deps="0:")], '1: DEPS holds "0:"'),
        ([row(1, deps="0:root|")], '1: DEPS holds ""'),
        ([row(1, deps="2:obj")], "1: DEPS names head 2, but the sentence has no such word"),
        ([row(1), row("1-2"), row(2)], "2: token 1-2 stands where word 2 should"),
        ([row("1-1"), row(1)], "1: token 1-1 covers fewer than two words"),
        ([row("1-2"), row(1), row("2-3"), row(2), row(3)], "3: token 2-3 overlaps"),
        ([row("1-3"), row(1), row(2)], "1: token 1-3 runs past the last word"),
        ([row(1), row("1.2")], "2: empty node 1.2 stands where only 1.1 can"),
        ([row(1), row("1.1", head=1)], "2: empty node 1.1 has a HEAD"),
        ([row("0.1")], "1: the sentence has no words"),
        ([row(1), "", "# sent_id = cut"], "3: the sentence has no words"),
        (["# global.columns = ID FORM"], "1: this CoNLL-U Plus file has other columns"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_malformed_thing_is_named(lines, message):
    with pytest.raises(InputError) as caught:
        list(parse_conllu(lines, "f"))
    assert str(caught.value).startswith(f"f:{message}")
    assert str(caught.value).isprintable() and len(str(caught.value)) < 200


@repeatable
@given(st.integers(0, len(CLEAN)), st.integers(0, 6), st.text("\t\n _#|:>.-019a\x1b", max_size=3))
def test_any_edit_is_refused_or_reads_back_the_same(start, length, insert):
    with suppress(InputError):
        sentences = parse(CLEAN[:start] + insert + CLEAN[start + length :])
        for sentence in sentences:
            assert all(arc.head <= len(sentence.words) for arc in sentence.tree() + sentence.graph())
        written = "".join(map(format_sentence, sentences))
        try:
            assert parse(written) == sentences
        except InputError as error:
            pytest.fail(f"What was written cannot be read: {error}")


def test_annotations_about_to_be_replaced_are_neither_checked_nor_kept():
    (sentence,) = parse(
        "1\tHi\thi\t\tUH\tA=b\tx\t\t9.9\tM\n7.3\t_\t_\t_\t_\t_\t_\t_\t?\t_", annotations=False
    )
    assert sentence == Sentence([Word("Hi", lemma="hi", xpos="UH", feats="A=b", misc="M")])
    assert sentence.tree() == sentence.graph() == []


def test_reading_is_lazy():
    lines = (line for _ in count() for line in (row(1), ""))
    assert [sentence.line for sentence in islice(parse_conllu(lines, "f"), 3)] == [1, 3, 5]


@pytest.mark.parametrize(
    "lines", [map(row, count(1)), repeat("# note"), repeat("#" * 100_000)], ids=["words", "comments", "wide"]
)
def test_an_endless_sentence_is_refused(lines):
    with pytest.raises(InputError, match=f"longer than {MAX_SENTENCE_LINES:,} lines"):
        next(parse_conllu(lines, "f"))


@pytest.mark.parametrize(
    "sentence", [Sentence([Word("a\tb")]), Sentence([Word("a\rb")]), Sentence([Word("a")], ["# a\nb"])]
)
def test_a_sentence_that_would_corrupt_the_file_is_not_written(sentence):
    with pytest.raises(ValueError, match="cannot hold"):
        format_sentence(sentence)


def test_any_valid_graph_is_written_validly_and_reads_back(tmp_path):
    written = []

    @repeatable
    @given(parses(), st.sets(st.sampled_from([1, 3, 5])))
    def write(parsed, starts):
        tree, graph = parsed
        tokens = [MultiwordToken(first, first + 1, "ww") for first in sorted(starts) if first < len(tree)]
        sentence = Sentence([Word("w", upos="X") for _ in tree], [f"# sent_id = {len(written)}"], tokens)
        sentence.comments.append(f"# text = {sentence.text()}")
        written.append(format_sentence(sentence.with_parse(tree, graph)))
        (read,) = parse(written[-1])
        assert (read.tree(), read.graph()) == (tree, graph)

    write()
    (tmp_path / "random.conllu").write_text("".join(written), encoding="utf-8")
    assert_valid(tmp_path / "random.conllu")


@pytest.mark.parametrize(("name", "split"), SPLITS)
def test_treebanks_are_written_back_byte_for_byte(name, split):
    written = "".join(map(format_sentence, read_conllu(treebank_path(name, split))))
    identical = written.encode() == treebank_bytes(name, split)
    assert identical


@pytest.mark.parametrize(("name", "split"), [("et_ewt", "test"), ("fi_tdt", "dev"), ("nl_alpino", "dev")])
def test_real_empty_nodes_are_restored_validly(tmp_path, name, split):
    gold = [sentence for sentence in treebank(name, split) if sentence.empty_nodes]
    restored = [sentence.with_parse(sentence.tree(), sentence.graph()) for sentence in gold]
    assert gold and [s.graph() for s in restored] == [s.graph() for s in gold]
    (tmp_path / "restored.conllu").write_text("".join(map(format_sentence, restored)), encoding="utf-8")
    assert_valid(tmp_path / "restored.conllu")
