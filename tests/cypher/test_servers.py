"""The local server, and a user's own."""

import socket
import stat
import time

import pytest

from kilolink import Server, Store
from kilolink.common.errors import InputError
from kilolink.loaders.reading import parse
from support import command_for, query, write_wiki


def own(server, **changes):
    return {
        "KILOLINK_NEO4J_URI": server.uri,
        "NEO4J_USERNAME": server.username,
        "NEO4J_PASSWORD": server.password,
    } | changes


def test_commands_work_on_a_users_own_server(own_server, tmp_path):
    cli, env = command_for(tmp_path / "home"), own(own_server)
    assert cli("load", write_wiki(tmp_path / "oz.xml", {"Toto": "A dog."}), "--kb", "oz", env=env).returncode == 0
    assert '"title": "Toto"' in cli("link", "table", "-", "--no-header", input="Toto\n", env=env).stdout
    assert own_server.uri in cli("db", "status", env=env).stdout
    assert not (tmp_path / "home" / "neo4j").exists()


def test_a_wrong_password_or_a_server_that_is_down_gives_one_line(own_server, tmp_path):
    cli = command_for(tmp_path)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        down = cli("kb", "list", env=own(own_server, KILOLINK_NEO4J_URI=f"bolt://127.0.0.1:{unused.getsockname()[1]}"))
    refused = cli("kb", "list", env=own(own_server, NEO4J_PASSWORD="wrong"))
    assert [(run.returncode, run.stderr.count("\n")) for run in (down, refused)] == [(1, 1), (1, 1)]
    assert "does not answer" in down.stderr
    assert "NEO4J_PASSWORD" in refused.stderr


def test_an_empty_home_starts_nothing(tmp_path):
    run = command_for(tmp_path)("link", "text", "-", input="Hello")
    assert "no KB is loaded" in run.stderr
    assert not (tmp_path / "neo4j").exists()


def test_status_shows_how_to_connect_but_not_the_password(cli, store):
    status, shown = store.database_status(), cli("db", "status").stdout
    assert status.server.uri in shown
    assert status.server.password not in shown
    assert stat.S_IMODE(status.password_file.stat().st_mode) == 0o600


@pytest.mark.slow
def test_it_stops_when_idle_and_linking_does_not_start_it(tmp_path):
    cli, store = command_for(tmp_path), Store(tmp_path)
    pages = {"Toto": "A dog of [[Dorothy Gale]].", "Dorothy Gale": "A girl with [[Toto]]."}
    try:
        run = cli("load", write_wiki(tmp_path / "oz.xml", pages), "--kb", "oz", env={"KILOLINK_NEO4J_IDLE": "4"})
        assert run.returncode == 0
        for _ in range(120):
            time.sleep(0.5 * store.database_status().running)
        assert not store.database_status().running
        assert "Dorothy_Gale" in cli("link", "text", "-", input="We met Dorothy Gale.").stdout
        assert "Dorothy_Gale" in cli("link", "table", "-", input="name\nDorothy Gale\n").stdout
        assert not store.database_status().running
    finally:
        store.stop_database()


def test_without_a_database_name_the_server_is_asked_for_the_home_database(own_server, tmp_path, monkeypatch):
    for name, value in own(own_server).items():
        monkeypatch.setenv(name, value)
    assert Server.from_environment().database is None
    with Store(tmp_path, server=Server.from_environment()) as store:
        assert [[store.graph.server().database]] == query(store, "SHOW HOME DATABASE YIELD name")


def test_a_read_carries_the_bookmark_of_the_last_write(store, caplog):
    with store.graph.session(write=True) as session:
        session.run("CREATE (:Note)").consume()
        (bookmark,) = session.last_bookmarks().raw_values
    with caplog.at_level("DEBUG", "neo4j.io"):
        store.cypher("MATCH (n:Note) RETURN n")
    assert any("C: BEGIN" in line and bookmark in line for line in caplog.messages)


def test_a_stopped_server_starts_while_a_dump_is_parsed(store, tmp_path, monkeypatch):
    running = []

    def watched_parse(*arguments):
        running.append(store.database_status().running)
        return parse(*arguments)

    monkeypatch.setattr("kilolink.loaders.load._SLOW_BYTES", 0)
    monkeypatch.setattr("kilolink.loaders.load.parse", watched_parse)
    store.kbs()
    store.stop_database()
    (tmp_path / "wrong.bin").write_bytes(b"no dump")
    with pytest.raises(InputError):
        store.load(tmp_path / "wrong.bin", kb="oz")
    assert not store.database_status().running
    assert store.load(write_wiki(tmp_path / "oz.xml", {"Toto": "A dog."}), kb="oz").pages == 1
    assert running == [True]
