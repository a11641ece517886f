"""Which model serves a language, and what to say when a model is given a language that it has not learned.

Every `lang` here is a `language_code`.
"""

import warnings
from pathlib import Path

from .. import english
from ..languages import ANY_LANGUAGE
from .finding import DEFAULT_MODEL, MULTILINGUAL_MODEL, how_to_install, is_installed, open_model
from .stored import StoredModel

AUTO = "auto"
# Here as well as in the model, since a message must be able to name them when it is not installed.
MULTILINGUAL_LANGUAGES = (
    *("ar", "be", "cs", "da", "de", "el", "en", "es", "fi", "fr", "he", "hi", "id", "it", "ja"),
    *("ko", "lt", "lv", "nb", "nl", "pl", "pt", "ro", "ru", "sk", "sv", "th", "tr", "uk", "zh"),
)


def choose_model(name_or_folder: str | Path | None, lang: str | None) -> StoredModel:
    """For a whole pipeline."""
    if name_or_folder is None:
        default = open_model(DEFAULT_MODEL)
        if lang is None or lang in default.languages:
            return default
        if lang not in (*MULTILINGUAL_LANGUAGES, ANY_LANGUAGE):
            raise _unknown(lang, MULTILINGUAL_MODEL, MULTILINGUAL_LANGUAGES)
    model = open_model(name_or_folder or MULTILINGUAL_MODEL)
    if model.is_multilingual and lang is not None and lang not in model.languages:
        raise _unknown(lang, model.name, tuple(model.languages[1:]))
    return model


def model_for_component(pretrained: str, lang: str) -> StoredModel:
    """A pipeline in any language can take a parser, so here a language that the model lacks only warns."""
    model = open_model(DEFAULT_MODEL if pretrained == AUTO else pretrained)
    is_listed = lang in MULTILINGUAL_LANGUAGES
    if pretrained == AUTO and lang not in model.languages and is_listed and is_installed(MULTILINGUAL_MODEL):
        return open_model(MULTILINGUAL_MODEL)
    _warn_if_foreign(model, lang)
    return model


def _warn_if_foreign(model: StoredModel, lang: str) -> None:
    if lang in (*model.languages, ANY_LANGUAGE) or model.languages == [ANY_LANGUAGE]:
        return
    if model.is_multilingual:
        message = f"The model {model.name} has not learned the language {lang!r}, so expect more mistakes."
    else:
        own = "English" if model.languages[0] in english.CODES else repr(model.languages[0])
        known = "has it" if lang in MULTILINGUAL_LANGUAGES else "lacks it too, but does better"
        message = (
            f"The model {model.name} is for {own}, but the pipeline's language is {lang!r}, "
            f"so its graphs will be poor. The model {MULTILINGUAL_MODEL} {known}."
        )
        if not is_installed(MULTILINGUAL_MODEL):
            message += " " + how_to_install(MULTILINGUAL_MODEL)
    warnings.warn(message, stacklevel=2)


def _unknown(lang: str, model: str, known: tuple[str, ...]) -> ValueError:
    return ValueError(
        f"The model {model} has not learned the language {lang!r}. It has {', '.join(known)}. To try it "
        f'anyway, give a related one of those, or lang="{ANY_LANGUAGE}" (--lang {ANY_LANGUAGE}). To teach it '
        f"the language, train on a treebank with --vars.start {model}."
    )
