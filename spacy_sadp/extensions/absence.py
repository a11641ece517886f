"""Remembering that a Doc has no graph under a key, which takes a scan of all `user_data` to find out."""

from itertools import islice

from spacy.tokens import Doc

from .storage import graph_entries


class Absence:
    def __init__(self, doc: Doc) -> None:
        self._note(doc)

    def still_holds(self, doc: Doc, key: str) -> bool:
        """A dict keeps its order, so only the entries after the last one that was seen are new."""
        added = len(doc.user_data) - self._size
        if added < 0:
            return False
        newest = list(islice(reversed(doc.user_data), added + 1))
        if newest[added:] != self._last or any(found == key for found, _ in graph_entries(newest)):
            return False
        self._note(doc)
        return True

    def _note(self, doc: Doc) -> None:
        self._size, self._last = len(doc.user_data), list(islice(reversed(doc.user_data), 1))
