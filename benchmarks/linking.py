"""Linking from the shell and from Python."""

import csv

from generated import corpus, table_of_facts, texts
from measure import DATA, HOME, SETS, kilolink, median_seconds, report, scratch

from kilolink import Store


def _tables(store: Store) -> None:
    output = ("--kb", "dbpedia", "--format", "semtab", "-o", scratch("out.csv"))
    for name in SETS:
        gold = DATA / "tables" / name
        cost = kilolink("link", "table", gold / "tables", "--targets", gold / "cea.csv", *output, times=3)
        cells = len({tuple(row[:3]) for row in csv.reader((gold / "cea.csv").read_text("utf-8").splitlines())})
        report(f"shell: {name}", cost, f"{cells / cost.seconds:,.0f} cells/s")
    for rows in (20, 20_000, 200_000):
        table = table_of_facts(store, scratch("facts.csv"), rows)
        cost = kilolink("link", "table", table, *output, times=5 if rows == 20 else 1)
        report(f"shell: a table of {rows:,} rows", cost, f"{2 * rows / cost.seconds:,.0f} cells/s")
        if rows < 200_000:
            seconds = median_seconds(lambda table=table: store.link_table(table, kb="dbpedia"), 3)
            report(f"Python: a table of {rows:,} rows", f"{seconds:.3f} s", f"{2 * rows / seconds:,.0f} cells/s")


def _texts(store: Store) -> None:
    news, documents = texts("wikinews-nil"), texts("wikinews-nil", "franchise-plots")
    report("shell: one news text", kilolink("link", "text", scratch("news.txt", news[0]), times=5))
    seconds = median_seconds(lambda: [store.link_text(text) for text in news], 3) / len(news)
    report("Python: one news text", f"{1000 * seconds:.1f} ms")
    large = corpus(scratch("corpus.jsonl"), documents, 20)
    book = scratch("book.txt", "\n\n".join(documents))
    shelf = scratch("books.txt", "\n\n".join(documents * 10))
    for name, path in {"news and plots": large, "a book": book, "ten books as one": shelf}.items():
        cost, megabytes = kilolink("link", "text", path, "-o", scratch("out.jsonl")), path.stat().st_size / 1e6
        report(f"shell: {name}, {megabytes:.1f} MB", cost, f"{megabytes / cost.seconds:.2f} MB/s")
    seconds = median_seconds(lambda: sum(1 for _ in store.link_texts(store.read_texts(large))), 1)
    report("Python: news and plots", f"{large.stat().st_size / 1e6 / seconds:.2f} MB/s")


def main() -> None:
    report("shell: --help", kilolink("--help", times=5))
    with Store(HOME) as store:
        _tables(store)
        _texts(store)
