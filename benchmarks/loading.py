"""From a dump to the first link, beside Wikipedia2Vec."""

import bz2
import shutil
from pathlib import Path

from figures import record
from generated import Wikis, edited_wikipedia, wikipedia_parts
from measure import DATA, HOME, Cost, in_turn, kilolink, peer, run, scratch

from kilolink import Store

TEXT = "Jon Snow rode from London to Winterfell."
TABLE = "Film,Director\nVertigo,Alfred Hitchcock\nJaws,Steven Spielberg\n"


def empty(home: Path) -> Path:
    """A running server without a KB."""
    kilolink("db", "stop", home=home)
    shutil.rmtree(home, ignore_errors=True)
    kilolink("db", "start", home=home)
    return home


def ready_to_link(home: Path, *load: object, table_kb: str = "") -> Cost:
    first = (
        ("table", scratch("first.csv", TABLE), "--kb", table_kb) if table_kb else ("text", scratch("first.txt", TEXT))
    )
    return in_turn(kilolink("load", *load, home=home), kilolink("link", *first, home=home))


def wikipedia2vec(dump: Path, name: str) -> Cost:
    pages, dictionary, links, mentions = (scratch(f"{name}.{part}") for part in ("db", "dict", "links", "mentions"))
    pages.unlink(missing_ok=True)
    steps = [
        ("build-dump-db", dump, pages),
        ("build-dictionary", pages, dictionary),
        ("build-link-graph", pages, dictionary, links),
        ("build-mention-db", pages, dictionary, mentions),
    ]
    return in_turn(*(run(peer("wikipedia2vec"), *step, "--pool-size", 2) for step in steps))


def _beside_peer(label: str, ours: Cost, theirs: Cost) -> None:
    beside = {"Wikipedia2Vec's seconds": theirs.seconds, "ratio": f"{theirs.seconds / ours.seconds:.1f}"}
    record("loads", label, ours.cells() | beside)


def largest_collection() -> None:
    dump, home = DATA / "wikia" / "gameofthrones.xml.bz2", empty(scratch("first"))
    ours = ready_to_link(home, dump, "--kb", "gameofthrones")
    kilolink("db", "stop", home=home)
    _beside_peer("The Game of Thrones wiki, into an empty store", ours, wikipedia2vec(dump, "gameofthrones"))


def wikipedia() -> None:
    if not (joined := scratch("wikipedia.xml.bz2")).exists():
        joined.write_bytes(bz2.compress(b"".join(wikipedia_parts())))
    edited = edited_wikipedia(scratch("edited.xml.bz2"))
    theirs, home = wikipedia2vec(joined, "wikipedia"), empty(scratch("first"))
    ours = ready_to_link(home, joined, "--kb", "wikipedia", "--background")
    _beside_peer("The Wikipedia slice, into an empty store", ours, theirs)
    kilolink("cypher", "CALL db.awaitIndexes(3600)", home=home)
    record(
        "loads",
        "The slice again, with 1% of its pages changed",
        ready_to_link(home, edited, "--kb", "wikipedia").cells(),
    )
    kilolink("db", "stop", home=home)


def everything() -> None:
    def load(label: str, *arguments: object, table_kb: str = "") -> None:
        record("loads", label, ready_to_link(HOME, *arguments, table_kb=table_kb).cells())

    empty(HOME)
    load("DBpedia, into an empty store", DATA / "dbpedia", "--kb", "dbpedia", table_kb="dbpedia")
    load("The Wikipedia slice, beside DBpedia", DATA / "wikipedia", "--kb", "wikipedia", "--background")
    load("22 wikis, with automatic links", DATA / "wikia", "--each")
    with Store(HOME) as store:
        wiki = Wikis(store).write(scratch("onemore.xml"), 1000, sentences=30)
    load("One more wiki of 1,000 generated pages, without automatic links", wiki, "--kb", "onemore", "--no-autolink")
    kilolink("kb", "drop", "onemore", "--yes")
