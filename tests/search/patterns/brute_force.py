"""Random Semgrex patterns, each with its meaning written out over all words, edges and walks."""

import re
from collections.abc import Callable
from typing import NamedTuple

from hypothesis import strategies as st

LABELS = ("nsubj", "obj", "obl:in", "conj:and>obj")
WORDS = ("a", "b", "ab")
SIDES = {
    "": lambda a, b: True,
    "+": lambda a, b: b == a + 1,
    "-": lambda a, b: b == a - 1,
    "++": lambda a, b: b > a,
    "--": lambda a, b: b < a,
}
ORDERS = {".": SIDES["+"], "-": SIDES["-"], "..": SIDES["++"], "--": SIDES["--"], "==": int.__eq__}


class Graph(NamedTuple):
    words: list[str]
    edges: list[tuple[int | None, int, str]]


class Piece(NamedTuple):
    text: str
    ways: Callable  # (graph, word, names) -> [(words matched, names)]


@st.composite
def graphs(draw):
    words = draw(st.lists(st.sampled_from(WORDS), min_size=2, max_size=5))
    word = st.sampled_from(range(len(words)))
    edges = draw(st.lists(st.tuples(word, word, st.sampled_from(LABELS)), min_size=3, max_size=9))
    # The second edge keeps the words in one sentence.
    return Graph(words, list(dict.fromkeys([(None, draw(word), "root"), (len(words) - 1, 0, "obj"), *edges])))


def count_links(graph, a, b, relation, label, depth):
    """How many times the relation holds from a to b."""
    down = [edge for edge in graph.edges if edge[0] is not None]
    up = [(dependent, head, name) for head, dependent, name in down]
    if relation in ORDERS:
        return int(ORDERS[relation](a, b))
    if relation[0] == "$":
        heads = [{head for head, dependent, _ in down if dependent == word} for word in (a, b)]
        return int(bool(heads[0] & heads[1]) and SIDES[relation[1:]](a, b))
    edges = down + up if relation == "<>" else down if relation[0] == ">" else up
    last = [start for start, end, name in edges if end == b and re.fullmatch(label, name)]
    if relation in (">>", "<<"):
        least, most = depth or (1, len(graph.words) + 1)
        ends = {a}
        for length in range(1, most + 1):
            if length >= least and ends & set(last):
                return 1
            ends = {end for start, end, _ in edges if start in ends}
        return 0
    return last.count(a) * SIDES[relation[1:].strip(">")](a, b)


def random_pattern(rng):
    known = set()

    def node(negated):
        text, test = rng.choice([
            *[("{}", lambda g, w: True)] * 6,
            ("{word:a}", lambda g, w: g.words[w] == "a"),
            ("{word:/a./}", lambda g, w: g.words[w] == "ab"),
            ("{word!:b}", lambda g, w: g.words[w] != "b"),
            ("!{word:/a.*/;idx:1}", lambda g, w: not (g.words[w][0] == "a" and w == 0)),
            ("{$}", lambda g, w: (None, w, "root") in g.edges),
        ])  # fmt: skip
        name = rng.choice([None, None, *(sorted(known) if negated else "xyz")])
        known.update([name] if name else [])

        def ways(graph, word, names):
            fits = test(graph, word) and names.get(name, word) == word
            return [((word,), {**names, name: word} if name else names)] * fits

        return Piece(text + (f"={name}" if name else ""), ways)

    def either(pieces):
        text = "[" + " | ".join(piece.text for piece in pieces) + "]"
        return Piece(text, lambda *at: [way for piece in pieces for way in piece.ways(*at)])

    def both(first, second, joiner=" "):
        def ways(graph, word, names):
            return [
                (words + more, final)
                for words, middle in first.ways(graph, word, names)
                for more, final in second.ways(graph, word, middle)
            ]

        return Piece(first.text + joiner + second.text, ways)

    def chain(level, negated):
        piece = either([node(negated), node(negated)]) if rng.random() < 0.1 else node(negated)
        for _ in range(rng.choice([0, 1, 1] if level < 2 else [1, 1, 2]) if level else 0):
            piece = both(piece, item(level - 1, negated))
            piece = piece._replace(text=f"({piece.text})") if rng.random() < 0.2 else piece
        return piece

    def step(level, negated):
        relation = rng.choice([
            *[">", "<", ">>", "<<"] * 3, "<>", ">++", ">--", "<++", "<--", "$+", "$-", "$++", "$--", *ORDERS
        ])  # fmt: skip
        label = rng.choice(["", "", "obj", "obl:in", "/.*obj/", "/nsubj|obj/"]) * (relation[0] in "<>")
        depth = rng.choice([None, (2, 2), (0, 2), (2, 4)]) if relation in (">>", "<<") else None
        target = chain(level, negated)

        def ways(graph, word, names):
            return [
                way
                for other in range(len(graph.words))
                for _ in range(count_links(graph, word, other, relation, label.strip("/") or ".*", depth))
                for way in target.ways(graph, other, names)
            ]

        return Piece(f"{','.join(map(str, depth or ()))}{relation}{label} ({target.text})", ways)

    def item(level, negated):
        sign = rng.choice(["", "", "", "!", "?"])
        negated = negated or sign == "!"
        body = step(level, negated)
        if rng.random() < 0.3:
            other = step(0, negated)
            body = either([body, other] if rng.random() < 0.6 else [both(body, other, " & ")])

        def ways(graph, word, names):
            inner = body.ways(graph, word, names)
            nothing = [((), names)]
            return inner if not sign else (inner or nothing) if sign == "?" else [] if inner else nothing

        return Piece(sign + body.text, ways)

    def anywhere(piece):
        return piece._replace(
            ways=lambda graph, _, names: [
                way for word in range(len(graph.words)) for way in piece.ways(graph, word, names)
            ]
        )

    first = anywhere(chain(2, False))
    return both(first, anywhere(chain(1, False)), " : ") if rng.random() < 0.15 else first
