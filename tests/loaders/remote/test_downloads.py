import bz2
import gzip
import hashlib
import json
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest

from kilolink.common.errors import InputError
from kilolink.loaders.manifest import entries_of
from kilolink.loaders.records import ReadOptions
from kilolink.loaders.remote.fetching import fetched
from kilolink.loaders.remote.origins import default_name
from support import titles, wiki_xml

BODY = bytes(range(256)) * 40


@pytest.fixture
def get(tmp_path, progress):
    def get(source):
        with fetched([source], ReadOptions("kb"), tmp_path, progress) as local:
            return {Path(file).name: Path(file).read_bytes() for file in local.sources}

    return get


def ranges(publisher):
    return [headers["Range"] for method, _, headers in publisher.requests if method == "GET"]


def publish_dump(publisher, date, pages, status="done", wiki="simplewiki"):
    name = f"{wiki}-{date}-pages-articles.xml.bz2"
    body = bz2.compress(wiki_xml(pages, base="https://simple.wikipedia.org/wiki/Main_Page").encode())
    job = {"status": status, "files": {name: {"size": len(body), "sha1": hashlib.sha1(body).hexdigest()}}}
    publisher.files[f"/{wiki}/{date}/dumpstatus.json"] = json.dumps({"jobs": {"articlesdump": job}}).encode()
    publisher.files[path := f"/{wiki}/{date}/{name}"] = body
    return path


def test_a_busy_server_and_a_drop_near_the_end_lose_nothing(publisher, get, tmp_path, monkeypatch):
    monkeypatch.setenv("KILOLINK_CONTACT", "ann@example.org")
    monkeypatch.setattr(time, "sleep", (pauses := []).append)
    publisher.files["/a.xml"] = BODY
    publisher.faults["/a.xml"] = [{"status": 429, "headers": {"Retry-After": 7}}, {"lose": 20}]
    assert get(f"{publisher.url}/a.xml") == {"a.xml": BODY}
    assert pauses == [7, 0]
    assert ranges(publisher) == [None, None, f"bytes={len(BODY) - 21}-"]
    assert "(ann@example.org) requests/" in publisher.requests[0][2]["User-Agent"]
    assert list(tmp_path.glob("downloads/*/")) == []


def test_a_download_goes_on_for_as_long_as_it_advances(publisher, get):
    publisher.files["/a.xml"] = BODY
    publisher.faults["/a.xml"] = [{"lose": lose} for lose in range(900, 0, -100)] + [{"whole": True}]
    assert get(f"{publisher.url}/a.xml") == {"a.xml": BODY}


@pytest.mark.parametrize("later", [BODY, BODY[::-1]], ids=["same", "changed"])
def test_a_killed_download_is_resumed_unless_the_file_has_changed(publisher, get, tmp_path, later):
    publisher.files["/a.xml"] = BODY
    publisher.faults["/a.xml"] = [{"lose": 240, "stall": (over := threading.Event())}]
    command = [sys.executable, "-P", "-m", "kilolink", "load", f"{publisher.url}/a.xml", "--kb", "a"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("KILOLINK_HOME", str(tmp_path))
        with subprocess.Popen(command) as process:
            while process.poll() is None and not any(f.stat().st_size for f in tmp_path.glob("downloads/*/a.xml")):
                time.sleep(0.02)
            process.kill()
    over.set()
    publisher.files["/a.xml"] = later
    assert get(f"{publisher.url}/a.xml") == {"a.xml": later}
    assert ranges(publisher) == [None, "bytes=9999-"]


def test_a_redirect_or_the_server_names_the_file(publisher, get):
    publisher.files["/files/staff.csv"] = b"name\nAnn\n"
    publisher.faults["/latest"] = [{"status": 302, "headers": {"Location": "/files/staff.csv"}}] * 2
    assert list(get(f"{publisher.url}/latest")) == ["staff.csv"]
    headers = {"Content-Disposition": 'attachment; filename="../../b.csv"', "Content-Encoding": "gzip"}
    publisher.faults["/get"] = [{"status": 200, "body": gzip.compress(b"name"), "headers": headers}] * 2
    assert get(f"{publisher.url}/get") == {"b.csv": b"name"}


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"status": 404}, "404"),
        ({"status": 503}, "503 Service Unavailable. The same command"),
        ({"status": 429, "headers": {"Retry-After": 7200}}, "120 minutes"),
        ({"status": 200, "body": b"<!DOCTYPE html><p>Hello"}, "of no MediaWiki"),
    ],
)
def test_a_failure_names_its_cause_and_no_secret(publisher, get, fault, message):
    publisher.faults["/a"] = [fault] * 9
    with pytest.raises(InputError, match=message) as raised:
        get(f"{publisher.url}/a?token=secret")
    assert "secret" not in str(raised.value)


def test_a_wrong_sum_is_fetched_again_and_then_refused(publisher, get):
    path = publish_dump(publisher, "20260101", {"A": "a"})
    publisher.faults[path] = [{"body": b"damaged"}]
    assert list(get("wikipedia:simple").values()) == [publisher.files[path]]
    publisher.files[path] = b"damaged"
    with pytest.raises(InputError, match="published checksum"):
        get("wikipedia:simple")


def test_a_failed_load_keeps_its_download(publisher, get, tmp_path, progress):
    path = publish_dump(publisher, "20260101", {"A": "a"})
    with pytest.raises(KeyboardInterrupt), fetched(["wikipedia:simple"], ReadOptions("kb"), tmp_path, progress):
        raise KeyboardInterrupt
    assert list(get("wikipedia:simple").values()) == [publisher.files[path]]
    assert [asked for _, asked, _ in publisher.requests].count(path) == 1


def test_the_newest_complete_release_of_either_series_is_announced(publisher, get, progress):
    publish_dump(publisher, "20260101", {"A": "a"}, wiki="zh_yuewiki")
    publish_dump(publisher, "20260301", {"A": "a"}, "in-progress", wiki="zh_yuewiki")
    exports = "/other/mediawiki_content_current/zh_yuewiki"
    parts = {"p1p5.xml.bz2": BODY, "p6p9.xml.bz2": BODY[::-1]}
    sums = "".join(f"{hashlib.sha256(body).hexdigest()}  {name}\n" for name, body in parts.items())
    for name, body in (parts | {"SHA256SUMS": sums.encode()}).items():
        publisher.files[f"{exports}/2026-02-01/xml/bzip2/{name}"] = body
    publisher.files[f"{exports}/2026-03-01/xml/bzip2/p1p5.xml.bz2"] = b""
    assert get("wikipedia:zh-yue") == parts
    assert progress.notes[0] == "wikipedia-zh-yue of 2026-02-01 from 127.0.0.1: 2 files, 20.5 kB"
    assert "a minute to load, and 327.7 kB of disk" in progress.notes[1]
    with pytest.raises(InputError, match="no complete dump of wikipedia:xx"):
        get("wikipedia:xx")


def test_wikidata_and_dbpedia_find_their_files(publisher, get):
    for date, name in [("20260107", "wikidata-20260108-truthy-BETA.nt.gz"), ("20260112", "wikidata-all.json.gz")]:
        folder = f"/wikidatawiki/entities/{date}"
        publisher.files[f"{folder}/{name}"] = BODY
        publisher.files[f"{folder}/wikidata-{date}-sha1sums.txt"] = f"{hashlib.sha1(BODY).hexdigest()}  {name}".encode()
    assert get("wikidata") == {"wikidata-20260108-truthy-BETA.nt.gz": BODY}
    for part, version, language in [
        ("labels", 3, "de"),
        ("labels", 2, "en"),
        ("labels", 1, "en"),
        ("redirects", 1, "en"),
    ]:
        publisher.files[f"/generic/{part}/2022.0{version}.01/{part}_lang={language}.ttl.bz2"] = b"%d" % version
    assert get("dbpedia") == {"labels_lang=en.ttl.bz2": b"2", "redirects_lang=en.ttl.bz2": b"1"}


def test_a_manifest_takes_names_with_a_colon_only(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("wikis.csv").write_text("source\nfandom:oz\ndbpedia\n")
    found = {entry.name: entry.sources for entry in entries_of(Path("wikis.csv"))}
    assert found == {"oz": ["fandom:oz"], "dbpedia": [str(tmp_path / "dbpedia")]}


def test_a_wiki_that_fandom_lacks_is_named(publisher, get):
    with pytest.raises(InputError, match=r"Fandom has no wiki called 'nosuchwiki' \(.*404"):
        get("fandom:nosuchwiki")
    with pytest.raises(InputError, match="Fandom has no wiki called 'oz' in the language 'de'"):
        get("fandom:oz/de")


def test_a_mistyped_name_is_not_taken_for_a_file():
    with pytest.raises(InputError, match="'wikipeda:en' is neither a file nor the name of a KB"):
        default_name(["wikipeda:en"], "en")


def test_default_names():
    sources = ["wikipedia:en", "wikipedia:simple", "fandom:oz", "fandom:oz/de", "dbpedia", "https://wiki.example.org/"]
    names = ["wikipedia", "wikipedia-simple", "oz", "oz-de", "dbpedia", "wiki.example.org"]
    assert [default_name([source], "en") for source in sources] == names
    for source in ["fandom:", "fandom:a.b/c", "wikipedia:../x", "oz.xml", "https://example.org/oz.xml", "http://["]:
        with pytest.raises(InputError):
            default_name([source], "en")


def test_a_kb_by_name_gets_its_name_role_and_address_and_follows_releases(publisher, store):
    path = publish_dump(publisher, "20260101", {"Kansas": "A state."})
    kb = store.load("wikipedia:simple")
    assert (kb.name, kb.role, kb.url) == ("wikipedia-simple", "background", "https://simple.wikipedia.org/wiki/")
    assert store.update(kb.name).changes is None
    assert [asked for _, asked, _ in publisher.requests].count(path) == 1
    publish_dump(publisher, "20260120", {"Kansas": "A state.", "Ohio": "Another."})
    assert store.update(kb.name).changes.added == 1
    assert titles(store, kb.name) == ["Kansas", "Ohio"]
