"""Every example in the docs' tables gives what the table shows, with the default model."""

import re
from pathlib import Path

import pytest

DOCS = Path(__file__).resolve().parents[1] / "docs"


def rows(page, header):
    table = (DOCS / page).read_text(encoding="utf-8").split(f"\n{header}\n")[1].partition("\n\n")[0]
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()[1:]]


def examples(header, pattern):
    found = rows("triples.md", header)
    return [(text, re.findall(pattern, row[1])) for row in found for text in row[0].split("<br>")]


@pytest.mark.parametrize(("text", "shown"), examples("| Text | Triples | Note |", r"\([^)]*\)"))
def test_constructions(nlp, text, shown):
    assert shown and set(map(str, nlp(text)._.triples)) >= set(shown)


@pytest.mark.parametrize(("text", "shown"), examples("| Text | `relation` of Ann's triples |", "`(.*?)`"))
def test_negation_and_modality(nlp, text, shown):
    assert {one.relation for one in nlp(text)._.triples if one.subject.text == "Ann"} == set(shown)


def test_the_glossarys_sentences(nlp):
    meanings = dict(rows("glossary.md", "| Term | Meaning |"))
    control, gapping = (re.search('"(.*?)"', meanings[term])[1] for term in ("Enhanced graph", "Gapping"))
    assert ("leave", "nsubj:xsubj", "Mary") in edges(nlp(control))
    assert ("drinks", "conj:and>nsubj", "Omar") in edges(nlp(gapping))


def edges(doc):
    return {(str(edge.head), edge.label, edge.dependent.text) for edge in doc._.enhanced_deps}


@pytest.mark.parametrize("row", rows("tokenizer.md", "| kind | cut | whole |"), ids=lambda row: row[0])
def test_words(bundled, row):
    kind, *cells = row
    for shown in re.findall("`(.*?)`", " ".join(cells)):
        words = [
            token.text for token in bundled["sadp"].make_doc(shown.replace(" ", "") + after(kind, shown))
        ]
        assert words[: len(shown.split())] == shown.split()


def after(kind, shown):
    """Whether a period is cut off depends on what follows."""
    if kind != "periods":
        return ""
    return " The end" if " " in shown else " 5"
