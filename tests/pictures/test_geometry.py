from random import Random
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_sadp.graph.arcs import Arc
from spacy_sadp.graph.hierarchy import hierarchies
from spacy_sadp.pictures.arc_style import draw_aligned
from spacy_sadp.pictures.figure import Figure, FigureEdge, FigureWord, dropped_links, graph_links
from spacy_sadp.pictures.hierarchy_style import draw_hierarchies, with_steps
from spacy_sadp.pictures.look import Look
from spacy_sadp.pictures.svg import to_svg

from ..graph.strategies import parses, repeatable
from ..treebanks import treebank
from .reading import assert_tidy, of_class, text_rectangle, titles, word_rectangles

draw_arcs = Look(width=None).draw
STYLES = {"arcs": draw_arcs, "hierarchies": lambda figure: draw_hierarchies(with_steps(figure))}
each_style = pytest.mark.parametrize("draw", STYLES.values(), ids=STYLES)
fewer = settings(repeatable, max_examples=60)


def figure_of(forms, tree, graph):
    return Figure([FigureWord(form) for form in forms], graph_links(tree, graph) + dropped_links(tree, graph))


@st.composite
def figures(draw, size=None):
    """Any edges at all: loops, parallel and crossing edges, several roots, or none."""
    size = size or draw(st.integers(1, 8))
    word = st.tuples(
        st.sampled_from([".", "a", "notwithstanding", "ספר"]), st.sampled_from(["", "PROPN"])
    ).map(lambda fields: FigureWord(*fields))
    link = st.tuples(
        st.integers(0, size),
        st.integers(1, size),
        st.sampled_from(["x", "nsubj", "conj:and>obl:in_front_of"]),
        st.sampled_from([None, 0.5]),
        st.sampled_from(["basic", "added"]),
    ).map(lambda fields: FigureEdge(*fields))
    return Figure(draw(st.lists(word, min_size=size, max_size=size)), draw(st.lists(link, max_size=16)))


@each_style
@repeatable
@given(figures())
def test_any_graph_is_drawn_whole_and_tidily(draw, figure):
    svg = to_svg([draw(figure)], "", scores=True)
    assert len(titles(svg)) == len(figure.links)
    assert_tidy(svg)


@each_style
@pytest.mark.parametrize("name", ["en_ewt", "ta_ttb"])
def test_the_longest_sentences_of_a_treebank_are_tidy(draw, name):
    for sentence in sorted(treebank(name, "dev"), key=lambda sentence: len(sentence.words))[-3:]:
        figure = figure_of([word.form for word in sentence.words], sentence.tree(), sentence.graph())
        assert_tidy(to_svg([draw(figure)], ""))


@fewer
@given(figures())
def test_basic_edges_are_above_the_words_and_added_edges_below(figure):
    root = ElementTree.fromstring(to_svg([draw_arcs(figure)], ""))
    row = word_rectangles(root)[0]
    for edge in of_class(root, "edge"):
        label = text_rectangle(of_class(edge, "label")[0])
        assert label.top > row.bottom if "added" in edge.get("class") else label.bottom < row.top


@fewer
@given(figures(size=5), figures(size=5))
def test_aligned_figures_have_their_words_at_the_same_places(first, second):
    drawings = draw_aligned([first, second])
    assert [box.centre for box in drawings[0].boxes] == [box.centre for box in drawings[1].boxes]
    for drawing in drawings:
        assert_tidy(to_svg([drawing], "", scores=True))


@fewer
@given(parses())
def test_each_word_is_in_the_row_of_its_hierarchy(parse):
    tree, graph = parse
    drawing = STYLES["hierarchies"](figure_of(["word"] * len(tree), tree, graph))
    rows = [
        [band.title for band in drawing.bands if 0 < box.top - band.top < band.height]
        for box in drawing.boxes
    ]
    assert rows == [[f"Step {level}"] for level in hierarchies(len(tree), graph)[0][1:]]


@each_style
@pytest.mark.parametrize(
    ("text", "mirrored"),
    [("Tom wrote .", False), ("דני קנה ספר", True), ("Tom يقرأ الكتاب", True), ("ספר means book", False)],
)
def test_words_follow_the_direction_of_the_script(draw, text, mirrored):
    root = ElementTree.fromstring(to_svg([draw(figure_of(text.split(), [], []))], ""))
    boxes = word_rectangles(root)
    assert boxes == sorted(boxes, reverse=mirrored)


@each_style
@pytest.mark.parametrize("shape", ["chain", "star", "random"])
def test_a_sentence_of_2000_words_is_drawn_whole_in_a_few_megabytes(draw, shape):
    random, words = Random(0), range(1, 2001)
    head = {"chain": lambda n: n - 1, "star": lambda n: min(n - 1, 1), "random": random.randrange}[shape]
    tree = [Arc(head(n), n, "dep") for n in words]
    graph = tree + [Arc(random.choice(words), n, "nsubj") for n in words[::4]]
    svg = to_svg([draw(figure_of(["word"] * len(words), tree, graph))], "")
    assert svg.count('class="edge') == len(graph)
    assert len(svg) < 3_000_000
