"""From a dump to the first link, beside Wikipedia2Vec."""

import bz2
import shutil
from pathlib import Path

from generated import Wikis, wikipedia_parts
from measure import DATA, HOME, PEERS, Cost, in_turn, kilolink, report, run, scratch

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
    return in_turn(*(run(PEERS / "wikipedia2vec", *step, "--pool-size", 2) for step in steps))


def _beside_peer(name: str, ours: Cost, dump: Path) -> None:
    theirs = wikipedia2vec(dump, name)
    report(f"{name}: ready to link", ours, f"Wikipedia2Vec {theirs}", f"{theirs.seconds / ours.seconds:.2f}x")


def largest_collection() -> None:
    largest = DATA / "wikia" / "gameofthrones.xml.bz2"
    _beside_peer("gameofthrones", ready_to_link(empty(HOME), largest, "--kb", "gameofthrones"), largest)


def wikipedia() -> None:
    if not (joined := scratch("wikipedia.xml.bz2")).exists():
        joined.write_bytes(bz2.compress(b"".join(wikipedia_parts())))
    _beside_peer(
        "wikipedia", ready_to_link(empty(HOME), DATA / "wikipedia", "--kb", "wikipedia", "--background"), joined
    )


def everything() -> None:
    dbpedia = (DATA / "dbpedia", "--kb", "dbpedia")
    report("dbpedia: ready to link", ready_to_link(empty(HOME), *dbpedia, table_kb="dbpedia"))
    report("wikipedia: beside dbpedia", ready_to_link(HOME, DATA / "wikipedia", "--kb", "wikipedia", "--background"))
    report("22 collections: with automatic links", ready_to_link(HOME, DATA / "wikia", "--each"))
    with Store(HOME) as store:
        wiki = Wikis(store).write(scratch("onemore.xml"), 1000, sentences=30)
    report("one more 1,000-page wiki", ready_to_link(HOME, wiki, "--kb", "onemore", "--no-autolink"))
    kilolink("kb", "drop", "onemore", "--yes")
    report("dbpedia: embeddings", kilolink("train", "--kb", "dbpedia"))
