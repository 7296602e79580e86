"""A KB's links to other KBs, as arrays."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ...common.paged import writable
from ...cypher.model import RELATIONSHIP_OF_KIND
from ..arrays.columns import Bools, Columns, Floats, Ints, Positions
from ..arrays.shards import gathered
from ..arrays.storage import Arrays
from ..arrays.strings import Strings, pack_strings
from ..names.keys import exact_keys
from .index import Index

if TYPE_CHECKING:
    import polars as pl

KINDS = list(RELATIONSHIP_OF_KIND)


@dataclass
class CrossLinkRows(Columns):
    """One row for each link from one KB to another, sorted by source."""

    sources: Positions  # The entity in the linking KB.
    targets: Positions  # The entity in the other KB.
    kinds: Positions  # The position in KINDS.
    automatic: Bools  # It is False for an editorial link.
    counts: Ints  # How often the source's page makes this link.
    confidences: Floats


class CrossLinks:
    """Targets are kept as keys of their ids, so these arrays do not depend on how other indexes number entities."""

    def __init__(self, arrays: Arrays) -> None:
        self._arrays = arrays
        self.kbs = Strings(arrays, "kbs").all()  # the names of the KBs that it links to

    def to(self, target: Index) -> CrossLinkRows:
        """The links to one KB, without those whose target it no longer has."""
        arrays = self._arrays
        place = self.kbs.index(target.kb.name) if target.kb.name in self.kbs else -1
        rows = np.flatnonzero(arrays["target_kbs"] == place)
        targets = target.find_keys(arrays["target_keys"][rows])
        rows = rows[targets >= 0]
        others = (arrays[name][rows] for name in ("kinds", "automatic", "counts", "confidences"))
        return CrossLinkRows(arrays["sources"][rows], targets[targets >= 0], *others)


def compile_cross_links(links: "pl.DataFrame", index: Index) -> Arrays:
    """What `CrossLinks` reads, from what `KBSource.cross_links` gives."""
    import polars as pl

    from ...common.spill import Spill, batches

    found = (rows.with_columns(source=index.find(rows["id"].to_list())) for rows in batches(links))
    order = ["source", "target_kb", "target_id", "kind", "origin"]
    links = Spill(writable(index.folder)).sort((rows.filter(pl.col("source") >= 0) for rows in found), order)
    kbs = sorted({name for rows in batches(links) for name in rows["target_kb"].unique()})

    def arrays_of(rows: pl.DataFrame) -> Arrays:
        return {
            "sources": rows["source"].to_numpy(),
            "target_kbs": rows["target_kb"].cast(pl.Enum(kbs)).to_physical().to_numpy().astype(np.int32),
            "target_keys": exact_keys(rows["target_id"].to_list()),
            "kinds": rows["kind"].cast(pl.Enum(KINDS)).to_physical().to_numpy().astype(np.uint8),
            "automatic": (rows["origin"] == "automatic").to_numpy(),
            "counts": rows["count"].to_numpy().astype(np.int32),
            "confidences": rows["confidence"].to_numpy().astype(np.float32),
        }

    return pack_strings("kbs", kbs) | gathered(index.folder, map(arrays_of, batches(links)))
