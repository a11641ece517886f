"""The pattern that finds the next token in a run of text without whitespace.

Time stays linear because every alternative either consumes what it scans or scans a bounded stretch.
"""

import re
from collections.abc import Iterable
from functools import cache

from . import lexicon

_LETTER = r"[^\W\d_]"
_ALNUM = r"[^\W_]"
_END = rf"(?!{_ALNUM})"
_START = rf"(?<!{_ALNUM})"
_MONTH = "(?i:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"


def _any_of(words: Iterable[str]) -> str:
    return f"(?i:{'|'.join(sorted(words, key=lambda word: (-len(word), word)))})"


def _addresses() -> list[str]:
    # Brackets belong to a URL only in pairs, and final punctuation belongs to the sentence.
    path = r"""(?:[^<>"“”«»…—–()\[\]{}]|\([^()<>"]{0,100}\)|\[\w{0,100}\])*(?<![.,;:!?'*])"""
    label = rf"{_ALNUM}[\w-]{{0,62}}+"
    # A capitalized ending more likely opens a sentence: "so.App".
    ending = rf"(?![A-Z][a-z]){_any_of(lexicon.NAME_ENDINGS)}"
    return [
        rf"(?:[A-Za-z]{{2,10}}://|(?i:www\.|mailto:))(?=[\w/\[]){path}",
        r"10\.\d{4,9}/\w(?:[\w./-]*\w)?",
        r"(?=[^@]{1,64}+@)\w++(?:[.+%'-]\w++)*+(?:\.\.\.)?@\w++(?:[.-]\w++)*+",
        rf"(?:{label}\.){{1,6}}{ending}{_END}(?!\.\w)(?::\d{{2,5}})?(?:/[\w/.%~=&?#+-]*(?<![.?]))?",
        rf"{_START}(?<!\.)\.{ending}{_END}",
        rf"[a-z]{{2,20}}+(?:\.[a-z][a-z_]{{1,20}}+){{2,8}}{_END}",
        rf"{_START}[@#]{_LETTER}\w*+",
    ]


def _numbers() -> list[str]:
    end = r"(?![.,:]?\d)"
    metric = f"[{lexicon.METRIC_PREFIXES}](?:{'|'.join(sorted(lexicon.METRIC_UNITS))})"
    plain = "|".join(sorted(lexicon.PLAIN_UNITS))
    unit = (
        f"(?:{_any_of(lexicon.UNITS)}|[{lexicon.UNIT_LETTERS}]|{metric}|{plain})[²³¹]{{0,2}}"
        f"|(?:[ckm]?m|ft)[23]|[µμ]{_LETTER}{{0,4}}"
    )
    return [
        r"\d{4}-\d\d-\d\dT\d\d:\d\d(?::\d\d(?:\.\d++)?)?(?:Z|[-+]\d\d:\d\d)?",
        rf"\d{{1,2}}-{_MONTH}-\d{{2,4}}{_END}",
        rf"\d{{1,4}}/\d{{1,2}}/\d{{1,4}}{end}",
        rf"\d{{1,2}}/\d\d{end}",
        rf"\d{{3}}/\d{{3}}-\d{{4}}{end}",
        rf"\d{{1,5}}(?:-\d{{1,7}}){{2,5}}{end}",
        # A phone number or postal code, unless it ends like a range: 500-1000.
        rf"(?:x?\d|\d{{3}}|\d{{5}})-\d{{4}}(?<!00){end}",
        rf"(?<![^(])\+\d{{1,3}}{_END}{end}",
        rf"{_START}'\d\ds?(?![\w']|[.,:]\d)",
        rf"\d++(?:,\d{{3}})*+(?i:st|nd|rd|th|s){_END}",
        rf"\d{{1,3}}0's{_END}",
        rf"\d++(?:\.\d++)?[eE][-+]?\d{{1,3}}{_END}",
        r"\d{1,3}(?:(?:,\d\d){0,4},\d{3}(?!\d))++(?:\.\d++)?",
        r"\d++(?::\d++){1,3}(?:\.\d++)?",
        r"\d++(?:\.\d++)++",
        r"(?<![\w.,!?)\]'\"”])\.\d++",
        rf"\d++(?=(?:{unit}|[a-z]{{4,12}}|(?i:[ap]\.m)|(?:x\d{{1,5}}){{1,2}}){_END})",
        rf"(?<=\d)x(?=\d{{1,5}}(?:x\d{{1,5}})?{_END})",
    ]


def _fixed_forms() -> list[str]:
    return [
        rf"(?i:w/(?:o|out)|b/w|{_LETTER}/{_LETTER}){_END}(?!/)",
        r"(?i:w/)(?![\d/])",
        r"(?:Rs|USD|EUR|GBP)(?=\d)",
        rf"(?:[A-Z]{{1,3}}\$(?!{_LETTER})|(?i:c\+\+|[cf]#){_END})",
        rf"(?:[A-Z]{{1,4}}&[A-Z]{{1,3}}s?|[a-z]{{1,2}}&[a-z]){_END}",
        r"&(?:amp|lt|gt|quot|nbsp|#\d{2,5});",
        r"['`](?i:s|m|d|ll|ve|re)(?![\w'-])",
        rf"{_START}'(?i:n'?|{_any_of(lexicon.CLIPPED_AT_START)})(?![\w'-])",
        rf"(?<!'){_any_of(lexicon.CLIPPED_AT_END)}'{_END}",
        rf"[°º][CF]{_END}",
    ]


def _punctuation() -> list[str]:
    return [
        r">?[:;=]['^-]?(?:\)++|\(++|[DPpO])(?![\w$\"'“])",
        r"(?:[:;=]-?[/\\|*]|^[(]-?[:;]|^:-?[\]\[3o]|</?3++|\^[_.-]*+\^|[->]_{1,9}[-<]|>\.<)(?=[.,!?]{0,9}$)",
        r"[|<>]?[-=*_~+]{4,}+>?",
        r"<[-=]++>?|[-=]++>++|[>!]=|\+/-",
        r"\.{2,}+|[.!?]++|…++\.*+",
        r"''|``",
        r"(?P<repeated>[-–—―=*_~+<>#$,/§¶^])(?P=repeated)*+",
        r".",
    ]


@cache
def token_pattern() -> re.Pattern[str]:
    """Matches at every position. The groups `dotted` (U.S, Ph.D) and `word` need further decisions."""
    dotted = rf"(?:(?:Ph|Ed|LL|{_LETTER})\.){{1,8}}(?:Sc|Phil|Eng|Ed|{_LETTER}){_END}"
    joint = rf"_++|['`]|(?<={_LETTER})\*++(?=[a-z]{{1,4}}{_END})|(?<=\d)\.(?=\d)"
    word = (
        rf"(?:(?<!-){_any_of(lexicon.PREFIXES)}-(?:{_any_of(lexicon.PREFIXES)}-)?(?!(?i:and|or|the|to|of)-))?"
        rf"{_ALNUM}++(?:(?!(?<=\d)'\d)(?:{joint}){_ALNUM}++)*+(?:-{_any_of(lexicon.SUFFIXES)}{_END})?"
    )
    numbers = "|".join(_numbers())
    return re.compile(
        "|".join(
            [
                # Most tokens are a plain word before final punctuation; this spares them the other rules.
                r"(?P<plain>[A-Za-z]++)(?=[.,;!?)\]\"”]{0,4}$)",
                *_addresses(),
                rf"(?=['.x+]?\d)(?:{numbers})",
                *_fixed_forms(),
                rf"(?P<dotted>{dotted})",
                rf"(?P<word>{_START}'(?i:tis|twas){_END}|{word})",
                *_punctuation(),
            ]
        )
    )
