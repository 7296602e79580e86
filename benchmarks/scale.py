"""A dump of ten times the size, and 1,200 more collections. Both are generated."""

import os
import shutil

from generated import Wikis, corpus, larger_wikipedia, texts
from loading import empty, ready_to_link
from measure import DATA, HOME, kilolink, report, scratch

from kilolink import Store


def large_dump() -> None:
    home = empty(scratch("large"))
    cost = ready_to_link(home, larger_wikipedia(scratch("tenfold"), 10), "--kb", "wikipedia", "--background")
    report("ten times wikipedia: ready to link", cost)
    kilolink("db", "stop", home=home)
    shutil.rmtree(home)


def many_collections() -> None:
    kilolink("db", "stop")
    shutil.rmtree(home := scratch("many"), ignore_errors=True)
    shutil.copytree(HOME, home)
    os.sync()
    documents = corpus(scratch("corpus.jsonl"), texts("wikinews-nil", "franchise-plots"), 10)

    def measure(store: Store) -> None:
        count = len([kb for kb in store.kbs() if kb.role == "collection"])
        report(f"{count} collections: 10 MB of text", kilolink("link", "text", documents, home=home, times=3))
        report(
            f"{count} collections: one text",
            kilolink("link", "text", scratch("one.txt", texts("kore50")[0]), home=home, times=3),
        )
        plots, news = (
            store.evaluate_text(DATA / "texts" / f"{name}.jsonl", expect="none")
            for name in ("franchise-plots", "wikinews-nil")
        )
        figures = {
            "plots with a wiki": plots["collection: recall"],
            "news": news["none: recall"],
            "other plots": plots["none: recall"],
        }
        report(f"{count} collections: right choice", *(f"{name} {value:.3f}" for name, value in figures.items()))

    with Store(home) as store:
        measure(store)
        folder = Wikis(store).many(scratch("generated"), 1200, 300_000)
        report("1,200 generated collections: ready to link", ready_to_link(home, folder, "--each"))
        measure(store)
        store.stop_database()
