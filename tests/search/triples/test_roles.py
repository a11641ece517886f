import pytest
from spacy.tokens import Span

from ..notation import doc_of

CASES = {
    "intransitive": ("Ann/NNP<left:nsubj left/VBD", ["(Ann; leave; -)"]),
    "no subject": ("Sign/VB it/PRP<Sign:obj", []),
    "conjoined arguments": (
        "Ann/NNP<bought:nsubj and/CC<Tom:cc Tom/NNP<Ann:conj:and<bought:nsubj bought/VBD old/JJ<books:amod "
        "books/NNS<bought:obj plus/CC<pen:cc a/DT<pen:det pen/NN<books:conj:plus<bought:obj",
        ["(Ann; buy; old books)", "(Ann; buy; a pen)", "(Tom; buy; old books)", "(Tom; buy; a pen)"],
    ),
    "a contrast that was hung on the verb": (
        "Ann/NNP<bought:nsubj<vans:nsubj bought/VBD cars/NNS<bought:obj but/CC<vans:cc not/RB<vans:advmod "
        "vans/NNS<bought:conj:but",
        ["(Ann; buy; cars)", "(Ann; not buy; vans)"],
    ),
    "conjoined verbs": (
        "Ann/NNP<signed:nsubj<returned:nsubj signed/VBD and/CC<returned:cc returned/VBD<signed:conj:and "
        "it/PRP<signed:obj<returned:obj",
        ["(Ann; sign; it)", "(Ann; return; it)"],
    ),
    "control and a relative clause": (
        "Mary/NNP<wants:nsubj<buy:nsubj:xsubj wants/VBZ to/TO<buy:mark buy/VB<wants:xcomp the/DT<book:det "
        "book/NN<buy:obj<wrote:obj that/WDT<book:ref Tom/NNP<wrote:nsubj wrote/VBD<book:acl:relcl",
        [
            "(Mary; want; to buy the book that Tom wrote)",
            "(Mary; [want] buy; the book)",
            "(Tom; write; the book)",
        ],
    ),
    "object control": (
        "Tom/NNP<told:nsubj told/VBD Ann/NNP<told:iobj<sign:nsubj:xsubj to/TO<sign:mark sign/VB<told:xcomp",
        ["(Tom; tell; Ann; to sign)", "(Ann; [tell] sign; -)"],
    ),
    "a pronoun keeps its clause": (
        "Those/PRP<left:nsubj<signed:nsubj who/WP<Those:ref signed/VBD<Those:acl:relcl left/VBD",
        ["(Those; sign; -)", "(Those who signed; leave; -)"],
    ),
    "passive with an agent": (
        "It/PRP<written:nsubj:pass was/VBD<written:aux:pass written/VBN by/IN<Tom:case "
        "Tom/NNP<written:obl:agent in/IN<May:case May/NNP<written:obl:in",
        ["(Tom; write; It; in May)"],
    ),
    "an agent labelled as any oblique, and a deadline": (
        "It/PRP<written:nsubj:pass was/VBD<written:aux:pass written/VBN by/IN<Tom:case "
        "Tom/NNP<written:obl:by "
        "by/IN<Friday:case Friday/NNP<written:obl:by",
        ["(Tom; write; It; by Friday)"],
    ),
    "passive without one": (
        "Ann/NNP<fired:nsubj:pass was/VBD<fired:aux:pass fired/VBN",
        ["(Ann; be fired; -)"],
    ),
    "passive of a recipient": (
        "Ann/NNP<given:nsubj:pass was/VBD<given:aux:pass given/VBN tea/NN<given:obj by/IN<Tom:case "
        "Tom/NNP<given:obl:agent",
        ["(Tom; give; tea; Ann)"],
    ),
    "participle": (
        "books/NNS written/VBN<books:acl by/IN<Tom:case Tom/NNP<written:obl:agent",
        ["(Tom; write; books)"],
    ),
    "copula": (
        "Ann/NNP<doctor:nsubj<rich:nsubj is/VBZ<doctor:cop a/DT<doctor:det doctor/NN and/CC<rich:cc "
        "very/RB<rich:advmod rich/JJ<doctor:conj:and",
        ["(Ann; be; a doctor)", "(Ann; be; very rich)"],
    ),
    "copula with a preposition": (
        "Ann/NNP<Paris:nsubj is/VBZ<Paris:cop in/IN<Paris:case Paris/NNP",
        ["(Ann; be; -; in Paris)"],
    ),
    "copula with a clause": (
        "The/DT<plan:det plan/NN<signs:nsubj:outer is/VBZ<signs:cop that/IN<signs:mark "
        "Ann/NNP<signs:nsubj signs/VBZ",
        ["(The plan; be; that Ann signs)", "(Ann; [plan] sign; -)"],
    ),
    "adjective complement": (
        "Ann/NNP<seems:nsubj<happy:nsubj:xsubj seems/VBZ happy/JJ<seems:xcomp",
        ["(Ann; seem; happy)"],
    ),
    "particle": (
        "Ann/NNP<gave:nsubj gave/VBD it/PRP<gave:obj up/RP<gave:compound:prt",
        ["(Ann; give up; it)"],
    ),
    "gerund": (
        "Ann/NNP<accused:nsubj accused/VBD Tom/NNP<accused:obj of/IN<lying:mark lying/VBG<accused:advcl:of",
        ["(Ann; accuse; Tom; of lying)", "(Tom; [accuse] lie; -)"],
    ),
    "apposition": (
        "Ann/NNP<left:nsubj ,/P<boss:punct our/PRP$<boss:nmod:poss boss/NN<Ann:appos left/VBD",
        ["(Ann; be; our boss)", "(Ann; leave; -)"],
    ),
    "two gaps": (
        "Ann/NNP<ordered:nsubj ordered/VBD fish/NN<ordered:obj Ida/NNP<ordered:conj:and>nsubj "
        "salad/NN<ordered:conj:and>obj and/CC<ordered:conj:and>cc Bob/NNP<ordered:conj:and>nsubj "
        "soup/NN<ordered:conj:and>obj",
        ["(Ann; order; fish)", "(Ida; order; salad)", "(Bob; order; soup)"],
    ),
}


@pytest.mark.parametrize(("notation", "expected"), CASES.values(), ids=CASES)
def test_construction(notation, expected):
    assert list(map(repr, doc_of(notation)._.triples)) == expected


@pytest.mark.parametrize(
    ("notation", "text", "root"),
    [
        ("Ann/NNP<sign:nsubj did/VBD<sign:aux not/RB<sign:advmod sign/VB", "did not sign", "sign"),
        ("Ann/NNP<gave:nsubj also/RB<gave:advmod gave/VBD up/RP<gave:compound:prt", "gave up", "gave"),
        ("Ann/NNP<rich:nsubj is/VBZ<rich:cop not/RB<rich:advmod rich/JJ", "is not", "is"),
        (CASES["passive with an agent"][0], "written", "written"),
    ],
)
def test_predicate_span(notation, text, root):
    (triple,) = doc_of(notation)._.triples
    assert isinstance(triple.predicate, Span)
    assert (triple.predicate.text, triple.predicate.root.text) == (text, root)


def test_obliques_have_markers_and_relations():
    (triple,) = doc_of(
        "Ann/NNP<gave:nsubj gave/VBD Tom/NNP<gave:iobj tea/NN<gave:obj because/IN<cold:case "
        "of/IN<because:fixed "
        "the/DT<cold:det cold/NN<gave:obl:because_of"
    )._.triples
    found = [(one.marker, one.span.text, one.span.root.text, one.relation) for one in triple.obliques]
    assert found == [(None, "Tom", "Tom", "iobj"), ("because of", "the cold", "cold", "obl")]


def test_an_entity_with_an_ampersand_is_one_name():
    doc = doc_of("Barnes/NNP<left:nsubj &/CC<Noble:cc Noble/NNP<Barnes:conj:and<left:nsubj left/VBD")
    assert [triple.subject.text for triple in doc._.triples] == ["Barnes", "Noble"]
    doc.set_ents([Span(doc, 0, 3, "ORG")])
    assert [triple.subject.text for triple in doc._.triples] == ["Barnes & Noble"]


def test_a_graph_without_tags_or_lemmas():
    doc = doc_of(CASES["copula"][0], tagged=False)
    assert list(map(repr, doc._.triples)) == ["(Ann; is; a doctor)", "(Ann; is; very rich)"]


@pytest.mark.parametrize(
    "rest",
    [
        "(/P<age:punct age/NN<mice:dep ;/P<sex:punct sex/NN<age:parataxis )/P<age:punct",
        ",/P<which:punct of/IN<which:case which/WDT<mice:nmod:of",
    ],
)
def test_an_argument_ends_neither_inside_brackets_nor_on_a_relative_pronoun(rest):
    (triple,) = doc_of(f"Ann/NNP<bought:nsubj bought/VBD mice/NNS<bought:obj {rest}")._.triples
    assert triple.object.text == "mice"
