"""The docs are true: their examples run and print what they show, and what they point to is there."""

import re
import runpy
import shlex
from pathlib import Path

import pytest
import srsly

from spacy_sadp.cli.main import main

ROOT = Path(__file__).resolve().parents[1]
PAGES = ["python", "tutorial", "triples", "patterns", "search", "formats", "serving"]
# Python's output is the `text` block right after it, and a command's is the lines under it.
EXAMPLE = re.compile(
    r"^```python\n(?P<code>.*?)^```\n(\s*^```text\n(?P<output>.*?)^```)?"
    r"|^\$ spacy-sadp (?P<command>(?:[^\n\\]|\\.)*)\n(?P<shown>.*?)(?=^\$ |^```)",
    re.DOTALL | re.MULTILINE,
)


@pytest.mark.parametrize("page", ["README.md", *(f"docs/{name}.md" for name in PAGES)])
def test_examples(page, tmp_path, monkeypatch, capsys, request):
    text = (ROOT / page).read_text(encoding="utf-8")
    examples = list(EXAMPLE.finditer(text))
    assert examples, f"{page} has no examples"
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "__main__"}
    # Last, since they are skipped without the hub.
    for example in sorted(examples, key=lambda example: "load(lang=" in example[0]):
        if "load(lang=" in example[0]:
            request.getfixturevalue("xx_base")
        for optional in ("en_core_web_sm", "pandas", "fastapi"):
            if optional in example[0]:
                pytest.importorskip(optional)
        if example["command"]:
            assert main(shlex.split(example["command"].replace("\\\n", ""))) == 0
            assert capsys.readouterr().out.split() == example["shown"].split()
            continue
        # Padded, so that a traceback gives the line in the page.
        padding = "\n" * text.count("\n", 0, example.start("code"))
        exec(compile(padding + example["code"], str(ROOT / page), "exec"), names)
        printed = capsys.readouterr().out
        if example["output"] is not None:
            assert printed.split() == example["output"].split()


def test_the_api_reference_is_current():
    script = runpy.run_path(str(ROOT / "scripts/make_api_reference.py"))
    is_current = script["PAGE"].read_text(encoding="utf-8") == script["reference"]()
    assert is_current, "Run: python scripts/make_api_reference.py"


def test_the_readme_links_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in ROOT.glob("docs/*.md") if f"](docs/{page.name}" not in readme] == []


def test_the_training_page_names_every_variable():
    page = (ROOT / "docs/training.md").read_text(encoding="utf-8")
    section = page.partition("\n## Variables\n")[2].partition("\n## ")[0]
    assert [
        name for name in srsly.read_yaml(ROOT / "project.yml")["vars"] if f"`{name}`" not in section
    ] == []


def test_links_lead_to_a_file_and_a_heading():
    def anchors(page):
        headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
        return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]

    broken = []
    for pattern in ("*.md", "docs/*.md", "assets/*.md", "models/*/*.md", "spacy_sadp/**/*.md"):
        for page in ROOT.glob(pattern):
            prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
            for file, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
                target = page.parent / file if file else page
                if not target.exists() or (anchor and anchor not in anchors(target)):
                    broken.append(f"{page.relative_to(ROOT)}: {file}#{anchor}")
    assert broken == []


@pytest.mark.parametrize(
    ("page", "home"), [("CONTRIBUTING.md", "spacy_sadp"), ("docs/papers.md", "spacy_sadp/networks")]
)
def test_the_source_files_that_a_page_names_are_there(page, home):
    names = set(re.findall(r"`([\w./]+\.py)`", (ROOT / page).read_text(encoding="utf-8"))) - {"__main__.py"}
    assert (
        names
        and [name for name in names if not ((ROOT / home / name).exists() or (ROOT / name).exists())] == []
    )
