import time

import pytest

from spacy_sadp.english.words import split_text

# A bar marks a word edge with no space.
EXAMPLES = [
    "I ca|n't go|, and she wo|n’t|; they|'d|'ve stayed|, but we can|not|.",
    "We|'re gon|na wait|, its lid is off and i do|nt care|, i|m done",
    "DO|N'T TOUCH THE BAKER|'S OVEN|, MR. HALE|!!!",
    "The cooks|' knives and the cook|’s pans|...",
    "“|It|’s late|,|” she said|—|too late|…|‘|Go|.|’",
    "Wait|--|what|?! Pages 12|–|19 – or so — are well|-|known|.",
    "An e-mail from a non-smoking co-owner|, by a left|-|over|-|minded anti-hero",
    "Non\u2011stop pre|- and post-war twenty|\u2010|one",
    "O'Neill said ma'am at five o’clock|, in the '90s and the 1980s",
    "'|Tell 'em nothin' more|,|' he said|, '|come in|'|.",
    "'T|is rock 'n' roll",
    "See https://example.org/a_(b)?x=1&y=2|, or (|www.example.com/faq|)|.",
    "[|docs|]|(|https://example.org/docs|) <|ann.o'lee@mail.example.org|>",
    "Open report-2.pdf on example.co.uk|, then call os.path.join|(|x|)|.",
    "It was late|.|Nobody came|.|it rained",
    "Call (|555|) 010-4477 or +44 555-010-4477 on 03/14/2021 or 2021-03-14 at 9:30|pm|.",
    "From 1914|-|1918|, 500|-|1000 men ate 1|/|2 of 1,250.75|kg|.",
    "It costs $|4.50|, €|3|, £|2|m|, US$|7 or 40|¢|, up 12|%|.",
    "The 21st 5G mast|, 3D glasses|, 5|g of CO2 at 20|°C|, p|<|.05 and 1.5e-3",
    "As shown|.|[|12|] See [|3|,|4|] and Lee et al. (|2019|)|, Fig. 2 and doi 10.1000/abc.123|.",
    "Dr. Ames|, Ph.D.|, met J. R. Cole of Acme Inc. in the U.S. on Jan. 5|, e.g. at 9 a.m. sharp|.",
    "She left the U.S|. Then she sold pens|, ink|, etc|.",
    "The U.S.|-|based firm cited the U.S.|'s rules in Roe v. Wade|, No. 70|, §|4|(|a|)|.",
    "He said no|. We sat|. So did I|. Bob felt ill|. Sue saw the sun|. it was art|. fine",
    "GEN. ORR read j. k. lee on “|Plan B|.|” at 2021-03-14T09:30:00Z|, or so|.|App use fell 10⁻³",
    "AT&T|'s R&D uses C++ and|/|or C# w/o salt|&|pepper",
    "thanks @sam_k :) #tbt ;-) <3 ^_^ nice|:D",
    "Note|:|(|a|) is _|very|_ **|bold|** -> ok",
    "cafe\u0301|, sand\u00adwich|'s left\u200b|. \ufeffHi \u200b",
    "yum|👩\u200d🍳|👍🏽|❤\ufe0f|🇫🇷|🇩🇪|1\ufe0f\u20e3|ok",
    "हिन्दी|, 今天|。",
]


@pytest.mark.parametrize("marked", EXAMPLES)
def test_words(marked):
    assert split_text(marked.replace("|", ""))[0] == marked.replace("|", " ").split(" ")


def test_a_blank_line_ends_a_sentence_but_a_line_break_does_not():
    assert split_text("Acme Inc.\nLondon")[0] == ["Acme", "Inc.", "\n", "London"]
    assert split_text("Acme Inc.\n\nLondon")[0] == ["Acme", "Inc", ".", "\n\n", "London"]


UNITS = [
    *".([)-'\":@_1a \n\u0301\u200d🇫",
    *(
        "ab12",
        "a.",
        "ab.",
        "a-",
        "1-",
        "1,",
        "1.",
        "1:",
        "1:1.",
        "1/",
        "a'",
        "a's",
        "a@",
        "a_",
        "a*",
        "=-",
        "non-",
    ),
    *("http://", "http://a(", "www.a[", "Mr.", "Mr. ", ",000", "1x", ":)", "👩\u200d", "é.", "a.com/", "a+"),
]


@pytest.mark.parametrize("unit", UNITS)
def test_time_is_linear(blank, unit):
    def seconds(size):
        text = unit * (size // len(unit)) + "x"
        start = time.process_time()
        doc = blank.make_doc(text)
        elapsed = time.process_time() - start
        assert doc.text == text
        return elapsed

    # Ten times the text would take a hundred times as long if time were quadratic.
    assert seconds(30_000) < 30 * seconds(3_000) + 0.1
