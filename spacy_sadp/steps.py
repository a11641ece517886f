"""Running a function as a step of project.yml. The steps are not public: use `spacy project run`."""

import argparse
import inspect
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from pathlib import Path

import psutil
import srsly

_PROJECT = Path("project.yml")
_VARIABLE = "--vars."
_EWT = "assets/en_ewt-ud-{}.conllu"


def run_step(steps: Mapping[str, Callable[..., None]], argv: Sequence[str] | None, stopped: str = "") -> None:
    """Call the step that the arguments name. Its parameters are its options, and their types parse them.

    stopped: what to add to the message when the user interrupts it.
    """
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="step", required=True)
    for name, step in steps.items():
        command = commands.add_parser(name)
        for each in inspect.signature(step).parameters.values():
            if each.kind is each.KEYWORD_ONLY:
                flag, required = "--" + each.name.replace("_", "-"), each.default is each.empty
                command.add_argument(flag, type=each.annotation, default=each.default, required=required)
            else:
                command.add_argument(each.name, type=each.annotation)
    options = vars(parser.parse_args(unquoted(argv)))
    try:
        _check_variables(options)
        steps[options.pop("step")](**options)
    except (ValueError, OSError) as error:
        parser.exit(2, f"{error}\n")
    except KeyboardInterrupt:
        parser.exit(130, f"Stopped. {stopped}\n")


def unquoted(argv: Sequence[str] | None = None) -> list[str]:
    """The program's arguments. On Windows, `spacy project run` leaves a script's quotes in them."""
    given = sys.argv[1:] if argv is None else argv
    return [text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text for text in given]


def report(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


def splits(train: str, dev: str = "", test: str = "") -> dict[str, Path]:
    """The files that were named. EWT's fill in only beside EWT's `train`, so treebanks are never mixed."""
    named = {"train": train or _EWT.format("train"), "dev": dev, "test": test}
    is_ewt = named["train"] == _EWT.format("train")
    defaults = {split: path for split in named if is_ewt and (path := Path(_EWT.format(split))).exists()}
    return {
        split: Path(path or defaults[split]) for split, path in named.items() if path or split in defaults
    }


def training_file(train: str) -> Path:
    if not (path := splits(train)["train"]).exists():
        raise ValueError(
            f"{path} is missing. Run `spacy project assets` for EWT, or give your own treebank with "
            "--vars.train FILE --vars.dev FILE."
        )
    return path


def _check_variables(options: Mapping[str, object]) -> None:
    # `spacy project run` reads a backslash as JSON does, and so makes a tab of the one in data\train.
    if garbled := [str(value) for value in options.values() if set(str(value)) & set("\b\f\n\r\t")]:
        raise ValueError(f"A variable arrived as {garbled[0]!r}. Write its path with forward slashes.")
    for name in _variables_given() if _PROJECT.is_file() else ():
        if name not in (known := srsly.read_yaml(_PROJECT)["vars"]):
            hint = "".join(f" Did you mean `{close}`?" for close in get_close_matches(name, known, 1))
            raise ValueError(f"{_PROJECT} has no variable `{name}`.{hint} It lists them under `vars`.")


def _variables_given() -> Iterator[str]:
    """`spacy project run` drops a variable that no script uses, so only its command line shows one."""
    # A virtual environment on Windows puts a launcher in between.
    for process in psutil.Process().parents()[: 2 if psutil.WINDOWS else 1]:
        try:
            arguments = process.cmdline()
        except psutil.Error:
            return
        for argument in arguments:
            if argument.startswith(_VARIABLE):
                name, joined, _ = argument.removeprefix(_VARIABLE).partition("=")
                yield name.replace("-", "_") if joined else name
