"""Spooled tables with redirects followed, and without superseded revisions and excluded pages."""

import numpy as np
import polars as pl

from ..common.spill import Spill
from .closure import closure
from .rdf.dates import precise
from .rdf.vocabulary import WIKIMEDIA_PAGES
from .spool import Spool


def follow_redirects(redirects: pl.DataFrame) -> pl.DataFrame:
    """For each id, the end of its chain of redirects, or null if the chain runs into a loop."""
    redirects = redirects.filter(pl.col("id") != pl.col("target")).unique("id", keep="last").sort("id")
    ids, ends = redirects["id"].to_numpy(), redirects["target"].to_numpy()
    onward = np.zeros(len(ids), bool)
    for _ in range(len(ids).bit_length() + 1):  # each round doubles the steps taken
        at = ids.searchsorted(ends).clip(max=len(ids) - 1)
        onward = ids[at] == ends
        if not onward.any():
            break
        ends = np.where(onward, ends[at], ends)
    return pl.DataFrame({"id": ids, "loop": onward}).select("id", end_of_chain=pl.when(~pl.col("loop")).then(ends))


def _superseded(revisions: pl.DataFrame) -> pl.DataFrame:
    """Each id and part of which another part has a newer revision."""
    revisions = revisions.filter(pl.col("id").is_duplicated()).unique().sort("stamp", "part")
    return revisions.join(revisions.unique("id", keep="last"), ["id", "part"], "anti").select("id", "part")


class Resolved:
    def __init__(self, spool: Spool, spill: Spill) -> None:
        self.spool = spool
        revisions = spill.shards(spool.scan("revisions"), on="id")
        self._superseded = spill.keep(_superseded(shard) for (shard,) in revisions).lazy()
        redirects = follow_redirects(self.stated("redirects").collect())
        excluded = pl.concat([self.stated("excluded").select("id"), self._wikimedia_pages()])
        excluded = excluded.unique().collect().join(redirects, "id", "anti")
        dead = redirects["end_of_chain"].is_null() | redirects["end_of_chain"].is_in(excluded["id"].implode())
        self.redirects = redirects.filter(~dead)
        self._dead = pl.concat([excluded, redirects.filter(dead).select("id")]).lazy()

    def _wikimedia_pages(self) -> pl.LazyFrame:
        """Wikidata's disambiguation pages and the like, whose class may be described anywhere in the dump."""
        classes = closure(pl.Series(WIKIMEDIA_PAGES).hash(), self.spool.scan("supertypes").collect(), "parent", "type")
        return self.spool.scan("types").filter(pl.col("type").is_in(classes.implode())).select("id")

    def stated(self, table: str, parts: list[int] | None = None) -> pl.LazyFrame:
        """The rows that the newest revision of each page states."""
        return self.spool.scan(table, parts).join(self._superseded, ["id", "part"], "anti", maintain_order="left")

    def follow(self, rows: pl.LazyFrame, *columns: str) -> pl.LazyFrame:
        for column in columns:
            rows = rows.join(self._dead, left_on=column, right_on="id", how="anti")
            rows = rows.join(self.redirects.lazy(), left_on=column, right_on="id", how="left")
            rows = rows.with_columns(pl.coalesce("end_of_chain", column).alias(column)).drop("end_of_chain")
        return rows

    def table(self, table: str, *columns: str, parts: list[int] | None = None) -> pl.LazyFrame:
        """In no particular order, with `id` and these columns followed through redirects."""
        rows = self.stated(table, parts)
        if table == "literals":
            rows = precise(rows, self.spool.scan("terms"))
        return self.follow(rows, "id", *columns).drop("part")
