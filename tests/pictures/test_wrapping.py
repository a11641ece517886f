from random import Random
from xml.etree import ElementTree

import pytest

from spacy_sadp.graph.arcs import Arc
from spacy_sadp.pictures.arc_style import draw_aligned
from spacy_sadp.pictures.hierarchy_style import with_steps
from spacy_sadp.pictures.look import Look
from spacy_sadp.pictures.svg import to_svg
from spacy_sadp.pictures.wrapping import wrapped

from .reading import assert_tidy, of_class, texts, titles
from .test_geometry import figure_of


def long_figure(seed, size=40):
    """A tree whose heads are mostly near, and some added edges from anywhere."""
    random, words = Random(seed), range(1, size + 1)
    tree = [Arc(random.randrange(max(0, n - 6), n), n, "nmod:of") for n in words]
    added = [Arc(random.choice(words), n, "nsubj") for n in words[::7]]
    return figure_of([f"word{n}" for n in words], tree, tree + added)


@pytest.mark.parametrize("style", ["arcs", "hierarchies"])
@pytest.mark.parametrize(("seed", "width"), [(0, 700), (1, 1100)])
def test_a_wrapped_sentence_fits_and_has_each_word_and_edge_once(style, seed, width):
    figure = with_steps(long_figure(seed))
    whole, svg = (to_svg([Look(style, width=limit).draw(figure)], "") for limit in (None, width))
    root = ElementTree.fromstring(svg)
    assert int(root.get("width")) <= width < int(ElementTree.fromstring(whole).get("width"))
    assert titles(svg) == titles(whole)
    own = [word for word in of_class(root, "word") if "echo" not in word.get("class")]
    assert [of_class(word, "form")[0].text for word in own] == texts(whole, "form")
    assert_tidy(svg)


def test_an_echo_points_to_the_row_of_its_word():
    boxes = Look(width=700).draw(long_figure(0)).boxes
    tops = {box.word.number: box.top for box in boxes if not box.word.echo}
    arrows = {(box.word.echo, tops[box.word.number] < box.top) for box in boxes if box.word.echo}
    assert arrows == {("↑", True), ("↓", False)}


def test_a_width_that_no_word_fits_gives_a_row_for_each():
    assert len(Look(width=1).draw(long_figure(0, size=5)).breaks) == 4


def test_figures_that_are_compared_are_cut_at_the_same_words():
    first, second = wrapped([long_figure(0), long_figure(1)], draw_aligned, 900)
    assert len(first.breaks) == len(second.breaks) > 0
    assert [(box.word.text, box.centre) for box in first.boxes] == [
        (box.word.text, box.centre) for box in second.boxes
    ]


def test_punctuation_is_hidden_unless_an_edge_needs_it():
    tree = [Arc(3, 1, "nsubj"), Arc(3, 2, "punct"), Arc(0, 3, "root"), Arc(3, 4, "punct"), Arc(4, 5, "dep")]
    svg = to_svg([Look(punctuation=False).draw(figure_of(["Ann", ",", "left", "-", "x"], tree, tree))], "")
    assert titles(svg) == ["dep(-, x)", "nsubj(left, Ann)", "punct(left, -)", "root(ROOT, left)"]
    assert texts(svg, "form") == ["Ann", "left", "-", "x"]
