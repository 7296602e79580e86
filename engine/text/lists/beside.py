"""Joining the mentions of a list with those of the collection, the background and other lists."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import repeat
from operator import attrgetter
from typing import NamedTuple

from ...index.index import Entity
from ...index.snapshot import Snapshot
from ...names.keys import fold
from ...names.lexicon import lexicon
from ..documents import Mention
from ..entities.answers import Passage
from ..entities.merging import with_runner_up
from .answers import CONTEXT_CHARACTERS, context_of
from .claims import Claim
from .dictionary_compiler import COMMONEST_KEYWORD

_LIKELY = 0.5  # A less likely mention of another KB gives way to the list.
_OWN_WORD = 2  # A list's descriptions are short, so each of their words in the context counts for more.
_SAME_THING = 0.3  # the share of a description's words that another description of the same thing has
_WORDS_KEPT, _DESCRIPTIONS_KEPT = 100_000, 10_000
_START = attrgetter("start")


class _Neighbours(NamedTuple):
    """What else is linked in a passage, from left to right."""

    passage: Passage
    listed: Sequence[Mention]
    others: Sequence[Mention]


def join(passage: Passage, claims: Sequence[Claim], others: list[Mention], snapshot: Snapshot) -> list[Mention]:
    """The mentions of a passage, from the claims of one KB and what `others` have made of it."""
    return (_join_found if passage.spans is None else _join_given)(passage, claims, others, snapshot)


def _join_found(passage: Passage, claims: Sequence[Claim], others: list[Mention], snapshot: Snapshot) -> list[Mention]:
    """Neither `claims` nor `others` overlap among themselves. The longer name wins, and context settles the same."""
    if not others or not claims:
        return others or [claim.mention for claim in claims]
    starts, ends = [other.start for other in others], [other.end for other in others]
    around = _Neighbours(passage, [claim.mention for claim in claims], others)
    kept, beaten = [], set()
    for claim in claims:
        mention = claim.mention
        overlapping = range(bisect_right(ends, mention.start), bisect_left(starts, mention.end))
        rival = others[overlapping[0]] if overlapping else None
        if rival and (rival.start, rival.end) == (mention.start, mention.end):
            mention = _settle(claim, rival, around, snapshot)
        elif rival and rival.start <= mention.start and mention.end <= rival.end and rival.confidence >= _LIKELY:
            continue
        kept.append(mention)
        beaten.update(overlapping)
    return sorted([*kept, *(other for at, other in enumerate(others) if at not in beaten)], key=_START)


def _join_given(passage: Passage, claims: Sequence[Claim], others: list[Mention], snapshot: Snapshot) -> list[Mention]:
    """Both have one mention for each given span."""
    listed = [claim.mention for claim in claims]
    around = _Neighbours(passage, *(sorted(some, key=_START) for some in (listed, others)))
    joined = []
    for mention, rival in zip(listed, others, strict=True):
        if mention.entity and rival.entity:
            joined.append(_settle(Claim(mention, mention.confidence >= _LIKELY), rival, around, snapshot))
        else:
            joined.append(min(mention, rival, key=lambda one: (one.entity is None, one.confidence)))
    return joined


def _settle(claim: Claim, rival: Mention, around: _Neighbours, snapshot: Snapshot) -> Mention:
    """Choose between two entities for one span."""
    mention = claim.mention
    if snapshot.kb(rival.kb or "").role == "list":
        wins = mention.confidence > rival.confidence
    elif rival.confidence < _LIKELY:
        wins = claim.is_whole or mention.confidence > rival.confidence
    else:
        wins = _has_more_support(claim, rival, around, snapshot)
    return with_runner_up(mention, rival) if wins else with_runner_up(rival, mention)


def _has_more_support(claim: Claim, rival: Mention, around: _Neighbours, snapshot: Snapshot) -> bool:
    """A whole name of the list wins a tie, and also wins if the descriptions suggest that both are the same thing."""
    mention, passage = claim.mention, around.passage
    assert mention.entity is not None and rival.entity is not None
    language = snapshot.kb(mention.entity.kb).language
    name = _keywords(mention.text, language)
    own, other = (_description_keywords(one.description, language) - name for one in (mention.entity, rival.entity))
    if claim.is_whole and len(own & other) >= max(_SAME_THING * len(own), 1):
        return True
    nearby = context_of(passage.text, mention.start - passage.start, mention.end - passage.start)
    context = _keywords(nearby, language) if own or other else frozenset()
    # The list wins unless more than `lead` of the rival's neighbours are linked with it.
    if claim.is_whole:
        lead = _OWN_WORD * len(context & own) + len(_nearby(mention, around.listed)) - len(context & other)
    else:
        lead = len(context & own) - len(context & other) - 1
    if lead < 0:
        return False
    near = _nearby(rival, around.others)
    return len(near) <= lead or _count_linked(rival.entity, near, snapshot) <= lead


def _keywords(text: str, language: str) -> frozenset[str]:
    return frozenset(filter(None, map(_keyword, fold(text).split(), repeat(language))))


_description_keywords = lru_cache(_DESCRIPTIONS_KEPT)(_keywords)


@lru_cache(_WORDS_KEPT)
def _keyword(word: str, language: str) -> str | None:
    """The stem of a word, unless it is too common to tell anything."""
    words = lexicon(language)
    return words.stems([word])[0] if words.frequency([word])[0] < COMMONEST_KEYWORD else None


def _nearby(mention: Mention, mentions: Sequence[Mention]) -> set[str]:
    """The ids of the other entities of its KB that are mentioned near it."""
    first = bisect_left(mentions, mention.start - CONTEXT_CHARACTERS, key=_START)
    last = bisect_left(mentions, mention.end + CONTEXT_CHARACTERS, first, key=_START)
    own = mention.entity
    assert own is not None
    return {one.entity.id for one in mentions[first:last] if one.entity and one.entity.kb == own.kb} - {own.id}


def _count_linked(entity: Entity, ids: Iterable[str], snapshot: Snapshot) -> int:
    """How many of these entities of its KB link to an entity, or are linked from it."""
    index = snapshot.index(entity.kb)
    number, *others = index.find([entity.id, *ids]).tolist()
    targets, sources = index.links[number].data, index.inverse_links[number].data
    return sum(_has(targets, other) or _has(sources, other) for other in others)


def _has(ascending: Sequence[int], value: int) -> bool:
    at = bisect_left(ascending, value)
    return at < len(ascending) and ascending[at] == value
