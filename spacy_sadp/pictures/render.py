"""`spacy_sadp.render`."""

import html
from collections.abc import Iterable, Iterator
from typing import Literal

from spacy.tokens import Doc, Span

from ..extensions.storage import DEFAULT_KEY
from .from_docs import figures_of
from .hierarchy_style import with_steps
from .look import DEFAULT_WIDTH, Look
from .page import figures_page
from .svg import to_svg

_PREPARATIONS = {"arcs": None, "hierarchies": with_steps}


class Svg(str):
    def _repr_svg_(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        # Notebooks would shrink a long sentence to fit, and read the text between two $ as a formula.
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="overflow-x: auto">'
            f'<div style="width: max-content">{self}</div></div>'
        )


class Page(str):
    def _repr_html_(self) -> str:
        # A frame keeps the page's style and script away from the notebook's.
        return (
            f'<iframe sandbox="allow-scripts" srcdoc="{html.escape(self)}" '
            'style="width: 100%; height: 520px; border: 0; resize: vertical"></iframe>'
        )


def render(
    docs: Doc | Span | Iterable[Doc | Span],
    *,
    style: Literal["arcs", "hierarchies"] = "arcs",
    format: Literal["svg", "html"] = "svg",
    scores: bool = False,
    graph_key: str = DEFAULT_KEY,
    width: int | None = DEFAULT_WIDTH,
    punctuation: bool = True,
) -> str:
    """Draw the graph of each sentence. The result is a string that a notebook shows as a picture.

    docs: A Doc, a Span, or any number of them.
    style: "arcs" puts basic edges above the words and added edges below. "hierarchies" has a row for
        each step of SADP's generation.
    format: "svg" for one picture, or "html" for a page where pointing at a word lights up its edges.
    scores: Whether every edge shows its score.
    graph_key: Which of `doc._.graphs` to draw.
    width: In pixels. A longer sentence is drawn in several rows, unless this is None.
    punctuation: Whether punctuation marks are drawn.
    """
    if style not in _PREPARATIONS:
        raise ValueError(f"There is no style {style!r}. Choose 'arcs' or 'hierarchies'.")
    if format not in ("svg", "html"):
        raise ValueError(f"There is no format {format!r}. Choose 'svg' or 'html'.")
    if width is not None and width < 1:
        raise ValueError(f"The width is {width}. Give a number of pixels, or None for one row a sentence.")
    prepare, look = _PREPARATIONS[style], Look(style, scores, width, punctuation)
    figures = [figure for text in _each(docs) for figure in figures_of(text, graph_key, prepare)]
    if format == "html":
        return Page("".join(figures_page(figures, look)))
    title = " ".join(figure.text for figure in figures)
    return Svg(to_svg([look.draw(figure) for figure in figures], title, scores=scores))


def _each(docs: object) -> Iterator[Doc | Span]:
    for text in (
        docs if isinstance(docs, Iterable) and not isinstance(docs, Doc | Span | str | bytes) else [docs]
    ):
        if not isinstance(text, Doc | Span):
            raise TypeError(f"render draws Docs and Spans, not {type(text).__name__}. Try render(nlp(text)).")
        yield text
