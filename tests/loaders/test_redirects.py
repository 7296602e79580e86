import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kilolink.common.spill import Spill
from kilolink.loaders.redirects import NOWHERE, Redirects

KEYS = range(1, 13)


def end_of(key, targets):
    seen = set()
    while key in targets and key not in seen:
        seen.add(key)
        key = targets[key]
    return None if key in seen or key == NOWHERE else key


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.tuples(st.sampled_from(KEYS), st.sampled_from([NOWHERE, *KEYS])), max_size=14))
def test_chains_end_where_walking_them_does(tmp_path_factory, rows):
    targets = {id: target for id, target in rows if id != target}
    stated = pl.DataFrame(rows, {"id": pl.UInt64, "target": pl.UInt64}, orient="row")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("kilolink.common.spill.SHARD_ROWS", 4)
        redirects = Redirects(Spill(tmp_path_factory.getbasetemp()), stated)
        live = dict(pl.concat(redirects.live()).iter_rows())
    assert redirects.follow(pl.Series(KEYS, dtype=pl.UInt64)).to_list() == [end_of(key, targets) for key in KEYS]
    assert live == {id: end for id in targets if (end := end_of(id, targets))}
