"""One self-contained HTML page, made a piece at a time."""

from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from itertools import islice

from .arc_style import draw_arcs
from .assets import SCRIPT, STYLE
from .drawing import Drawing
from .figure import Figure
from .svg import to_svg
from .text import escaped, is_right_to_left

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
    script_hash = b64encode(sha256(SCRIPT.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{script_hash}'"
    yield (
        '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escaped(title)}</title>\n<style>{STYLE}</style>\n<script>{SCRIPT}</script>\n"
        f'</head>\n<body>\n<div id="edges" role="status"></div>\n{first}'
    )
    yield from parts
    yield "</body>\n</html>\n"


def figures_page(
    figures: Iterable[Figure], draw: Callable[[Figure], Drawing] = draw_arcs, *, scores: bool = False
) -> Iterator[str]:
    def body() -> Iterator[str]:
        before = legend("basic", "added", "dropped")
        for figure in figures:
            picture = scroller(figure, to_svg([draw(figure)], figure.text, scores=scores))
            yield f"{before}<figure><figcaption>{caption(figure)}</figcaption>\n{picture}</figure>\n"
            before = ""
        if before:
            yield '<p class="note">There are no sentences.</p>\n'

    return page("Enhanced dependency graphs", body())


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
