"""spaCy has no Belarusian, and a pipeline needs a class for its language."""

from spacy.lang.xx import MultiLanguage


class Belarusian(MultiLanguage):
    lang = "be"
