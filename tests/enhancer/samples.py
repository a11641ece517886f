"""Model-labelled sentences, one word a line: FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS."""

from dataclasses import replace

from spacy_sadp.formats.conllu import parse_conllu


def sentence(text):
    lines, number = [], 0
    for line in text.strip().splitlines():
        columns = line.split()
        if len(columns) == 2:
            lines.append("\t".join([columns[0], *"_" * 7, columns[1], "_"]))
        else:
            number += 1
            lines.append("\t".join([str(number), *columns, "_"]))
    (parsed,) = parse_conllu(lines, "sample")
    return parsed


def without_graph(gold):
    return replace(gold, words=[replace(word, deps="_") for word in gold.words], empty_nodes=[])


CONTROL = sentence("""
    Mary Mary PROPN NNP Number=Sing 2 nsubj 2:nsubj|4:nsubj:xsubj
    wants want VERB VBZ VerbForm=Fin 0 root 0:root
    to to PART TO _ 4 mark 4:mark
    live live VERB VB VerbForm=Inf 2 xcomp 2:xcomp
    in in ADP IN _ 6 case 6:case
    Rome Rome PROPN NNP Number=Sing 4 obl 4:obl:in
    or or CCONJ CC _ 8 cc 8:cc
    Paris Paris PROPN NNP Number=Sing 6 conj 4:obl:in|6:conj:or
""")
RELATIVE = sentence("""
    Read read VERB VB Mood=Imp|VerbForm=Fin 0 root 0:root
    books book NOUN NNS Number=Plur 1 obj 1:obj|4:nsubj|6:nsubj
    that that PRON WDT PronType=Rel 4 nsubj 2:ref
    teach teach VERB VBP Mood=Ind|VerbForm=Fin 2 acl:relcl 2:acl:relcl
    and and CCONJ CC _ 6 cc 6:cc
    amuse amuse VERB VBP Mood=Ind|VerbForm=Fin 4 conj 2:acl:relcl|4:conj:and
""")
GAPPED = sentence("""
    Ann Ann PROPN NNP Number=Sing 2 nsubj 2:nsubj
    likes like VERB VBZ VerbForm=Fin 0 root 0:root
    tea tea NOUN NN Number=Sing 2 obj 2:obj
    and and CCONJ CC _ 5 cc 5.1:cc
    Bob Bob PROPN NNP Number=Sing 2 conj 5.1:nsubj
    5.1 2:conj:and
    coffee coffee NOUN NN Number=Sing 5 orphan 5.1:obj
""")
ENGLISH = [CONTROL, RELATIVE, GAPPED]

GERMAN = sentence("""
    Der der DET _ Case=Nom|PronType=Art 2 det 2:det
    Mann Mann NOUN _ Case=Nom|Number=Sing 5 nsubj 4:nsubj|5:nsubj
    der der PRON _ Case=Nom|PronType=Rel 4 nsubj 2:ref
    lacht lachen VERB _ Mood=Ind|VerbForm=Fin 2 acl:relcl 2:acl:relcl
    wohnt wohnen VERB _ Mood=Ind|VerbForm=Fin 0 root 0:root
    Bei bei ADP _ _ 7 case 7:case
    Freunden Freund NOUN _ Case=Dat|Number=Plur 5 obl 5:obl:bei:dat
""")
