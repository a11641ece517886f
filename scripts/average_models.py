"""Export the mean of two models' weights, where the second was trained on from the first.

The mean often scores above both. Classes that only the second has keep their weights, and so do its tables.
"""

import argparse
from pathlib import Path

import torch

from spacy_sadp.models.bundle import Bundle
from spacy_sadp.models.finding import open_model
from spacy_sadp.training.starting import adopt_weights, read_start


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first")
    parser.add_argument("second")
    parser.add_argument("output", type=Path)
    parser.add_argument("--share", type=float, default=0.5, help="of the second")
    args = parser.parse_args()
    model = open_model(args.second)
    nlp = next(model.pipelines())
    bundle = Bundle.from_pipeline(nlp)
    weights = bundle.modules().state_dict()
    second = {name: tensor.clone() for name, tensor in weights.items()}
    adopt_weights(Bundle.from_pipeline(nlp), read_start(args.first))
    for name, tensor in weights.items():
        tensor.lerp_(second[name], args.share)
    bundle.write(args.output, model.learned_tokenizer())


if __name__ == "__main__":
    main()
