"""The official UD validator and scorer, run as separate programs."""

import re
import subprocess
import sys
from collections.abc import Iterable
from importlib.metadata import distribution
from pathlib import Path

import pytest

from spacy_sadp.formats.sentence import Sentence


def _run(script: str, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
    pytest.importorskip("udtools")
    # The script itself is on the PATH only in an activated environment.
    entry = distribution("udtools").entry_points[script]
    program = f"import sys, {entry.module}; sys.exit({entry.module}.{entry.attr}())"
    command = [sys.executable, "-X", "utf8", "-c", program, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8")


def assert_valid(path: Path) -> None:
    result = _run("udvalidate", "--lang", "ud", "--level", "2", path)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "PASSED" in result.stdout + result.stderr


def official_scores(gold: Path, system: Path) -> dict[str, float]:
    """F1 in percent under udeval's names, from its exact counts. Both files must be collapsed."""
    result = _run("udeval", "--counts", "--no-empty-nodes", "1", gold, system)
    assert result.returncode == 0, result.stdout + result.stderr
    rows = [[cell.strip() for cell in line.split("|")] for line in result.stdout.splitlines()]
    return {
        row[0]: 200 * int(row[1]) / (int(row[2]) + int(row[3]))
        for row in rows
        if len(row) > 3 and row[1].isdigit()
    }


def invalid_sentences(path: Path) -> dict[str, str]:
    """Those that fail at level 5 for English, each with one of its errors."""
    result = _run("udvalidate", "--lang", "en", "--level", "5", "--max-err", "0", path)
    report = result.stdout + result.stderr
    assert "PASSED" in report or "FAILED" in report, report
    return dict(re.findall(r"Sent (\S+?)(?: Node \S+)?\]: \[L\d (?!WARNING)(.*)", report, re.IGNORECASE))


def verb_lemmas(gold: Iterable[Sentence], system: Iterable[Sentence], *, by_tag: bool = True) -> float:
    """The percentage of inflected verbs that have the right lemma. Both must have the same words.

    A verb is inflected by its gold tag, or else by differing from its lemma, as a misspelt one does too.
    """
    pairs = (pair for a, b in zip(gold, system, strict=True) for pair in zip(a.words, b.words, strict=True))
    right = [
        a.lemma == b.lemma
        for a, b in pairs
        if a.upos == "VERB"
        and (a.xpos in ("VBD", "VBG", "VBN", "VBZ") if by_tag else a.form.lower() != a.lemma)
    ]
    return 100 * sum(right) / len(right)
