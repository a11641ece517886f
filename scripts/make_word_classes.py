"""Make the triples' word classes again from WordNet 3.0.

python scripts/make_word_classes.py /usr/share/wordnet
"""

import gzip
import json
import sys
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

TARGET = Path(__file__).parents[1] / "spacy_sadp" / "english" / "wordnet" / "classes.json.gz"

# The numbers of WordNet's lexicographer files and verb frames: see lexnames(5) and wninput(5).
ACT, COGNITION, COMMUNICATION, EVENT, GROUP, LOCATION = 4, 9, 10, 11, 14, 15
PERSON, PROCESS, QUANTITY, TIME = 18, 22, 23, 28
THINKING, SAYING = 31, 32
THAT_CLAUSE = 26
TRANSITIVE = {8, 9, 10, 11, 14, 15, 16, 17, 18, 19, 20, 21}
ACTION_SUFFIXES = ("ion", "ment", "al", "ance", "sis", "ery", "ism", "ing", "ure")


class Pointer(NamedTuple):
    symbol: str
    offset: str
    part: str
    source: int  # words are numbered from 1
    target: int


class Synset(NamedTuple):
    file: int
    words: list[str]
    pointers: list[Pointer]
    frames: set[int]


class Part(NamedTuple):
    synsets: dict[str, Synset]
    senses: dict[str, list[Synset]]  # the most frequent first


def rows(path: Path) -> Iterator[list[str]]:
    """The licence at the top of a file is indented."""
    lines = path.read_text(encoding="utf-8").splitlines()
    return (line.partition(" | ")[0].split() for line in lines if line[0] != " ")


def synset(row: list[str]) -> Synset:
    start = 5 + 2 * int(row[3], 16)
    end = start + 4 * int(row[start - 1])
    pointers = [
        Pointer(*row[i : i + 3], int(row[i + 3][:2], 16), int(row[i + 3][2:], 16))
        for i in range(start, end, 4)
    ]
    return Synset(int(row[1]), row[4 : start - 1 : 2], pointers, set(map(int, row[end + 2 :: 3])))


def read(source: Path, name: str) -> Part:
    synsets = {row[0]: synset(row) for row in rows(source / f"data.{name}")}
    index = rows(source / f"index.{name}")
    return Part(synsets, {row[0]: [synsets[offset] for offset in row[-int(row[2]) :]] for row in index})


def common_senses(nouns: Part) -> dict[str, list[Synset]]:
    """Those of single words that are not names."""
    found = {word: [one for one in senses if word in one.words] for word, senses in nouns.senses.items()}
    return {word: senses for word, senses in found.items() if senses and word.replace("-", "").isalpha()}


def reporting_verbs(verbs: Part) -> set[str]:
    """Verbs of saying or thinking that take a that-clause in one of their first three senses."""
    return {
        verb.replace("_", " ")
        for verb, senses in verbs.senses.items()
        if verb.count("_") < 2
        and any(one.file in (THINKING, SAYING) and THAT_CLAUSE in one.frames for one in senses[:3])
    }


def derived_verbs(noun: str, sense: Synset, verbs: Part) -> Iterator[tuple[str, Synset]]:
    for symbol, offset, part, source, target in sense.pointers:
        if (symbol, part) == ("+", "v") and sense.words[source - 1] == noun:
            yield verbs.synsets[offset].words[target - 1].lower().replace("_", " "), verbs.synsets[offset]


def event_verb(noun: str, senses: list[Synset], verbs: Part) -> str | None:
    """The transitive verb of a noun that often names an act. "Closure" is of "close", not of "closure"."""
    suffixed = noun.endswith(ACTION_SUFFIXES)
    files = (ACT, EVENT, PROCESS, *((COGNITION, COMMUNICATION) if suffixed else ()))
    found = [
        verb
        for sense in senses[:3]
        if sense.file in files
        for verb, meaning in derived_verbs(noun, sense, verbs)
        if meaning.frames & TRANSITIVE and not (suffixed and verb == noun)
    ]
    ranks = {verb: (found.count(verb), SequenceMatcher(a=noun, b=verb).ratio()) for verb in found}
    best = max(ranks, key=ranks.__getitem__, default=None)
    return best and next(verb for verb in (best.replace("ise", "ize"), best) if verb in ranks)


def given_names(nouns: Part) -> set[str]:
    """The first names of the people in WordNet, less those that mostly mean something else."""
    names = {
        word.split("_")[0].lower()
        for one in nouns.synsets.values()
        if one.file == PERSON and any(pointer.symbol == "@i" for pointer in one.pointers)
        for word in one.words
        if "_" in word
    }
    common = common_senses(nouns)
    return {
        name
        for name in names
        if name.isalpha() and len(name) > 2 and len(common.get(name, ())) < 3
        if name not in nouns.senses or nouns.senses[name][0].file not in (GROUP, LOCATION)
    }


def main(source: Path) -> None:
    nouns, verbs = read(source, "noun"), read(source, "verb")
    common, reporting = common_senses(nouns), reporting_verbs(verbs)
    files = {"people": PERSON, "groups": GROUP, "units": QUANTITY, "times": TIME}
    classes = {
        name: {noun for noun in common if common[noun][0].file == file} for name, file in files.items()
    }
    classes["reporting"], classes["given_names"] = reporting, given_names(nouns)
    classes["statements"] = {
        noun
        for noun, senses in common.items()
        for sense in senses[:2]
        if sense.file in (COGNITION, COMMUNICATION)
        and any(verb in reporting for verb, _ in derived_verbs(noun, sense, verbs))
    }
    events = {noun: verb for noun, senses in common.items() if (verb := event_verb(noun, senses, verbs))}
    content = {**{name: sorted(words) for name, words in classes.items()}, "events": events}
    TARGET.write_bytes(gzip.compress(json.dumps(content).encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
