"""From raw text to triples, with the default model. The cases are in sentences.txt."""

from pathlib import Path

import pytest

WANTED = {
    "fact": lambda triple: triple.is_fact,
    "denied": lambda triple: triple.negated,
    "asserted": lambda triple: triple.is_asserted,
    "mentioned": lambda triple: True,
}
UNWANTED = {
    "no-fact": WANTED["fact"],
    "not-asserted": WANTED["asserted"],
    "not-mentioned": WANTED["mentioned"],
}


def read_cases():
    cases = {}
    for line in Path(__file__).with_name("sentences.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith(" "):
            cases[next(reversed(cases))].append(line.strip())
        elif line and not line.startswith("#"):
            cases[line] = []
    return cases


CASES = read_cases()


def says(triple, subject, lemma, object_):
    objects = ("-",) if triple.object is None else (triple.object.text, triple.object_name.text)
    subjects = (triple.subject.text, triple.subject_name.text)
    return triple.lemma == lemma and subject in subjects and object_ in ("*", *objects)


def holds(claim, triples):
    kind, _, rest = claim.partition(": ")
    parts = rest.split("; ")
    if kind in ("speaker", "condition"):
        return any(one.lemma == parts[0] and parts[1] in str(getattr(one, kind)) for one in triples)
    found = [one for one in triples if says(one, *parts)]
    return any(map(WANTED[kind], found)) if kind in WANTED else not any(map(UNWANTED[kind], found))


MISPARSED = pytest.mark.xfail(reason="the model misreads or doubts an edge", strict=False)
HARD = (
    "Protein kinase C phosphorylated tau.",
    "The firm designs, builds and sells boats.",
    "Metals such as copper and silver conduct heat.",
)


@pytest.mark.parametrize(
    "text", [pytest.param(one, marks=MISPARSED) if one in HARD else one for one in CASES]
)
def test_sentence(nlp, text):
    triples = nlp(text)._.triples
    assert CASES[text]
    assert [claim for claim in CASES[text] if not holds(claim, triples)] == [], triples
