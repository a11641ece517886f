"""A Doc's sentences as linked words, each made when it is first needed."""

from bisect import bisect_left

from spacy.tokens import Doc

from ...extensions.located import LocatedGraph
from .control import add_implied_subjects
from .repairs.slips import repair
from .syntax import Vertex, linked_words
from .words.glosses import UNNAMED, glossary, warn_of_language


class Text:
    def __init__(self, doc: Doc, located: LocatedGraph) -> None:
        self.doc, self.located = doc, located
        self.glossary = glossary(doc.lang_)
        self._sentences: dict[int, list[Vertex]] = {}

    def __len__(self) -> int:
        return len(self.located.sentences)

    def sentence(self, number: int) -> list[Vertex]:
        if number not in self._sentences:
            indices, _, graph = self.located.sentences[number]
            tokens = [self.located.token(self.doc, i) for i in indices]
            words = linked_words(tokens, map(self.located.form, tokens), graph, self.glossary)
            if self.doc.lang_ in UNNAMED and _may_be_foreign(words):
                warn_of_language(self.doc.lang_)
            if self.glossary.is_english:
                repair(words)
            add_implied_subjects(words)
            self._sentences[number] = words
        return self._sentences[number]

    def number_of(self, token: int) -> int:
        """That of the sentence that holds this token, or else of the next."""
        return min(self.located.overlapping(token, token + 1).start, len(self) - 1)

    def word_at(self, token: int) -> Vertex:
        number = self.number_of(token)
        words = self.sentence(number)
        return words[min(bisect_left(self.located.sentences[number].tokens, token), len(words) - 1)]

    def opens_paragraph(self, number: int) -> bool:
        """Whether a line ends before this sentence."""
        if number == 0:
            return True
        before, this = self.located.sentences[number - 1 : number + 1]
        return "\n" in self.doc[before.tokens[-1] + 1 : this.tokens[0]].text


def _may_be_foreign(words: list[Vertex]) -> bool:
    """English treebanks and models give Penn tags."""
    is_english = any(word.tag.startswith("VB") or word.tag in ("PRP", "NNP", "NNS", "IN") for word in words)
    return not is_english and any(word.pos == "VERB" for word in words)
