"""Linking beside other systems, on the same KB and on GUM's news, which nothing was trained on."""

import json
import os
import sqlite3
import time
from contextlib import closing
from functools import partial
from unittest.mock import patch

import numpy as np
from figures import record
from generated import texts
from gold_files import json_lines
from measure import DATA, HOME, KILOLINK, PROGRAMS, WORK, median_seconds, peer, run, scratch
from serving import batches, listening, post_all

from kilolink import Store
from kilolink.engine.index.index import Index
from kilolink.engine.names.addresses import find_entity, resolve_addresses
from kilolink.engine.text.index.mention_index import MentionIndex
from kilolink.engine.text.spotting.casing import IN_LOWER_CASE, WITH_CAPITAL
from kilolink.engine.training.examples import page_links

_PASSAGES, _PASSAGE_CHARACTERS = 2000, 600
_LEAST_LINK_RATE = 0.2  # as in Wikipedia2Vec


def _gold() -> list[dict]:
    return list(json_lines(DATA / "texts" / "gum-wikinews.jsonl"))


def _export_for_spacy(index: Index) -> None:
    """The names that are often linked, their priors, our topic vectors, and passages to train on."""
    lexicon, names = MentionIndex.of(index), index.names
    casings = np.array([IN_LOWER_CASE if name.islower() else WITH_CAPITAL for name in names.texts.all()])
    rates = lexicon.link_rates(lexicon.names.find(names.keys), casings)
    rows = np.flatnonzero((rates >= _LEAST_LINK_RATE) & ((names.counts > 0) | index.has_page[names.entities]))
    aliases: dict[str, dict[str, float]] = {}
    for name, title, count in zip(
        names.texts.take(rows), index.titles.take(names.entities[rows]), names.counts[rows].tolist(), strict=True
    ):
        aliases.setdefault(name, {})[title] = count + 1
    aliases = {
        name: {title: 0.999 * n / sum(counts.values()) for title, n in counts.items()}
        for name, counts in aliases.items()
    }
    entities = np.unique(names.entities[rows])
    vectors = dict(zip(index.titles.take(entities), lexicon.topics[lexicon.topic_rows[entities]].tolist(), strict=True))
    passages = [
        (
            index.texts[page][:_PASSAGE_CHARACTERS],
            [(start, end, index.titles[to]) for start, end, to in page_links(index, page) if end < _PASSAGE_CHARACTERS],
        )
        for page in np.flatnonzero(np.diff(index.spans.offsets))[::5][:_PASSAGES].tolist()
    ]
    scratch("peer-kb.json", json.dumps({"aliases": aliases, "vectors": vectors, "passages": passages}))


def _text(store: Store) -> None:
    """Each system gets one core, with its KB already open."""
    index, gold = store.snapshot.index("wikipedia"), _gold()
    documents = [one["text"] for one in gold] + texts("wikinews-nil", "franchise-plots")
    megabytes = sum(len(text.encode()) for text in documents) / 1e6

    def score(system: str, seconds: float, links: list) -> None:
        right = known = 0
        for document, found in zip(gold, links, strict=False):
            titles = {(start, end): title for start, end, title in found}
            for mention in document["mentions"]:
                if (target := find_entity(index, mention["title"])) >= 0:
                    known += 1
                    right += find_entity(index, titles.get((mention["start"], mention["end"]), "")) == target
        density = sum(map(len, links[: len(gold)])) / len(gold)
        figures = {"MB a second": megabytes / seconds, "found and right": right / known, "links a text": round(density)}
        record("text peers", system, figures)

    with patch.dict(os.environ, KILOLINK_WORKERS="1"):
        list(store.link_texts(documents[::10]))
        start = time.perf_counter()
        results = list(store.link_texts(documents))
        ours = time.perf_counter() - start
    links = [
        [(one.start, one.end, (one.counterpart or one.entity).title) for one in result.mentions] for result in results
    ]
    score("Kilolink", ours, links)
    _export_for_spacy(index)
    scratch("peer-texts.json", json.dumps(documents))
    for system in ("Wikipedia2Vec", "spaCy"):
        run(peer("python"), PROGRAMS / f"with_{system.lower()}.py", WORK)
        score(system, **json.loads(scratch("peer-links.json").read_text()))


def _reconciliation(store: Store) -> None:
    index = store.snapshot.index("dbpedia")
    (database := scratch("kb.db")).unlink(missing_ok=True)
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("CREATE TABLE entities (id TEXT PRIMARY KEY, name TEXT)")
        connection.executemany(
            "INSERT INTO entities VALUES (?, ?)", zip(index.ids.all(), index.titles.all(), strict=True)
        )
    run(peer("sqlite-utils"), "enable-fts", database, "entities", "name")
    plugin = {"plugins": {"datasette-reconcile": {"id_field": "id", "name_field": "name"}}}
    settings = scratch("datasette.json", json.dumps({"databases": {"kb": {"tables": {"entities": plugin}}}}))
    mentions = [(one["text"][at["start"] : at["end"]], at["title"]) for one in _gold() for at in one["mentions"]]
    targets = resolve_addresses(index, [f"https://en.wikipedia.org/wiki/{title}" for _, title in mentions])
    known = [
        (name, index.ids[target]) for (name, _), target in zip(mentions, targets.tolist(), strict=True) if target >= 0
    ]
    datasette = (
        peer("datasette"),
        database,
        "--metadata",
        settings,
        "--port",
        0,
        "--setting",
        "sql_time_limit_ms",
        60_000,
    )
    for system, command, path in [
        ("Kilolink", (*KILOLINK, "serve", "--port", 0), "/reconcile/dbpedia"),
        ("datasette-reconcile", datasette, "/kb/entities/-/reconcile"),
    ]:
        requests = batches(path, [name for name, _ in known])
        with listening(*command) as port:
            answers = post_all(port, requests)
            seconds = median_seconds(partial(post_all, port, requests))
        firsts = [
            (json.loads(body)[f"q{at}"]["result"] if status == 200 else [])[:1]
            for number, (status, body) in enumerate(answers)
            for at in range(len(known[10 * number : 10 * number + 10]))
        ]
        right = sum(
            first[0].get("kb_id", first[0]["id"]) == id for first, (_, id) in zip(firsts, known, strict=True) if first
        )
        f1 = 2 * right / (len(known) + sum(map(len, firsts)))
        record("reconciliation", system, {"queries a second": len(known) / seconds, "F1": f1})


def text() -> None:
    with Store(HOME) as store:
        _text(store)


def reconciliation() -> None:
    with Store(HOME) as store:
        _reconciliation(store)
