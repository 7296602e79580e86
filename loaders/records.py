"""What a format's reader hands over: rows about entities, in any order and in any number of batches.

An id is a page title, an IRI or a key. Ids may be redirects, or have no rows of their own: the load resolves them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import polars as pl

from ..cypher.model import Role

_S, _I = pl.String, pl.Int32
SCHEMAS: dict[str, dict[str, type[pl.DataType]]] = {
    # Rows with one id merge, the first value of each column winning. A null title or uri is derived from the id.
    "entities": {"id": _S, "title": _S, "description": _S, "uri": _S, "text": _S},
    # Where batches hold different revisions of one id, only the batch with the greatest stamp speaks for it.
    "revisions": {"id": _S, "stamp": _S},
    # `kind` is a NameKind, and `count` how often the name links to the id (0 unless it is an ANCHOR).
    "names": {"id": _S, "name": _S, "kind": _I, "count": _I},
    # One row for each occurrence. The anchor (or null) counts as a name; start and end are -1 outside `text`.
    "links": {"id": _S, "target": _S, "anchor": _S, "start": _I, "end": _I},
    "redirects": {"id": _S, "target": _S},
    # Pages that are no entity, such as disambiguation pages. Links to them are dropped.
    "excluded": {"id": _S},
    "types": {"id": _S, "type": _S},
    "supertypes": {"type": _S, "parent": _S},
    "facts": {"id": _S, "property": _S, "target": _S},
    # Dates in ISO 8601 and numbers in plain decimals, where the source types them.
    "literals": {"id": _S, "property": _S, "value": _S},
    # Titles and URIs of types and properties. Without a row they are those of the entity, or derived from the id.
    "terms": {"id": _S, "title": _S, "uri": _S},
    # Editorial links to other KBs: a normalised site, a title there, and a LinkKind.
    "external": {"id": _S, "site": _S, "target": _S, "kind": _S, "start": _I, "end": _I},
}


@dataclass(frozen=True)
class Site:
    """What a dump says about its KB."""

    ids: Literal["title", "iri", "key"]  # how a missing title and URI follow from an id
    default_role: Role
    url: str = ""  # the URI of a title or key is this and the id, escaped
    title: str = ""
    homepage: str = ""
    language: str = "en"


@dataclass
class Records:
    """One batch. Each table is named in SCHEMAS, and is a list of row tuples or a frame with those columns."""

    site: Site
    tables: dict[str, list[tuple] | pl.DataFrame] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class ReadOptions:
    kb: str
    role: Role | None = None  # None: the format's default
    url: str = ""  # the site's address as the user gave it
    title: str = ""  # likewise its name
    language: str = "en"
    encoding: str | None = None  # of CSV and OBO files; None: it is guessed
    # The headings of a list's columns, where they are not to be guessed. An empty one says that there is none.
    name_column: str | Sequence[str] = ()  # several are joined by spaces
    id_column: str | None = None
    alias_column: str | Sequence[str] = ()
    description_column: str | None = None
    type_column: str | None = None
    sheet: str | None = None  # of a workbook; None: the first that has cells
    origin: str = ""  # what `kb update` needs to fetch the KB again
    page_cache: Path | None = field(default=None, repr=False)  # a file for the parsed pages of a wiki
    # The ids of the entities that a list is appended to, which its cells may name.
    known_ids: pl.Series | None = field(default=None, repr=False, compare=False)


Job = Callable[[], Records]
"""Parses one piece of a dump. It is picklable and carries its own bytes, as it may run on another machine."""
