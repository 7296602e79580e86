"""Where a KB comes from: what is asked when one of its caches is missing."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

from ...common.errors import KilolinkError
from ...cypher.model import KB
from ...cypher.user_data.corrections import Correction
from .cache import IndexCache

if TYPE_CHECKING:
    import polars as pl


class KBSource(ABC):
    """The record of some KBs, such as a store's graph or a dump. What is read from it is kept in `cache`."""

    def __init__(self, cache: IndexCache) -> None:
        self.cache = cache

    @abstractmethod
    def compile(self, kb: KB) -> Path:
        """Write the KB's index into the cache, and return its folder."""

    @abstractmethod
    def cross_links(self, kb: KB) -> "pl.DataFrame":
        """The KB's links to other KBs, with the columns id, target_kb, target_id, kind, origin, count, confidence."""

    @abstractmethod
    def corrections(self, kb: KB) -> list[Correction]:
        """What users have corrected, oldest first."""

    @abstractmethod
    def taught(self) -> dict[str, dict[str, Any]]:
        """Text `models` by their names, and `clicks` and `triggers` by collection, as ids in the background.

        If any `lists` have been taught, they have their lessons as JSON.
        """


class GraphlessSource(KBSource):
    """Nobody can correct or teach its KBs, since there is no graph to keep that in."""

    def corrections(self, kb: KB) -> list[Correction]:
        return []

    def taught(self) -> dict[str, dict[str, Any]]:
        return {"models": {}, "clicks": {}, "triggers": {}}


class CachesOnly(KBSource):
    """The source in a worker process, which gets the cache files but cannot reach the record."""

    def _missing(self) -> NoReturn:
        raise KilolinkError("a cache that this job needs has been deleted or replaced: run the command again")

    def compile(self, kb: KB) -> NoReturn:
        self._missing()

    def cross_links(self, kb: KB) -> NoReturn:
        self._missing()

    def corrections(self, kb: KB) -> NoReturn:
        self._missing()

    def taught(self) -> NoReturn:
        self._missing()
