"""Slow readers beside other readers and writers, and the limits on strangers' queries."""

import gc
import os
import subprocess
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import polars as pl
import pytest

from kilolink import GraphError, InputError, Store
from kilolink.cypher import turns
from kilolink.cypher.bulk import send
from kilolink.cypher.explore import confinement
from kilolink.cypher.schema import drop_entity_indexes, restore_entity_indexes
from support import query, write_wiki

ENDLESS = "UNWIND range(1, 2000000000) AS n MATCH (e:Entity) RETURN e.id AS id"


@pytest.fixture
def oz(store, tmp_path, monkeypatch):
    monkeypatch.setattr(turns, "QUERY_SECONDS", 0.2)
    store.load(write_wiki(tmp_path / "oz.xml", {"Toto": "A dog."}), kb="oz")
    return store


def confined(store, text, timeout=None):
    with store.stream_cypher(text, confined=True, timeout=timeout) as rows:
        return list(rows)


@pytest.mark.slow
def test_a_query_that_neo4j_cannot_interrupt_ends_and_holds_nobody_up(tmp_path, monkeypatch):
    """It has a server of its own, since only the end of that server ends the query."""
    monkeypatch.setattr(confinement, "MAX_RUNAWAYS", 1)
    loops = "reduce(s = 0, x IN range(1, 2000000000) | s + reduce(t = 0, y IN range(1, 2000000000) | t + 1))"
    with Store(tmp_path / "home") as store:
        try:
            store.load(write_wiki(tmp_path / "oz.xml", {"Toto": "A dog."}), kb="oz")
            confined(store, f"MATCH (e:Entity {{title: 'Nobody'}}) RETURN {loops}")  # so that planning is quick
            with pytest.raises(InputError, match="time limit"):
                confined(store, f"MATCH (e:Entity {{title: 'Toto'}}) RETURN {loops}", timeout=2)
            store.load(write_wiki(tmp_path / "oz.xml", {"Ozma": "A queen.", "Toto": "A dog."}), kb="oz")
            with store.graph.changing():  # as a large load does, which needs the locks that the query had
                drop_entity_indexes(store.graph)
                restore_entity_indexes(store.graph)
            query(store, "CALL db.awaitIndexes()")
            assert store.search("Ozma")[0].id == "Ozma"
            assert [one.stopped for one in store.graph.active("confined")] == [True]
            assert confined(store, "MATCH (e:Entity) WHERE e.kb IN ['oz'] RETURN count(e) AS n") == [{"n": 2}]
            with pytest.raises(InputError, match="still running"):
                confined(store, f"RETURN {loops}", timeout=2)
        finally:
            if pid := store.database_status().pid:
                os.kill(pid, 9)
            store.stop_database()


def test_an_unread_query_gives_way_to_a_load_and_shows_nothing_of_it(oz, tmp_path):
    seen = set()
    with oz.stream_cypher(ENDLESS) as stream:
        rows = iter(stream)
        seen.add(next(rows)["id"])
        oz.load(write_wiki(tmp_path / "oz.xml", {"Ozma": "A queen.", "Toto": "A dog."}), kb="oz")
        with pytest.raises(GraphError, match="run it again"):
            seen.update(row["id"] for row in rows)
    assert seen == {"Toto"}


def test_a_query_that_the_writer_cannot_see_notices_the_change_itself(oz):
    """So it is on a cluster, where queries run on other members than the writer."""
    from kilolink.cypher.explore import user_queries as free
    from kilolink.cypher.explore.limits import Limits

    with free.read(oz.graph, ENDLESS, {}, Limits(), role="elsewhere") as rows:
        oz.cypher("MATCH (e:Entity) SET e.id = 'Changed'", write=True)
        with pytest.raises(GraphError, match="run it again"):
            next(iter(rows))


def test_a_change_without_a_half_done_state_lets_queries_go_on(oz):
    with oz.stream_cypher("UNWIND range(1, 5000) AS n RETURN n") as rows:
        with oz.graph.changing(attached=["oz"], stop_queries=False):
            pass
        assert len(list(rows)) == 5000


def test_others_read_while_a_writer_waits_for_a_slow_reader(oz):
    changed = threading.Event()

    def change():
        with oz.graph.changing():
            changed.set()

    with ThreadPoolExecutor() as threads:
        with oz.graph.reading() as transaction:
            writer = threads.submit(change)
            while not oz.graph.active("writer"):
                assert not changed.wait(0.05)
            for _ in range(10):
                assert transaction.run("MATCH (e:Entity) RETURN e.id").value() == ["Toto"]
                assert oz.search("Toto")[0].id == "Toto"
                assert not changed.wait(0.1)
        writer.result()
    assert changed.is_set()


def test_a_reader_that_has_stopped_reading_gives_way(oz, monkeypatch):
    monkeypatch.setattr(turns, "STALL_SECONDS", 0.3)
    with oz.graph.reading() as transaction:
        found = transaction.run("MATCH (e:Entity) RETURN e.id").value()
        oz.cypher("MATCH (e:Entity) SET e.note = 1", write=True)
    assert found == ["Toto"]
    with pytest.raises(GraphError, match="try again"), oz.graph.reading() as transaction:
        oz.cypher("MATCH (e:Entity) SET e.note = 2", write=True)
        transaction.run("MATCH (e:Entity) RETURN e.note").value()


def test_unread_output_keeps_no_query_running_and_stays_whole(oz):
    text = "UNWIND range(1, 50000) AS n RETURN n"
    command = [sys.executable, "-P", "-m", "kilolink", "cypher", text, "--format", "jsonl"]
    with subprocess.Popen(command, env=os.environ | {"KILOLINK_HOME": str(oz.home)}, stdout=subprocess.PIPE) as run:
        assert run.stdout.readline() == b'{"n": 1}\n'
        waiting = oz.graph.waiting("The query", 60)
        while oz.graph.active("query"):
            next(waiting)
        oz.cypher("MATCH (e:Entity) SET e.note = 1", write=True)
        assert run.stdout.readlines() == [b'{"n": %d}\n' % n for n in range(2, 50001)]
    assert run.returncode == 0


@pytest.mark.parametrize("value", ["range(1, 10000000)", "[x IN range(1, 3000000) | []]"])
def test_a_huge_row_is_refused_before_it_is_unpacked(store, value):
    confined(store, "RETURN 1")
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match="over 8 MB"):
            confined(store, f"RETURN {value}")
        assert tracemalloc.get_traced_memory()[1] < 40 * 2**20
    finally:
        tracemalloc.stop()
    assert len(confined(store, "UNWIND range(1, 3) AS n RETURN range(1, 700000)")) == 3


@pytest.mark.parametrize(
    "subquery, refused",
    [
        ("TERMINATE TRANSACTIONS $ids   YIELD message   RETURN message AS message", ["TERMINATE TRANSACTIONS"]),
        ("SHOW SETTINGS   YIELD name   RETURN name AS name", ["SHOW SETTINGS"]),
        ("SHOW TRANSACTIONS   YIELD username   RETURN username AS username", ["SHOW TRANSACTIONS"]),
        ("SHOW ALL FUNCTIONS   YIELD name   RETURN name AS name", ["SHOW ALL FUNCTIONS"]),
        ('LOAD CSV FROM "file:///own.csv" AS r   RETURN r AS r', ["LOAD CSV"]),
        ("CALL dbms.listConfig()     YIELD name   RETURN name AS name", ["dbms.listConfig"]),
        ("CALL db.labels()     YIELD label   RETURN label AS label", []),
        ("MATCH (n)-[anon_0]->(m)     WHERE n:Entity AND n.id IN [i]   RETURN m.id AS m.id", []),
    ],
)
def test_commands_nested_in_an_expression_are_refused(subquery, refused):
    """The details are as Neo4j 2026.10.2 gives them. Neo4j 5 cannot nest commands."""
    details = f"[i IN $autolist_0 | COLLECT {{   {subquery} }}] AS x"
    assert confinement.refusals("Projection", details, []) == refused


def test_a_procedure_nested_in_an_expression_is_refused(store):
    with pytest.raises(InputError, match=r"db\.info is not allowed"):
        confined(store, "RETURN [i IN [1] | COLLECT { CALL db.info() YIELD name RETURN name }]")


def test_the_parameters_of_past_transactions_are_freed(store):
    rows, blocks = pl.DataFrame({"text": [f"row {at}" for at in range(20_000)]}), []
    gc.disable()  # Collecting the youngest objects after each batch keeps Python's own collections from ever starting.
    try:
        for _ in range(8):
            with store.graph.atomically():
                send(store.graph.run, "store/ping", rows)
            blocks.append(sys.getallocatedblocks())
    finally:
        gc.enable()
    assert blocks[-1] - blocks[2] < len(rows)
