"""English on UD conventions: words, multi-word tokens and noun chunks."""

CODES = ("en", "eng")
TOKENIZER = "spacy-sadp.EnglishTokenizer.v1"
