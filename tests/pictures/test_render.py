import html
import re
import runpy
from pathlib import Path
from xml.etree import ElementTree

import pytest
from spacy.tokens import Doc, Span
from spacy.vocab import Vocab

from spacy_sadp import render
from spacy_sadp.extensions.conversion import annotate_as_gold, gaps_of, words_to_doc
from spacy_sadp.formats.conllu import read_conllu

from .reading import assert_tidy, of_class, texts, titles

PICTURES = Path(__file__).parents[2] / "docs" / "pictures"
each_style = pytest.mark.parametrize("style", ["arcs", "hierarchies"])


def gold(path):
    sentences = list(read_conllu(path))
    forms = [word.form for sentence in sentences for word in sentence.words]
    gaps = [gap for sentence in sentences for gap in [*gaps_of(sentence)[:-1], "\n\n"]]
    doc = words_to_doc(Vocab(), forms, gaps)
    annotate_as_gold(doc, sentences)
    return doc


@pytest.fixture
def mary():
    return gold(PICTURES / "mary.conllu")


@pytest.fixture
def four():
    return gold(Path(__file__).parents[1] / "formats" / "fixtures" / "clean.conllu")


def described(edges):
    return sorted(f"{edge.label}({edge.head or 'ROOT'}, {edge.dependent})" for edge in edges)


def test_edges_are_sorted_into_basic_added_and_dropped(mary):
    svg = render(mary)
    assert titles(svg, "added") == ["nsubj:xsubj(buy, Mary)", "obj(wrote, book)", "ref(book, that)"]
    assert titles(svg, "dropped") == ["obj(wrote, that)"]
    assert titles(svg, "basic") == described(edge for edge in mary._.enhanced_deps if edge.is_basic)


def test_hierarchies_show_the_graph_and_nothing_else(mary):
    svg = render(mary, style="hierarchies")
    assert titles(svg) == described(mary._.enhanced_deps)
    assert texts(svg, "step") == [f"Step {step}" for step in range(1, 6)]


@each_style
def test_sentences_are_stacked_without_their_whitespace(four, style):
    svg = render(four, style=style)
    assert texts(svg, "form") == [token.text for token in four if not token.text.isspace()]
    alone = [ElementTree.fromstring(render(span, style=style)) for span in four._.enhanced_deps.sentences]
    assert int(ElementTree.fromstring(svg).get("height")) == sum(int(root.get("height")) for root in alone)
    assert render(iter(four._.enhanced_deps.sentences), style=style) == svg


@each_style
def test_every_span_shows_its_own_words_and_edges(four, style):
    for start in range(0, len(four), 3):
        for end in range(start, len(four) + 1, 4):
            span = four[start:end]
            svg = render(span, style=style)
            assert texts(svg, "form") == [token.text for token in span if not token.text.isspace()]
            assert sorted(titles(svg, "basic") + titles(svg, "added")) == described(span._.enhanced_deps)


def test_a_span_keeps_the_steps_of_its_sentence(mary):
    svg = render(mary[5:9], style="hierarchies")
    assert texts(svg, "step") == ["Step 3", "Step 4", "Step 5"]
    assert_tidy(svg)


@each_style
def test_nothing_to_draw_gives_an_empty_picture(style):
    blank = Doc(Vocab(), words=["\n"])
    blank._.enhanced_deps = []
    for nothing in (Doc(Vocab()), blank, []):
        assert texts(render(nothing, style=style), "form") == []
        assert "There are no sentences." in render(nothing, style=style, format="html")


@each_style
def test_an_assigned_graph_needs_no_tree_root_or_scores(style):
    doc = Doc(Vocab(), words=["a", "b", "c"])
    doc._.enhanced_deps = [(0, 0, "conj>obj"), (0, 1, "obl:in"), (0, 1, "obl:on"), (1, 0, "acl")]
    svg = render(doc, style=style, scores=True)
    assert titles(svg, "basic") == described(doc._.enhanced_deps)
    assert texts(svg, "score") == []
    assert_tidy(svg)


def test_scores_are_hidden_until_asked_for(mary):
    graph = mary._.enhanced_deps.to_json()
    graph["edges"][0]["score"] = 0.876
    mary._.enhanced_deps = graph
    for scores, visibility in ((False, "hidden"), (True, None)):
        [score] = of_class(ElementTree.fromstring(render(mary, scores=scores)), "score")
        assert (score.text, score.get("visibility")) == ("0.88", visibility)
    assert "nsubj(wants, Mary) 0.88" in titles(render(mary))


def test_tags_and_entities_stand_under_the_words(mary):
    mary.set_ents([Span(mary, 0, 1, "PERSON")])
    assert texts(render(mary), "tag")[:2] == ["PROPN · PERSON", "VERB"]


def test_another_graph_is_drawn_by_its_key():
    doc = Doc(Vocab(), words=["a", "b"])
    doc._.graphs["other"] = [(1, 0, "det")]
    assert titles(render(doc, graph_key="other")) == ["det(b, a)"]
    with pytest.raises(ValueError, match=r"Set graph_key to one of \['other'\]"):
        render(doc)


def test_mistakes_are_explained(mary):
    with pytest.raises(ValueError, match=r"'Hello.*has no graph.*add_pipe"):
        render([mary, Doc(Vocab(), words=["Hello"])])
    for wrong, name in (("Hello", "str"), (mary[0], "Token"), ([None], "NoneType")):
        with pytest.raises(TypeError, match=f"Docs and Spans, not {name}"):
            render(wrong)
    with pytest.raises(ValueError, match="Choose 'arcs' or 'hierarchies'"):
        render(mary, style="dep")
    with pytest.raises(ValueError, match="Choose 'svg' or 'html'"):
        render(mary, format="png")


def test_notebooks_get_the_picture_inline_and_the_page_in_a_frame(mary):
    svg, page = render(mary), render(mary, format="html")
    assert isinstance(svg, str) and svg._repr_svg_() == svg and svg in svg._repr_html_()
    assert html.unescape(re.fullmatch(r'<iframe [^>]*srcdoc="([^"]*)".*', page._repr_html_())[1]) == page


def test_a_page_holds_every_sentence_and_needs_no_other_file(mary, four):
    page = render([mary, four], format="html")
    assert (page.count("<html"), page.count("<figure"), page.count("<svg")) == (1, 5, 5)
    assert not re.search(r"\b(src|href)=|url\(|@import", page)


def test_the_manual_shows_what_render_draws_today(tmp_path):
    runpy.run_path(str(PICTURES / "draw.py"))["main"](tmp_path)
    made = {path.name: path.read_text("utf-8") for path in tmp_path.iterdir()}
    assert made == {path.name: path.read_text("utf-8") for path in PICTURES.glob("*.svg")}
