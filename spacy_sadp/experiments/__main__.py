"""The papers' workflows in project.yml. They are not public: run them through `spacy project run`."""

import argparse
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

WORKFLOWS = ("paper", "ablations", "languages", "trees", "semantic", "significance")


def _run(args: argparse.Namespace) -> str:
    if not all(map(find_spec, ("matplotlib", "scipy"))):
        raise ValueError('The experiments need matplotlib and scipy. Run: pip install ".[experiments]"')
    from . import dyngl_workflows, sadp_workflows
    from .configuring import Options
    from .reports import Report
    from .significance import compare_files, significance
    from .study import Study

    workflows = {
        "paper": sadp_workflows.paper,
        "ablations": sadp_workflows.ablations,
        "languages": sadp_workflows.languages,
        "trees": dyngl_workflows.trees,
        "semantic": dyngl_workflows.semantic,
        "significance": significance,
    }
    settings = vars(args)
    workflow, files = settings.pop("workflow"), [settings.pop(name) for name in ("gold", "first", "second")]
    if any(files):
        if not all(files):
            raise ValueError("A bootstrap needs three files: --vars.gold, --vars.first and --vars.second.")
        report = Report(
            args.results, "bootstrap", "Sentences are drawn from the gold file, with replacement."
        )
        compare_files(report, *map(Path, files))
    else:
        study = Study(Options(**settings), lambda line: print(line, file=sys.stderr, flush=True))
        workflows[workflow](study, report := study.report(workflow))
    return report.write()


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m spacy_sadp.experiments", description=__doc__)
    parser.add_argument("workflow", choices=WORKFLOWS)
    for name in ("configs", "data", "results"):
        parser.add_argument(f"--{name}", type=Path, required=True)
    for name in ("scale", "languages", "encoder", "features", "vectors", "gold", "first", "second"):
        parser.add_argument(f"--{name}", default="")
    try:
        print(_run(parser.parse_args(argv)))
    except (ValueError, OSError) as error:
        parser.exit(2, f"{error}\n")
    except KeyboardInterrupt:
        parser.exit(
            130, "Stopped. The same command keeps the finished runs, and goes on with the last one.\n"
        )


if __name__ == "__main__":
    main()
