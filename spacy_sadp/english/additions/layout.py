"""Lists, headings and footnote marks."""

from collections.abc import Sequence
from random import Random

from ..words import split_text
from .draft import NUMBER, Draft, Node, recase

_BULLETS = ("-", "-", "-", "*", "*", "•", "•", "–", "—", "·", "▪", "◦", "+", "●", "→", "✓", "o")
_NUMBERINGS = ("{}.", "{}.", "{})", "({})")
_COUNTS = (
    "123456789",
    "123456789",
    "123456789",
    "abcdefghi",
    "ABCDEFGHI",
    ["i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"],
)
_IN_A_HEADING = ("amod", "compound", "flat", "nummod", "nmod", "case", "conj", "cc", "nmod:poss")
_LONGEST_HEADING = 12


def as_list(drafts: Sequence[Draft], random: Random) -> list[Draft]:
    """Each sentence, or a phrase of it, as an item. The first may introduce the others."""
    drafts, opening = list(drafts), []
    if len(drafts) > 2 and random.random() < 0.5:
        opening = [drafts.pop(0)]
        if opening[0].has_stop:
            opening[0][-1].word = Node.new(":", "PUNCT :", "punct", None).word
    as_phrases, with_stops = random.random() < 0.3, random.random() < 0.3
    bullet, numbering, count = random.choice(_BULLETS), random.choice(_NUMBERINGS), random.choice(_COUNTS)
    style = random.choices(["bullets", "numbers", "bare"], [6, 4, 1])[0]
    items = []
    for draft, number in zip(drafts, count, strict=False):
        item = (_noun_phrase(draft, random) if as_phrases else None) or draft
        if item.has_stop and not with_stops:
            item.drop(item[-1:])
        if style == "bullets":
            item.insert(0, Node.new(bullet, "PUNCT NFP", "punct", item.root))
        elif style == "numbers":
            item[:0] = _numbered(numbering.format(number), item)
        items.append(item)
    return [*opening, *items, *drafts[len(items) :]]


def as_heading(draft: Draft, random: Random) -> Draft | None:
    """A phrase of the sentence, or its clause as a headline has it."""
    heading = _noun_phrase(draft, random) if random.random() < 0.65 else _headline(draft)
    if heading and random.random() < 0.4:
        for node in heading:
            if node.word.upos not in ("ADP", "CCONJ", "DET", "PART"):
                recase(node, capital=True)
    return heading


def add_footnote(draft: Draft, random: Random) -> bool:
    """As Wikipedia sets them, after the full stop."""
    if not draft.has_stop:
        return False
    root = draft.root
    for _ in range(random.choices([1, 2], [4, 1])[0]):
        draft[-1].spaced = False
        number = Node.new(str(random.randint(1, random.choice([9, 99]))), NUMBER, "parataxis", root, False)
        opening = Node.new("[", "PUNCT -LRB-", "punct", number, False)
        draft += [opening, number, Node.new("]", "PUNCT -RRB-", "punct", number)]
    return True


def _numbered(marker: str, item: Draft) -> list[Node]:
    """As EWT has it: the number is `discourse`."""
    forms = split_text(f"{marker} {item[0].word.form}")[0]
    forms = forms[: next(n for n in range(len(forms) + 1) if "".join(forms[:n]) == marker)]
    form = next(form for form in forms if form[0].isalnum())
    feats = "NumForm=Digit|NumType=Card" if form.isdigit() else "_"
    number = Node.new(form, f"NUM LS {feats}", "discourse", item.root, False)
    tags = {"(": "PUNCT -LRB-", ")": "PUNCT -RRB-", ".": "PUNCT ."}
    nodes = [Node.new(mark, tags[mark], "punct", number, False) if mark in tags else number for mark in forms]
    nodes[-1].spaced = True
    return nodes


def _noun_phrase(draft: Draft, random: Random) -> Draft | None:
    nouns = [node for node in draft if node.word.upos == "NOUN" and node.label != "compound"]
    if not nouns:
        return None
    phrase = draft.phrase(random.choice(nouns), _IN_A_HEADING)
    phrase.drop(phrase.under(phrase.root, "case", "cc", "nmod:poss"))
    return _finished(phrase)


def _headline(draft: Draft) -> Draft | None:
    root = draft.root
    if root.word.upos != "VERB" or not draft.under(root, "nsubj", "nsubj:pass"):
        return None
    roles = (
        "nsubj",
        "nsubj:pass",
        "obj",
        "obl",
        "compound:prt",
        "amod",
        "compound",
        "flat",
        "case",
        "nummod",
    )
    return _finished(draft.phrase(root, roles))


def _finished(heading: Draft) -> Draft | None:
    if len(heading) > _LONGEST_HEADING or not heading[0].word.form[0].isalnum():
        return None
    recase(heading[0], capital=True)
    return heading
