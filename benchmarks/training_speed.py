"""spaCy's training loop beside a bare torch loop over the same modules and batches.

The bare loop gets tensors that were made beforehand, and does only forward, backward and the update.
spaCy's is the function that `spacy train` runs, with reading, batching and making the examples.
"""

import argparse
from itertools import islice
from time import perf_counter

import numpy as np
import spacy
import torch
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_train_batches, train_while_improving
from spacy.util import registry, resolve_dot_names

from spacy_sadp.extensions.words import DocWords
from spacy_sadp.layers.encoder import paragraphs_of
from spacy_sadp.layers.parser import on_device
from spacy_sadp.layers.shim import shims_of
from spacy_sadp.networks.precision import autocast
from spacy_sadp.pipeline.batches import gold_targets, word_tensors
from spacy_sadp.pipeline.gold import gold_sentences
from spacy_sadp.steps import unquoted

WARM_UP = 3


def tensors(parser, batch, device) -> tuple:
    docs = [example.predicted for example in batch]
    gold = [sentence for eg in batch for sentence in gold_sentences(eg, "enhanced", "bare", "enhanced")]
    words = word_tensors(docs, list(map(DocWords, docs)), parser.inventory, keep_starts=False)
    targets = gold_targets(gold, parser.inventory)
    return paragraphs_of(docs), sum(map(len, docs)), on_device(words, device), on_device(targets, device)


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("treebank")
    arguments.add_argument("--config", default="configs/sadp.cfg")
    arguments.add_argument("--steps", type=int, default=40)
    arguments.add_argument("--threads", type=int, default=1)
    arguments.add_argument("--device", choices=("cpu", "gpu"), default="cpu")
    args = arguments.parse_args(unquoted())
    torch.set_num_threads(args.threads)
    if args.device == "gpu":
        spacy.require_gpu()
    paths = {"paths.train": args.treebank, "paths.dev": args.treebank}
    nlp = init_nlp(
        spacy.util.load_config(args.config, overrides=paths), use_gpu=0 if args.device == "gpu" else -1
    )
    config = nlp.config.interpolate()
    parts = registry.resolve({key: config["training"][key] for key in ("batcher", "optimizer")})
    optimizer, (corpus,) = parts["optimizer"], resolve_dot_names(config, ["corpora.train"])
    (_, transformer), (_, parser) = nlp.pipeline
    encoder, network = next(shims_of(transformer.model)).module, parser.network
    device = network.root.device

    def clock() -> float:
        if device.type == "cuda":
            torch.cuda.synchronize()
        return perf_counter()

    # Examples are made a thousand at a time, so their cost is taken from a whole epoch and shared out.
    list(islice(corpus(nlp), 1))
    start = clock()
    epoch = list(parts["batcher"](corpus(nlp)))
    reading = (clock() - start) / len(epoch)
    batches = [epoch[i % len(epoch)] for i in range(WARM_UP + args.steps)]
    steps = train_while_improving(
        nlp,
        optimizer,
        create_train_batches(nlp, lambda nlp: batches, iter, -1),
        lambda: (0.0, {}),
        **{"dropout": config["training"]["dropout"], "eval_frequency": 10**9, "accumulate_gradient": 1},
        **{"patience": 0, "max_steps": 0, "exclude": [], "annotating_components": [], "before_update": None},
    )
    seconds = []
    for batch in batches:
        paragraphs, rows, words, gold = tensors(parser, batch, device)
        start = clock()
        next(steps)
        middle = clock()
        with autocast(device, training=True):
            loss = network(encoder(paragraphs, rows), words, gold)
        loss.backward()
        for module in (encoder, network):
            optimizer.update_module(module)
        seconds.append((middle - start + reading, clock() - middle))
    ours, bare = np.sum(seconds[WARM_UP:], axis=0)
    words = sum(len(example.predicted) for batch in batches[WARM_UP:] for example in batch)
    print(
        f"Training, words a second: spaCy's loop {words / ours:,.0f}, a bare loop {words / bare:,.0f}", end=""
    )
    print(f" ({bare / ours:.0%})")


if __name__ == "__main__":
    main()
