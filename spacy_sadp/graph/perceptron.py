"""An averaged perceptron that chooses among options, each a list of features."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count, repeat

Features = Sequence[str]
# The options, and the indices of those that are right.
Choice = tuple[Sequence[Features], Sequence[int]]


def best_option(weights: Mapping[str, int], options: Iterable[Features]) -> int:
    """The index of the best option; among equals, the first."""
    scores = [sum(map(weights.get, features, repeat(0))) for features in options]
    return scores.index(max(scores))


def learn_weights(choices: Iterable[Choice], epochs: int, margin: int = 0) -> dict[str, int]:
    """Weights under which `best_option` picks a right option. The choices are taken in the given order.

    margin: by how much it should win in training, so that no single rare feature settles a choice.
    """
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    numbered = [
        (tuple([tuple(map(numbers.__getitem__, features)) for features in options]), tuple(right))
        for options, right in choices
    ]
    weights = [0] * len(numbers)
    weight_of = weights.__getitem__
    # An update counts towards the average once for each step that is still to come.
    summed = [0] * len(numbers)
    steps_left = epochs * len(numbered)
    for _ in range(epochs):
        for options, right in numbered:
            scores = [sum(map(weight_of, features)) for features in options]
            for option in right:
                scores[option] -= margin
            guess = scores.index(max(scores))
            if guess not in right:
                for option, sign in ((max(right, key=scores.__getitem__), 1), (guess, -1)):
                    for number in options[option]:
                        weights[number] += sign
                        summed[number] += sign * steps_left
            steps_left -= 1
    return dict(sorted((feature, summed[number]) for feature, number in numbers.items() if summed[number]))
