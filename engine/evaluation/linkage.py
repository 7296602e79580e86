"""The paper's Tables 1 to 3: how the KBs are linked, and how well automatic links repeat the editors'."""

from collections.abc import Iterator

import numpy as np

from ...cypher.external_links import kb_at
from ..arrays.columns import Floats
from ..index.cross_links import KINDS
from ..index.index import Index
from ..names.addresses import find_entity
from ..text.automatic_links import page_mentions
from ..text.index.text_indexes import TextIndexes
from .figures import Evaluation, Figure, Scores

_TABLE_3 = {
    "found, overlapping": 0.74,
    "found with exact boundaries": 0.63,
    "right, of those found": None,
    **{f"right, {kind}": paper for kind, paper in zip(KINDS, (1.0, 0.86, 0.84), strict=True)},
}


def background_links(indexes: TextIndexes, index: Index, page: int) -> dict[tuple[int, int], int]:
    """The editors' links in a page's text whose target the background has, by span."""
    if indexes.background is None:
        return {}
    background = indexes.background.index
    links = (link for link in index.external_spans(page) if link.start >= 0 and kb_at(link.site, [background.kb]))
    targets = {(link.start, link.end): find_entity(background, link.title) for link in links}
    return {span: target for span, target in targets.items() if target >= 0}


def evaluate_linkage(indexes: TextIndexes, names: list[str]) -> Evaluation:
    figures = list(_statistics(indexes, "collections", names))
    if indexes.background:
        figures[:0] = _statistics(indexes, "background", [indexes.background.index.kb.name])
        figures += (
            *_linkage(indexes, indexes.background.index, names),
            *_agreement(indexes, indexes.background.index, names),
        )
    return Evaluation(tuple(figures))


def _statistics(indexes: TextIndexes, title: str, names: list[str]) -> Iterator[Figure]:
    """Of the background only the openings of pages are kept, so it has no page length."""
    columns: dict[str, list[Floats]] = {
        "page length in bytes": [],
        "inner links": [],
        "out links": [],
        "cross links": [],
    }
    for name in names:
        index, cross = indexes.snapshot.index(name), indexes.snapshot.cross_links(name)
        outward = {"out links": np.zeros(len(index)), "cross links": np.zeros(len(index))}
        for other in filter(indexes.kbs.__contains__, cross.kbs):
            links = cross.to(indexes.snapshot.index(other))
            column = outward["out links" if indexes.background_name in (name, other) else "cross links"]
            np.add.at(column, links.sources, links.counts * ~links.automatic)
        counts = {"inner links": np.diff(index.links.offsets), **outward}
        if name != indexes.background_name:
            counts["page length in bytes"] = index.texts.sizes()
        for measure, values in counts.items():
            columns[measure].append(values[index.has_page])
    table = "Pages and links (Table 1)"
    yield Figure(table, f"{title}: pages", sum(map(len, columns["inner links"])), len(names))
    for measure, parts in columns.items():
        if parts := [part for part in parts if len(part)]:
            values = np.concatenate(parts)
            yield Figure(table, f"{title}: {measure}, mean", float(values.mean()), len(values))
            yield Figure(table, f"{title}: {measure}, standard deviation", float(values.std()), len(values))
            if len(parts) > 1:
                macro = float(np.mean([part.mean() for part in parts]))
                yield Figure(table, f"{title}: {measure}, mean of their means", macro, len(parts))


def _linkage(indexes: TextIndexes, background: Index, names: list[str]) -> Iterator[Figure]:
    linked = [indexes.snapshot.cross_links(name).to(background) for name in names]
    table = "Links to the background (Table 2)"
    for automatic, origin in enumerate(("editorial", "automatic")):
        kinds = [links.kinds[links.automatic == automatic] for links in linked]
        yield Figure(table, f"{origin}: collections with any", sum(len(some) > 0 for some in kinds), len(names))
        for number, kind in enumerate(KINDS):
            yield Figure(table, f"{origin}: {kind}", sum(int((some == number).sum()) for some in kinds), len(names))


def _agreement(indexes: TextIndexes, background: Index, names: list[str]) -> Iterator[Figure]:
    scores = Scores()
    for name in names:
        index = indexes.snapshot.index(name)
        gold = {page: background_links(indexes, index, page) for page in np.flatnonzero(index.has_page).tolist()}
        pages = np.array([page for page, links in gold.items() if links], int)
        for batch in np.array_split(pages, 1 + len(pages) // 50):
            for page, mentions in zip(batch.tolist(), page_mentions(indexes, index, batch), strict=True):
                by_span = {mention[:2]: (mention, kind) for mention, kind in mentions}
                for (start, end), target in gold[page].items():
                    scores.add("found, overlapping", any(first < end and start < last for first, last in by_span))
                    scores.add("found with exact boundaries", (start, end) in by_span)
                    if (start, end) in by_span:
                        mention, kind = by_span[start, end]
                        for measure in ("right, of those found", f"right, {kind}"):
                            scores.add(measure, mention.entity == background.entity(target))
    return scores.figures("Editors' links to the background, as found by the linker (Table 3)", _TABLE_3)
