"""One KB's index. Entities, types and properties are numbered from 0, in the order of their ids."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ...cypher.model import KB
from ..arrays.cache_files import cached
from ..arrays.columns import Keys, Positions
from ..arrays.ragged import Ragged, Spread, find, spread
from ..arrays.storage import Arrays, Pieces, load
from ..arrays.strings import Number, Strings
from ..names.keys import exact_keys
from .derived import Derived

BASE_FILE = "base.arrays"


@dataclass(frozen=True)
class Entity:
    kb: str
    id: str
    title: str
    uri: str
    description: str
    has_page: bool


@dataclass(frozen=True)
class ExternalSpan:
    start: int
    end: int
    site: str
    title: str
    kind: str


class Names:
    """One row for each spelling of each entity's names, sorted by `name_keys` and then by count and popularity.

    `London (band)` is here as it stands. Forms derived from it are for the linkers to add in their own parts.
    """

    def __init__(self, arrays: Arrays) -> None:
        self.keys = arrays["names.keys"]
        self.texts = Strings(arrays, "names.texts")
        self.entities = arrays["names.entities"]
        self.kinds = arrays["names.kinds"]  # NameKind flags
        self.counts = arrays["names.counts"]  # how often this spelling links to this entity

    def find(self, keys: Keys) -> Spread:
        """For every match: the index into `keys`, and the row."""
        return spread(self.keys.searchsorted(keys), self.keys.searchsorted(keys, "right"))


class Terms:
    """Types or properties."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        self.ids = Strings(arrays, f"{name}.ids")
        self.titles = Strings(arrays, f"{name}.titles")
        self.uris = Strings(arrays, f"{name}.uris")

    def __len__(self) -> int:
        return len(self.ids)


class Index:
    """A plain array or `Strings` has one row for each entity, unless it stands under a `Ragged`.

    Then it has one row for each value of that `Ragged`: `fact_properties[i]` is the property of `facts.values[i]`.
    """

    def __init__(self, kb: KB, folder: Path) -> None:
        self.kb = kb
        self.folder = folder  # named by a digest of the content, so whatever is derived from it can be kept there
        self._parts: dict[tuple[Derived, tuple[str, ...]], Arrays] = {}
        self._arrays = arrays = load(folder / BASE_FILE)

        self.ids = Strings(arrays, "ids")
        self.titles = Strings(arrays, "titles")
        self.uris = Strings(arrays, "uris")
        self.descriptions = Strings(arrays, "descriptions")
        self.has_page = arrays["has_page"]
        self.popularity = arrays["popularity"]  # the number of links and facts that point at each entity
        self.names = Names(arrays)

        self.type_terms = Terms(arrays, "type_terms")
        self.types = Ragged.of(arrays, "types")  # as stated, without their ancestors
        self.supertypes = Ragged.of(arrays, "supertypes")  # each type's direct parents; there can be cycles

        self.property_terms = Terms(arrays, "property_terms")
        self.facts = Ragged.of(arrays, "facts")  # targets, ascending
        self.fact_properties = arrays["fact_properties"]
        self.inverse_facts = Ragged.of(arrays, "inverse_facts")  # sources, ascending
        self.inverse_fact_properties = arrays["inverse_fact_properties"]
        self.literals = Ragged.of(arrays, "literals")  # properties
        self.literal_values = Strings(arrays, "literal_values")

        self.links = Ragged.of(arrays, "links")  # distinct targets, ascending
        self.inverse_links = Ragged.of(arrays, "inverse_links")  # distinct sources, ascending

        self.texts = Strings(arrays, "texts")  # whole pages of a collection, and their openings in other wikis
        self.spans = Ragged.of(arrays, "spans")  # targets of the links in each text, from left to right
        self.span_starts = arrays["span_starts"]
        self.span_ends = arrays["span_ends"]

    def __len__(self) -> int:
        return len(self.has_page)

    def find(self, ids: Sequence[str]) -> Positions:
        """The entity that each id, redirect's id or URI stands for, or -1."""
        return self.find_keys(exact_keys(ids))

    def find_keys(self, keys: Keys) -> Positions:
        """Like `find`, for the `exact_keys` of ids."""
        at = find(self._arrays["lookup.keys"], keys)
        at[at >= 0] = self._arrays["lookup.entities"][at[at >= 0]]
        return at

    def external_spans(self, entity: int) -> list[ExternalSpan]:
        """The editorial links to other sites that stand in this entity's text, from left to right."""
        rows = np.arange(*self._arrays["external.offsets"][entity : entity + 2])
        links = (link.split("|", 4) for link in Strings(self._arrays, "external_links").take(rows))
        return [ExternalSpan(int(start), int(end), site, title, kind) for site, kind, start, end, title in links]

    def entity(self, number: Number) -> Entity:
        return Entity(
            self.kb.name,
            self.ids[number],
            self.titles[number],
            self.uris[number],
            self.descriptions[number],
            bool(self.has_page[number]),
        )

    def has_part(self, derived: Derived) -> bool:
        return self._part_file(derived).exists()

    def part(self, derived: Derived, build: Callable[["Index"], Arrays | Pieces], *variant: str) -> Arrays:
        """Arrays that are built from this index alone, once for all processes. `derived.py` declares their kind."""
        if (derived, variant) not in self._parts:
            self._parts[derived, variant] = cached(self._part_file(derived, *variant), lambda: build(self))
        return self._parts[derived, variant]

    def _part_file(self, derived: Derived, *variant: str) -> Path:
        return self.folder / f"{'-'.join([derived.label, *derived.stamps(self.kb), *variant])}.arrays"
