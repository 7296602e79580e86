"""The API reader against a real MediaWiki, which Debian's packages mediawiki, php-cli and php-sqlite3 provide."""

import io
import json
import math
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import py7zr
import pytest

from kilolink.common.errors import InputError
from kilolink.common.progress import Progress
from kilolink.cypher.write import difference
from kilolink.loaders.dumps import Dump
from kilolink.loaders.mediawiki import export
from kilolink.loaders.records import ReadOptions
from kilolink.loaders.remote import wiki_copy
from kilolink.loaders.remote.fetching import fetched
from kilolink.loaders.remote.origins import Login
from kilolink.loaders.remote.web import Web
from kilolink.loaders.remote.wiki_api import WikiApi
from support import query, titles

MEDIAWIKI = Path("/usr/share/mediawiki")
LOGIN = Login("Admin", "yellow-brick-road-1900")
PAGES = {
    "Dorothy": "'''Dorothy''' & [[Toto]] left {{Home}}. [[Category:People]]",
    "Toto": "A dog <of> [[Dorothy]].",
    "Tin Man": "A woodman.",
    "Witch": "Wicked.",
    "Dot": "#REDIRECT [[Dorothy]]",
    "Template:Home": "Kansas",
    "Talk:Toto": "Not an article.",
}


class RealWiki:
    def __init__(self, folder, url, progress):
        self.folder, self.url = folder, url
        self.admin = WikiApi(Web(progress), f"{url}/api.php")
        self.admin.interval = 0
        self.admin.log_in(LOGIN, url)
        self.token = self.admin.ask(meta="tokens")["query"]["tokens"]["csrftoken"]

    def do(self, action, **parameters):
        self.admin.ask(secret=True, action=action, token=self.token, **parameters)


@pytest.fixture(scope="module")
def running_wiki(tmp_path_factory):
    if not (MEDIAWIKI.is_dir() and shutil.which("php")):
        pytest.skip("MediaWiki is not installed")
    folder = tmp_path_factory.mktemp("mediawiki")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    url, settings = f"http://127.0.0.1:{port}", folder / "LocalSettings.php"
    env = os.environ | {"MW_CONFIG_FILE": str(settings)}
    install = ["php", MEDIAWIKI / "maintenance/install.php", "--dbtype=sqlite", f"--dbpath={folder}", "--dbname=ozdb"]
    install += [f"--confpath={folder}", f"--server={url}", "--scriptpath=", f"--pass={LOGIN.password}"]
    subprocess.run([*install, "Oz Wiki", LOGIN.user], env=env, check=True, capture_output=True)
    with settings.open("a") as file:
        file.write("$wgJobRunRate = 0; $wgPingback = false; $wgCacheDirectory = __DIR__;\n")
        file.write("$wgGroupPermissions['*']['read'] = !file_exists(__DIR__ . '/private');\n")
    serve = ["php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", "-t", MEDIAWIKI]
    with (log := folder / "log").open("w") as file, subprocess.Popen(serve, env=env, stderr=file) as server:
        try:
            while server.poll() is None and "started" not in log.read_text():
                time.sleep(0.02)
            wiki = RealWiki(folder, url, Progress())
            for title, text in PAGES.items():
                wiki.do("edit", title=title, text=text)
            yield wiki
        finally:
            server.terminate()


@pytest.fixture
def wiki(running_wiki):
    yield running_wiki
    (running_wiki.folder / "private").unlink(missing_ok=True)


@pytest.fixture
def read(tmp_path, progress):
    def read(source, login=None):
        with fetched([source], ReadOptions("oz"), tmp_path, progress, login) as local:
            dump = Dump("oz", Path(local.sources[0]))
            pieces = export.pieces(dump, export.read_header(dump))
            return {page.title: page.text for piece in pieces for page in export.pages(piece)}

    return read


def test_an_interrupted_read_goes_on_through_continuations(wiki, read, progress, monkeypatch):
    ask, batches = WikiApi.ask, []

    def in_small_steps(self, **parameters):
        if "pageids" in parameters:
            batches.append(parameters["pageids"])
            if len(batches) == 3:
                raise KeyboardInterrupt
        return ask(self, **parameters | ({"gaplimit": 2} if "gaplimit" in parameters else {}))

    monkeypatch.setattr(WikiApi, "ask", in_small_steps)
    monkeypatch.setattr(wiki_copy, "_TEXTS_A_REQUEST", 2)
    with pytest.raises(KeyboardInterrupt):
        read(wiki.url)
    pages = read(f"{wiki.url}/index.php?title=Toto")
    assert {title: pages.get(title) for title in PAGES} == PAGES | {"Talk:Toto": None}
    assert progress.notes[-1] == "Oz Wiki has 7 pages: 0 have gone, and 3 are to be fetched"


def test_a_private_wiki_needs_the_right_login(wiki, read):
    (wiki.folder / "private").touch()
    with pytest.raises(InputError, match="is private: log in with --user"):
        read(wiki.url)
    with pytest.raises(InputError, match="Admin could not log in.*Incorrect"):
        read(wiki.url, Login("Admin", "wrong"))


def test_fandoms_dump_is_brought_up_to_date(wiki, read, publisher, progress, monkeypatch):
    xml = wiki.admin.ask(titles="Dorothy|Toto|Witch", export=1)["query"]["export"].replace("Witch", "Since deleted")
    with py7zr.SevenZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(xml, "ozdb_pages_current.xml")
    publisher.files["/o/oz/ozdb_pages_current.xml.7z"] = packed.getvalue()
    monkeypatch.setenv("KILOLINK_FANDOM_WIKI_MIRROR", wiki.url)
    pages = read("fandom:oz")
    assert (pages["Dorothy"], pages["Witch"]) == (PAGES["Dorothy"], PAGES["Witch"])
    assert progress.notes[-1] == "Oz Wiki has 7 pages: 1 have gone, and 5 are to be fetched"


def test_fandom_with_only_an_api_or_only_a_dump(wiki, read, publisher, progress, monkeypatch, tmp_path):
    publisher.files["/o/oz/oz_pages_current.xml.7z"] = b"the dump"
    with fetched(["fandom:oz"], ReadOptions("oz"), tmp_path, progress) as local:
        assert Path(local.sources[0]).read_bytes() == b"the dump"
    assert "without the edits since" in progress.notes[-1]
    monkeypatch.setenv("KILOLINK_FANDOM_WIKI_MIRROR", wiki.url)
    publisher.files["/o/oz/ozdb_pages_current.xml.7z"] = b"damaged"
    assert read("fandom:oz")["Toto"] == PAGES["Toto"]
    assert "through the API instead" in progress.notes[-2]


def test_an_update_has_edits_moves_and_deletions_and_stores_no_login(wiki, store, cli, monkeypatch):
    (wiki.folder / "private").touch()
    login = (LOGIN.user, LOGIN.password)
    kb = store.load(wiki.url, kb="oz", login=login)
    assert (kb.title, kb.role, kb.url, kb.homepage) == ("Oz Wiki", "collection", f"{wiki.url}/index.php/", "Main Page")
    assert store.update("oz", login=login).changes is None
    wiki.do("edit", title="Template:Home", text="Omaha")
    wiki.do("edit", title="Lion", text="A coward.")
    wiki.do("move", to="Nick Chopper", **{"from": "Tin Man"})
    wiki.do("delete", title="Witch")
    done = cli("kb", "update", "oz", "--user", LOGIN.user, env={"KILOLINK_WIKI_PASSWORD": LOGIN.password})
    assert "1 have gone, and 4 are to be fetched" in done.stderr
    assert "2 added, 1 changed, 1 removed, 1 became redirects" in done.stderr
    assert {"Lion", "Nick Chopper", "Tin Man", "Witch"} & set(titles(store, "oz")) == {"Lion", "Nick Chopper"}
    graph = str(query(store, "MATCH (n) RETURN properties(n)"))
    assert "left Omaha" in graph
    copies = list(store.home.glob("wikis/*/*.sqlite"))
    assert LOGIN.password not in graph + copies[0].read_text("latin-1")

    monkeypatch.setattr(difference, "_LARGEST_SHARE", math.inf)  # In so small a wiki, any change is a large share.
    earlier = store.kbs()[0]
    wiki.do("edit", title="Lion", text="A king of [[Dorothy]]'s friends.")
    patched = store.update("oz", login=login)
    assert (patched.load, patched.origin != "", patched.changes.changed) == (earlier.load, True, 1)
    assert query(store, "MATCH (:Entity {id: 'Lion'})-[:LINKS_TO]->(target) RETURN target.id") == [["Dorothy"]]
    assert (store.update("oz", login=login).changes, store.refresh()) == (None, [])
    store.drop("oz")
    assert not copies[0].exists()


def test_requests_are_spaced_and_wait_while_the_wiki_lags(publisher, progress, monkeypatch):
    monkeypatch.setenv("KILOLINK_WIKI_RATE", "0.1")
    monkeypatch.setattr(time, "sleep", (pauses := []).append)
    lag = json.dumps({"error": {"code": "maxlag"}}).encode()
    publisher.faults["/api.php"] = [{"status": 200, "body": lag, "headers": {"Retry-After": 5}}]
    publisher.files["/api.php"] = b'{"query": {}}'
    assert WikiApi(Web(progress), f"{publisher.url}/api.php").ask() == {"query": {}}
    assert pauses == [0, 5, pytest.approx(10, abs=2)]


def test_a_password_goes_to_no_other_host_than_the_given_one(publisher, progress):
    with pytest.raises(InputError, match="give that address"):
        WikiApi(Web(progress), f"{publisher.url}/api.php").log_in(LOGIN, "http://localhost")
    assert publisher.requests == []
