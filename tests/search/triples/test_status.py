"""Nothing that the text does not assert may look like a plain fact."""

import pytest

from ..notation import doc_of

DID_NOT = "did/VBD<sign:aux not/RB<sign:advmod sign/VB"
ANN_SIGNED = "Ann/NNP<signed:nsubj signed/VBD"
SIGN = "to/TO<sign:mark sign/VB"

NEGATION = [
    (f"Ann/NNP<sign:nsubj {DID_NOT}", ["not sign"]),
    ("Ann/NNP<sign:nsubj wo/MD<sign:aux n’t/RB<sign:advmod sign/VB", ["[will] not sign"]),
    ("Ann/NNP<signed:nsubj never/RB<signed:advmod signed/VBD", ["not sign"]),
    ("Ann/NNP<signs:nsubj no/RB<longer:advmod longer/RB<signs:advmod signs/VBZ", ["not sign"]),
    ("Ann/NNP<signed:nsubj not/RB<signed:advmod only/RB<signed:advmod signed/VBD", ["sign"]),
    (f"Not/RB<surprisingly:advmod surprisingly/RB<signed:advmod {ANN_SIGNED}", ["sign"]),
    ("Nobody/PRP<signed:nsubj signed/VBD", ["not sign"]),
    ("No/DT<one:det one/PRP<signed:nsubj signed/VBD", ["not sign"]),
    ("Not/RB<everyone:advmod everyone/PRP<signed:nsubj signed/VBD", ["not sign"]),
    (f"{ANN_SIGNED} nothing/PRP<signed:obj", ["not sign"]),
    (f"{ANN_SIGNED} nothing/PRP<signed:obj but/IN<bills:case bills/NNS<nothing:nmod:but", ["sign"]),
    (f"{ANN_SIGNED} at/IN<time:case no/DT<time:det time/NN<signed:obl:at", ["not sign"]),
    (f"{ANN_SIGNED} for/IN<reason:case no/DT<reason:det reason/NN<signed:obl:for", ["sign"]),
    ("Ann/NNP<fool:nsubj is/VBZ<fool:cop no/DT<fool:det fool/NN", ["not be"]),
    (
        "It/PRP<signed:nsubj:pass was/VBD<signed:aux:pass signed/VBN by/IN<nobody:case "
        "nobody/PRP<signed:obl:agent",
        ["not sign"],
    ),
]

CONJUNCTS = [
    (
        f"Ann/NNP<sign:nsubj<return:nsubj {DID_NOT} or/CC<return:cc return/VB<sign:conj:or",
        ["not sign", "not return"],
    ),
    (
        f"Ann/NNP<sign:nsubj<seal:nsubj<return:nsubj {DID_NOT} seal/VB<sign:conj or/CC<return:cc "
        "return/VB<sign:conj:or",
        ["not sign", "not seal", "not return"],
    ),
    (
        f"Ann/NNP<sign:nsubj<returned:nsubj {DID_NOT} but/CC<returned:cc returned/VBD<sign:conj:but",
        ["not sign", "return"],
    ),
    (f"Ann/NNP<sign:nsubj<left:nsubj {DID_NOT} and/CC<left:cc left/VBD<sign:conj:and", ["not sign", "leave"]),
    (
        "Ann/NNP<signed:nsubj<left:nsubj never/RB<signed:advmod signed/VBD or/CC<left:cc "
        "left/VBD<signed:conj:or",
        ["not sign", "not leave"],
    ),
    (
        "Ann/NNP<signed:nsubj<left:nsubj neither/CC<signed:cc:preconj signed/VBD nor/CC<left:cc "
        "left/VBD<signed:conj:nor",
        ["not sign", "not leave"],
    ),
    (
        "Neither/CC<Ann:cc:preconj Ann/NNP<signed:nsubj nor/CC<Tom:cc Tom/NNP<Ann:conj:nor<signed:nsubj "
        "signed/VBD",
        ["not sign", "not sign"],
    ),
    ("Ann/NNP<signed:nsubj not/RB<Tom:advmod Tom/NNP<Ann:conj<signed:nsubj signed/VBD", ["sign", "not sign"]),
    (
        f"{ANN_SIGNED} no/DT<bill:det bill/NN<signed:obj or/CC<deal:cc deal/NN<bill:conj:or<signed:obj",
        ["not sign", "not sign"],
    ),
    (
        "Ann/NNP<rich:nsubj<happy:nsubj is/VBZ<rich:cop not/RB<rich:advmod rich/JJ but/CC<happy:cc "
        "happy/JJ<rich:conj:but",
        ["not be", "be"],
    ),
    (
        "Ann/NNP<sign:nsubj<return:nsubj may/MD<sign:aux sign/VB and/CC<return:cc return/VB<sign:conj:and",
        ["[may] sign", "[may] return"],
    ),
    (
        "Ann/NNP<sign:nsubj<left:nsubj may/MD<sign:aux sign/VB but/CC<left:cc has/VBZ<left:aux "
        "left/VBN<sign:conj:but",
        ["[may] sign", "leave"],
    ),
    (
        "Ann/NNP<signed:nsubj or/CC<Tom:cc Tom/NNP<Ann:conj:or<signed:nsubj signed/VBD",
        ["[or] sign", "[or] sign"],
    ),
    (
        "Ann/NNP<signed:nsubj<left:nsubj signed/VBD or/CC<left:cc left/VBD<signed:conj:or",
        ["[or] sign", "[or] leave"],
    ),
]

GOVERNORS = [
    (
        f"Ann/NNP<want:nsubj<sign:nsubj:xsubj did/VBD<want:aux not/RB<want:advmod want/VB {SIGN}<want:xcomp",
        ["not want", "[want] not sign"],
    ),
    (
        f"Ann/NNP<refused:nsubj<sign:nsubj:xsubj refused/VBD {SIGN}<refused:xcomp",
        ["refuse", "[refuse] not sign"],
    ),
    (
        f"Ann/NNP<refused:nsubj<sign:nsubj:xsubj never/RB<refused:advmod refused/VBD {SIGN}<refused:xcomp",
        ["not refuse", "[not refuse] sign"],
    ),
    (f"Tom/NNP<said:nsubj said/VBD {ANN_SIGNED}<said:ccomp", ["say", "[say] sign"]),
    (f"Nobody/PRP<said:nsubj said/VBD {ANN_SIGNED}<said:ccomp", ["not say", "[not say] sign"]),
    (f"Tom/NNP<denied:nsubj denied/VBD {ANN_SIGNED}<denied:ccomp", ["deny", "[deny] not sign"]),
    ("Ann/NNP<signed:nsubj Tom/NNP<said:nsubj said/VBD<signed:parataxis signed/VBD", ["say", "[say] sign"]),
    (f"the/DT<claim:det claim/NN that/IN<signed:mark {ANN_SIGNED}<claim:acl:that", ["[claim] sign"]),
    (
        f"It/PRP<false:expl is/VBZ<false:cop false/JJ that/IN<signed:mark {ANN_SIGNED}<false:csubj",
        ["be", "[false] not sign"],
    ),
    (
        f"If/IN<signed:mark {ANN_SIGNED}<left:advcl:if Tom/NNP<left:nsubj left/VBD",
        ["[if] sign", "[conditional] leave"],
    ),
    (
        "Had/VBD<signed:aux Ann/NNP<signed:nsubj signed/VBN<leave:advcl Tom/NNP<leave:nsubj "
        "would/MD<leave:aux leave/VB",
        ["[if] sign", "[conditional, would] leave"],
    ),
    (
        f"Tom/NNP<left:nsubj left/VBD because/IN<signed:mark {ANN_SIGNED}<left:advcl:because",
        ["leave", "sign"],
    ),
    (f"Tom/NNP<left:nsubj left/VBD when/WRB<signed:advmod {ANN_SIGNED}<left:advcl", ["leave", "sign"]),
    (
        "Tom/NNP<leave:nsubj will/MD<leave:aux leave/VB when/WRB<signs:advmod Ann/NNP<signs:nsubj "
        "signs/VBZ<leave:advcl",
        ["[conditional, will] leave", "[when] sign"],
    ),
    (
        "Tom/NNP<left:nsubj left/VBD without/IN<signing:mark Ann/NNP<signing:nsubj "
        "signing/VBG<left:advcl:without",
        ["leave", "[without] not sign"],
    ),
    (
        "Tom/NNP<knows:nsubj knows/VBZ nobody/PRP<knows:obj<signed:nsubj who/WP<nobody:ref "
        "signed/VBD<nobody:acl:relcl",
        ["not know", "not sign"],
    ),
    (
        "Tom/NNP<find:nsubj may/MD<find:aux find/VB a/DT<bank:det bank/NN<find:obj<signs:nsubj "
        "that/WDT<bank:ref "
        "signs/VBZ<bank:acl:relcl",
        ["[may] find", "[may] sign"],
    ),
    (
        "Tom/NNP<man:nsubj is/VBZ<man:cop not/RB<man:advmod the/DT<man:det man/NN<<signed:nsubj "
        "who/WP<man:ref "
        "signed/VBD<man:acl:relcl",
        ["not be", "sign"],
    ),
]

MOODS = [
    (f"{ANN_SIGNED} ?/P<signed:punct", ["[question] sign"]),
    ("Did/VBD<sign:aux Ann/NNP<sign:nsubj sign/VB", ["[question] sign"]),
    ("Who/WP<signed:nsubj signed/VBD", ["[question] sign"]),
    ("Ann/NNP<signed:nsubj allegedly/RB<signed:advmod signed/VBD", ["[allegedly] sign"]),
    ("Hardly/RB<anyone:advmod anyone/PRP<signed:nsubj signed/VBD", ["[hardly] sign"]),
    (
        f"According/VBG<Tom:case to/IN<According:fixed Tom/NNP<signed:obl:according_to {ANN_SIGNED}",
        ["[according to] sign"],
    ),
]


@pytest.mark.parametrize(("notation", "expected"), NEGATION + CONJUNCTS + GOVERNORS + MOODS)
def test_relations(notation, expected):
    triples = doc_of(notation)._.triples
    assert [triple.relation for triple in triples] == expected
    for triple, relation in zip(triples, expected, strict=True):
        modality, _, rest = relation.rpartition("] ")
        assert (triple.negated, triple.modality) == (rest.startswith("not "), modality[1:] or None)
        assert triple.is_fact == (" " not in relation)


def test_an_excluded_oblique_says_so():
    doc = doc_of(
        "Ann/NNP<went:nsubj went/VBD to/IN<Paris:case Paris/NNP<went:obl:to not/RB<Rome:advmod "
        "Rome/NNP<Paris:conj<went:obl:to"
    )
    assert list(map(repr, doc._.triples)) == ["(Ann; go; -; to Paris; not to Rome)"]


def test_a_shared_copula_leaves_its_negation_behind():
    assert [triple.predicate.text for triple in doc_of(CONJUNCTS[9][0])._.triples] == ["is not", "is"]


def test_a_negative_feature_works_in_any_language():
    doc = doc_of("Anna/NNP<nepodepsala:nsubj nepodepsala/VBD")
    doc[1].set_morph("Polarity=Neg")
    assert doc._.triples[0].negated
