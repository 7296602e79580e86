"""Dumps of ten and thirty times the size, lists of millions of rows, and 1,200 more collections. All are generated."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from unittest.mock import patch

import psutil
from figures import record
from generated import Wikis, corpus, larger_wikipedia, long_list, texts
from loading import TABLE, TEXT, empty, ready_to_link
from measure import DATA, HOME, kilolink, median_seconds, scratch

from kilolink import Store

_LAPTOP_BYTES = 8 << 30


@contextmanager
def _small_machine() -> Iterator[None]:
    """Occupy all memory but a laptop's, which then holds the file cache too. The machine must have no swap."""
    ballast = bytearray(b"\1") * max(psutil.virtual_memory().total - _LAPTOP_BYTES, 0)
    shares = {"KILOLINK_NEO4J_HEAP": _LAPTOP_BYTES // 8, "KILOLINK_NEO4J_PAGECACHE": _LAPTOP_BYTES // 6}
    with patch.dict(os.environ, {name: f"{size >> 20}m" for name, size in shares.items()}):
        yield
    ballast.clear()


def _record(table: str, copies: int, measure: str, value: object) -> None:
    record(table, measure, {f"{copies} {'copies' if copies > 1 else 'copy'}": value})


def load_copies(copies: int) -> None:
    note, dump = partial(_record, "large dumps", copies), larger_wikipedia(scratch("copies"), copies)
    with _small_machine():
        home = empty(scratch(f"copies-{copies}"))
        cost = ready_to_link(home, dump, "--kb", "wikipedia", "--background")
        shutil.rmtree(dump)
        note("Seconds to load", cost.seconds)
        note("Peak memory of the load, in MB", cost.megabytes)
        note("The store's size, in GB", sum(file.stat().st_size for file in home.rglob("*")) / 1e9)
        with Store(home) as store:
            note("Entities", store.kbs()[0].entities)
            note(
                "Seconds until Neo4j has built its last indexes",
                median_seconds(lambda: store.cypher("CALL db.awaitIndexes(3600)"), 1),
            )
        kilolink("db", "stop", home=home)


def reload_copies(copies: int) -> None:
    """In the store that `load_copies` has left, with Neo4j running."""
    note, home = partial(_record, "large dumps", copies), scratch(f"copies-{copies}")
    dump = larger_wikipedia(scratch("copies"), copies, edited=True)
    with _small_machine():
        kilolink("db", "start", home=home)
        cost = ready_to_link(home, dump, "--kb", "wikipedia")
        note("Seconds to reload with 1% of the pages changed", cost.seconds)
        note("Peak memory of the reload, in MB", cost.megabytes)
        kilolink("db", "stop", home=home)
    shutil.rmtree(dump)


def link_to_copies(copies: int) -> None:
    """In the store that `load_copies` has left, with Neo4j running."""
    note = partial(_record, "large KBs", copies)
    home, gold = scratch(f"copies-{copies}"), DATA / "tables" / "t2d"
    with _small_machine():
        kilolink("db", "start", home=home)
        with Store(home) as store:
            seconds = median_seconds(lambda: store.neighbours("wikipedia:United States"), 3)
            note("Seconds for the neighbours of the United States", seconds)
        one, news = scratch("news.txt", texts("wikinews-nil")[0]), DATA / "texts" / "wikinews-nil.jsonl"
        note("Seconds to link one news text", kilolink("link", "text", one, home=home, times=3).seconds)
        note("Seconds to link 189 news texts", kilolink("link", "text", news, home=home, times=3).seconds)
        for index in home.glob("cache/*/kb/*/*/table-*.arrays"):
            index.unlink()
        first = kilolink("link", "table", scratch("first.csv", TABLE), home=home)
        note("Seconds to index it for tables", first.seconds)
        note("Peak memory of that, in MB", first.megabytes)
        tables = ("link", "table", gold / "tables", "--targets", gold / "cea.csv", "--format", "semtab")
        note("Seconds to link T2D for the first time", kilolink(*tables, home=home).seconds)
        again = kilolink(*tables, home=home)
        note("Seconds to link T2D again", again.seconds)
        note("Peak memory of linking T2D, in MB", again.megabytes)
        wiki = kilolink("load", DATA / "wikia" / "friends.xml.bz2", "--kb", "friends", home=home)
        note("Seconds to load the Friends wiki beside it, with automatic links", wiki.seconds)
        note("Peak memory of that load, in MB", wiki.megabytes)
        kilolink("kb", "drop", "friends", "--yes", home=home)
        kilolink("db", "stop", home=home)


def link_to_long_list(rows: int) -> None:
    """The list is used as a file. The first link reads and indexes it, and each kind of link adds its own index."""
    listed, home = long_list(scratch("long.csv"), rows), scratch("long")
    shutil.rmtree(home, ignore_errors=True)
    for kind, first in {"table": scratch("first.csv", TABLE), "text": scratch("first.txt", TEXT)}.items():
        cost = kilolink("link", kind, first, "--kb", listed, home=home)
        record("long lists", f"{rows:,} rows, the first {kind}", cost.cells())
    shutil.rmtree(home)
    listed.unlink()


def many_collections() -> None:
    kilolink("db", "stop")
    shutil.rmtree(home := scratch("many"), ignore_errors=True)
    shutil.copytree(HOME, home)
    documents = corpus(scratch("corpus.jsonl"), texts("wikinews-nil", "franchise-plots"), 10)

    def measure(store: Store, heading: str) -> None:
        plots, news = (
            store.evaluate_text(DATA / "texts" / f"{name}.jsonl", expect="none")
            for name in ("franchise-plots", "wikinews-nil")
        )
        one = scratch("one.txt", texts("kore50")[0])
        figures = {
            "Seconds to link 10 MB of text": kilolink("link", "text", documents, home=home).seconds,
            "Seconds to link one sentence": kilolink("link", "text", one, home=home, times=3).seconds,
            "Plots that are given their wiki": plots["collection: recall"],
            "Other plots that are given none": plots["none: recall"],
            "News texts that are given none": news["none: recall"],
        }
        for label, value in figures.items():
            record("many collections", label, {heading: value})

    with Store(home) as store:
        measure(store, "22 wikis")
        cost = ready_to_link(home, Wikis(store).many(scratch("generated"), 1200, 300_000), "--each")
        record("loads", "1,200 generated wikis, with automatic links", cost.cells())
        measure(store, "1,222 wikis")
        store.stop_database()
    shutil.rmtree(home)
