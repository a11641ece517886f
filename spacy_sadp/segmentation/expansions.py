"""Which tokens stand for several words, and for which."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice

from ..graph.perceptron import Choice, best_option, learn_weights
from .affixes import AffixRules, Words
from .atoms import fold, shape_of
from .vocabulary import WORD_START, Vocabulary

# A paragraph of a treebank: its tokens, each with its words if it has several.
Tokens = Sequence[tuple[str, Words]]

_EPOCHS = 8
_MARGIN = 40
_MAX_CHOICES = 150_000
# Tokens this rare resemble the unseen ones that affix rules are for.
_RARE = 3


class Expander:
    """A token of the treebank has only the readings that it has there. Any other may follow an affix rule.

    known: folded tokens of the treebank.
    readings: for those that have been multi-word tokens, their words, commonest first; () is a plain word.
    """

    def __init__(
        self,
        known: frozenset[str],
        readings: dict[str, list[Words]],
        rules: AffixRules,
        weights: dict[str, int],
        vocabulary: Vocabulary | None = None,
    ) -> None:
        self._vocabulary = vocabulary
        self.known, self.readings, self.rules, self.weights = known, readings, rules, weights
        self._hosts = Counter(word for found in readings.values() for words in found for word in words)

    @classmethod
    def learn(cls, paragraphs: Sequence[Tokens], known: frozenset[str], vocabulary: Vocabulary) -> "Expander":
        counts: dict[str, Counter[Words]] = defaultdict(Counter)
        for tokens in paragraphs:
            for token, words in tokens:
                counts[fold(token)][tuple(map(fold, words))] += 1
        readings = {
            token: [words for words, _ in found.most_common()]
            for token, found in sorted(counts.items())
            if any(found)
        }
        rules = AffixRules.learn((token, words) for token in readings for words in readings[token] if words)
        expander = cls(known, readings, rules, {}, vocabulary)
        if readings:
            rare = {token for token, found in counts.items() if found.total() <= _RARE}
            choices = (choice for tokens in paragraphs for choice in expander._choices(tokens, rare))
            expander.weights = learn_weights(islice(choices, _MAX_CHOICES), _EPOCHS, _MARGIN)
        return expander

    def expand(self, tokens: Sequence[str]) -> dict[int, Words]:
        """The folded words of each multi-word token of a paragraph, by its index."""
        expansions: dict[int, Words] = {}
        if not self.readings:
            return expansions
        context = _context(tokens)
        for index, token in enumerate(context[2:-2]):
            if token in self.readings:
                options = self._seen_options(context[index : index + 5], tokens[index])
            elif token not in self.known:
                options = self._unseen_options(context[index : index + 5], tokens[index])
            else:
                continue
            if words := list(options)[best_option(self.weights, options.values())]:
                expansions[index] = words
        return expansions

    def _choices(self, tokens: Tokens, rare: set[str]) -> Iterator[Choice]:
        context = _context([token for token, _ in tokens])
        for index, (token, words) in enumerate(tokens):
            window, right = context[index : index + 5], tuple(map(fold, words))
            for options in (
                self._seen_options(window, token) if len(self.readings.get(window[2], ())) > 1 else {},
                self._unseen_options(window, token, right) if window[2] in rare else {},
            ):
                if len(options) > 1 and right in options:
                    yield list(options.values()), (list(options).index(right),)

    def _seen_options(self, window: Sequence[str], spelling: str) -> dict[Words, list[str]]:
        l2, l1, token, r1, r2 = window
        clues = (
            "",
            f"shape {shape_of(spelling)}",
            f"l {l1}",
            f"r {r1}",
            f"ll {l2}",
            f"rr {r2}",
            f"l2 {l2} {l1}",
            *(f"lend {l1[-size:]}" for size in (1, 2, 3, 4)),
            f"lstart {l1[:5]}",
            f"llend {l2[-2:]} {l1[-1:]}",
            f"rend {r1[-2:]}",
        )
        if len(self.readings[token]) == 1:
            return {self.readings[token][0]: []}
        # Clues are shared between tokens that start with the same word, as French "des" and "du" do.
        return {
            words: [f"{name} {clue}" for name in (f"{token}={words}", f"={words[:1]}") for clue in clues]
            for words in self.readings[token]
        }

    def _unseen_options(
        self, window: Sequence[str], spelling: str, own: Words = ()
    ) -> dict[Words, list[str]]:
        """`own`: in training, the token's words, which must not count as evidence for themselves."""
        _, l1, token, r1, _ = window
        options: dict[Words, list[str]] = {(): []}
        for rule in self.rules.matching(token):
            words, host, stem, name = rule.words(token), rule.host(token), rule.stem(token), rule.name
            if len(words) > len(token):
                continue
            is_word = host in self.known or self._hosts[host] > (host in own)
            options.setdefault(words, []).extend(
                (
                    f"affix {is_word}",
                    f"affix length {min(len(token) - len(stem), 8)}",
                    f"affix shape {shape_of(spelling)}",
                    *(f"affix word {word}" for word in (*rule.before, *rule.after)),
                    name,
                    f"{name} {is_word}",
                    f"{name} length {min(len(stem), 8)}",
                    f"{name} l {l1}",
                    f"{name} r {r1}",
                    *(f"{name} end {stem[-size:]}" for size in (1, 2, 3) if rule.suffix),
                    *(f"{name} start {stem[:size]}" for size in (1, 2, 3) if rule.prefix),
                    *(f"host end {host[-size:]}" for size in (1, 2, 3) if rule.suffix),
                )
            )
            if self._vocabulary:
                gain = self._vocabulary.likelihood(host) - self._vocabulary.likelihood(token)
                whole = [WORD_START + word in self._vocabulary.pieces for word in (host, token)]
                options[words] += (
                    *(f"gain over {least}" for least in range(-8, 9, 2) if gain > least),
                    f"{name} gain {round(gain / 3)}",
                    f"{name} pieces {whole}",
                )
        return options


def _context(tokens: Sequence[str]) -> list[str]:
    return ["", "", *map(fold, tokens), "", ""]


def spell_out(token: str, words: Words) -> tuple[list[str], list[str]]:
    """A piece of the token for each of its folded words, and the words in the token's letter case."""
    folded = fold(token)
    pieces = []
    start = 0
    for index, word in enumerate(words[:-1], 1):
        rest = "".join(words[index:])
        if folded.endswith(rest) and not folded.startswith(word, start):
            end = len(token) - len(rest)
        else:
            end = start + _shared_length(folded[start:], word)
        end = min(max(end, start + 1), len(token) - len(words[index:]))
        pieces.append(token[start:end])
        start = end
    pieces.append(token[start:])

    forms: list[str] = []
    for piece, word in zip(pieces, words, strict=True):
        shared = _shared_length(fold(piece), word)
        form = piece[:shared] + word[shared:]
        if shared < len(word) and not forms and token[0].isupper():
            form = form.upper() if token.isupper() else form[0].upper() + form[1:]
        forms.append(form)
    return pieces, forms


def _shared_length(first: str, second: str) -> int:
    differences = (index for index, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(differences, min(len(first), len(second)))
