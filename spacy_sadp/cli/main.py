"""Argument parsing, and the ways a command can end."""

import argparse
import os
import sys
import warnings
from collections.abc import Sequence
from importlib.metadata import version

from .commands import check, corpus, enhance, evaluate, parse, search, triples
from .escaping import visible
from .options import add_options

_COMMANDS = (parse, corpus, enhance, evaluate, search, triples, check)
_BAD_INPUT, _INTERRUPTED, _CLOSED_PIPE = 2, 130, 141


def main(argv: Sequence[str] | None = None, prog: str = "spacy-sadp") -> int:
    # With no standard error, `print` would put messages among the results.
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    warnings.formatwarning = _as_warning
    parser = argparse.ArgumentParser(prog=prog, description="Enhanced Universal Dependencies graphs.")
    parser.add_argument("--version", action="version", version=version("spacy-sadp"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in _COMMANDS:
        name = module.__name__.rpartition(".")[2]
        command = commands.add_parser(name, help=module.__doc__, description=module.__doc__)
        add_options(command, module.Options)
        command.set_defaults(command=module)
    arguments = vars(parser.parse_args(argv))
    module = arguments.pop("command")
    try:
        module.run(module.Options(**arguments))
        return 0
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        _abandon_stdout()
        return _CLOSED_PIPE
    except (ValueError, OSError) as error:
        print(visible(str(error), keep="\n"), file=sys.stderr)
        try:
            if sys.stdout is not None:
                sys.stdout.flush()
        except OSError:
            _abandon_stdout()
        return _BAD_INPUT


def _as_warning(message: Warning | str, *place: object, **source: object) -> str:
    """Python would add a file and a line of our source, which say nothing about the user's input."""
    return "Warning: " + visible(str(message), keep="\n") + "\n"


def _abandon_stdout() -> None:
    """Otherwise Python fails once more, with a traceback, when it flushes on exit."""
    if sys.stdout is not None:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
