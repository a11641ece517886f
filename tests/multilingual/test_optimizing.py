import torch

from spacy_sadp.multilingual.muon import Muon


def test_a_step_of_muon_has_the_gradients_directions_and_like_singular_values():
    torch.manual_seed(0)
    weight = torch.nn.Parameter(torch.zeros(60, 20))
    weight.grad = torch.randn(60, 20) * torch.linspace(1, 3, 20)
    Muon([{"params": [weight], "lr": 1.0}]).step()
    left, _, right = torch.linalg.svd(weight.grad, full_matrices=False)
    assert torch.allclose(-weight / (0.2 * 60**0.5), left @ right, atol=0.03)
