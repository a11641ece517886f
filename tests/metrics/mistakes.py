"""A made-up system that errs in every way: sentences, tokens, multi-word tokens, tags and edges."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random

from spacy_sadp.formats.sentence import MultiwordToken, Sentence, Word

# A token's form, and its words, each with the (sentence, word) of gold that it imitates.
Piece = tuple[str, list[tuple[tuple[int, int], Word]]]


def collapsed(sentence: Sentence) -> Sentence:
    """The sentence with path labels written in DEPS, which is how udeval needs empty nodes."""
    words = [replace(word, deps="_") for word in sentence.words]
    for head, dependent, label, _ in sentence.graph():
        word = words[dependent - 1]
        word.deps = f"{word.deps}|{head}:{label}".removeprefix("_|")
    return replace(sentence, words=words, empty_nodes=[])


def mistaken(gold: Sequence[Sentence], rate: float, seed: int) -> Iterator[Sentence]:
    """Each kind of mistake happens with probability `rate` wherever it can."""
    random = Random(seed)
    pieces: list[Piece] = []
    for index, sentence in enumerate(gold):
        for first, last, form, _ in sentence.tokens():
            words = [((index, number), sentence.words[number - 1]) for number in range(first, last + 1)]
            _add(pieces, form.replace(" ", ""), words, random, rate)
            if random.random() < rate / 5:
                yield _sentence(pieces, random, rate)
                pieces = []
        if pieces and (random.random() > rate or index == len(gold) - 1):
            yield _sentence(pieces, random, rate)
            pieces = []


def _add(pieces, form, words, random, rate):
    (origin, word), spare = words[0], ((-1, -1), words[-1][1])
    kind = random.choice(["merge", "split", "fuse", "flatten", "expand"]) if random.random() < rate else None
    if kind == "merge" and pieces:
        previous, previous_words = pieces.pop()
        pieces.append((previous + form, previous_words))
    elif kind == "fuse" and pieces:
        previous, previous_words = pieces.pop()
        pieces.append((previous + form, previous_words + words))
    elif kind == "split" and len(form) > 1:
        cut = random.randrange(1, len(form))
        pieces += [(form[:cut], words), (form[cut:], [spare])]
    elif kind == "flatten":
        pieces.append((form, words[:1]))
    elif kind == "expand":
        pieces.append((form, [spare, (origin, replace(word, form=word.form.upper())), *words[1:]]))
    else:
        pieces.append((form, words))


def _sentence(pieces, random, rate):
    sentence, origins = Sentence([]), []
    for form, words in pieces:
        if len(words) > 1:
            sentence.multiword_tokens.append(
                MultiwordToken(len(origins) + 1, len(origins) + len(words), form)
            )
        origins += [origin for origin, _ in words]
        sentence.words += [replace(word, form=word.form if len(words) > 1 else form) for _, word in words]
    numbers = {origin: number for number, origin in enumerate(origins, 1)}

    roots = [number for number, word in enumerate(sentence.words, 1) if word.head == 0]
    root = next((number for number in roots if origins[number - 1][0] >= 0), 1)
    for number, ((index, _), word) in enumerate(zip(origins, sentence.words, strict=True), 1):
        head = numbers.get((index, word.head), root)
        word.head = 0 if number == root else root if random.random() < rate else head
        edges = {}
        for edge in word.deps.split("|"):
            old, _, label = edge.partition(":")
            if label and random.random() > rate:
                new = 0 if old == "0" else numbers.get((index, int(old)), root)
                edges[new] = label.partition(":")[0] if random.random() < rate else label
        word.deps = "|".join(f"{new}:{label}" for new, label in sorted(edges.items())) or "_"
        wrong = {
            "lemma": "_",
            "upos": "X",
            "xpos": "X",
            "deprel": random.choice(["dep", word.deprel.partition(":")[0] + ":x"]),
            "feats": "|".join(word.feats.split("|")[:0:-1]) or "Typo=Yes",
        }
        for column, value in wrong.items():
            if random.random() < rate:
                setattr(word, column, value)
    return sentence
