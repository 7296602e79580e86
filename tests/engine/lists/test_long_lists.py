"""A list gives the same KB and indexes, however it is cut into batches and shards."""

import csv
import random

import numpy as np
import pytest

from kilolink.common.errors import InputError
from kilolink.common.progress import Progress
from kilolink.engine.index.compile import compile_index
from kilolink.engine.index.index import Index
from kilolink.engine.lists.index import ListIndex
from kilolink.engine.text.lists.dictionary_compiler import compile_dictionary
from kilolink.loaders.reading import read_kb
from kilolink.loaders.records import ReadOptions

WORDS = "Ann Lee Acme Fund II III renal kidney cyst 12 X-300 The of Köln Inc. one 1".split()
ROWS = 30


def cut_finely(monkeypatch):
    for name, value in {
        "common.spill.SHARD_ROWS": 16,
        "common.spill.HELD_BYTES": 256,
        "common.paged.HELD_BYTES": 4096,
        "loaders.tabular.sheets._ROWS_AT_ONCE": 3,
        "loaders.tabular.to_records._CELLS_A_JOB": 40,
        "loaders.tabular.to_records._LEAST_ROWS": 1,
        "engine.arrays.shards._ROWS_A_BATCH": 23,
    }.items():
        monkeypatch.setattr(f"kilolink.{name}", value)
    monkeypatch.setenv("KILOLINK_WORKERS", "1")


def write_list(path, seed, *, with_ids):
    """Only the last row shows that commas are no separators, and that desks are no ids."""
    choose = random.Random(seed)

    def name():
        return " ".join(choose.choices(WORDS, k=choose.randint(1, 3)))

    rows = [["id", "name", "aliases", "type", "parent", "desk", "population", "EAN"]]
    for at in range(1, ROWS):
        parent, desk, population = (choose.randint(1, ROWS) for _ in range(3))
        rows.append([at, name(), f"{name()}, {name()}", choose.choice("AaB"), parent, desk, population, f"E{at:04}"])
    rows.append([ROWS, rows[1][1], "Lee|Ann", "", "", 999, "", ""])
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([["Our firms"], [], *(row[not with_ids :] for row in rows)])
    return path


def compiled(path, folder):
    folder.mkdir()
    progress, notes = Progress(), []
    progress.note = notes.append
    kb, content = read_kb([str(path)], ReadOptions("firms"), folder, progress)
    index = Index(kb, compile_index(content, folder))
    names = ListIndex(index)
    parts = {"names": names.arrays, "records": names.records, "forms": compile_dictionary(index)}
    return {"digest": index.folder.name, "notes": notes, **parts}


@pytest.mark.parametrize(("seed", "with_ids"), [(0, True), (1, False)])
def test_shards_give_what_one_piece_does(tmp_path, monkeypatch, seed, with_ids):
    path = write_list(tmp_path / "firms.csv", seed, with_ids=with_ids)
    whole = compiled(path, tmp_path / "whole")
    cut_finely(monkeypatch)
    np.testing.assert_equal(compiled(path, tmp_path / "cut"), whole)


def test_the_first_fault_is_reported_whichever_shard_has_it(tmp_path, monkeypatch):
    cut_finely(monkeypatch)
    rows = "".join(f"{at:02},Firm {at}\n" for at in range(60))
    (path := tmp_path / "firms.csv").write_text(f"id,name\n{rows}59,Late\n00,Early\n")
    with pytest.raises(InputError, match="row 62: the id '59' of 'Late' already belongs to 'Firm 59'"):
        compiled(path, tmp_path / "cut")
