"""The default model on what a treebank of web text has little of."""

import textwrap

import pytest

from .test_bundled import named, sentences


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("Ann refused to sign, closed the file and died.", "refuse close die"),
        ("The twins fought, wept and swam home.", "fight weep swim"),
        ("They were tying ropes and planning a trip.", "tie plan"),
        ("We hoped that the frog had hopped away.", "hope hop"),
        ("The wolves chased three geese through the marshes.", "wolf goose marsh"),
        ("Both analyses met the criteria.", "analysis meet criterion"),
        ("She wound the clock and left.", "wind leave"),
        ("They will found a school.", "found"),
        ("O'Neill bought an iPhone from McDonald.", "O'Neill iPhone McDonald"),
        (
            "Mail Ann.Lee@example.org or see https://example.org/Files today.",
            "Ann.Lee@example.org https://example.org/Files",
        ),
        ("She washed the clothes of 43,517 people.", "clothes 43517"),
        ("It was sooooo cold that NZTA shut the road.", "so NZTA"),
        ("The enzyme phosphorylated two proteins.", "phosphorylate"),
    ],
)
def test_lemmas_are_words(nlp, text, lemmas):
    assert {token.lemma_ for token in nlp(text)} >= set(lemmas.split())


@pytest.mark.parametrize(
    "lines",
    [
        ["Pack these:", "* two warm jumpers", "* a torch", "* spare batteries"],
        ["1. Open the valve", "2. Wait a minute", "3. Read the gauge"],
        ["(a) The tenant pays for water", "(b) The owner mends the roof"],
        ["▪ Trains run hourly", "▪ Bikes travel free"],
        ["Methods", "We sampled twelve lakes in the spring."],
        ["Council approves new bridge", "Work on the crossing will start in the autumn, officials said."],
    ],
)
def test_items_and_headings_are_sentences(nlp, lines):
    assert sentences(nlp("\n".join(lines))) == lines


@pytest.mark.parametrize("width", range(22, 80, 9))
def test_wrapped_text_is_not_cut(nlp, width):
    text = "The letter that Lena Voss sent to the Royal Society - her third - was printed in March 1932."
    assert len(sentences(nlp(textwrap.fill(text, width)))) == 1


@pytest.mark.parametrize(
    "parts",
    [
        ["Oranges are rich in vitamin C.", "Doctors recommend them."],
        ["The gates close at 6 p.m.", "Visitors must leave by then."],
        ["She moved to the U.S.", "Friends helped her to settle."],
        ["The doses are listed in Suppl. Table 3 of the report."],
        ["We thank John F. Carter for his help."],
        ["The U.S. Senate passed the bill."],
    ],
)
def test_the_model_decides_whether_an_abbreviation_ends_a_sentence(nlp, parts):
    assert sentences(nlp(" ".join(parts))) == parts


@pytest.mark.parametrize(
    ("text", "verb", "subject", "role", "argument"),
    [
        ("Nora drinks tea and Omar coffee.", "drinks", "omar", "obj", "coffee"),
        ("Lena moved to Berlin and Piet to Madrid.", "moved", "piet", "obl:to", "madrid"),
        ("Spain scored three goals and Italy two.", "scored", "italy", "obj", "two"),
        ("Ann works in Paris and Tom in Rome.", "works", "tom", "obl:in", "rome"),
    ],
)
def test_gapping(nlp, text, verb, subject, role, argument):
    assert named(nlp(text)) >= {(verb, "conj:and>nsubj", subject), (verb, f"conj:and>{role}", argument)}


def test_the_antecedent_takes_only_its_pronouns_place(nlp):
    edges = named(nlp("I have five cousins, none of whom own a car."))
    assert edges >= {("own", "nsubj", "none"), ("none", "nmod:of", "cousins")}
    assert ("own", "nsubj", "cousins") not in edges


def test_a_label_never_joins_two_prepositions_that_ud_keeps_apart(nlp):
    labels = {edge.label for edge in nlp("It is harder for cats than for dogs.")._.enhanced_deps}
    assert labels & {"obl:for", "obl:than"} and "obl:than_for" not in labels


def test_scores_tell_good_edges_from_very_good_ones(nlp):
    scores = [edge.score for edge in nlp("The old man put the book on the table and left.")._.enhanced_deps]
    assert max(scores) > 0.98 and len(set(scores)) > len(scores) / 2
