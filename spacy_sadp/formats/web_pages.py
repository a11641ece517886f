"""The paragraphs of an HTML page: the text that a browser shows, without menus and controls."""

import re
from collections.abc import Iterable, Iterator, Mapping

from lxml import etree

from .errors import InputError
from .text import Passage, paragraphs

_BLOCKS = frozenset({
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details", "dialog",
    "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5",
    "h6", "header", "hr", "legend", "li", "main", "nav", "ol", "p", "pre", "section", "summary", "table",
    "td", "th", "tr", "ul",
})  # fmt: skip
_UNREAD = frozenset({
    "title", "script", "style", "template", "noscript", "noframes", "iframe", "svg", "canvas", "audio",
    "video", "nav", "button", "select", "datalist", "textarea", "rt", "rp", "annotation",
})  # fmt: skip
_HIDING_STYLE = re.compile(r"display\s*:\s*none", re.IGNORECASE)
_WHITESPACE = re.compile(r"[ \t\r\n\f]+")
_SPACES_AT_BREAK = re.compile(r" *\n *| {2,}")


def page_passages(chunks: Iterable[str], source: str) -> Iterator[Passage]:
    """Each passage has the line of the page at which its element starts. No tree is built."""
    collector = _Collector()
    parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True)
    # Fed first, so that an empty file is an empty page.
    parser.feed(b" ")
    for chunk in chunks:
        parser.feed(chunk.encode())
        collector.line += chunk.endswith("\n")
        yield from collector.take()
    parser.close()
    for error in parser.feed_error_log.filter_from_fatals():
        raise InputError.at(source, error.line, f"the page cannot be read ({error.message})", "Save its text")
    yield from collector.take()


class _Collector:
    """The target of lxml's parser, which has repaired the nesting, so that every start has its end."""

    def __init__(self) -> None:
        self.line = self._first_line = 1
        self._pieces: list[str] = []
        self._passages: list[Passage] = []
        self._unread = self._preformatted = 0  # how deep inside such elements the parser is

    def take(self) -> list[Passage]:
        passages, self._passages = self._passages, []
        return passages

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        if not self._unread and tag in _BLOCKS:
            self.close()
        if self._unread or _is_unread(tag, attributes):
            self._unread += 1
        elif tag == "br":
            self._pieces.append("\n")
        elif tag == "pre":
            self._preformatted += 1

    def end(self, tag: str) -> None:
        if self._unread:
            self._unread -= 1
        elif tag in _BLOCKS:
            self._preformatted -= tag == "pre"
            self.close()

    def data(self, text: str) -> None:
        if not self._unread:
            # A soft hyphen only marks where a browser may break the word.
            text = text.replace("\N{SOFT HYPHEN}", "")
            self._pieces.append(text if self._preformatted else _WHITESPACE.sub(" ", text))

    def close(self) -> None:
        """End the paragraph."""
        text = _SPACES_AT_BREAK.sub(lambda found: "\n" if "\n" in found[0] else " ", "".join(self._pieces))
        self._passages += [passage._replace(line=self._first_line) for passage in paragraphs([text])]
        self._pieces, self._first_line = [], self.line


def _is_unread(tag: str, attributes: Mapping[str, str]) -> bool:
    if tag in ("html", "body"):
        return False
    hidden = "hidden" in attributes or _HIDING_STYLE.search(attributes.get("style", ""))
    return tag in _UNREAD or attributes.get("role") == "navigation" or bool(hidden)
