from kilolink.common.batching import by_weight


def test_batches_keep_the_order_and_the_limit():
    assert list(by_weight([1, 2, 3, 9, 4, 1, 1], float, 5)) == [[1, 2], [3], [9], [4, 1], [1]]


def test_a_full_batch_does_not_wait_for_the_next_item():
    items = iter([7, 1])
    assert (next(by_weight(items, float, 5)), list(items)) == ([7], [1])
