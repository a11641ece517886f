"""One self-contained HTML page, made a piece at a time."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from importlib.resources import files
from itertools import islice

from .arc_style import draw_arcs
from .drawing import Drawing
from .figure import Figure
from .svg import COLOURS, to_svg
from .text import FONTS, escaped, is_right_to_left

_LEGEND = {
    "basic": "in the basic tree",
    "added": "added by the enhanced graph",
    "dropped": "in the basic tree only",
    "mistaken": "missing from the other side",
}
_HINT = "Point at a word to see its edges. Click to keep them lit."


def page(title: str, body: Iterable[str]) -> Iterator[str]:
    """The script comes first and watches the whole document, so a page works while it is still loading."""
    parts = iter(body)
    # Input that fails at once should leave no half of a page behind.
    first = "".join(islice(parts, 1))
    style, script = (files(__package__).joinpath(name).read_text("utf-8") for name in ("page.css", "page.js"))
    variables = " ".join(f"--{name}: {value};" for name, value in {**COLOURS, "fonts": FONTS}.items())
    script_hash = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{script_hash}'"
    yield (
        '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escaped(title)}</title>\n"
        f"<style>:root {{ {variables} }}\n{style}</style>\n<script>{script}</script>\n"
        f'</head>\n<body>\n<div id="edges" role="status"></div>\n{first}'
    )
    yield from parts
    yield "</body>\n</html>\n"


def figures_page(
    figures: Iterable[Figure], draw: Callable[[Figure], Drawing] = draw_arcs, *, scores: bool = False
) -> Iterator[str]:
    return graphs_page(figure_html(figure, draw, scores=scores) for figure in figures)


def graphs_page(figures: Iterable[str]) -> Iterator[str]:
    """figures: runs of `figure_html`, which may be empty."""

    def body() -> Iterator[str]:
        before = legend("basic", "added", "dropped")
        for text in filter(None, figures):
            yield before + text
            before = ""
        if before:
            yield '<p class="note">There are no sentences.</p>\n'

    return page("Enhanced dependency graphs", body())


def figure_html(
    figure: Figure, draw: Callable[[Figure], Drawing] = draw_arcs, *, scores: bool = False
) -> str:
    picture = scroller(figure, to_svg([draw(figure)], figure.text, scores=scores))
    return f"<figure><figcaption>{caption(figure)}</figcaption>\n{picture}</figure>\n"


def legend(*kinds: str) -> str:
    keys = "".join(f'<span class="{kind}">{_LEGEND[kind]}</span>' for kind in kinds)
    return f'<p class="legend">{keys}<span>{_HINT}</span></p>\n'


def caption(figure: Figure) -> str:
    return f'<p dir="{_direction(figure)}">{escaped(figure.text)}</p>'


def scroller(figure: Figure, content: str) -> str:
    """It starts at the sentence's first word, whichever end that is."""
    return f'<div class="scroll" dir="{_direction(figure)}" tabindex="0">{content}</div>'


def _direction(figure: Figure) -> str:
    return "rtl" if is_right_to_left(word.text for word in figure.words) else "ltr"
