"""Choosing among several possible markers, with an averaged perceptron.

Treebanks differ here: English names "for investors to make" after its last marker, and Czech gives a later
conjunct the preposition of the first.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .labels import Step
from .marker_sites import Candidate
from .perceptron import best_option, learn_weights

_EPOCHS = 5


class Option(NamedTuple):
    marker: str
    features: list[str]


def describe(step: Step, spelled: Sequence[tuple[str, Candidate]]) -> list[Option]:
    """The options for a step, from its candidates and the marker that each would give."""
    options = []
    rivals = list(dict.fromkeys(marker for marker, _ in spelled))
    for index, (marker, candidate) in enumerate(spelled):
        _, route, relation, shape, _ = candidate
        features = [
            f"nearest {index == 0}",
            f"route {route}",
            f"shape {shape}",
            f"site {step.stem} {route} {relation}",
            f"order {step.stem} {relation} {shape}",
            f"marker {marker} {relation}",
            f"label {step.stem} {marker} {step.case}",
            *(f"rival {marker} {rival}" for rival in rivals if rival != marker),
        ]
        options.append(Option(marker, features))
    return options


def choose(weights: Mapping[str, int], options: Sequence[Option]) -> Option:
    """The best option; among equals, the first."""
    return options[best_option(weights, (option.features for option in options))]


def train(examples: Sequence[tuple[Sequence[Option], str]]) -> dict[str, int]:
    """Weights under which `choose` picks an option with each example's marker, which one must have."""
    choices = (
        (
            [option.features for option in options],
            [index for index, option in enumerate(options) if option.marker == marker],
        )
        for options, marker in examples
    )
    return learn_weights(choices, _EPOCHS)
