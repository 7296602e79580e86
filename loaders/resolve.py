"""Spooled tables with redirects followed, and without superseded revisions and excluded pages."""

import polars as pl

from ..common.spill import Spill
from .closure import closure
from .rdf.dates import precise
from .rdf.vocabulary import WIKIMEDIA_PAGES
from .redirects import NOWHERE, Redirects
from .spool import Spool


def _superseded(revisions: pl.DataFrame) -> pl.DataFrame:
    """Each id and part of which another part has a newer revision."""
    revisions = revisions.filter(pl.col("id").is_duplicated()).unique().sort("stamp", "part")
    return revisions.join(revisions.unique("id", keep="last"), ["id", "part"], "anti").select("id", "part")


class Resolved:
    def __init__(self, spool: Spool, spill: Spill) -> None:
        self.spool = spool
        revisions = spill.shards(spool.scan("revisions"), on="id")
        self._superseded = spill.keep(_superseded(shard) for (shard,) in revisions).lazy()
        excluded = pl.concat([self.stated("excluded").select("id"), self._wikimedia_pages()])
        dead_ends = excluded.with_columns(target=pl.lit(NOWHERE, pl.UInt64))
        self._chains = Redirects(spill, pl.concat([dead_ends, self.stated("redirects").select("id", "target")]))
        self.redirects = spill.keep(self._chains.live())

    def _wikimedia_pages(self) -> pl.LazyFrame:
        """Wikidata's disambiguation pages and the like, whose class may be described anywhere in the dump."""
        classes = closure(pl.Series(WIKIMEDIA_PAGES).hash(), self.spool.scan("supertypes").collect(), "parent", "type")
        return self.spool.scan("types").filter(pl.col("type").is_in(classes.implode())).select("id")

    def stated(self, table: str, parts: list[int] | None = None) -> pl.LazyFrame:
        """The rows that the newest revision of each page states."""
        return self.spool.scan(table, parts).join(self._superseded, ["id", "part"], "anti", maintain_order="left")

    def follow(self, rows: pl.LazyFrame, *columns: str) -> pl.LazyFrame:
        """Rows with an id that leads nowhere are dropped."""
        ends = (pl.col(column).map_batches(self._chains.follow, pl.UInt64, is_elementwise=True) for column in columns)
        return rows.with_columns(ends).drop_nulls(list(columns))

    def table(self, table: str, *columns: str) -> pl.LazyFrame:
        """In no particular order, with `id` and these columns followed through redirects."""
        rows = self.stated(table)
        if table == "literals":
            rows = precise(rows, self.spool.scan("terms"))
        return self.follow(rows, "id", *columns).drop("part")
