"""Names and descriptions that stand side by side: "Voss, the director", "President Aker"."""

from collections.abc import Iterator

from ..clauses import Clause
from ..nouns import is_time, is_title
from ..pairing import examples_of
from ..phrases import bounds_of, with_conjuncts
from ..syntax import Branch, Vertex, inferred
from ..words.classes import HONORIFICS, TITLES, classes

_QUANTIFIERS = ("other", "many", "some", "several", "various", "certain", "numerous", "few", "more", "most")


def name_of(link: Branch) -> Branch:
    """The name in or beside the argument, or else the argument."""
    word = link.word
    if link.relation in ("ccomp", "xcomp", "csubj") or (link.bounds and word.dependents("conj")):
        return link
    if _is_description(word):
        names = [one for one in _appositives(word) if _is_name(one)]
        if len(names) != 1:
            return link
        word, link = names[0], with_conjuncts(names[0])
        if word.dependents("conj"):
            return link
    titled = _titled(word)
    return titled[1] if titled else link


def appositions_of(word: Vertex) -> Iterator[Clause]:
    if word.pos not in ("NOUN", "PROPN") or not word.children:
        return
    titled = _titled(word)
    if titled and titled[0].word.sense.rstrip(".") not in HONORIFICS:
        yield _is(titled[1], titled[0])
    for other in word.dependents("appos"):
        if long_form := _long_form(other):
            yield _is(long_form, _link(other, other))
        elif other.pos in ("NOUN", "PROPN") and not (_is_bracketed(other) or is_time(word) or is_time(other)):
            yield from _described(word, other)
    # In "data given for sales, such as names", either noun may be meant.
    is_embedded = word.relation == "obl" and word.head is not None and word.head.relation == "acl"
    for example in examples_of(word):
        if is_embedded and example.word.is_set_off():
            break
        if example.marker == "such as" and word.is_plural and word.clause().linked("nsubj"):
            yield _is(example._replace(label="nsubj", relation="nsubj"), _class_of(word, example.word))


def _described(word: Vertex, other: Vertex) -> Iterator[Clause]:
    conjuncts = [one for one in other.dependents("conj") if one.pos == other.pos]
    if _is_description(word) and _is_name(other):
        if len([one for one in _appositives(word) if _is_name(one)]) == 1 and (
            word.is_plural or not conjuncts
        ):
            name = with_conjuncts(other) if conjuncts else name_of(_link(other, other))
            yield _is(name._replace(score=other.score), _link(word, other, _before(word, other)))
    elif _is_description(other) and other.is_set_off() and (_is_name(word) or _is_introduced(other)):
        # "Bread, cheese and wine" is a list, whatever the parser calls it.
        people = [one for one in (other, *conjuncts) if one.sense in classes().people]
        for description in (
            dict.fromkeys((other, *people)) if other in people or _is_introduced(other) else ()
        ):
            yield _is(
                name_of(_link(word, other))._replace(score=other.score), _link(description, description)
            )


def _is(subject: Branch, description: Branch) -> Clause:
    head = description.word
    return Clause(head, head, "be", [subject], [description._replace(score=None)], [], "apposition")


def _link(word: Vertex, scored: Vertex, bounds: tuple[int, int] | None = None) -> Branch:
    return Branch(word, "appos", "appos", scored.score, bounds)


def _is_name(word: Vertex) -> bool:
    return word.pos == "PROPN" and not _is_description(word) and not is_time(word)


def _is_description(word: Vertex) -> bool:
    """A common noun, or a title with no name: "the Prime Minister"."""
    if word.pos == "PROPN" and word.has_dependent("det", ("a", "an")):
        return True
    return word.pos == "NOUN" or (word.sense in TITLES and not word.dependents("flat"))


def _is_introduced(word: Vertex) -> bool:
    owned = any(child.label == "nmod:poss" for child in word.children)
    return owned or any(
        "PronType=Art" in one.features or one.sense in ("a", "an", "the") for one in word.dependents("det")
    )


def _appositives(word: Vertex) -> list[Vertex]:
    return [one for one in word.dependents("appos") if not _is_bracketed(one)]


def _is_bracketed(word: Vertex) -> bool:
    brackets = (one.form for one in reversed(word.sentence[: word.position]) if one.form in "()[]")
    return next(brackets, "") in ("(", "[")


def _long_form(acronym: Vertex) -> Branch | None:
    """The fewest words before "(LNG)" that start with its first letter and hold the others in order."""
    before, after = acronym.neighbour(-1), acronym.neighbour(1)
    if not (before and after and (before.form, after.form) == ("(", ")")):
        return None
    if sum(map(str.isupper, acronym.token.text)) < 2:
        return None
    letters, words = (
        "".join(filter(str.isalpha, acronym.token.text.removesuffix("s").lower())),
        acronym.sentence,
    )
    end = before.position - 1
    # Initials are tried first, since "authority" alone holds an A and a T.
    starts = range(end, max(end - 2 * len(letters) - 1, -1), -1)
    for spell in (lambda word: word.form[0], lambda word: word.form):
        for start in starts:
            spelt = iter("".join(map(spell, words[start : end + 1])))
            is_first = words[start].form[0] == letters[0] and words[start].pos not in ("ADP", "DET", "CCONJ")
            if is_first and all(letter in spelt for letter in letters):
                inside = words[start : end + 1]
                return _link(
                    next(word for word in reversed(inside) if word.head not in inside), acronym, (start, end)
                )
    return None


def _before(word: Vertex, other: Vertex) -> tuple[int, int]:
    """The phrase of `word`, as far as that of `other`."""
    start, end = bounds_of(_link(word, word))
    if other.position > word.position:
        end = max(min(end, other.extent()[0].position - 1), word.position)
    while end > word.position and word.sentence[end].relation == "punct" and word.sentence[end].form != ")":
        end -= 1
    return start, end


def _class_of(word: Vertex, example: Vertex) -> Branch:
    """ "Drugs" in "many other drugs such as aspirin"."""
    start, end = _before(word, example.head if example.relation == "conj" and example.head else example)
    words = word.sentence
    while start < word.position and (
        words[start].relation in ("det", "nummod") or words[start].sense in _QUANTIFIERS
    ):
        start += 1
    return _link(word, example, (start, end))


def _titled(word: Vertex) -> tuple[Branch, Branch] | None:
    """The title and the name in "Finance Minister Piet Aker"."""
    if word.pos != "PROPN" or word.tag == "NNPS" or not word.children:
        return None
    parts = [word, *(one for one in word.dependents("flat") if one.position > word.position)]
    titles = [one for one in word.children if is_title(one) or _is_office(one, parts)]
    titles += [
        one for one in parts[:-1] if one.sense.rstrip(".") in TITLES or one.sense.rstrip(".") in HONORIFICS
    ]
    if not titles:
        return None
    title = max(titles, key=lambda one: one.position)
    end = max(one.position for one in (title, *(title.subtree() if title.position < word.position else ())))
    if end >= parts[-1].position:
        return None
    first = word.sentence[end + 1]
    head = word if word.position > end else next(one for one in parts if one.position > end)
    start = min(bounds_of(_link(word, word))[0], title.position)
    score = title.score if is_title(title) else inferred(title.score)
    name = Branch(head, "nsubj", "nsubj", score, (first.position + first.is_separator, parts[-1].position))
    return _link(title, title, (start, end)), name


def _is_office(word: Vertex, name: list[Vertex]) -> bool:
    """A title that was taken for part of a compound. "General Motors" has no second name."""
    if word.relation != "compound" or word.position != name[0].position - 1:
        return False
    return word.sense in classes().people if word.pos == "NOUN" else word.sense in TITLES and len(name) > 1
