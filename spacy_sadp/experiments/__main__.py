"""The steps of project.yml that run the papers' experiments, and the one that gets their treebanks."""

from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from ..steps import report, run_step
from .fetching import fetch

WORKFLOWS = ("paper", "ablations", "languages", "trees", "semantic", "significance")


def experiment(
    workflow: str,
    *,
    configs: Path,
    data: Path,
    results: Path,
    scale: str,
    languages: str = "",
    encoder: str = "",
    features: str = "",
    vectors: str = "",
    gold: str = "",
    first: str = "",
    second: str = "",
) -> None:
    if not all(map(find_spec, ("matplotlib", "scipy"))):
        raise ValueError('The experiments need matplotlib and scipy. Run: pip install ".[experiments]"')
    from .configuring import Options
    from .dyngl_workflows import semantic, trees
    from .reports import Report
    from .sadp_workflows import ablations, paper
    from .sadp_workflows import languages as each_language
    from .significance import compare_files, significance
    from .study import Study

    if any(files := (gold, first, second)):
        if not all(files):
            raise ValueError("A bootstrap needs three files: --vars.gold, --vars.first and --vars.second.")
        page = Report(results, "bootstrap", "Sentences are drawn from the gold file, with replacement.")
        compare_files(page, *map(Path, files))
    else:
        study = Study(Options(configs, data, results, scale, languages, encoder, features, vectors), report)
        functions = (paper, ablations, each_language, trees, semantic, significance)
        functions[WORKFLOWS.index(workflow)](study, page := study.report(workflow))
    print(page.write())


def main(argv: Sequence[str] | None = None) -> None:
    steps: dict[str, Callable[..., None]] = {name: partial(experiment, name) for name in WORKFLOWS}
    run_step({**steps, "fetch": fetch}, argv, "The same command keeps what is finished, and goes on.")


if __name__ == "__main__":
    main()
