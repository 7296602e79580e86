"""Stage 2: linking to the chosen collections and the background as one KB, in which the collections go first."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from ..documents import Alternative, Mention
from ..index.text_indexes import TextIndexes
from .answers import KbAnswers, KbReading, Passage, SpotClaim
from .resolution import RUNNERS_UP
from .rivals import is_same_thing, ranked, strays

SPOT_THRESHOLD = 0.3  # the default for the probability that a found spot deserves a link
ENTITY_THRESHOLD = 0.1  # the default for the probability that the entity of a given span is right
_COLLECTION_ENOUGH = 0.3  # from here on, the collection's entity is preferred to a likelier one of the background
_PRIORITY = attrgetter("priority")


class _AnsweredPassages(NamedTuple):
    numbers: Sequence[int]  # of the passages that were put to the KB
    answers: KbAnswers


type _Claims = dict[KbAnswers, Sequence[SpotClaim]]  # those of each KB in one passage


def link_passages(
    passages: Sequence[Passage], indexes: TextIndexes, threshold: float | None, *, to_background: bool = True
) -> list[list[Mention]]:
    """For each passage, the mentions that are found in it from left to right, or one for each of its given spans."""
    mentions: list[list[Mention]] = [[] for _ in passages]
    without_spans = [number for number, passage in enumerate(passages) if passage.spans is None]
    with_spans = [number for number, passage in enumerate(passages) if passage.spans is not None]
    for numbers, link, default in (
        (without_spans, _link_found_spots, SPOT_THRESHOLD),
        (with_spans, _link_given_spans, ENTITY_THRESHOLD),
    ):
        if numbers:
            some = [passages[at] for at in numbers]
            results = link(some, _ask_kbs(some, indexes, to_background), default if threshold is None else threshold)
            for number, result in zip(numbers, results, strict=True):
                mentions[number] = result
    return mentions


def _ask_kbs(passages: Sequence[Passage], indexes: TextIndexes, to_background: bool) -> Iterator[_AnsweredPassages]:
    """The background's answers for all passages, then each collection's for the passages that chose it."""
    if to_background and indexes.background:
        yield _AnsweredPassages(range(len(passages)), KbAnswers(passages, indexes, collection=None))
    by_collection = defaultdict(list)
    for number, passage in enumerate(passages):
        for collection, _ in passage.collections:
            by_collection[collection].append(number)
    for collection, numbers in by_collection.items():
        yield _AnsweredPassages(numbers, KbAnswers([passages[at] for at in numbers], indexes, collection))


def _link_found_spots(
    passages: Sequence[Passage], asked: Iterable[_AnsweredPassages], threshold: float
) -> Iterator[list[Mention]]:
    claims: list[_Claims] = [{} for _ in passages]
    for numbers, answers in asked:
        for at, of_passage in groupby(answers.claims(threshold), attrgetter("passage")):
            claims[numbers[at]][answers] = list(of_passage)
    return map(_settle_claims, passages, claims)


def _settle_claims(passage: Passage, claims: _Claims) -> list[Mention]:
    """Take spans by priority, unless they overlap one that is taken. Each gets the best of the KBs' readings."""
    bids = [(-priority, start, end) for of_kb in claims.values() for _, priority, start, end, _ in of_kb if priority]
    taken, kept = bytearray(len(passage.text)), []
    for _, start, end in sorted(bids):
        if taken.find(1, start, end) < 0:
            taken[start:end] = b"\1" * (end - start)
            kept.append((start, end))
    kept.sort()
    readings: list[list[KbReading]] = [[] for _ in kept]
    for answers, of_kb in claims.items():
        spots = {(start, end): spot for _, _, start, end, spot in sorted(of_kb, key=_PRIORITY, reverse=True)}
        for span, of_span in zip(kept, readings, strict=True):
            if span in spots:
                of_span.append(answers.reading(spots[span]))
    if passage.collections:
        stray = strays(passage, kept, readings)
        readings = [ranked(passage, of_span, stray=at in stray) for at, of_span in enumerate(readings)]
    return [mention_of(passage, *span, *of_span) for span, of_span in zip(kept, readings, strict=True)]


def _link_given_spans(
    passages: Sequence[Passage], asked: Iterable[_AnsweredPassages], threshold: float
) -> Iterator[list[Mention]]:
    # For each span of each passage, there is a reading from each KB that has a candidate for it.
    readings: list[list[list[KbReading]]] = [[[] for _ in passage.spans or ()] for passage in passages]
    for numbers, answers in asked:
        of_spans = (of_span for number in numbers for of_span in readings[number])
        for of_span, reading in zip(of_spans, answers.given_readings(), strict=True):
            if reading:
                of_span.append(reading)
    for passage, of_passage in zip(passages, readings, strict=True):
        spans = zip(passage.spans or (), of_passage, strict=True)
        yield [settle_given_span(passage, start, end, of_span, threshold) for (start, end), of_span in spans]


def settle_given_span(
    passage: Passage, start: int, end: int, readings: Sequence[KbReading], threshold: float
) -> Mention:
    """The collection's reading if it is likely enough, else the likelier one, and no entity below the threshold."""

    def preference(reading: KbReading) -> float:
        goes_first = not reading.from_background and reading.confidence >= max(threshold, _COLLECTION_ENOUGH)
        return 2 if goes_first else reading.confidence

    readings = sorted(ranked(passage, readings), key=preference, reverse=True)
    if readings and readings[0].confidence >= threshold:
        return mention_of(passage, start, end, *readings)
    senses = [sense for one in readings for sense in (Alternative(one.entity, one.confidence), *one.alternatives)]
    nil = round(max(1 - sum(sense.confidence for sense in senses), 0.0), 3)
    return Mention(passage.start + start, passage.start + end, passage.text[start:end], None, nil, None, _best(senses))


def mention_of(passage: Passage, start: int, end: int, winner: KbReading, *losers: KbReading) -> Mention:
    """The entity of a KB that lost the span becomes the counterpart if it is the same thing, else an alternative."""
    entity, confidence, counterpart, alternatives, _ = winner
    for loser in losers:
        if is_same_thing(winner, loser):
            counterpart = loser.entity
        else:
            rival = Alternative(loser.entity, round(loser.confidence * (1 - confidence), 3))
            alternatives = _best((*alternatives, rival))
    text = passage.text[start:end]
    return Mention(passage.start + start, passage.start + end, text, entity, confidence, counterpart, alternatives)


def with_runner_up(winner: Mention, loser: Mention) -> Mention:
    """The mention that won a span, with the entity of the one that lost it among its alternatives."""
    if loser.entity is None or loser.entity == winner.entity:
        return winner
    rival = Alternative(loser.entity, round(loser.confidence * (1 - winner.confidence), 3))
    return winner._replace(alternatives=_best((*winner.alternatives, rival)))


def _best(alternatives: Iterable[Alternative]) -> tuple[Alternative, ...]:
    return tuple(sorted(alternatives, key=lambda one: -one.confidence))[:RUNNERS_UP]
