"""A log of searches, which shows what people read in the background along with each collection."""

import os
from collections import defaultdict
from functools import cache

from ...common.errors import InputError
from ...common.inputs import Source
from ...cypher.sites import site_of
from ..names.addresses import find_entity
from ..text.index.text_indexes import TextIndexes

DWELL_SECONDS = 30
_CLICK_COLUMNS = ("session", "query", "url", "seconds")


def read_clicks(indexes: TextIndexes, path: Source, encoding: str | None = None) -> dict[str, list[str]]:
    """By collection, the background's pages that someone read for over 30 seconds, as they did one of its own."""
    from ...common.delimited import read_rows_of
    from ...cypher.external_links import kb_at

    if indexes.background is None:
        raise InputError("a click log ties collections to the background, and there is none")
    records = read_rows_of(os.fspath(path), encoding, indexes.snapshot.progress.note)
    rows = [(number, row) for number, row in enumerate(records, 1) if any(map(str.strip, row))]
    headings = ((number, [cell.strip().lower() for cell in row]) for number, row in rows)
    first, header = next((line for line in headings if set(_CLICK_COLUMNS) <= set(line[1])), (0, None))
    if header is None:
        raise InputError(f"{path}: a click log needs a header with {', '.join(_CLICK_COLUMNS)}")
    kb_of = cache(lambda site: kb_at(site, indexes.kbs.values()))
    visits: dict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
    for number, row in (line for line in rows if line[0] > first):
        try:
            session, query, url, seconds = (row[header.index(column)].strip() for column in _CLICK_COLUMNS)
            stayed = float(seconds.replace(",", ".")) > DWELL_SECONDS
        except (IndexError, ValueError):
            raise InputError(f"{path}: row {number} needs a session, a query, a URL and a number of seconds") from None
        if stayed and (kb := kb_of(site_of(url))):
            visits[session, query.casefold()].add((kb.name, url))
    index, clicks = indexes.background.index, defaultdict(set)
    for visited in visits.values():
        pages = [find_entity(index, url) for kb, url in visited if kb == indexes.background_name]
        for collection in {kb for kb, _ in visited if indexes.kbs[kb].role == "collection"}:
            clicks[collection].update(index.ids[page] for page in pages if page >= 0)
    return {collection: sorted(ids) for collection, ids in clicks.items() if ids}
