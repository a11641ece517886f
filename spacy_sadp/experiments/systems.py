"""Every system in the papers' tables, as settings of a parser's model."""

from typing import Any, NamedTuple


class System(NamedTuple):
    name: str
    config: str  # the file in configs/papers that gives the encoder and the schedule
    parser: str
    model: dict[str, Any]
    first: "System | None" = None  # the parser whose graphs a static adjacency reads
    task: str = ""  # if it is not the data's


def _sadp(name: str, **model: Any) -> System:
    return System(name, "sadp", "sadp", model)


def _baseline(name: str, **model: Any) -> System:
    return System(name, "sadp", "dyngl", {"depth": 0, **model})


SADP = _sadp("SADP")
BIAFFINE = _baseline("Biaffine")
BASELINES = (BIAFFINE, _baseline("Tree-graph", spanning_tree=True), _baseline("Second-order", second_order=3))
# Its trees are then enhanced.
UDIFY = _baseline("UDify-style")._replace(task="tree")
LAYERS = {depth: SADP if depth == 2 else _sadp(f"SADP, L = {depth}", depth=depth) for depth in (1, 2, 3, 4)}

PLAIN = System("Biaffine (K = 0)", "dyngl", "dyngl", {"depth": 0})
DYNGL = {gnn: System(f"DynGL ({gnn.upper()})", "dyngl", "dyngl", {"gnn": gnn}) for gnn in ("gcn", "gat")}
STATIC = {
    gnn: System(f"Static graph ({gnn.upper()})", "dyngl", "dyngl", {"gnn": gnn, "adjacency": "static"}, PLAIN)
    for gnn in ("gcn", "gat")
}
DYNGL_SYSTEMS = (PLAIN, *STATIC.values(), *DYNGL.values())


def variants(steps: int) -> list[System]:
    """Section 5.2 of the SADP paper. It does not say when C changes its order: here, half way."""
    return [
        _sadp("A: random order", order="random"),
        _sadp("B: word order", order="words"),
        _sadp("C: random, then word order", order="words", random_steps=max(1, steps // 2)),
        _sadp("D: no implicit edges", implicit_edges="none"),
        _sadp("E: none within a hierarchy", implicit_edges="earlier"),
        _sadp("F: no explicit edges", explicit_edges=False),
        _sadp("G: no positions", positions=False),
    ]
