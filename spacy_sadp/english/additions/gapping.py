"""Gapping: a clause is joined to another with the same verb, which is left out."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from .draft import Draft, Node, recase

_INSIDE_A_PHRASE = ("det", "amod", "compound", "flat", "nummod", "nmod:poss", "case", "nmod:desc")
_BESIDE_A_VERB = ("aux", "aux:pass", "compound:prt")
_NOMINAL = ("NOUN", "PROPN", "PRON", "NUM")
_LONGEST_PHRASE = 5
_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "twelve", "twenty")
_NUMBER_TAGS = "NUM CD NumForm=Word|NumType=Card"


class Clause:
    """A verb, cut down to its subject and one argument after it."""

    def __init__(self, verb: Draft, subject: Draft, argument: Draft) -> None:
        self.verb, self.subject, self.argument = verb, subject, argument
        marker = "_".join(node.word.form.lower() for node in argument.under(argument.root, "case"))
        self.role = argument.root.label + (f":{marker}" if argument.root.label == "obl" else "")


class Clauses:
    """The clauses of some sentences, from which to make gapped ones."""

    def __init__(self, drafts: Iterable[Draft]) -> None:
        self._all = [clause for draft in drafts for clause in _clauses(draft)]
        self._alike: dict[tuple[str, str], list[Clause]] = defaultdict(list)
        self._subjects: dict[str, list[Draft]] = defaultdict(list)
        for clause in self._all:
            self._alike[clause.verb.root.word.lemma, clause.role].append(clause)
            self._alike["", clause.role].append(clause)
            self._subjects[clause.subject.root.word.upos].append(clause.subject)
        # "To Oslo and Omar to Cairo" also reads as a list of places, so it needs examples of its own.
        self._to_names = [
            one for one in self._all if one.role != "obj" and one.argument.root.word.upos == "PROPN"
        ]

    def __bool__(self) -> bool:
        return bool(self._all)

    def gapped(self, random: Random) -> Draft:
        """ "Ann bought a bike and the twins a kite." """
        clause = random.choice(self._to_names if self._to_names and random.random() < 0.25 else self._all)
        kind = clause.subject.root.word.upos
        # Gapping sets like against like, and most often people.
        if random.random() < 0.55 and self._subjects["PROPN"]:
            kind = "PROPN"
        first = _copy(clause.subject if kind != "PROPN" else random.choice(self._subjects[kind]))
        verb, argument = _copy(clause.verb), _copy(clause.argument)
        top = verb.root
        subject_label = clause.subject.root.label
        first.root.hang(top, subject_label)
        counts = clause.role == "obj" and argument.root.word.xpos == "NNS" and random.random() < 0.6
        if counts:
            noun = argument.root
            argument = Draft([Node.new(random.choice(_NUMBERS), _NUMBER_TAGS, "nummod", noun), noun])
        argument.root.head = top
        draft = Draft([*first, *verb, *argument])
        conjunction = random.choices(["and", "but", ""], [12, 1, 1])[0]
        label = f"conj:{conjunction}".removesuffix(":")
        others = random.choices([1, 2], [6, 1])[0]
        for number in range(others):
            subject = _copy(random.choice(self._subjects[kind]))
            remnant = self._remnant(clause, counts, random)
            promoted, orphan = subject.root, remnant.root
            promoted.hang(top, "conj")
            orphan.hang(promoted, "orphan")
            promoted.role, orphan.role = f"{label}>{subject_label}", f"{label}>{clause.role}"
            is_last = bool(conjunction) and number == others - 1
            if not is_last or random.random() < 0.3:
                draft[-1].spaced = False
                draft.append(Node.new(",", "PUNCT ,", "punct", promoted))
            if is_last:
                draft.append(Node.new(conjunction, "CCONJ CC", "cc", promoted))
                draft[-1].role = f"{label}>cc"
            draft += subject
            if random.random() < 0.07:
                draft[-1].spaced = False
                draft.append(Node.new(",", "PUNCT ,", "punct", orphan))
            draft += remnant
        draft[-1].spaced = False
        draft.append(Node.new(".", "PUNCT .", "punct", top))
        recase(draft[0], capital=True)
        return draft

    def coordinated(self, random: Random) -> Draft:
        """ "Ann bought a bike but not a kite": the same words as in gapping, with nothing left out."""
        clause = random.choice(self._all)
        subject, verb, first = _copy(clause.subject), _copy(clause.verb), _copy(clause.argument)
        second = _copy(random.choice(self._alike["", clause.role]).argument)
        top, head, conjunct = verb.root, first.root, second.root
        subject.root.head = head.head = top
        conjunct.hang(head, "conj")
        conjunction = random.choice(["and", "but"])
        joint = [Node.new(conjunction, "CCONJ CC", "cc", conjunct)]
        if conjunction == "but":
            joint.append(Node.new("not", "PART RB Polarity=Neg", "advmod", conjunct))
        second[-1].spaced = False
        draft = Draft([*subject, *verb, *first, *joint, *second, Node.new(".", "PUNCT .", "punct", top)])
        recase(draft[0], capital=True)
        return draft

    def _remnant(self, clause: Clause, counts: bool, random: Random) -> Draft:
        if counts:
            return Draft([Node.new(random.choice(_NUMBERS), _NUMBER_TAGS, "obj", None)])
        others = [other for other in self._alike[clause.verb.root.word.lemma, clause.role] if other != clause]
        others = others or self._alike["", clause.role]
        kind = clause.argument.root.word.upos
        drawn = [other.argument for other in random.choices(others, k=4)]
        remnant = _copy(next((one for one in drawn if one.root.word.upos == kind), drawn[0]))
        # A bare noun after a name looks like a compound, so it is the case that most needs examples.
        if clause.role == "obj" and remnant.root.word.upos == "NOUN" and random.random() < 0.4:
            return Draft([remnant.root])
        return remnant


def _clauses(draft: Draft) -> Iterable[Clause]:
    for verb in draft:
        if verb.word.upos != "VERB" or not verb.word.form.isalpha():
            continue
        place = draft.index(verb)
        subjects = [node for node in draft.under(verb, "nsubj", "nsubj:pass") if node in draft[:place]]
        later = [node for node in draft.under(verb, "obj", "obl", "xcomp", "ccomp") if node in draft[place:]]
        if not subjects or not later or "PronType=Rel" in subjects[0].word.feats:
            continue
        subject, argument = (draft.phrase(node, _INSIDE_A_PHRASE) for node in (subjects[0], later[0]))
        markers = argument.under(argument.root, "case")
        is_marked = len(markers) == 1 and markers[0].word.upos == "ADP"
        fits = is_marked if argument.root.label == "obl" else argument.root.label == "obj" and not markers
        words = draft.phrase(verb, _BESIDE_A_VERB)
        if (
            fits
            and _is_simple(subject)
            and _is_simple(argument)
            and all(n.word.form.isalpha() for n in words)
        ):
            for part in (subject, words, argument):
                recase(part[0], capital=False)
            yield Clause(words, subject, argument)


def _is_simple(phrase: Draft) -> bool:
    return (
        len(phrase) <= _LONGEST_PHRASE
        and phrase.root.word.upos in _NOMINAL
        and all(node.word.form.isalnum() and "PronType=Int" not in node.word.feats for node in phrase)
    )


def _copy(phrase: Draft) -> Draft:
    return phrase.phrase(phrase.root)
