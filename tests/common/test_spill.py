"""Spilled frames give what frames in memory do."""

import numpy as np
import polars as pl
import pytest
from polars.testing import assert_frame_equal

from kilolink.common import spill
from kilolink.common.spill import Spill


@pytest.fixture
def rows(monkeypatch):
    monkeypatch.setattr(spill, "SHARD_ROWS", 200)
    monkeypatch.setattr(spill, "HELD_BYTES", 4000)
    numbers = np.random.default_rng(0).integers(0, 300, 1000)
    texts = [None if number % 7 == 0 else f"a text that is too long to be inlined, № {number}" for number in numbers]
    return pl.DataFrame({"number": numbers, "text": texts}).with_row_index()


def test_a_sort_in_shards_keeps_the_order_of_ties_and_leaves_no_file(rows, tmp_path):
    assert_frame_equal(Spill(tmp_path).sort(rows.lazy(), ["number"]), rows.sort("number", "index"))
    assert not list(tmp_path.iterdir())


def test_equal_keys_of_several_tables_meet_in_one_small_shard(rows, tmp_path):
    shards = list(Spill(tmp_path).shards(rows, rows.head(50), rows.clear().lazy(), on="number"))
    assert max(sum(map(len, shard)) for shard in shards) < 2 * spill.SHARD_ROWS
    joined = pl.concat(left.join(right, "number") for left, right, _ in shards)
    assert_frame_equal(joined, rows.join(rows.head(50), "number"), check_row_order=False)


def test_long_rows_are_worked_on_fewer_at_a_time(rows, tmp_path, monkeypatch):
    monkeypatch.setattr(spill, "SHARD_BYTES", 20_000)
    long = rows.with_columns(pl.col("text") + "x" * 1000)
    assert max(map(len, spill.batches(long))) < 25
    assert max(len(shard) for (shard,) in Spill(tmp_path).shards(long, on="index")) < 50
    assert_frame_equal(Spill(tmp_path).sort(long, ["number"]), long.sort("number", "index"))
