"""Exported weights as a stored model."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..versions import reading_weights
from ..writing import writing_folder
from . import files
from .inventory import Inventory
from .stored import PARSERS, StoredModel

if TYPE_CHECKING:
    from torch import Tensor

    from .bundle import Bundle


class ExportedWeights(StoredModel):
    """What `export` writes: int8 weights, as they are shipped."""

    @cached_property
    def _description(self) -> files.Description:
        return files.read_description(self.folder)

    @property
    def languages(self) -> list[str]:
        return [self._description["lang"], *files.other_languages(self.folder)]

    @property
    def parsers(self) -> list[str]:
        return list(filter(self._description["network"]["settings"].get, PARSERS))

    def inventory(self, lang: str | None = None) -> Inventory:
        return files.read_inventory(self._home(lang))

    def learned_tokenizer(self, lang: str | None = None) -> Path | None:
        path = self._home(lang) / files.LEARNED_TOKENIZER_FILE
        return path if path.is_file() else None

    def weights(self) -> dict[str, "Tensor"]:
        from .bundle import read_weights

        return read_weights(self.folder)

    def encoder_settings(self) -> dict[str, Any]:
        from .bundle import adapter_settings

        return adapter_settings(self.folder)

    def save_inventories(self, inventories: Mapping[str, Inventory], lang: str | None = None) -> None:
        (inventory,), home = inventories.values(), self._home(lang)
        with writing_folder(home, files.inventory_files) as new:
            files.write_inventory(new, inventory, files.read_description(home))

    def _whole_bundle(self, parser: str, encoder: str | None, lang: str | None) -> "Bundle":
        from .bundle import Bundle

        bundle = Bundle.read(self.folder, self.inventory(), encoder)
        if (home := self._home(lang)) == self.folder:
            return bundle
        inventory = self.inventory(lang)
        with reading_weights(home):
            return bundle.for_language(inventory)

    def _home(self, lang: str | None) -> Path:
        is_other = lang is not None and lang in self.languages[1:]
        return self.folder / files.LANGUAGES_FOLDER / str(lang) if is_other else self.folder
