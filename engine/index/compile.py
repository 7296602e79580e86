"""From a KB's content to the arrays that `Index` maps. The same content always gives the same bytes."""

import hashlib
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import polars as pl
from xxhash import xxh3_128

from ...common.numbering import numbered
from ...common.spill import Rows, Spill, batches
from ...cypher.content import Content, merged_names, row_in
from ...cypher.external_links import join_external
from ...cypher.model import NameKind
from ..arrays.columns import Ints, Keys
from ..arrays.ragged import offsets_of
from ..arrays.shards import gathered, paged_offsets, total_counts
from ..arrays.storage import Pieces, save
from ..names.keys import exact_keys, name_keys
from .index import BASE_FILE

_STRINGS_AT_ONCE = 20_000


def compile_index(content: Content, parent: Path) -> Path:
    """Write the index into a folder under `parent` that is named by its digest, and return that folder.

    The caller holds the lock of `parent`.
    """
    draft = parent / f".{BASE_FILE}"
    for interrupted in parent.glob(f".*{BASE_FILE}"):
        interrupted.unlink()
    save(draft, _arrays(content, Spill(parent)))
    with draft.open("rb") as file:
        folder = parent / hashlib.file_digest(file, xxh3_128).hexdigest()  # pyright: ignore[reportArgumentType]
    folder.mkdir(exist_ok=True)
    if (folder / BASE_FILE).exists():
        draft.unlink()
    else:
        draft.replace(folder / BASE_FILE)
    return folder


def string_arrays(name: str, column: pl.Series) -> Pieces:
    """What `Strings` reads, from a column without nulls."""
    slices = [column.slice(at, _STRINGS_AT_ONCE) for at in range(0, len(column) + 1, _STRINGS_AT_ONCE)]
    yield f"{name}.offsets", (ends := np.zeros(1, np.int64))
    for strings in slices:
        ends = ends[-1] + offsets_of(strings.str.len_bytes().to_numpy())
        yield f"{name}.offsets", ends[1:]
    for strings in slices:
        yield name, np.frombuffer(strings.str.join().cast(pl.Binary).item(), np.uint8)


def _columns(rows: pl.DataFrame, columns: dict[str, str]) -> Pieces:
    """`columns` maps the names of arrays to those of columns."""
    for array, column in columns.items():
        if rows[column].dtype == pl.String:
            yield from string_arrays(array, rows[column])
        else:
            yield from ((array, batch[column].to_numpy()) for batch in batches(rows))


def _keys(column: pl.Series, key_of: Callable[[list[str]], Keys]) -> Keys:
    slices = (column.slice(at, _STRINGS_AT_ONCE).to_list() for at in range(0, len(column) + 1, _STRINGS_AT_ONCE))
    return np.concatenate([key_of(strings) for strings in slices])


def _tally(spill: Spill, count: int, *columns: pl.Series) -> Ints:
    """How often the columns have each number below `count`."""
    chunks = (chunk.to_numpy() for column in columns for chunk in column.get_chunks())
    return total_counts(spill.folder, chunks, count, np.int32)


def _selected(rows: pl.DataFrame, *columns: str | pl.Expr) -> Iterator[pl.DataFrame]:
    return (batch.select(columns) for batch in batches(rows))


def _ordered(spill: Spill, rows: Rows, *, distinct: bool = False) -> pl.DataFrame:
    """Sorted by all columns, of which the first is `row`."""
    shards = (shard.unique() if distinct else shard for (shard,) in spill.shards(rows, on="row"))
    return spill.keep(shard.sort(shard.columns) for shard in shards)


def _ragged(spill: Spill, name: str, rows: pl.DataFrame, count: int, column: str, **parallel: str) -> Pieces:
    """From rows that are sorted by `row`. `column` has the values, and `parallel` maps more array names to columns."""
    yield f"{name}.offsets", paged_offsets(spill.folder, _tally(spill, count, rows["row"]))
    yield from _columns(rows, {name: column, **parallel})


def _arrays(content: Content, spill: Spill) -> Pieces:
    entities, count = content.entities, len(content.entities)
    yield from _columns(entities, {f"{column}s": column for column in ("id", "title", "uri", "description", "text")})
    yield from _columns(entities, {"has_page": "has_page"})
    yield from _lookup(content, spill)

    properties = _properties(content)
    for name, terms in {"type_terms": content.type_terms, "property_terms": properties}.items():
        yield from _columns(terms, {f"{name}.{column}s": column for column in ("id", "title", "uri")})
    entity, target = pl.col("entity").alias("row"), pl.col("target").alias("row")
    yield from _ragged(
        spill, "types", _ordered(spill, content.types.select(entity, "type"), distinct=True), count, "type"
    )
    supertypes = _ordered(spill, content.supertypes.select(pl.col("type").alias("row"), "parent"), distinct=True)
    yield from _ragged(spill, "supertypes", supertypes, len(content.type_terms), "parent")

    property_, source = row_in(properties["title"], "property"), pl.col("row").alias("source")
    facts = _ordered(spill, _selected(content.facts, entity, "target", property_), distinct=True)
    yield from _ragged(spill, "facts", facts, count, "target", fact_properties="property")
    inverse = _ordered(spill, facts.select(target, source, "property"))
    yield from _ragged(spill, "inverse_facts", inverse, count, "source", inverse_fact_properties="property")
    literals = _ordered(spill, _selected(content.literals, entity, property_, "value"))
    yield from _ragged(spill, "literals", literals, count, "property", literal_values="value")

    links = _ordered(spill, content.links.select(entity, "target"), distinct=True)
    yield from _ragged(spill, "links", links, count, "target")
    yield from _ragged(spill, "inverse_links", _ordered(spill, links.select(target, source)), count, "source")
    popularity = _tally(spill, count, links["target"], facts["target"])
    yield "popularity", popularity

    sizes = ({"text": batch["text"].str.len_chars().to_numpy()} for batch in batches(entities))
    lengths = pl.Series(gathered(spill.folder, sizes)["text"])
    in_text = (pl.col("start") >= 0) & (pl.col("start") < pl.col("end"))
    in_text &= pl.col("end") <= pl.lit(lengths).gather("entity")
    spans = (rows.filter(in_text).select(entity, "start", "end", "target") for rows in batches(content.spans))
    yield from _ragged(spill, "spans", _ordered(spill, spans), count, "target", span_starts="start", span_ends="end")
    external = (
        rows.filter(in_text).select(entity, "start", link=join_external()) for rows in batches(content.external)
    )
    yield from _ragged(spill, "external", _ordered(spill, external), count, "start", external_links="link")

    order = {"key": False, "count": True, "popularity": True, "entity": False, "name": False}
    names = spill.sort(_names(content, popularity, spill), list(order), descending=list(order.values()))
    columns = {"keys": "key", "entities": "entity", "counts": "count", "kinds": "kind", "texts": "name"}
    yield from _columns(names, {f"names.{array}": column for array, column in columns.items()})


def _properties(content: Content) -> pl.DataFrame:
    """The KB's properties, and those that only users' own facts name."""
    used = pl.concat(
        batch["property"].unique() for rows in (content.facts, content.literals) for batch in batches(rows)
    )
    unlisted = pl.DataFrame({"id": used, "title": used, "uri": used})
    return pl.concat([content.property_terms, unlisted]).unique("title", keep="first").sort("id", "title")


def _lookup(content: Content, spill: Spill) -> Pieces:
    """A redirect wins over an entity with its id, which has only stayed for what is attached to it."""

    def spellings() -> Iterator[pl.DataFrame]:
        yield from batches(spill.sort(content.redirects, ["id", "entity"]))
        yield from numbered(content.entities, "entity")
        for rows in numbered(content.entities, "entity"):
            yield rows.select("id", "uri", "entity").filter(pl.col("uri") != pl.col("id")).select("entity", id="uri")

    keyed = (pl.DataFrame({"key": _keys(rows["id"], exact_keys), "entity": rows["entity"]}) for rows in spellings())
    firsts = spill.keep(shard.unique("key", keep="first").sort("key") for (shard,) in spill.shards(keyed, on="key"))
    yield from _columns(firsts, {"lookup.keys": "key", "lookup.entities": "entity"})


def _names(content: Content, popularity: Ints, spill: Spill) -> Iterator[pl.DataFrame]:
    """Each distinct name of each entity, with its key."""
    title = {"name": "title", "count": pl.lit(0, pl.Int32), "kind": pl.lit(int(NameKind.TITLE), pl.Int32)}
    titled = (rows.select("entity", **title) for rows in numbered(content.entities, "entity"))
    for titles, listed in spill.shards(titled, content.names.select("entity", *title), on="entity"):
        names = pl.concat([titles, listed.with_columns(pl.col("kind") & ~int(NameKind.TITLE))])
        names = merged_names(names, "entity").cast({"kind": pl.UInt8})
        yield names.with_columns(key=_keys(names["name"], name_keys), popularity=popularity[names["entity"].to_numpy()])
