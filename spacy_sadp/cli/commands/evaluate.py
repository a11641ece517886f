"""Score a system's CoNLL-U or .sdp file against the gold one."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass

from ...formats.conllu import read_conllu
from ...formats.files import source_name
from ...formats.kinds import kind_of_name
from ...formats.sdp import read_sdp
from ...metrics.analysis import Evaluation, analyse
from ...metrics.breakdowns import GROUPINGS
from ...metrics.scores import Tally, metric_title
from ...metrics.semantic import evaluate_semantic
from ..escaping import json_line
from ..options import option, unused_lang_option
from ..output import format_of, open_output
from ..table import format_table

_WORST_SENTENCES = 20


@dataclass(frozen=True)
class Options:
    gold: str = option(None, "GOLD", positional=True)
    system: str = option("a file with the same text; - is standard input", "SYSTEM", positional=True)
    json: bool = option("print one JSON object of percentages", default=False)
    by: Sequence[str] | None = option(
        "also score the edges in groups (repeatable)", action="append", choices=list(GROUPINGS)
    )
    report: str | None = option("write an HTML page of all the breakdowns and the worst sentences", "FILE")
    lang: str | None = unused_lang_option()


def run(options: Options) -> None:
    if options.gold == options.system == "-":
        raise ValueError("GOLD and SYSTEM cannot both be standard input. Name a file for one of them.")
    by = list(dict.fromkeys(options.by or ()))
    if "sdp" in (kind_of_name(options.gold), kind_of_name(options.system)):
        if by or options.report:
            raise ValueError("--by and --report are for CoNLL-U files. Leave them out for .sdp files.")
        analysis = Evaluation(
            evaluate_semantic(read_sdp(options.gold), read_sdp(options.system)), "lf", {}, []
        )
    elif options.report is None:
        analysis = analyse(read_conllu(options.gold), read_conllu(options.system), by)
    else:
        analysis = _reported(options.gold, options.system, options.report)
    with open_output(None) as write:
        write(_as_json(analysis, by) if options.json else _as_tables(analysis, by))


def _reported(gold: str, system: str, path: str) -> Evaluation:
    from ...pictures.report import report_page

    if path == "-":
        raise ValueError("--report: the scores go to standard output, so the page cannot. Name a file.")
    with open_output(path, [gold, system]) as write:
        format_of(path, ["html"])
        analysis = analyse(read_conllu(gold), read_conllu(system), list(GROUPINGS), _WORST_SENTENCES)
        for part in report_page(analysis, source_name(gold), source_name(system)):
            write(part)
    return analysis


def _as_json(analysis: Evaluation, by: Sequence[str]) -> str:
    result: dict[str, object] = dict(analysis.scores)
    if by:
        result["by"] = {
            name: {
                group: {**asdict(tally), "precision": tally.precision, "recall": tally.recall, "f1": tally.f1}
                for group, tally in analysis.breakdowns[name].items()
            }
            for name in by
        }
    return json_line(result)


def _as_tables(analysis: Evaluation, by: Sequence[str]) -> str:
    scores = "".join(f"{metric_title(name):<10}{score:7.2f}\n" for name, score in analysis.scores.items())
    return "\n".join([scores, *(_table(name, analysis.metric, analysis.breakdowns[name]) for name in by)])


def _table(name: str, metric: str, tallies: Mapping[str, Tally]) -> str:
    rows = [[name.upper(), "GOLD", "SYSTEM", "CORRECT", "PRECISION", "RECALL", metric.upper()]]
    for group, tally in tallies.items():
        shares = (
            "-" if share is None else f"{share:.2f}" for share in (tally.precision, tally.recall, tally.f1)
        )
        rows.append([group, str(tally.gold), str(tally.system), str(tally.correct), *shares])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return format_table([[group, *map(str.rjust, numbers, widths[1:])] for group, *numbers in rows])
