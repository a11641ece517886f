"""The steps of the workflow `multilingual`."""

from collections.abc import Sequence
from pathlib import Path

from ..extensions.conversion import doc_to_sentences
from ..formats.faults import has_graph
from ..metrics.scores import evaluate as score
from ..models import files
from ..models.finding import open_model
from ..networks.encoders.hub import fetch_tokenizer
from ..steps import report, run_step
from ..training.calibrating import calibrated_inventories
from ..training.inputs import raw_paragraphs
from ..training.loop import Budget
from ..writing import check_room
from . import fetching, preparing
from .learning import Recipe, Training
from .pipelines import pipelines
from .preparing import Prepared
from .treebanks import read_table

_ENCODER, _RANK = "FacebookAI/xlm-roberta-base", 64
_SHOWN = ("words", "sentences", "upos", "lemmas", "las", "elas")


def fetch(
    *, table: Path, languages: str, pins: Path, word_lists: Path, ud: str, data: Path, prepared: Path
) -> None:
    rows = read_table(table, languages)
    fetching.fetch_treebanks(rows, pins, ud, data)
    fetching.fetch_word_lists([row.lang for row in rows], word_lists, prepared)


def prepare(*, table: Path, languages: str, data: Path, encoder: str, prepared: Path) -> None:
    treebanks = [row.found_in(data) for row in read_table(table, languages)]
    preparing.prepare(treebanks, fetch_tokenizer(encoder or _ENCODER), prepared, report)


def learn(
    *,
    table: Path,
    languages: str,
    prepared: Path,
    encoder: str,
    layers: int,
    frozen: int,
    adapter: int,
    start: str,
    weights: Path,
    minutes: float,
    steps: int,
    passes: int,
) -> None:
    recipe = Recipe(
        encoder=encoder or _ENCODER, layers=layers, frozen=frozen, adapter=adapter or _RANK, start=start
    )
    budget = Budget(minutes=minutes, steps=steps, epochs=passes)
    check_room(weights, [files.DESCRIPTION_FILE, files.WEIGHTS_FILE], files.exported_files(weights))
    training = Training(
        [Prepared(prepared / row.lang) for row in read_table(table, languages)], recipe, report
    )
    training.fit(budget, checkpoint := training.checkpoint_in(prepared))
    training.export(weights)
    checkpoint.unlink()


def calibrate(model: str, *, table: Path, languages: str, prepared: Path) -> None:
    stored, codes = open_model(model), [row.lang for row in read_table(table, languages)]
    for lang, nlp in zip(codes, pipelines(stored, codes), strict=True):
        report(f"Calibrating the scores for {lang}.")
        stored.save_inventories(calibrated_inventories(nlp, Prepared(prepared / lang).sentences("dev")), lang)


def evaluate(model: str, *, table: Path, languages: str, data: Path) -> None:
    treebanks = [row.found_in(data) for row in read_table(table, languages)]
    report("Scoring each language's test set from raw text. ELAS is only for graphs by a treebank's authors.")
    print("    " + "".join(f"{metric[:6].upper():>7}" for metric in _SHOWN))
    for language, nlp in zip(
        treebanks, pipelines(open_model(model), (one.lang for one in treebanks)), strict=True
    ):
        gold = language.test_sentences()
        scores = score(gold, (s for doc in nlp.pipe(raw_paragraphs(gold)) for s in doc_to_sentences(doc)))
        shown = _SHOWN if any(map(has_graph, gold)) else _SHOWN[:-1]
        print(f"{language.lang:4}" + "".join(f"{scores[metric]:7.2f}" for metric in shown), flush=True)


def main(argv: Sequence[str] | None = None) -> None:
    steps = {step.__name__: step for step in (fetch, prepare, learn, calibrate, evaluate)}
    run_step(steps, argv, "The same command goes on from where it was.")


if __name__ == "__main__":
    main()
