import pytest
from spacy.training.initialize import init_nlp

from spacy_sadp.models.bundle import Bundle
from spacy_sadp.training.starting import adopt_weights, read_start

from ..tiny import TREEBANK, examples_of, initialized, tiny_config, train


def with_adapter(encoder):
    config = tiny_config("sadp", encoder)
    config["components"]["transformer"]["model"]["encoder"]["adapter_rank"] = 4
    return init_nlp(config)


def elas(nlp):
    return nlp.evaluate(examples_of(nlp))["enhanced_elas"]


def test_an_exported_adapter_is_where_the_next_stage_starts(tiny_encoder, tmp_path):
    Bundle.from_pipeline(train(with_adapter(tiny_encoder), 200)).write(tmp_path)
    nlp = with_adapter(tiny_encoder)
    assert elas(nlp) < 0.3
    adopt_weights(Bundle.from_pipeline(nlp), read_start(str(tmp_path)))
    assert elas(nlp) == 1
    with pytest.raises(ValueError, match="Give the `encoder` and `adapter` that it was trained with"):
        adopt_weights(Bundle.from_pipeline(initialized("sadp", tiny_encoder)), read_start(str(tmp_path)))


def test_a_treebank_with_fewer_classes_keeps_the_known_ones(tiny_encoder, tmp_path):
    first = train(initialized("sadp", tiny_encoder), 200)
    first.to_disk(tmp_path / "first")
    (tmp_path / "one.conllu").write_bytes(TREEBANK.read_bytes().split(b"\n\n")[0] + b"\n\n")
    config = tiny_config("sadp", tiny_encoder)
    config["paths"]["train"] = str(tmp_path / "one.conllu")
    nlp = init_nlp(config)
    assert set(nlp.get_pipe("sadp_parser").labels) < set(first.get_pipe("sadp_parser").labels)
    adopt_weights(Bundle.from_pipeline(nlp), read_start(str(tmp_path / "first")))
    scores = nlp.evaluate(examples_of(nlp)[:1])
    assert scores["enhanced_elas"] == scores["enhanced_las"] == scores["enhanced_xpos"] == 1
