"""Each verdict here is that of `String.matches` in Java 17."""

import pytest

from spacy_sadp.search.patterns.errors import PatternError
from spacy_sadp.search.patterns.values import Value

# An expression, a text that it matches, and one that it does not.
CASES = [
    (r"(?<x>.)\k<x>", "tt", "to"),
    (r"\x{74}\x6f", "to", "x"),
    (r"\x{1F600}\uD83D\uDE00", "😀😀", "😀"),
    (r"\0164\cI\e", "t\t\x1b", "t"),
    (r"\p{javaLowerCase}+", "café", "Café"),
    (r"\P{javaLetterOrDigit}", "-", "é"),
    (r"[^\p{javaWhitespace}x]", "\xa0", " "),
    (r"\p{IsAlphabetic}\p{InGreek}\pL", "aβc", "abc"),
    (r"\p{Punct}", "$", "a"),
    (r"[a-z--]+", "e-mail", "e.mail"),
    (r"[+--]", ",", "."),
    (r"[--/]", ".", ","),
    (r"[\w-.]+", "a-b.c", "a,b"),
    (r"[a||b~~]+", "a|~", "c"),
    (r"[]a]+", "]a", "b"),
    (r"[a-z&&[^aeiou]]", "b", "a"),
    (r"[a-[0-9]]+", "a-1", "b"),
    (r"[\Qa-c\E]", "-", "b"),
    (r"\Qa.b\E+", "a.bb", "axb"),
    (r"a\h\H\v\V", "a b\nc", "a  \nc"),
    (r"(?iu)É(?-i:a)(?U)\w", "éaß", "éAß"),
    (r"(?d)a\z", "a", "ab"),
]


@pytest.mark.parametrize(("expression", "match", "other"), CASES)
def test_an_expression_means_what_it_does_in_java(expression, match, other):
    value = Value(f"/{expression}/", 0)
    assert (value.matches(match), value.matches(other)) == (True, False)


@pytest.mark.parametrize(
    "expression", [r"\p{javaJavaIdentifierPart}", r"a\b{g}", "(?c)a", "[a&&]", "a{2}{3}", r"(a)\2"]
)
def test_other_valid_java_is_called_unsupported(expression):
    with pytest.raises(PatternError, match="is not supported"):
        Value(f"/{expression}/", 0)


@pytest.mark.parametrize("expression", ["(a", "a)", "[a", "[z-a]"])
def test_what_java_refuses_too_is_called_invalid(expression):
    with pytest.raises(PatternError, match="is not valid"):
        Value(f"/{expression}/", 0)
