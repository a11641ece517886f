"""The package's folders are layers: each imports only from those before it."""

import ast
import re
import subprocess
import sys
from pathlib import Path

PACKAGE = Path(__file__).parents[1] / "spacy_sadp"
LAYERS = [
    *("versions", "writing", "graph", "formats", "metrics", "english", "languages", "corpus"),
    *("networks", "extensions", "segmentation", "layers", "models", "search", "pictures", "pipeline"),
    *("steps", "training", "enhancer", "distillation", "experiments", "multilingual", "cli", "__init__"),
]


def modules():
    for path in PACKAGE.rglob("*.py"):
        yield path.relative_to(PACKAGE).with_suffix("").parts, ast.parse(path.read_bytes())


def imported_layers(parts, tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and node.level:
            start = [*parts[: -node.level], *(node.module.split(".") if node.module else ())]
            yield from ([*start, alias.name][0] for alias in node.names)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            names = [getattr(node, "module", ""), *(alias.name for alias in node.names)]
            assert not any(name.startswith(PACKAGE.name) for name in names), f"{parts}: import relatively"


def test_no_import_runs_upward():
    upward = [
        f"{'/'.join(parts)} imports {layer}"
        for parts, tree in modules()
        for layer in imported_layers(parts, tree)
        if LAYERS.index(layer) > LAYERS.index(parts[0])
    ]
    assert upward == []


def test_the_contributors_map_has_the_layers_in_their_order():
    page = (PACKAGE.parent / "CONTRIBUTING.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `(\w+)(?:/|\.py)` \|", page, re.MULTILINE) == LAYERS[:-1]


def test_only_the_english_folder_and_the_triples_compare_a_language_with_en():
    found = {
        "/".join(parts)
        for parts, tree in modules()
        for node in ast.walk(tree)
        if isinstance(node, ast.Compare) and "'en'" in ast.unparse(node)
    }
    assert {name for name in found if not name.startswith(("english/", "search/triples/"))} == set()


def test_a_models_labels_are_read_without_spacy_and_torch():
    program = """
import sys
from spacy_sadp.models.finding import open_model
print("nsubj" in open_model("en_small").inventory().graph_labels, {"spacy", "torch"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "True set()\n"
