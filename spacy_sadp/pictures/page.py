"""One self-contained HTML page, made a piece at a time."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from hashlib import sha256
from importlib.resources import files
from itertools import chain, islice

from .figure import Figure
from .look import DEFAULT_WIDTH, Look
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


def figures_page(figures: Iterable[Figure], look: Look) -> Iterator[str]:
    return graphs_page(figure_html(figure, look) for figure in figures)


def graphs_page(
    figures: Iterable[str], heading: str = "", if_none: str = "There are no sentences."
) -> Iterator[str]:
    """figures: runs of `figure_html`, which may be empty."""

    def body() -> Iterator[str]:
        top = heading and f"<h1>{escaped(heading)}</h1>\n"
        before = top + legend("basic", "added", "dropped")
        for text in filter(None, figures):
            yield before + text
            before = ""
        if before:
            yield f'{top}<p class="note">{if_none}</p>\n'

    return page(heading or "Enhanced dependency graphs", body())


def table_page(heading: str, names: Sequence[str], rows: Iterable[Sequence[str]]) -> Iterator[str]:
    def line(cells: Sequence[str], tag: str) -> str:
        return "<tr>" + "".join(f'<{tag} dir="auto">{escaped(cell)}</{tag}>' for cell in cells) + "</tr>\n"

    top = f'<h1>{escaped(heading)}</h1>\n<table class="counts"><thead>{line(names, "th")}</thead><tbody>\n'
    return page(heading, chain([top], (line(row, "td") for row in rows), ["</tbody></table>\n"]))


def figure_html(figure: Figure, look: Look, note: str = "") -> str:
    drawing = look.draw(figure)
    picture = scroller(figure, to_svg([drawing], figure.text, scores=look.scores), drawing.width)
    return f"<figure><figcaption>{caption(figure, note)}</figcaption>\n{picture}</figure>\n"


def legend(*kinds: str) -> str:
    keys = "".join(f'<span class="{kind}">{_LEGEND[kind]}</span>' for kind in kinds)
    return f'<p class="legend">{keys}<span>{_HINT}</span></p>\n'


def caption(figure: Figure, note: str) -> str:
    above = note and f'<p class="note">{escaped(note)}</p>'
    return f'{above}<p dir="{_direction(figure)}">{escaped(figure.text)}</p>'


def scroller(figure: Figure, content: str, width: float) -> str:
    """It starts at the sentence's first word, whichever end that is. A picture may shrink a little to fit."""
    kind = "scroll fit" if width <= DEFAULT_WIDTH else "scroll"
    return f'<div class="{kind}" dir="{_direction(figure)}" tabindex="0">{content}</div>'


def _direction(figure: Figure) -> str:
    return "rtl" if is_right_to_left(word.text for word in figure.words) else "ltr"
