from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_sadp.pictures.figure import Figure, FigureEdge, FigureWord
from spacy_sadp.pictures.look import Look
from spacy_sadp.pictures.page import figures_page
from spacy_sadp.pictures.svg import to_svg

from ..graph.strategies import repeatable
from .reading import texts, titles

MARKUP = [
    "<script>alert(1)</script>",
    '" onload="alert(1)',
    "</text></svg><img src=x>",
    "]]><!--",
    "&lt;",
    "=1+1",
]


class Outline(HTMLParser):
    """A page's tags with their attribute names, and its text."""

    def __init__(self, page):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, [name for name, _ in attrs]))

    def handle_data(self, data):
        self.texts.append(data)


def everywhere(text):
    return Figure([FigureWord(text, text)], [FigureEdge(0, 1, text, 0.5, "basic")], text)


def picture(text):
    return to_svg([Look(width=None).draw(everywhere(text))], text)


@repeatable
@given(
    st.text(
        st.characters(codec=None, exclude_categories=()) | st.sampled_from("<>&\"'\0\x1b\ud800\ufffe\uffff")
    )
)
def test_the_svg_is_well_formed_for_any_string(text):
    svg = picture(text)
    assert len(texts(svg.encode("utf-8"), "form")) == 1
    assert not any(character < " " or "\x7f" <= character <= "\x9f" for character in svg.replace("\n", ""))


@pytest.mark.parametrize("text", MARKUP)
def test_markup_stays_text(text):
    assert [texts(picture(text), name) for name in ("form", "tag", "label")] == [[text]] * 3
    page, plain = (Outline("".join(figures_page([everywhere(word)], Look()))) for word in (text, "word"))
    assert page.tags == plain.tags
    assert page.texts.count(text) == plain.texts.count("word") == 4


@pytest.mark.parametrize(
    ("text", "drawn"),
    [
        ("\x1b[31mred", r"\x1b[31mred"),
        ("a\u202eb", r"a\u202eb"),
        ("\u200b", r"\u200b"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("விரோதம்", "விரோதம்"),
    ],
)
def test_only_what_cannot_be_seen_becomes_an_escape(text, drawn):
    assert texts(picture(text), "form") == [drawn]


def test_a_huge_word_is_cut_and_kept_whole_in_its_tooltip():
    word = "x" * 5000
    assert texts(picture(word), "form") == ["x" * 59 + "…"]
    assert titles(picture(word), "word") == [word]
