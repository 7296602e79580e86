"""Putting small pieces of work together, so that they share the cost of a job or a transaction."""

from collections.abc import Callable, Iterable, Iterator


def by_weight[T](items: Iterable[T], weight: Callable[[T], float], limit: float) -> Iterator[list[T]]:
    """Consecutive items that together weigh at most `limit`. A heavier item is a batch of its own."""
    batch, total = [], 0.0
    for item in items:
        own = weight(item)
        if batch and total + own > limit:
            yield batch
            batch, total = [], 0.0
        batch.append(item)
        total += own
        if total >= limit:
            yield batch
            batch, total = [], 0.0
    if batch:
        yield batch
