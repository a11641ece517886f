"""`python -m spacy sadp`, which hands its arguments on to `spacy-sadp`."""

import typer
from spacy.cli import app

from .main import main


@app.command(
    "sadp",
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
    add_help_option=False,
)
def sadp(context: typer.Context) -> None:
    """Parse, search and score enhanced dependency graphs."""
    raise SystemExit(main(context.args, prog="python -m spacy sadp"))
