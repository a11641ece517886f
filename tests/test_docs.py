"""The Python in these pages runs, and prints what the `text` block right after it shows."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
EXAMPLE = re.compile(
    r"^```python\n(?P<code>.*?)^```\n(\s*^```text\n(?P<output>.*?)^```)?", re.DOTALL | re.MULTILINE
)


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/tutorial.md", "docs/triples.md"])
def test_examples(page, tmp_path, monkeypatch, capsys):
    text = (ROOT / page).read_text(encoding="utf-8")
    examples = list(EXAMPLE.finditer(text))
    assert examples, f"{page} has no Python"
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    for example in examples:
        for optional in ("en_core_web_sm", "pandas"):
            if optional in example["code"]:
                pytest.importorskip(optional)
        # Padded, so that a traceback gives the line in the page.
        padding = "\n" * text.count("\n", 0, example.start("code"))
        exec(compile(padding + example["code"], str(ROOT / page), "exec"), names)
        printed = capsys.readouterr().out
        if example["output"] is not None:
            assert printed.split() == example["output"].split()
