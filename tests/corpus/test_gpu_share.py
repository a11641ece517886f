import pytest

from spacy_sadp.corpus.cluster import gpu_share


@pytest.mark.parametrize("gpus", [1, 2, 3, 8])
def test_all_workers_fit_and_no_gpu_takes_more_than_its_part(gpus):
    for workers in range(1, 50):
        on_each = 10_000 // round(gpu_share(workers, gpus) * 10_000)
        assert (on_each - 1) * gpus < workers <= on_each * gpus
