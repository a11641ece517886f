import numpy as np
import pytest

import spacy_sadp
from spacy_sadp.formats.conllu import read_conllu
from spacy_sadp.models.bundle import Bundle
from spacy_sadp.models.calibration import calibrated, fit_curve
from spacy_sadp.models.finding import open_model
from spacy_sadp.training.calibrating import Outcomes, calibrate, outcomes

from ..tiny import TREEBANK, initialized, train, triples


def test_a_curve_undoes_overconfidence_and_keeps_the_order():
    chance = np.random.default_rng(0)
    truth = chance.beta(4, 1, 40_000)
    claimed, right = truth**2.5 / (truth**2.5 + (1 - truth) ** 2.5), chance.random(len(truth)) < truth
    scores = calibrated(claimed, fit_curve(claimed[::2], right[::2]))
    assert Outcomes(claimed[1::2], right[1::2], 0).calibration_error() > 0.08
    assert Outcomes(scores[1::2], right[1::2], 0).calibration_error() < 0.015
    assert (np.diff(scores[np.argsort(claimed)]) >= 0).all()


@pytest.mark.parametrize("exported", [False, True])
def test_calibration_changes_scores_and_no_edge(tiny_encoder, tmp_path, exported):
    nlp, dev = train(initialized("sadp", tiny_encoder), 15), list(read_conllu(TREEBANK))
    Bundle.from_pipeline(nlp).write(tmp_path) if exported else nlp.to_disk(tmp_path)

    def measure():
        nlp = spacy_sadp.load(tmp_path)
        error = outcomes(nlp, "sadp_parser", dev)["blend/given"].calibration_error()
        return triples(nlp("Birds sing in spring.")._.enhanced_deps), error

    edges, error = measure()
    calibrate(open_model(tmp_path), dev)
    assert measure()[0] == edges
    assert measure()[1] < error
