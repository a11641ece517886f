"""The official UD validator and scorer, run as separate programs."""

import subprocess
import sys
from importlib.metadata import distribution
from pathlib import Path

import pytest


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
