"""The name of an argument, from the best source that the Doc has."""

from spacy.tokens import Span

from ..phrases import argument_phrase, with_conjuncts
from ..status.quotations import Quotations
from ..syntax import Branch
from ..text import Text
from .appositions import name_of
from .clusters import clusters_of
from .pronouns import Pronouns


class Names:
    def __init__(self, text: Text, quotations: Quotations) -> None:
        self._clusters = clusters_of(text)
        self._pronouns = Pronouns(text, quotations) if text.glossary.is_english else None

    def of(self, link: Branch, argument: Span) -> Span:
        name: Branch | None = name_of(link)
        if name is link and link.word.pos != "PROPN":
            if self._clusters:
                name = self._clusters.name(argument)
            elif self._pronouns and link.word.pos == "PRON":
                noun = self._pronouns.antecedent(link.word)
                is_list = link.word.form in ("they", "them", "their")
                if noun:
                    name = name_of(
                        with_conjuncts(noun) if is_list else noun.branch._replace(relation="nsubj")
                    )
        return argument if name is None or name is link else argument_phrase(name)
