"""The words of other languages that bear on a fact, each under the English word whose rules it follows."""

import warnings
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from ....english import CODES
from .lexicon import words

# Lemmas, or forms where treebanks disagree on the lemma.
_LISTS = {
    "de": {
        "not": "nicht keineswegs keinesfalls", "never": "nie niemals", "nowhere": "nirgends nirgendwo",
        "none": "kein keiner keinerlei", "nobody": "niemand nichts", "neither": "weder", "nor": "noch",
        "only": "nur bloß", "more": "mehr", "without": "ohne", "instead_of": "statt anstatt",
        "and": "und sowie", "or": "oder", "but": "aber sondern doch", "respectively": "beziehungsweise bzw.",
        "can": "können dürfen mögen müssen sollen wollen möchten", "will": "werden",
        "perhaps": "vielleicht angeblich vermutlich wahrscheinlich möglicherweise womöglich wohl offenbar "
        "anscheinend mutmaßlich eventuell fast beinahe", "hardly": "kaum",
        "if": "wenn falls sofern vorausgesetzt solange", "whether": "ob", "when": "als nachdem während",
        "because": "weil da obwohl obgleich zumal", "according_to": "laut zufolge",
        "in_words": "nach_angaben nach_ansicht nach_meinung nach_aussage nach_worten",
        "say": "sagen behaupten berichten erklären meinen glauben denken betonen schreiben mitteilen teilen "
        "melden vermuten warnen erzählen",
        "deny": "bestreiten leugnen dementieren bezweifeln", "refuse": "weigern ablehnen versäumen vergessen",
    },
    "es": {
        "not": "no tampoco", "never": "nunca jamás", "none": "ninguno ningún ninguna", "nobody": "nadie nada",
        "nor": "ni", "only": "solo sólo solamente", "without": "sin",
        "and": "y e", "or": "o u", "but": "pero sino", "respectively": "respectivamente",
        "can": "poder deber querer soler",
        "perhaps": "quizá quizás acaso probablemente posiblemente supuestamente presuntamente aparentemente "
        "casi tal_vez a_lo_mejor al_parecer", "hardly": "apenas",
        "if": "si siempre_que con_tal_de_que en_caso_de_que", "unless": "a_menos_que salvo_que",
        "when": "cuando mientras", "because": "porque aunque pues ya_que puesto_que",
        "according_to": "según de_acuerdo_con",
        "say": "decir afirmar asegurar declarar explicar informar señalar indicar creer pensar añadir "
        "sostener advertir anunciar",
        "deny": "negar desmentir dudar", "refuse": "rehusar olvidar evitar",
    },
    "fr": {
        "not": "ne n' n’ pas non point nullement", "never": "jamais", "none": "aucun nul",
        "nobody": "personne rien", "nor": "ni", "only": "seulement uniquement", "that": "que qu' qu’",
        "without": "sans", "and": "et", "or": "ou", "but": "mais", "respectively": "respectivement",
        "can": "pouvoir devoir vouloir",
        "perhaps": "peut-être probablement apparemment prétendument vraisemblablement éventuellement presque "
        "sans_doute", "hardly": "guère",
        "if": "si s' s’ pourvu_que à_condition_que", "unless": "à_moins_que", "when": "quand lorsque lorsqu'",
        "because": "parce_que parce_qu' parce puisque comme bien_que", "according_to": "selon d'_après",
        "say": "dire affirmer déclarer expliquer indiquer annoncer estimer croire penser ajouter assurer "
        "prétendre préciser",
        "deny": "nier démentir douter", "refuse": "refuser oublier éviter cesser",
    },
    "it": {
        "not": "non neanche nemmeno neppure mica", "never": "mai", "none": "nessuno nessun nessuna",
        "nobody": "niente nulla", "nor": "né", "only": "solo soltanto solamente", "without": "senza",
        "and": "e ed", "or": "o oppure", "but": "ma bensì", "respectively": "rispettivamente",
        "can": "potere dovere volere",
        "perhaps": "forse probabilmente presumibilmente apparentemente possibilmente magari quasi",
        "if": "se qualora purché", "unless": "a_meno_che", "when": "quando mentre",
        "because": "perché poiché siccome sebbene benché", "according_to": "secondo",
        "say": "dire affermare dichiarare spiegare sostenere riferire annunciare credere pensare ritenere "
        "aggiungere",
        "deny": "negare smentire dubitare", "refuse": "rifiutare dimenticare evitare smettere",
    },
    "pt": {
        "not": "não tampouco", "never": "nunca jamais", "none": "nenhum nenhuma", "nobody": "ninguém nada",
        "nor": "nem", "only": "só somente apenas", "without": "sem",
        "and": "e", "or": "ou", "but": "mas porém", "respectively": "respectivamente respetivamente",
        "can": "poder dever querer", "will": "ir",
        "perhaps": "talvez provavelmente possivelmente supostamente alegadamente aparentemente quase",
        "if": "se caso contanto_que desde_que", "unless": "a_menos_que", "when": "quando enquanto",
        "because": "porque pois embora já_que", "according_to": "segundo conforme de_acordo_com",
        "say": "dizer afirmar declarar explicar informar garantir anunciar acreditar pensar achar alegar "
        "acrescentar",
        "deny": "negar desmentir duvidar", "refuse": "recusar esquecer evitar",
    },
    "nl": {
        "not": "niet evenmin", "never": "nooit", "nowhere": "nergens", "none": "geen",
        "nobody": "niemand niets niks", "nor": "noch", "only": "alleen slechts enkel", "more": "meer",
        "without": "zonder", "and": "en", "or": "of", "but": "maar", "respectively": "respectievelijk",
        "can": "kunnen mogen moeten willen hoeven", "will": "zullen",
        "perhaps": "misschien waarschijnlijk mogelijk wellicht vermoedelijk blijkbaar kennelijk bijna",
        "hardly": "nauwelijks amper", "if": "als indien mits zolang", "unless": "tenzij",
        "when": "toen nadat terwijl", "because": "omdat doordat hoewel aangezien",
        "according_to": "volgens aldus",
        "say": "zeggen beweren verklaren melden stellen denken geloven menen vertellen schrijven",
        "deny": "ontkennen betwijfelen", "refuse": "weigeren vergeten verzuimen",
    },
    "sv": {
        "not": "inte ej icke", "never": "aldrig", "nowhere": "ingenstans", "none": "ingen inget inga",
        "nobody": "ingenting", "neither": "varken", "only": "bara endast enbart", "longer": "längre",
        "and": "och samt", "or": "eller", "but": "men utan", "respectively": "respektive",
        "can": "kunna måste böra få vilja må torde lär behöva", "will": "skola ska skall skulle komma",
        "perhaps": "kanske troligen förmodligen möjligen antagligen sannolikt eventuellt nästan",
        "hardly": "knappast", "if": "om ifall såvida förutsatt", "when": "när medan sedan då",
        "because": "eftersom därför_att fastän trots_att", "according_to": "enligt",
        "say": "säga påstå hävda uppge berätta förklara mena tro tycka anse skriva",
        "deny": "förneka neka tvivla", "refuse": "vägra glömma undvika sluta",
    },
    "ru": {
        "not": "не нет", "never": "никогда", "nowhere": "нигде никуда", "none": "никакой",
        "nobody": "никто ничто ничего", "nor": "ни", "only": "только лишь", "without": "без",
        "and": "и", "or": "или либо", "but": "но а", "respectively": "соответственно",
        "can": "мочь смочь", "would": "бы б",
        "perhaps": "возможно вероятно наверное якобы видимо по-видимому предположительно почти",
        "hardly": "едва вряд", "if": "если", "whether": "ли", "when": "когда",
        "because": "потому_что поскольку так_как хотя", "according_to": "согласно",
        "in_words": "по_словам по_данным по_мнению по_информации по_версии по_сообщению",
        "say": "сказать говорить заявить заявлять сообщить сообщать утверждать считать думать полагать "
        "отметить рассказать писать",
        "deny": "отрицать сомневаться опровергнуть", "refuse": "отказаться отказываться забыть перестать",
    },
}  # fmt: skip
# A blank vocabulary has no language, and spaCy's multilingual one may hold any.
UNNAMED = ("", "xx", "mul")
_ALIASES = {
    "deu": "de", "spa": "es", "fra": "fr", "ita": "it", "por": "pt", "nld": "nl", "swe": "sv", "rus": "ru",
}  # fmt: skip


class Glossary(NamedTuple):
    entries: Mapping[str, str] | None  # None for English

    @property
    def is_english(self) -> bool:
        return self.entries is None

    def sense(self, word: str) -> str:
        """The English word to treat this one as, or "". So Portuguese "no" (in the) denies nothing."""
        return word if self.entries is None else self.entries.get(word, "")


@cache
def glossary(lang: str) -> Glossary:
    if lists := _LISTS.get(_ALIASES.get(lang, lang)):
        return Glossary({word: sense.replace("_", " ") for sense in lists for word in words(lists[sense])})
    if lang in (*CODES, *UNNAMED):
        return Glossary(None)
    warn_of_language(lang)
    return Glossary({})


@cache
def warn_of_language(lang: str) -> None:
    """Once for each language."""
    cause = f"There is no word list for the language {lang!r}."
    if lang in UNNAMED:
        cause = "The text's language is not named (by the Doc's vocab, or --lang), so English is assumed."
    warnings.warn(
        f"{cause} A triple that is denied, possible or conditional may then be given as a "
        f"fact, unless its features show otherwise. There are lists for en, {', '.join(_LISTS)}.",
        stacklevel=2,
    )
