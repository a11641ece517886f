"""What the network sees of a candidate edge: a bag of features for each of four nodes, and one for the path.

Changing a feature changes the meaning of stored weights, and so needs a new format version.
"""

from array import array
from collections.abc import Iterable
from zlib import crc32

import numpy as np

from .paths import Path
from .tree import Tree

BAGS_PER_CANDIDATE = 5

# Features that mean much the same in every language.
_PORTABLE = frozenset({"Definite", "Mood", "Person", "Poss", "PronType", "Reflex", "VerbForm", "Voice"})
_AGREEING = ("Case", "Gender", "Mood", "Number", "Person", "Tense", "VerbForm", "Voice")
_FUNCTION_WORDS = frozenset({"advmod", "aux", "case", "cc", "cop", "det", "expl", "mark", "punct"})
_ARGUMENTS = ("nsubj", "csubj", "expl", "obj", "iobj", "ccomp")
_MAX_CHILDREN = 3
_MAX_SIBLINGS = 32
_MAX_VALUES = 16


class Bags:
    """Feature hashes for many candidates. Candidates that share a node share its bag."""

    def __init__(self, lexical: bool) -> None:
        self._lexical = lexical
        self._hashes = array("I")
        self._starts = array("q", [0])
        self._rows = array("q")

    def add(self, tree: Tree, paths: Iterable[Path]) -> None:
        bags: dict[int, int] = {}
        for path in paths:
            middle = path.nodes[-2] if len(path.descended) > 1 else path.nodes[max(path.turn - 1, 0)]
            for node in (path.dependent, path.head, path.nodes[path.turn], middle):
                if node not in bags:
                    bags[node] = self._store(_node_features(tree, node, self._lexical))
                self._rows.append(bags[node])
            self._rows.append(self._store(_path_features(tree, path, self._lexical)))

    def arrays(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """All hashes; where each bag starts, and the last ends; each candidate's bags (candidates, 5)."""
        return (
            np.array(self._hashes, dtype=np.uint32),
            np.array(self._starts),
            np.array(self._rows).reshape(-1, BAGS_PER_CANDIDATE),
        )

    def _store(self, features: list[str]) -> int:
        self._hashes.extend([crc32(text.encode("utf-8", "replace")) for text in dict.fromkeys(features)])
        self._starts.append(len(self._hashes))
        return len(self._starts) - 2


def _node_features(tree: Tree, node: int, lexical: bool) -> list[str]:
    word, head, relation = tree.words[node], tree.heads[node], tree.relations[node]
    features = [
        f"tag {word.upos}",
        f"label {tree.labels[node]}",
        f"relation {relation} {node < head}",
        f"head {tree.words[head].upos} {tree.relations[head]}",
        f"opens {tree.left_edges[node] == tree.left_edges[head]}",
        f"empty {node in tree.promoted} {tree.promoted.get(head) == node}",
        *(f"has {value}" for value in _values(tree, node, lexical)),
    ]
    if lexical:
        features += [f"xpos {word.xpos}", f"lemma {_lemma(tree, node)}"]
        features += [f"beside {side} {_shape(tree, node + side)}" for side in (-1, 1)]
    for below, children in tree.children[node].items():
        for child in children[:_MAX_CHILDREN]:
            features += [f"child {tree.labels[child]}", f"child {below} {child < node}"]
            if kind := tree.features[child].get("PronType"):
                features += [f"child {below} {value}" for value in kind.split(",")[:_MAX_VALUES]]
            if below in ("aux", "cop"):
                features.append(f"auxiliary {tree.features[child].get('VerbForm')}")
            elif tree.words[child].upos == "ADP":
                features.append(f"adposition {below} {child < node}")
            if lexical and below in _FUNCTION_WORDS:
                features.append(f"child {below} {_lemma(tree, child)}")
    if relation == "conj":
        for sibling in tree.under(head, "conj")[:_MAX_SIBLINGS]:
            for conjunction in tree.under(sibling, "cc")[:1] if sibling != node else ():
                features.append(f"conjunction {sibling < node} {_lemma(tree, conjunction) * lexical}")
    return features


def _path_features(tree: Tree, path: Path, lexical: bool) -> list[str]:
    signature, dependent, head, top = path.signature, path.dependent, path.head, path.nodes[path.turn]
    highest = path.nodes[max(path.turn - 1, 0)]
    tags = [tree.words[node].upos for node in (dependent, head, top)]
    features = [
        f"path {signature}",
        f"length {path.turn} {len(path.descended)}",
        f"labels {[tree.labels[node] for node in path.nodes if node != top]} {path.turn}",
        f"order {signature} {dependent < head} {dependent < top} {top < head}",
        f"distance {_bucket(head - dependent)}",
        f"offset {_bucket(dependent - tree.left_edges[highest])}",
        f"tags {signature} {tags[0]} {tags[1]}",
    ]
    if lexical:
        features.append(f"dependent {signature} {_lemma(tree, dependent)}")
    if path.is_basic:
        features += [
            f"fellow {signature} {relation}" for relation in _ARGUMENTS if tree.under(head, relation)
        ]
        return features

    relation = next((tree.relations[n] for n in path.climbed if tree.relations[n] != "conj"), "")
    features += [f"up {tree.labels[node]}" for node in path.climbed]
    features += [f"down {tree.labels[node]}" for node in path.descended]
    features += [f"top {signature} {tags[2]}", f"taken {signature} {bool(tree.under(head, relation))}"]
    for name, nodes in (("head", [head]), ("top", [top]), ("between", path.descended[:-1])):
        features += [
            f"{name} {relation} {argument}"
            for node in nodes
            for argument in _ARGUMENTS
            if tree.under(node, argument)
        ]
    if path.descended:
        first = path.descended[0]
        for sibling in tree.under(top, tree.relations[first])[:_MAX_SIBLINGS]:
            if sibling != first:
                features.append(f"sibling {sibling < first} {bool(tree.under(sibling, relation))}")
    peers = (top, head) if path.descended else (highest, dependent)
    for name, (one, other) in (("ends", (dependent, head)), ("peers", peers)):
        ours, theirs = tree.features[one], tree.features[other]
        features.append(f"{name} tag {tree.words[one].upos == tree.words[other].upos}")
        features += [
            f"{name} {key} {ours[key] == theirs[key]}" for key in _AGREEING if key in ours and key in theirs
        ]
    if lexical:
        features += [f"top {signature} {_lemma(tree, top)}", f"head {signature} {_lemma(tree, head)}"]
    return features


def _values(tree: Tree, node: int, lexical: bool) -> list[str]:
    return [
        f"{name}={value}"
        for name, values in tree.features[node].items()
        if lexical or name in _PORTABLE
        for value in values.split(",")
    ][:_MAX_VALUES]


def _lemma(tree: Tree, node: int) -> str:
    word = tree.words[node]
    return (word.form if word.lemma == "_" else word.lemma).lower()


def _shape(tree: Tree, node: int) -> str:
    if not 0 < node < len(tree):
        return ""
    return _lemma(tree, node) if tree.relations[node] == "punct" else tree.words[node].upos


def _bucket(distance: int) -> int:
    size = min(abs(distance).bit_length(), 5)
    return size if distance > 0 else -size
