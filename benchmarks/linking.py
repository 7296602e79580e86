"""Linking to the loaded KBs, from the shell and from Python."""

import csv
import os

from figures import record
from generated import corpus, table_of_facts, texts
from list_peers import made_up_join
from measure import DATA, HOME, SETS, kilolink, median_seconds, scratch

from kilolink import Store


def _gold_tables() -> None:
    cells, seconds = {}, {}
    for name, title in SETS.items():
        gold = DATA / "tables" / name
        arguments = (gold / "tables", "--targets", gold / "cea.csv", "--kb", "dbpedia", "--format", "semtab")
        cells[title] = len({tuple(row[:3]) for row in csv.reader((gold / "cea.csv").read_text("utf-8").splitlines())})
        seconds[title] = kilolink("link", "table", *arguments, times=3).seconds
    cells["All four sets"], seconds["All four sets"] = sum(cells.values()), sum(seconds.values())
    for title, count in cells.items():
        record("table rates", title, {"cells a second": count / seconds[title]})


def _tables(store: Store) -> None:
    for rows, times in {20: 5, 20_000: 1}.items():
        table = table_of_facts(store, scratch("facts.csv"), rows)
        shell = kilolink("link", "table", table, "--kb", "dbpedia", times=times).seconds
        python = median_seconds(lambda table=table: store.link_table(table, kb="dbpedia"), times)
        record("interfaces", f"A table of {rows:,} rows, against DBpedia", {"shell": shell, "Python": python})


def _texts(store: Store) -> None:
    news, documents = texts("wikinews-nil"), texts("wikinews-nil", "franchise-plots")
    shell = kilolink("link", "text", scratch("news.txt", news[0]), times=5).seconds
    python = median_seconds(lambda: [store.link_text(text) for text in news], 1) / len(news)
    record("interfaces", "One news text", {"shell": shell, "Python": python})

    def rate(label: str, path: os.PathLike) -> None:
        cost = kilolink("link", "text", path)
        figures = {"MB a second": os.path.getsize(path) / 1e6 / cost.seconds, "memory in MB": round(cost.megabytes)}
        record("text rates", label, figures)

    rate("10 MB of news and plots", large := corpus(scratch("corpus.jsonl"), documents, 10))
    rate("One text of 1 MB", scratch("book.txt", "\n\n".join(documents)))
    store.load(made_up_join(2000)[0], kb="titles", autolink=False)
    try:
        store.link_text(news[0])
        rate("10 MB of news and plots, with a list of 2,000 names too", large)
    finally:
        store.drop("titles")


def main() -> None:
    record("interfaces", "`--help`", {"shell": kilolink("--help", times=5).seconds})
    with Store(HOME) as store:
        _tables(store)
        _gold_tables()
        _texts(store)
