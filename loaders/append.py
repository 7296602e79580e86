"""Adding a dump's entities to those that a KB already has."""

from collections.abc import Iterator
from pathlib import Path

import polars as pl

from ..common.numbering import Numbering
from ..common.spill import Spill, batches
from ..cypher.content import Content, mapped, row_in
from ..cypher.model import NameKind
from .redirects import Redirects


def appended(old: Content, new: Content, folder: Path) -> Content:
    """Each page or redirect of `new` takes the place of whatever has its id, and links are resolved across both.

    The ids of `new` are held in memory, and large tables are spilled to `folder`.
    """
    spill, pages = Spill(folder), new.entities.filter("has_page")
    restated = pl.concat([pages["id"], new.redirects["id"]]).implode()

    def is_restated(entities: pl.DataFrame) -> pl.Series:
        return pl.concat(rows["id"].is_in(restated) for rows in batches(entities)).rechunk()

    chains, redirects = _redirects(spill, old, new, restated)
    tables = (rows.select(pages.columns) for rows in (pages, old.entities, new.entities))
    entities = spill.keep(
        pl.concat(stated).unique("id", keep="first").join(redirected, "id", "anti").sort("id")
        for redirected, *stated in spill.shards(redirects, *tables, on="id")
    )
    numbering = Numbering(spill, entities["id"].hash())

    def numbered(rows: pl.DataFrame) -> pl.DataFrame:
        """With the entity that each id now stands for."""
        keys = rows["id"].hash()
        return rows.select("id", entity=numbering.of(chains.follow(keys).fill_null(keys)))

    old_rows, new_rows = (
        spill.keep(numbered(rows).drop("id") for rows in batches(part.entities))["entity"] for part in (old, new)
    )
    type_terms, property_terms = (
        pl.concat([getattr(old, terms), getattr(new, terms)]).unique("id", keep="first", maintain_order=True)
        for terms in ("type_terms", "property_terms")
    )
    type_terms, outdated = type_terms.sort("id"), is_restated(old.entities)
    property_terms = property_terms.with_columns(
        title=pl.when(pl.col("title").is_first_distinct()).then("title").otherwise("id")
    )

    def renumbered(part: Content, table: str) -> Iterator[pl.DataFrame]:
        entity, columns = old_rows if part is old else new_rows, getattr(new, table).columns
        type_ = part.type_terms.select(row_in(type_terms["id"], "id")).to_series()
        rows_now = {"entity": entity, "type": type_, "parent": type_} | (
            {} if table == "external" else {"target": entity}
        )
        for rows in batches(getattr(part, table).select(columns)):
            if part is old and "entity" in columns and table != "names":
                rows = rows.filter(~outdated.gather(rows["entity"]))
            if part is new and "property" in columns:
                id = mapped(pl.col("property"), new.property_terms["title"], new.property_terms["id"])
                rows = rows.with_columns(property=mapped(id, property_terms["id"], property_terms["title"]))
            yield rows.with_columns(
                now.gather(rows[name]).alias(name) for name, now in rows_now.items() if name in columns
            )

    def shards(table: str, on: str = "entity") -> Iterator[tuple[pl.DataFrame, ...]]:
        return spill.shards(renumbered(old, table), renumbered(new, table), on=on)

    def both(table: str, on: str = "entity", *, where: pl.Expr | bool = True) -> pl.DataFrame:
        distinct = (pl.concat(shard).filter(where).unique() for shard in shards(table, on))
        return spill.keep(rows.sort(on, pl.exclude(on)) for rows in distinct)

    linking = new.entities["id"].gather(new.links["entity"].unique()).implode()
    earlier_pages = pl.concat(
        rows.select("id").filter(rows["has_page"], pl.col("id").is_in(linking)) for rows in batches(old.entities)
    )
    relinked = new.entities["id"].is_in(earlier_pages["id"].implode()).gather(new.links["entity"])
    counted = new_rows.gather(new.links["target"].filter(relinked).unique())
    named = {"titles": entities["title"], "is_restated": is_restated(entities), "counted": counted}
    return Content(
        entities=entities,
        names=spill.keep(_names(*shard, restated=restated, **named) for shard in shards("names")),
        redirects=spill.keep(map(numbered, batches(redirects))),
        type_terms=type_terms,
        types=both("types"),
        supertypes=both("supertypes", "type"),
        property_terms=property_terms,
        facts=both("facts"),
        literals=both("literals"),
        links=both("links", where=pl.col("entity") != pl.col("target")),
        spans=both("spans"),
        external=both("external"),
    )


def _redirects(spill: Spill, old: Content, new: Content, restated: pl.Series) -> tuple[Redirects, pl.DataFrame]:
    """The chains between the hashes of ids, and the sorted ids of the redirects that lead somewhere."""

    def stated() -> Iterator[pl.DataFrame]:
        for part in (old, new):
            for rows in batches(part.redirects):
                rows = rows.filter(~pl.col("id").is_in(restated)) if part is old else rows
                yield rows.select("id", target=part.entities["id"].gather(rows["entity"]).hash())

    redirects = spill.keep(stated())
    key = pl.col("id").hash()
    chains = Redirects(spill, (rows.with_columns(key) for rows in batches(redirects)))
    holding = (rows.select("id").filter(key != chains.follow(rows["id"].hash())) for rows in batches(redirects))
    return chains, spill.sort(holding, ["id"])


def _names(
    old: pl.DataFrame,
    new: pl.DataFrame,
    *,
    titles: pl.Series,
    restated: pl.Series,
    is_restated: pl.Series,
    counted: pl.Series,
) -> pl.DataFrame:
    """Names that other pages gave an entity stay, and those that a restated page or redirect gave are stated anew.

    The graph does not say which page an anchor came from. For the entities that a restated page links to, whose
    anchors may have been `counted` already, the greater count holds. So appending a dump twice changes nothing.
    """

    def flag(condition: pl.Expr, kind: NameKind) -> pl.Expr:
        return condition.cast(pl.Int32) * int(kind)

    outdated = flag(pl.lit(is_restated).gather("entity"), NameKind.ALIAS)
    outdated |= flag(pl.col("name").is_in(restated), NameKind.REDIRECT) | int(NameKind.TITLE)
    old = old.with_columns(pl.col("kind") & ~outdated).filter(pl.col("kind") != 0)
    names = pl.concat([old, new]).group_by("entity", "name")
    names = names.agg(pl.col("kind").bitwise_or(), most=pl.max("count"), total=pl.sum("count"))
    is_title = pl.col("name") == pl.lit(titles).gather("entity")
    names = names.select(
        "entity",
        "name",
        count=pl.when(pl.col("entity").is_in(counted.implode())).then("most").otherwise("total"),
        kind=(pl.col("kind") & ~int(NameKind.TITLE)) | flag(is_title, NameKind.TITLE),
    )
    return names.filter(~is_title | (pl.col("count") > 0)).sort("entity")
