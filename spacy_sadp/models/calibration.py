"""From the networks' own probabilities to ones that come true as often as they say."""

from collections.abc import Mapping, Sequence

import numpy as np

# Edges in sentences that the parser found itself are wrong more often, so each case has its own curve.
GIVEN, FOUND = "given", "found"
Curves = Mapping[str, Sequence[float]]

# Many edges pass 0.9999, and a wider margin would give them all one score.
_LEAST = 1e-6


def curve_name(network: str, sentences: str) -> str:
    return f"{network}/{sentences}"


def terms(probabilities: np.ndarray) -> np.ndarray:
    """Beta calibration: the logit of the result is linear in these three."""
    clipped = probabilities.astype(np.float64).clip(_LEAST, 1 - _LEAST)
    return np.stack([np.log(clipped), -np.log1p(-clipped), np.ones_like(clipped)], axis=1)


def calibrated(probabilities: np.ndarray, curve: Sequence[float] | None) -> np.ndarray:
    if curve is None:
        return probabilities.astype(np.float64)
    return (1 + np.tanh((terms(probabilities) * curve).sum(1) / 2)) / 2


def fit_curve(probabilities: np.ndarray, right: np.ndarray) -> list[float]:
    """Logistic regression by Newton's method, drawn towards the identity so that a small sample is safe."""
    inputs, identity = terms(probabilities), np.array([1.0, 1.0, 0.0])
    curve = np.zeros(3)
    for _ in range(50):
        predicted = calibrated(probabilities, curve.tolist())
        gradient = inputs.T @ (predicted - right) + (curve - identity)
        hessian = (inputs.T * (predicted * (1 - predicted))) @ inputs + np.eye(3)
        curve -= np.linalg.solve(hessian, gradient) / 2
    return curve.round(4).tolist()
