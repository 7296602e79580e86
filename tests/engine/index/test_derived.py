"""What each cache depends on, and whether its builder still gives what its version stands for.

After raising a version in engine/index/derived.py, record it:
PYTHONPATH=tests python tests/engine/index/test_derived.py
"""

import json
import tempfile
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from offline import has_encoder, link_text, snapshot_of, table_linker
from xxhash import xxh3_64

from kilolink.common.progress import Progress
from kilolink.cypher.user_data.corrections import Correction
from kilolink.engine.arrays.storage import load
from kilolink.engine.embeddings import embeddings
from kilolink.engine.explore.lookup import Lookup
from kilolink.engine.index import derived
from kilolink.engine.index.snapshot import Snapshot
from kilolink.engine.lists.encoder import DEFAULT_ENCODER
from kilolink.engine.lists.lessons import prepare_lesson
from kilolink.engine.lists.matcher import ListMatcher
from kilolink.engine.text.index.mention_index import MentionIndex
from kilolink.engine.text.index.text_indexes import TextIndexes
from kilolink.engine.text.lists.dictionary import Dictionary

RECORDED = Path(__file__).with_name("derived.json")
WIKIPEDIA = {
    "Kansas": "'''Kansas''' is a state with [[tornado]]es, west of [[Saint Louis]].\n[[Category:States]]",
    "Sunflower State": "#REDIRECT [[Kansas]]",
    "Saint Louis": "{{Infobox city|population=301,578|founded=14 February 1764|near=[[Kansas]]|code=STL}}A city.",
    "Tornado": "A '''tornado''' or '''twister''' is a storm, as in [[Kansas|the plains]] or near [[Saint Louis]].",
    "Toto (band)": "'''Toto''' is a band that played in [[Saint Louis]] with [[Éva O'Neil]].\n[[Category:Bands]]",
}
OZ = {
    "Dorothy Gale": "{{Infobox person|pet=[[Toto]]|age=11}}'''Dorothy''' met a [[witch]]. Gale left Kansas with Toto.",
    "Toto": "Toto is the dog of [[Dorothy Gale|Dorothy]], and fled a [[wikipedia:Tornado|storm]].\n[[Category:Dogs]]",
    "Witch": "Witches fear [[Dorothy Gale]], [[Toto]] and the [[Emerald City (place)|Emerald City]] of the U.S.",
    "Kansas": "'''[[wikipedia:Kansas|Kansas]]''' is the home of [[Dorothy Gale]].\n[[wikipedia:Kansas]]",
}


def compile_kbs(folder):
    snapshot = snapshot_of(folder, wikipedia=WIKIPEDIA, oz=OZ, ranks={"oz": 3})
    snapshot.home.corrections = lambda kb: [Correction("oz", id, "a cell") for id in ("Kansas", None, "Gone")]
    snapshot.home.taught = lambda: {"models": {}, "clicks": {"oz": ["Tornado"]}, "triggers": {"oz": ["Kansas"]}}
    return snapshot


def use(snapshot):
    """Open every kind of cache but the embeddings, and return the files that there are then."""
    for name in snapshot.kbs:
        table_linker(snapshot, name).prepare()
        Lookup(snapshot.index(name)).complete("K", 1)
    link_text(snapshot, "Toto")
    TextIndexes(snapshot).counterparts("oz")
    return set(snapshot.home.cache.folder.rglob("*.arrays"))


def label_of(file):
    if file.name == "base.arrays":
        return derived.INDEX.label
    [label] = [one for one in derived.BY_LABEL if one == file.parent.name or f"{file.stem}-".startswith(f"{one}-")]
    return label


def fingerprints(folder):
    """For each kind of cache, a digest of its whole numbers and sums of its floats, whose last digits vary by CPU."""
    snapshot = compile_kbs(folder)
    if find_spec("gensim"):
        embeddings(snapshot.index("oz"))
    ListMatcher(snapshot.index("oz"), DEFAULT_ENCODER if has_encoder() else "none").prepare(Progress())
    Dictionary.of(snapshot.index("oz"))
    prepare_lesson(snapshot, "oz")
    digests, sums = {}, {}
    for file in sorted(use(snapshot)):
        label = label_of(file)
        digest, floats = digests.setdefault(label, xxh3_64()), sums.setdefault(label, [])
        for name, array in sorted(load(file).items()):
            digest.update(f"{name} {array.dtype} {array.shape}".encode())
            if array.dtype.kind == "f":
                values = np.abs(np.nan_to_num(array.astype(float).ravel(), posinf=0, neginf=0))
                floats.append(float(f"{values @ np.linspace(1, 2, len(values)):.6g}"))
            else:
                digest.update(array.tobytes())
    return {label: {"digest": digests[label].hexdigest(), "sums": sums[label]} for label in sorted(digests)}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return fingerprints(tmp_path_factory.mktemp("kbs"))


@pytest.mark.parametrize("label", derived.BY_LABEL)
def test_a_builder_gives_what_its_version_was_recorded_with(built, label):
    if label == derived.EMBEDDINGS.label:
        pytest.importorskip("gensim")
    if label == derived.LIST_MEANINGS.label and not has_encoder():
        pytest.skip("the encoder cannot be fetched")
    recorded = json.loads(RECORDED.read_text())
    assert label in recorded, f"{label} is a new version: record it as the top of this file says"
    advice = f"the builder of {label} has changed: raise its version in engine/index/derived.py"
    assert built[label]["digest"] == recorded[label]["digest"], advice
    tolerance = 0.02 if label in (derived.EMBEDDINGS.label, derived.LIST_MEANINGS.label) else 0.001
    assert built[label]["sums"] == pytest.approx(recorded[label]["sums"], rel=tolerance, abs=1e-4), advice


def test_shards_and_files_give_what_one_piece_in_memory_does(built, tmp_path, monkeypatch):
    for name, value in {
        "common.spill.SHARD_ROWS": 8,
        "common.spill.HELD_BYTES": 64,
        "common.paged.HELD_BYTES": 64,
        "engine.arrays.shards._ROWS_A_BATCH": 3,
        "engine.arrays.hashing._BUCKETS_AT_ONCE": 4,
        "engine.text.index.page_mask._SOURCES_A_BATCH": 2,
    }.items():
        monkeypatch.setattr(f"kilolink.{name}", value)
    assert fingerprints(tmp_path) == built


def test_pages_beyond_the_text_budget_still_count_and_have_keywords(tmp_path, monkeypatch):
    monkeypatch.setattr("kilolink.engine.text.index.word_statistics._TEXT_BUDGET", 100)
    pages = {f"Farm {number}": "A farm with barns and cows." for number in range(20)}
    mentions = MentionIndex.of(snapshot_of(tmp_path, farms=pages).index("farms"))
    assert mentions.pages == 20
    assert mentions.word_pages.max() == pytest.approx(20)
    assert np.diff(mentions.keywords.offsets).min() >= 3


@pytest.mark.parametrize(
    ("name", "change", "renewed"),
    [
        ("oz", {"corrected": "new"}, ["CORRECTIONS"]),
        ("oz", {"rank": 1}, ["COLLECTIONS"]),
        ("oz", {"loaded": "later"}, []),
        ("oz", {"attached": "new"}, ["CORRECTIONS", "CROSS_LINKS", "COUNTERPARTS", "TAUGHT", "COLLECTIONS"]),
        ("wikipedia", {"role": "collection"}, ["MENTIONS", "TAUGHT", "COLLECTIONS"]),
    ],
)
def test_a_change_renews_exactly_the_caches_that_depend_on_it(tmp_path, name, change, renewed):
    snapshot = compile_kbs(tmp_path)
    before = use(snapshot)
    kbs = snapshot.kbs | {name: replace(snapshot.kb(name), **change)}
    after = use(Snapshot(dict.fromkeys(kbs.values(), snapshot.home), snapshot.home))
    assert set(map(label_of, after - before)) == {getattr(derived, kind).label for kind in renewed}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        known = json.loads(RECORDED.read_text()) if RECORDED.exists() else {}
        # A version that is already recorded keeps its fingerprint, so recording cannot hide a change.
        current = fingerprints(Path(folder)) | known
    lines = (f"{json.dumps(label)}: {json.dumps(current[label])}" for label in derived.BY_LABEL)
    RECORDED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
