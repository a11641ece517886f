"""Say what is in a treebank, and what would keep it from being trained on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ..escaping import visible
from ..options import option, unused_lang_option
from ..output import open_output
from ..table import format_table

if TYPE_CHECKING:
    from ...metrics.census import Census

_COUNTS = (
    *(
        "sentences",
        "words",
        "multi-word tokens",
        "empty nodes",
        "longest sentence",
        "sentences over 100 words",
    ),
    *("words with LEMMA", "words with UPOS", "words with XPOS", "words with FEATS", "sentences with DEPS"),
    *("edges", "edges not in the tree", "sentences with a cycle", "faulty sentences"),
)
_RARE = 5
_LISTED = 12


@dataclass(frozen=True)
class Options:
    files: Sequence[str] = option("CoNLL-U; - is standard input", "FILE", positional=True, nargs="+")
    lang: str | None = unused_lang_option()


def run(options: Options) -> None:
    from ...formats.conllu import read_conllu
    from ...formats.errors import InputError
    from ...formats.files import source_name
    from ...metrics.census import take_census

    faults: list[InputError] = []
    with open_output(None) as write:
        for file in options.files:
            try:
                census = take_census(read_conllu(file), source_name(file))
            except InputError as error:
                faults.append(error)
            else:
                write(f"{visible(source_name(file))}\n{_table(census)}\n")
                faults += census.faults
    if faults:
        raise InputError("\n".join(map(str, faults)))


def _table(census: "Census") -> str:
    rows = [(name, f"{census.counts[name]:,}") for name in _COUNTS]
    if census.round_trip_elas is not None:
        rare = Counter({label: count for label, count in census.labels.items() if count < _RARE})
        rows += [
            ("labels (@ is a marker)", f"{len(census.labels):,}"),
            (f"rare labels (under {_RARE})", _listed(rare)),
            ("best ELAS (label round trip)", f"{census.round_trip_elas:.2f}"),
            ("labels lost in the round trip", _listed(census.lost_labels)),
        ]
    return format_table(rows, indent="  ")


def _listed(labels: Counter[str]) -> str:
    names = [f"{label} ({count})" for label, count in labels.most_common(_LISTED)]
    return f"{len(labels):,}: {', '.join(names)}{', ...' * (len(labels) > _LISTED)}" if labels else "0"
