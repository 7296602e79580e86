"""From a dump's records to the nodes and relationships of one KB. All ids here are keys, spelt out in `name`."""

from collections.abc import Iterator, Sequence

import polars as pl

from ..common.errors import InputError
from ..common.numbering import Numbering
from ..common.spill import Spill, batches
from ..cypher.content import Content, mapped, merged_names, row_in
from ..cypher.model import NameKind
from .closure import closure
from .naming import titles_of, uris_of
from .records import Site
from .resolve import Resolved
from .spool import Spool

MAX_ID_BYTES = 4000  # Neo4j cannot index a value of over 8 kB
_MAX_TITLE = 1000


def _collect(rows: pl.LazyFrame) -> pl.DataFrame:
    return rows.collect(engine="streaming")


def _among(column: str, ids: pl.Series) -> pl.Expr:
    return pl.col(column).is_in(ids.implode())


def _distinct(*columns: pl.Series) -> pl.Series:
    return pl.concat([column.unique() for column in columns]).unique().rename("id")


def _first_values(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.group_by("id").agg(pl.all().drop_nulls().first())


class Assembly:
    """`only_types` keeps the entities of those types or their subtypes, and what they point at without its page.

    Types and properties are held in memory. All else is spilled, and worked on in shards.
    The spool's largest tables are deleted once they are read.
    """

    def __init__(self, spool: Spool, site: Site, kb: str, only_types: Sequence[str] = ()) -> None:
        self._site, self._kb = site, kb
        self._spill = spill = Spill(spool.folder)
        self._records = records = Resolved(spool, spill)
        self._spelling = spill.keep(spool.scan("ids").select("id", "name"))
        self._stated = spill.keep(records.stated("entities").drop("part"))
        self._terms = _first_values(_collect(spool.scan("terms").drop("part").unique(maintain_order=True)))

        self.types = spill.distinct(records.table("types"), "id")
        self.supertypes = _collect(
            spool.scan("supertypes").drop("part").filter(pl.col("type") != pl.col("parent")).unique()
        )
        self._subjects = self._of_types(only_types) if only_types else None
        self.types = self._kept(self.types.lazy())
        self.facts = self._kept(records.table("facts", "target"))
        self._occurrences = spill.keep(records.table("links", "target"))
        spool.discard("ids", "links")
        self.links = self._kept(
            self._occurrences.lazy().select("id", "target").filter(pl.col("id") != pl.col("target"))
        )
        self._literals = self._kept(records.table("literals").drop_nulls())
        self._external = self._kept(records.table("external").drop_nulls())

        used_types = closure(self._stated_types(), self.supertypes, "type", "parent")
        all_terms = _distinct(used_types, self.supertypes["type"], self.supertypes["parent"], self._terms["id"])
        self.supertypes = self.supertypes.filter(_among("type", used_types))
        self.type_terms = self._described_terms(used_types)
        self.property_terms = self._properties()
        self.entities = spill.sort(self._entities(_distinct(all_terms, self.property_terms["id"])), ["name"])
        self._numbering = Numbering(spill, self.entities["id"])
        self.redirects = spill.sort(self._redirects(), ["name"])

    def content(self) -> Content:
        keep, numbered = self._spill.keep, self._numbering.rows

        def by_entity(rows: Iterator[pl.DataFrame]) -> pl.DataFrame:
            return self._spill.sort(rows, ["entity"])

        type_, parent = (row_in(self.type_terms["id"], column) for column in ("type", "parent"))
        title = mapped(pl.col("property"), self.property_terms["id"], self.property_terms["title"])
        term = (pl.col("name").alias("id"), "title", "uri")
        names = by_entity(numbered(self._names(), "name", "count", "kind", entity="id"))
        entities = keep(rows.select(*term, "description", "text", "has_page") for rows in self._with_texts())
        has_text = pl.concat(rows["text"] != "" for rows in batches(entities)).rechunk()
        spans = numbered(self._occurrences, "start", "end", target="target", entity="id")
        return Content(
            entities=entities,
            names=names,
            redirects=keep(numbered(self.redirects, term[0], entity="target")),
            type_terms=self.type_terms.select(term),
            types=keep(numbered(self.types, type_, entity="id")),
            supertypes=self.supertypes.select(type_, parent),
            property_terms=self.property_terms.select(term),
            facts=keep(numbered(self.facts, title, target="target", entity="id")),
            literals=by_entity(numbered(self._literals, title, "value", entity="id")),
            links=keep(numbered(self.links, target="target", entity="id")),
            spans=by_entity(rows.filter(pl.col("start") >= 0, has_text.gather(rows["entity"])) for rows in spans),
            external=by_entity(numbered(self._external, *self._external.columns[1:], entity="id")),
        )

    def _kept(self, rows: pl.LazyFrame) -> pl.DataFrame:
        """The distinct rows about the wanted subjects."""
        return self._spill.distinct(rows if self._subjects is None else rows.filter(_among("id", self._subjects)), "id")

    def _stated_types(self) -> pl.Series:
        return _collect(self.types.lazy().select("type").unique())["type"]

    def _of_types(self, wanted: Sequence[str]) -> pl.Series:
        types = self._described_terms(_distinct(self._stated_types(), self.supertypes["parent"]))
        spellings = [types["name"], types["title"], titles_of(types["name"], self._site), types["uri"]]
        types = types.select("id", spellings=pl.concat_list(s.str.to_lowercase() for s in spellings))
        found = [types.filter(pl.col("spellings").list.contains(name.lower()))["id"] for name in wanted]
        for name, ids in zip(wanted, found, strict=True):
            if not len(ids):
                raise InputError(f"no type in the dump is called {name!r}")
        return self.types.filter(_among("type", closure(pl.concat(found), self.supertypes, "parent", "type")))["id"]

    def _described_terms(self, ids: pl.Series) -> pl.DataFrame:
        spelling, stated = (_collect(rows.lazy().filter(_among("id", ids))) for rows in (self._spelling, self._stated))
        return self._described(ids, spelling, stated, self._terms).sort("name")

    def _described(
        self, ids: pl.Series, spelling: pl.DataFrame, stated: pl.DataFrame, terms: pl.DataFrame | None = None
    ) -> pl.DataFrame:
        """With name, title, uri and description."""
        rows = spelling.filter(_among("id", ids)).unique("id").join(_first_values(stated), "id", "left")
        if terms is not None:
            rows = rows.update(terms, "id")
        titles = titles_of(rows["name"], self._site)
        rows = rows.with_columns(
            title=pl.coalesce(pl.col("title").replace("", None), titles.replace("", None), "name").str.head(_MAX_TITLE),
            uri=pl.coalesce(pl.col("uri").replace("", None), uris_of(rows["name"], self._site, self._kb)),
        )
        for name in rows.filter(pl.max_horizontal(pl.col("name", "uri").str.len_bytes()) > MAX_ID_BYTES)["name"]:
            raise InputError(f"the id or URI of {name[:60]!r}... is over {MAX_ID_BYTES:,} bytes long")
        return rows

    def _properties(self) -> pl.DataFrame:
        """Of properties with the same title the most used keeps it, and the others are called by their id."""
        uses = pl.concat(rows.lazy().select(id="property") for rows in (self.facts, self._literals))
        uses = _collect(uses.group_by("id").len("count"))
        rows = self._described_terms(uses["id"]).join(uses, "id").sort("count", "name", descending=[True, False])
        usable = pl.col("title").is_first_distinct()
        return rows.with_columns(title=pl.when(usable).then("title").otherwise("name"))

    def _entities(self, terms: pl.Series) -> Iterator[pl.DataFrame]:
        records, is_term = self._records, _among("id", terms)
        named = self._kept(records.follow(self._stated.lazy().select("id"), "id").filter(~is_term))
        others = pl.concat([records.table("names").select("id"), records.redirects.lazy().select(id="end_of_chain")])
        subjects = pl.concat(rows.select("id") for rows in (self.types, self.facts, self.links, self._literals))
        targets = [rows.select(id="target") for rows in (self.facts, self.links)]
        mentioned = pl.concat([*targets, self._kept(others.filter(~is_term))])
        said = ((batch.unique() for batch in batches(ids)) for ids in (named, subjects, mentioned))
        for spelling, stated, *ids in self._spill.shards(self._spelling, self._stated, *said, on="id"):
            pages = _distinct(ids[0].filter(_among("id", stated["id"]))["id"], ids[1]["id"])
            rows = self._described(_distinct(pages, ids[2]["id"]), spelling, stated)
            rows = rows.with_columns(has_page=_among("id", pages))
            yield rows.with_columns(description=pl.when("has_page").then("description").fill_null(""))

    def _redirects(self) -> Iterator[pl.DataFrame]:
        redirects = (
            rows.filter(self._numbering.of(rows["end_of_chain"]).is_not_null())
            for rows in batches(self._records.redirects)
        )
        for spelling, stated, own in self._spill.shards(self._spelling, self._stated, redirects, on="id"):
            rows = self._described(own["id"], spelling, stated).join(own, "id")
            yield rows.select("id", "name", "title", target="end_of_chain")

    def _with_texts(self) -> Iterator[pl.DataFrame]:
        """The entities in order, each page with the first text that was stated for it."""
        records = self._records
        texts = (records.stated("texts", [part]).collect() for part in records.spool.parts("texts") or [0])
        texts, done = self._spill.sort(self._numbering.rows(texts, "text", entity="id"), ["entity"]), 0
        records.spool.discard("texts")
        owners = texts["entity"].to_numpy()
        for entities in batches(self.entities):
            first, last = owners.searchsorted([done, done + len(entities)]).tolist()
            own = texts[first:last].unique("entity", keep="first")
            text = mapped(pl.int_range(done, done + len(entities), dtype=pl.Int32), own["entity"], own["text"])
            yield entities.with_columns(text=pl.when("has_page").then(text).fill_null(""))
            done += len(entities)

    def _names(self) -> Iterator[pl.DataFrame]:
        def named(rows: pl.LazyFrame, owner: str, name: str, kind: NameKind) -> pl.LazyFrame:
            count = pl.lit(int(kind is NameKind.ANCHOR), pl.Int32)
            return rows.select(id=owner, name=name, kind=pl.lit(int(kind), pl.Int32), count=count)

        def summed(rows: pl.DataFrame) -> pl.DataFrame:
            return merged_names(rows.filter(pl.col("name").str.len_chars().is_between(1, _MAX_TITLE)), "id")

        records = self._records
        sources = [
            records.follow(records.spool.scan("names"), "id").select("id", "name", "kind", "count"),
            named(self._occurrences.lazy(), "target", "anchor", NameKind.ANCHOR),
            named(self.redirects.lazy(), "target", "title", NameKind.REDIRECT),
        ]
        tables = (
            map(summed, batches(pl.concat(sources))),
            named(records.table("entities"), "id", "title", NameKind.ALIAS),
        )
        is_title = pl.col("name") == pl.col("title")
        for names, titles, entities in self._spill.shards(*tables, self.entities.select("id", "title"), on="id"):
            aliases = titles.join(entities.rename({"title": "name"}), ["id", "name"], "anti")
            names = summed(pl.concat([names, aliases])).join(entities, "id").filter(~is_title | (pl.col("count") > 0))
            yield names.with_columns(pl.col("kind") | is_title.cast(pl.Int32) * int(NameKind.TITLE))
