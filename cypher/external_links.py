"""A page's links to other sites: how they are stored, and which KB and entity they mean. No database is needed."""

from collections.abc import Callable, Iterable

import polars as pl

from .model import KB
from .sites import name_for


def join_external() -> pl.Expr:
    """An entry of an entity's `externalLinks`, from the columns of `Content.external`."""
    return pl.concat_str("site", "kind", "start", "end", "target", separator="|")


def split_external(links: pl.DataFrame) -> pl.DataFrame:
    """Replace the column `link` by its site, kind, start, end and target."""
    parts = pl.col("link").str.splitn("|", 5).struct.rename_fields(["site", "kind", "start", "end", "target"])
    numbers = pl.col("start", "end").cast(pl.Int32, strict=False)
    return links.with_columns(parts).unnest("link").with_columns(numbers).drop_nulls()


def kb_at(site: str, kbs: Iterable[KB]) -> KB | None:
    """The KB that a link to this site means: by its address, or failing that by its name."""
    kbs = sorted(kbs, key=lambda kb: (kb.role != "background", kb.name))
    by_name = (kb for kb in kbs if kb.name == name_for(site))
    return next((kb for kb in kbs if kb.site == site), None) or next(by_name, None)


def editorial_links(stated: pl.DataFrame, resolve: Callable[[pl.Series], pl.Series]) -> pl.DataFrame:
    """Count the links to one KB, which have a source, a kind and the title of a target.

    `resolve` gives the entity of each title, or null. The result has source, target, kind, count and confidence.
    """
    # The dump that states a link does not know whether the other wiki capitalises its titles.
    titles = stated["target"]
    capitalised = titles.str.head(1).str.to_uppercase() + titles.str.slice(1)
    found = resolve(pl.concat([titles, capitalised]))
    links = stated.with_columns(target=pl.coalesce(found[: len(titles)], found[len(titles) :])).drop_nulls("target")
    return links.group_by("source", "target", "kind").len("count").with_columns(confidence=1.0)
