"""The page of `spacy-sadp evaluate --report`."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from ..formats.errors import place
from ..metrics.analysis import Evaluation
from ..metrics.comparison import EdgeKey, Parse, Parses
from ..metrics.scores import Tally, metric_title
from .arc_style import draw_aligned
from .figure import Figure, FigureWord, graph_links
from .look import DEFAULT_WIDTH, Look
from .page import caption, legend, page, scroller
from .svg import to_svg
from .text import escaped
from .wrapping import wrapped

_TABLES = ("enhancement", "edge-length", "sentence-length", "relation", "label")


def report_page(analysis: Evaluation, gold: str, system: str) -> Iterator[str]:
    """`gold` and `system` name the files."""
    return page(f"Evaluation of {system}", _body(analysis, gold, system))


def _body(analysis: Evaluation, gold: str, system: str) -> Iterator[str]:
    metric = metric_title(analysis.metric)
    yield f'<h1>Evaluation</h1>\n<p class="note">System: {escaped(system)}<br>Gold: {escaped(gold)}</p>\n'
    tiles = (
        f"<div><dt>{metric_title(name)}</dt><dd>{score:.2f}</dd></div>"
        for name, score in analysis.scores.items()
    )
    yield f'<dl class="scores">{"".join(tiles)}</dl>\n<h2>{metric} in groups</h2>\n'
    if analysis.metric == "las":
        yield '<p class="note">The gold file has no enhanced graphs, so the rest is about basic trees.</p>\n'
    tables = (_table(name, metric, analysis.breakdowns[name]) for name in _TABLES)
    yield f'<div class="tables">{"".join(tables)}</div>\n'
    yield "<h2>The sentences with the most mistakes</h2>\n"
    yield legend("basic", "added", "mistaken") if analysis.worst else "<p>No edge is missing or wrong.</p>\n"
    # One side is empty only when the other's words are all spaces.
    yield from (_comparison(parses) for parses in analysis.worst if parses.gold and parses.system)


def _table(name: str, metric: str, tallies: Mapping[str, Tally]) -> str:
    titles = (name.replace("-", " ").capitalize(), "Gold", "System", "Precision", "Recall", metric)
    rows = []
    for group, tally in tallies.items():
        shares = (
            "–" if share is None else f"{share:.2f}" for share in (tally.precision, tally.recall, tally.f1)
        )
        cells = "".join(f"<td>{cell}</td>" for cell in (f"{tally.gold:,}", f"{tally.system:,}", *shares))
        bar = f'<td><div class="bar"><div style="width: {tally.f1:.0f}%"></div></div></td>'
        rows.append(f'<tr><th scope="row">{escaped(group)}</th>{cells}{bar}</tr>\n')
    head = "".join(f'<th scope="col">{title}</th>' for title in titles)
    content = f"<thead><tr>{head}<th></th></tr></thead>\n<tbody>{''.join(rows)}</tbody>"
    return f"<section><table>{content}</table></section>\n"


def _comparison(parses: Parses) -> str:
    expected, found = parses.edge_sets()
    gold, system = _figure(parses.gold, found), _figure(parses.system, expected)
    aligned = [word.text for word in gold.words] == [word.text for word in system.words]
    drawings = (
        wrapped([gold, system], draw_aligned, DEFAULT_WIDTH)
        if aligned
        else list(map(Look().draw, (gold, system)))
    )
    titles = (
        f"Gold: {len(expected - found)} of {len(expected)} edges missed",
        (f"System: {len(found - expected)} of {len(found)} edges wrong"),
    )
    halves = "".join(
        f'<div><h3 dir="ltr">{title}</h3>{to_svg([drawing], figure.text)}</div>\n'
        for title, figure, drawing in zip(titles, (gold, system), drawings, strict=True)
    )
    pair = f'<div class="pair"{" data-aligned" * aligned}>{halves}</div>'
    picture = scroller(gold, pair, max(drawing.width for drawing in drawings))
    return f"<figure><figcaption>{caption(gold, _whereabouts(parses))}</figcaption>\n{picture}</figure>\n"


def _whereabouts(parses: Parses) -> str:
    first = parses.gold[0].sentence
    parts = [first.comment("sent_id"), place(first.source, first.line)]
    if len(parses.gold) + len(parses.system) > 2:
        parts.append(f"sentences: {len(parses.gold)} in gold, {len(parses.system)} in the system's file")
    return " · ".join(filter(None, parts))


def _figure(parses: Sequence[Parse], other_side: Collection[EdgeKey]) -> Figure:
    """A passage's sentences in one row, since the other side may split it elsewhere."""
    words: list[FigureWord] = []
    links = []
    for parse in parses:
        mistakes = {
            arc for arc, edge in zip(parse.arcs, parse.edges(), strict=True) if edge not in other_side
        }
        links += [
            link._replace(head=link.head and link.head + len(words), dependent=link.dependent + len(words))
            for link in graph_links(parse.sentence.tree(), parse.arcs, mistakes)
        ]
        words += [
            FigureWord(word.form, "" if word.upos == "_" else word.upos) for word in parse.sentence.words
        ]
    return Figure(words, links, " ".join(parse.sentence.text() for parse in parses))
