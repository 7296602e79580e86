"""A KB's index together with what table linking derives from it."""

from functools import cached_property, partial
from pathlib import Path

from ....common.parallel import run_in_order
from ....common.progress import Progress
from ....cypher.model import KB
from ...arrays.columns import Positions
from ...explore.lookup import Lookup
from ...explore.vocabulary import Vocabulary
from ...index.derived import ENTITY_PROFILES, FUZZY_NAMES, LITERAL_KEYS
from ...index.index import Entity, Index, Terms
from ...lists.kinds import is_linked_as_list
from ..results import Term
from .entity_profiles import EntityProfiles
from .fuzzy_names import FuzzyNameIndex
from .literal_keys import LiteralIndex

_LARGE = 200_000  # With more entities, the parts are worth a process each.


class TableIndex:
    """Each part is built when it is first needed, and kept beside the index."""

    def __init__(self, index: Index) -> None:
        self.index = index

    @cached_property
    def is_list(self) -> bool:
        return is_linked_as_list(self.index)

    @cached_property
    def fuzzy_names(self) -> FuzzyNameIndex:
        return FuzzyNameIndex(self.index)

    @cached_property
    def profiles(self) -> EntityProfiles:
        return EntityProfiles(self.index)

    @cached_property
    def literal_keys(self) -> LiteralIndex:
        return LiteralIndex(self.index)

    @cached_property
    def types(self) -> Vocabulary:
        return Lookup(self.index).types

    @cached_property
    def property_titles(self) -> dict[str, str]:
        """The title of each property, by its id."""
        terms = self.index.property_terms
        return dict(zip(terms.ids.all(), terms.titles.all(), strict=True))

    def entities(self, numbers: Positions) -> list[Entity]:
        index = self.index
        texts = (column.take(numbers) for column in (index.ids, index.titles, index.uris, index.descriptions))
        return [Entity(index.kb.name, *fields) for fields in zip(*texts, index.has_page[numbers].tolist(), strict=True)]

    def type(self, number: int) -> Term:
        return self._term(self.index.type_terms, number)

    def relation(self, number: int) -> Term:
        return self._term(self.index.property_terms, number)

    def _term(self, terms: Terms, number: int) -> Term:
        return Term(self.index.kb.name, terms.ids[number], terms.titles[number], terms.uris[number])


PARTS = {"fuzzy_names": FUZZY_NAMES, "profiles": ENTITY_PROFILES, "literal_keys": LITERAL_KEYS}


def build_part(kb: KB, folder: Path, part: str) -> None:
    getattr(TableIndex(Index(kb, folder)), part)


def prepare(index: Index, progress: Progress) -> None:
    """Build the parts that are missing, side by side if the KB is large."""
    jobs = [
        partial(build_part, index.kb, index.folder, part) for part, kind in PARTS.items() if not index.has_part(kind)
    ]
    if jobs:
        with progress.task(f"Indexing {index.kb.name} for tables"):
            list(run_in_order(jobs, inline=1 if len(index) > _LARGE else len(jobs)))
