"""Write docs/api.md from the signatures and docstrings of the public API. It imports none of it."""

import ast
import re
from collections.abc import Iterator
from itertools import zip_longest
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "api.md"
# The classes that users get as values, and never import.
VALUES = {
    "EnhancedGraph": ".extensions.graph",
    "Graphs": ".extensions.attributes",
    "Match": ".search.patterns.match",
    "Matches": ".search.patterns.match",
    "Triple": ".search.triples.triple",
    "Triples": ".search.triples.triple",
    "Oblique": ".search.triples.triple",
}
INTRODUCTION = """# API reference

The functions and classes of `spacy_sadp`, and then the classes of the values that they give.
[Python](python.md) has the components, their settings and the attributes of Doc, Span and Token.

This page is made from the docstrings. After changing one, run `python scripts/make_api_reference.py`."""
_PARAMETER = re.compile(r"^(\w+(?:, \w+)*): ", re.MULTILINE)


def reference() -> str:
    exports = ast.literal_eval(_definition(".__init__", "_HOMES").value)
    homes = {**dict(sorted(exports.items(), key=lambda item: item[0].lower())), **VALUES}
    parts = [INTRODUCTION, ", ".join(f"[`{name}`](#{name.lower()})" for name in homes)]
    for name, module in homes.items():
        parts += [f"## {name}", *_described(module, _definition(module, name), name in exports)]
    return "\n\n".join(filter(None, parts)) + "\n"


def _described(module: str, node: ast.stmt, is_exported: bool) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef):
        yield f"```python\nspacy_sadp.{_signature(module, node.name, node)}\n```"
    for method in node.body if is_exported else ():
        if getattr(method, "name", "") == "__init__":
            yield f"```python\nspacy_sadp.{_signature(module, node.name, method, returns=False)}\n```"
    yield _PARAMETER.sub(r"- `\1`: ", ast.get_docstring(node) or "")
    if isinstance(node, ast.ClassDef) and (members := list(_members(module, node))):
        rows = ([f"`{member}`", " ".join(text.split())] for member, text in members)
        cells = (" | ".join(cell.replace("|", r"\|") for cell in row) for row in rows)
        yield "| Member | Meaning |\n|---|---|\n" + "\n".join(f"| {row} |" for row in cells)


def _members(module: str, owner: ast.ClassDef) -> Iterator[tuple[str, str]]:
    """Fields, properties and methods. A special method is listed only if it has a docstring."""
    for node, after in zip_longest(owner.body, owner.body[1:]):
        if isinstance(node, ast.AnnAssign) and not node.target.id.startswith("_"):
            text = after.value.value if isinstance(after, ast.Expr) else ""
            yield f"{node.target.id}: {_type(node.annotation)}", text
        elif isinstance(node, ast.FunctionDef):
            text = ast.get_docstring(node) or ""
            if node.name.startswith("_") and not (text and node.name.endswith("__")):
                continue
            if any("property" in ast.unparse(decorator) for decorator in node.decorator_list):
                yield f"{node.name}: {_type(node.returns)}", text
            else:
                yield _signature(module, node.name, node, width=1000), text


def _signature(module: str, name: str, node: ast.FunctionDef, returns: bool = True, width: int = 95) -> str:
    arguments = node.args
    defaults = [None] * (len(arguments.args) - len(arguments.defaults)) + arguments.defaults
    pairs = zip(arguments.args + arguments.kwonlyargs, defaults + arguments.kw_defaults, strict=True)
    parts = []
    for argument, default in pairs:
        parts += ["*"] if [argument] == arguments.kwonlyargs[:1] else []
        if argument.arg != "self":
            value = "" if default is None else f" = {_value(module, default)}"
            parts.append(f"{argument.arg}: {_type(argument.annotation)}{value}")
    result = f" -> {_type(node.returns)}" if returns else ""
    if len(line := f"{name}({', '.join(parts)}){result}") <= width:
        return line
    return f"{name}(\n" + "".join(f"    {part},\n" for part in parts) + f"){result}"


def _type(node: ast.expr) -> str:
    return node.value if isinstance(getattr(node, "value", None), str) else ast.unparse(node)


def _value(module: str, node: ast.expr) -> str:
    """A constant is shown by its value."""
    return ast.unparse(_definition(module, node.id).value if isinstance(node, ast.Name) else node)


def _definition(module: str, name: str) -> ast.stmt:
    """module: relative to the package. An import is followed to where the name is defined."""
    parts = module.split(".")[1:]
    for node in ast.parse(ROOT.joinpath("spacy_sadp", *parts).with_suffix(".py").read_bytes()).body:
        if isinstance(node, ast.ImportFrom) and name in (alias.name for alias in node.names):
            return _definition(".".join(["", *parts[: -node.level], node.module]), name)
        if name in (getattr(node, "name", ""), *map(ast.unparse, getattr(node, "targets", ()))):
            return node
    raise LookupError(f"{module} does not define {name}.")


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8", newline="\n")
