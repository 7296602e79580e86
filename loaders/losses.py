"""Which entities a reload brings and removes, and whether it removes so many that the user should be asked."""

from collections import Counter
from collections.abc import Iterator

import polars as pl

from ..common.spill import Rows, Spill, batches
from ..cypher.content import Content
from ..cypher.model import Changes


def brought_entities(nodes: Rows) -> Iterator[pl.DataFrame]:
    """The id and has_page of the entities among a KB's `loaded_nodes` that its latest load brought."""
    return (batch.filter(label="Entity", kept=False).select("id", "has_page") for batch in batches(nodes))


def compare(name: str, nodes: pl.DataFrame, content: Content, spill: Spill) -> tuple[Changes, str]:
    """Who comes and goes, and a sentence on it if over half of the entities, or of the pages, would go."""
    counts: Counter[str] = Counter()
    tables = brought_entities(nodes), content.entities.select("id", "has_page"), content.redirects.select("id")
    for old, new, redirects in spill.shards(*tables, on="id"):
        gone = _missing(old, new)
        removed = gone.join(redirects, "id", "anti")
        counts.update(added=len(_missing(new, old)), redirected=len(gone) - len(removed))
        counts.update({"entities": len(old), "lost entities": len(removed)})
        counts.update({"pages": int(old["has_page"].sum()), "lost pages": int(removed["has_page"].sum())})
    changes = Changes(counts["added"], 0, counts["lost entities"], counts["redirected"])
    for what in ("entities", "pages"):
        if 2 * (lost := counts[f"lost {what}"]) > (total := counts[what]):
            loss = f"this load would remove {lost:,} of the {total:,} {what} of {name} and add {changes.added:,}"
            return changes, loss
    return changes, ""


def _missing(these: pl.DataFrame, those: pl.DataFrame) -> pl.DataFrame:
    """An entity with a page is missing even where a mere link target has its id."""
    return these.join(pl.concat([those, those.with_columns(has_page=False)]), ["id", "has_page"], "anti")
