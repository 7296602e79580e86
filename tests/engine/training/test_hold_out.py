import numpy as np

from kilolink.engine.training.hold_out import HeldOutIndexes


def test_an_index_of_many_shards_is_held_out_whole(demo_indexes, monkeypatch):
    whole = HeldOutIndexes(demo_indexes, ["oz"]).mention_index("oz")
    monkeypatch.setattr("kilolink.common.spill.SHARD_ROWS", 20)
    sharded = HeldOutIndexes(demo_indexes, ["oz"]).mention_index("oz")
    assert np.array_equal(sharded.entities_by_word.values, whole.entities_by_word.values)
    assert np.array_equal(sharded.citations.values, whole.citations.values)
