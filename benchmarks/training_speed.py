"""The workflow's training loop and spaCy's, beside a bare torch loop over the same modules and batches.

The bare loop gets tensors that were made beforehand, and does only forward, backward and the update.
spaCy's is the function that `spacy train` runs, with reading, batching and making the examples.
The workflow's is timed in a first epoch, the only one in which it works out the sentences' targets.
"""

import argparse
from contextlib import closing
from itertools import islice
from time import perf_counter

import numpy as np
import spacy
import torch
from spacy.training.initialize import init_nlp
from spacy.training.loop import create_train_batches, train_while_improving
from spacy.util import registry, resolve_dot_names

from spacy_sadp.extensions.words import DocBatch
from spacy_sadp.layers.encoder import paragraphs_of
from spacy_sadp.layers.parser import on_device
from spacy_sadp.layers.shim import shims_of
from spacy_sadp.networks.attention import without_cudnn_attention
from spacy_sadp.networks.precision import autocast
from spacy_sadp.pipeline.batches import fitting_edits
from spacy_sadp.steps import unquoted
from spacy_sadp.training import feeding, loop
from spacy_sadp.training.checkpoint import Position

WARM_UP = 3


def tensors(parser, batch, device) -> tuple:
    docs = DocBatch(example.predicted for example in batch)
    words = parser.input_for(docs, docs.words, keep_starts=False).words
    targets = parser.targets(batch)._replace(fitting_edits=fitting_edits(docs.words, parser.inventory))
    return paragraphs_of(docs), sum(map(len, docs)), on_device(words, device), on_device(targets, device)


def words_in(batches) -> int:
    return sum(len(example.predicted) for batch in batches for example in batch)


def workflow_speed(nlp, optimizer, training, steps, clock) -> float:
    """In one stretch, since its second thread would go on working while another loop is timed."""
    with closing(feeding.batches(nlp, Position(), None, counted=False)) as feed:
        times, batches = [], []
        for batch in islice(feed, WARM_UP + steps):
            loop.step(nlp, batch, optimizer, training)
            times.append(clock())
            batches.append(batch.examples)
    return words_in(batches[WARM_UP:]) / (times[-1] - times[WARM_UP - 1])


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
        with autocast(device, training=True), without_cudnn_attention(device):
            loss = network(encoder(paragraphs, rows), words, gold)
        loss.backward()
        for module in (encoder, network):
            optimizer.update_module(module)
        seconds.append((middle - start + reading, clock() - middle))
    ours, bare = np.sum(seconds[WARM_UP:], axis=0)
    words = words_in(batches[WARM_UP:])
    workflow = workflow_speed(nlp, optimizer, config["training"], args.steps, clock)
    print(
        f"Training, words a second: the workflow {workflow:,.0f}, spaCy's loop {words / ours:,.0f}, "
        f"a bare loop {words / bare:,.0f}"
    )


if __name__ == "__main__":
    main()
