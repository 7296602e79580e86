"""A whole KB as frames: what a load writes to the graph, what is read back from it, and what indexes are made of."""

from dataclasses import dataclass

import polars as pl


@dataclass(frozen=True)
class Content:
    """`entity`, `target`, `type` and `parent` are row numbers in `entities` and `type_terms`. Nothing is null.

    To be written to the graph, `names`, `literals`, `spans` and `external` must be sorted by entity.
    """

    entities: pl.DataFrame  # id, title, uri, description, has_page, text; sorted by id
    names: pl.DataFrame  # entity, name, count, kind; the title is here only if it has a count or another source
    redirects: pl.DataFrame  # id, entity
    type_terms: pl.DataFrame  # id, title, uri; sorted by id
    types: pl.DataFrame  # entity, type
    supertypes: pl.DataFrame  # type, parent
    property_terms: pl.DataFrame  # id, title, uri
    facts: pl.DataFrame  # entity, property (its title), target
    literals: pl.DataFrame  # entity, property (its title), value
    links: pl.DataFrame  # entity, target
    spans: pl.DataFrame  # entity, start, end, target
    external: pl.DataFrame  # entity, site, kind, start, end, target (a title); `export` gives those of pages with text

    @property
    def nodes(self) -> int:
        return len(self.entities) + len(self.redirects) + len(self.type_terms) + len(self.property_terms)


def mapped(column: pl.Expr, keys: pl.Series, values: pl.Series) -> pl.Expr:
    """The value of each of the column's keys, or null. `replace_strict` is several times slower with many keys."""
    mapping = pl.DataFrame({"key": keys, "value": values})

    def look_up(found: pl.Series) -> pl.Series:
        return found.to_frame("key").join(mapping, "key", "left", maintain_order="left")["value"]

    return column.map_batches(look_up, values.dtype)


def row_in(keys: pl.Series, column: str) -> pl.Expr:
    """The position of each of the column's values among the keys, or null."""
    return mapped(pl.col(column), keys, pl.int_range(len(keys), dtype=pl.Int32, eager=True))


def merged_names(names: pl.DataFrame, owner: str) -> pl.DataFrame:
    """Each name of each owner once, with its summed `count` and all its kinds. One key groups faster than two."""
    groups = names.lazy().group_by(key=pl.col(owner).hash(1) ^ pl.col("name").hash(2))
    merged = groups.agg(pl.first(owner, "name"), pl.col("kind").bitwise_or(), pl.sum("count"))
    return merged.drop("key").collect(engine="in-memory")
