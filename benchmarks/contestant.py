"""One system in the speed benchmark, in a process of its own. Peers run it with their own interpreters.

Each line of standard input is a job, and each answer is a line of JSON.
"""

import json
import os
import resource
import sys
from functools import wraps
from time import perf_counter


class Spacy:
    encoder_seconds = None

    def __init__(self, settings: dict) -> None:
        import spacy

        if settings["gpu"]:
            spacy.require_gpu()
        self.nlp = self.load(settings)

    def load(self, settings: dict):
        import spacy

        return spacy.load(settings["model"])

    def parse(self, job: dict) -> list:
        return list(self.nlp.pipe(job["texts"]))

    def parses(self, results: list) -> object:
        return None


class Ours(Spacy):
    encoder_seconds = 0.0

    def load(self, settings: dict):
        import torch

        import spacy_sadp
        from spacy_sadp.networks.encoders.transformer import WordEncoder

        forward = WordEncoder.forward

        @wraps(forward)
        def timed(*arguments):
            start = perf_counter()
            vectors = forward(*arguments)
            if vectors.is_cuda:
                torch.cuda.synchronize()
            self.encoder_seconds += perf_counter() - start
            return vectors

        WordEncoder.forward = timed
        return spacy_sadp.load(settings["model"], settings["parser"], int8=settings["int8"])

    def parses(self, results: list) -> str:
        from spacy_sadp.extensions.conversion import doc_to_sentences
        from spacy_sadp.formats.conllu import format_sentence

        return "".join(format_sentence(sentence) for doc in results for sentence in doc_to_sentences(doc))


class SuPar:
    """It cannot find words or sentences, so it is given the gold ones."""

    encoder_seconds = None

    def __init__(self, settings: dict) -> None:
        from supar import Parser

        self.parser = Parser.load(settings["model"])
        # Its default of 5,000 words is slower on a CPU.
        self.batch_size = 5000 if settings["gpu"] else 500

    def parse(self, job: dict) -> list:
        words = [[(word, "_", "_") for word in sentence] for sentence in job["sentences"]]
        return self.parser.predict(words, batch_size=self.batch_size, buckets=16, verbose=False).sentences

    def parses(self, results: list) -> list:
        return [list(sentence.values[8]) for sentence in results]


def main() -> None:
    # Libraries print, so the answers get a stream of their own.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    settings = json.loads(sys.argv[1])
    system = {"spacy": Spacy, "ours": Ours, "supar": SuPar}[settings["kind"]](settings)
    for job in map(json.loads, sys.stdin):
        start, before = perf_counter(), system.encoder_seconds
        results = system.parse(job)
        answer = {
            "seconds": perf_counter() - start,
            "encoder": None if before is None else system.encoder_seconds - before,
            "megabytes": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000,
            "parses": system.parses(results),
        }
        print(json.dumps(answer), file=answers, flush=True)


if __name__ == "__main__":
    main()
