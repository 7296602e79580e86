"""Which KB's reading of a span wins, when collections and the background all have one."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

from ....common.names import unqualified
from ...names.keys import fold
from ...names.variants import singular
from ..documents import Alternative
from .answers import COUNTERPART_CONFIDENCE, KbReading, Passage

_SENTENCE_END = re.compile(r"[.!?]\W*\s|\n\s*\n")
_OUTSIDERS = 2  # With so many names that only the background has, and none of a collection, a sentence has left it.
_STRAY_SHARE = 0.2  # What is left of the probability of a collection in such a sentence.
_TITLES_KEPT = 10_000


def is_same_thing(ours: KbReading, theirs: KbReading) -> bool:
    """Whether the background's reading is the counterpart, or is likely and has the title apart from its qualifier."""
    if ours.from_background or not theirs.from_background:
        return False
    if ours.counterpart:
        return ours.counterpart == theirs.entity
    return theirs.confidence >= COUNTERPART_CONFIDENCE and _plain_title(ours) == _plain_title(theirs)


def _plain_title(reading: KbReading) -> str:
    return _plain(reading.entity.title)


@lru_cache(_TITLES_KEPT)
def _plain(title: str) -> str:
    return singular(fold(unqualified(title)))


def ranked(passage: Passage, readings: Sequence[KbReading], *, stray: bool = False) -> list[KbReading]:
    """The readings of one span, best first, with the doubt about each collection in its confidences.

    The background's reading counts as far as the text is not about the collection. Of collections that give the same
    title, the main one goes first.
    """
    general = next((one for one in readings if one.from_background), None)
    if general and len(readings) == 1:
        return [general]
    shares = dict(passage.collections)
    best: dict[str, float] = {}
    weighed = []
    for reading in readings:
        if reading is not general:
            share = shares.get(reading.entity.kb, 1) * (_STRAY_SHARE if stray else 1)
            otherwise = (1 - share) * general.confidence if general else 0
            same = general is not None and is_same_thing(reading, general)
            weighed.append((_doubted(reading, share, otherwise * same), share * reading.confidence < otherwise))
            title = _plain_title(reading) if len(shares) > 1 else ""
            best[title] = max(best.get(title, 0), share * reading.confidence)
    if len(weighed) > 1:
        order = list(shares)
        weighed.sort(key=lambda one: (-best[_plain_title(one[0])], order.index(one[0].entity.kb)))
    winners, losers = ([one for one, lost in weighed if lost == wanted] for wanted in (False, True))
    return [*winners, *filter(None, [general]), *losers]


def _doubted(reading: KbReading, share: float, otherwise: float) -> KbReading:
    if share == 1:
        return reading
    alternatives = tuple(Alternative(entity, round(share * value, 3)) for entity, value in reading.alternatives)
    return reading._replace(confidence=round(share * reading.confidence + otherwise, 3), alternatives=alternatives)


def strays(passage: Passage, spans: Sequence[tuple[int, int]], readings: Sequence[Sequence[KbReading]]) -> set[int]:
    """The spans, of those from left to right, where a collection's entity is likely to be a mere namesake.

    There the text has only a nickname of the entity, such as a product's code name, the background takes it for
    something else, and the rest of the sentence is about things that no collection knows.
    """
    if not passage.collections:
        return set()
    breaks = (bool(_SENTENCE_END.search(passage.text, one[1], two[0] + 1)) for one, two in pairwise(spans))
    sentences = list(accumulate(breaks, initial=0))
    ours = [[one for one in of_span if not one.from_background] for of_span in readings]
    inside = Counter(sentences[at] for at, some in enumerate(ours) if some)
    outside = Counter(sentences[at] for at, some in enumerate(ours) if readings[at] and not some)
    named = Counter((one.entity.kb, one.entity.id) for some in ours for one in some)
    found = set()
    for at, some in enumerate(ours):
        alone = some and inside[sentences[at]] == 1 and outside[sentences[at]] >= _OUTSIDERS
        if alone and (general := next((one for one in readings[at] if one.from_background), None)):
            words = set(fold(passage.text[slice(*spans[at])]).split())
            if not any(
                named[one.entity.kb, one.entity.id] > 1
                or is_same_thing(one, general)
                or words & set(fold(one.entity.title).split())
                for one in some
            ):
                found.add(at)
    return found
