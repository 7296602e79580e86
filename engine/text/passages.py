"""Cutting long documents into passages, and putting short texts together in batches."""

from collections.abc import Iterable, Iterator
from typing import Protocol

from ...common.batching import by_weight
from .collection.choice import Chosen
from .documents import Document
from .entities.answers import Passage
from .spotting.tokens import PASSAGE_CHARACTERS, cut

_TEXT_COST = 100  # Each text counts as this many more characters, so that tiny ones make no larger a job.
BATCH_CHARACTERS = 4 * (PASSAGE_CHARACTERS + _TEXT_COST)


def cut_into_passages(number: int, document: Document, chosen: Chosen) -> Iterator[Passage]:
    """With spans given, each passage holds those that start in it, and all of their text."""
    if document.spans is None:
        yield from (Passage(number, chosen, start, document.text[start:end]) for start, end in cut(document.text))
        return
    waiting = sorted(range(len(document.spans)), key=document.spans.__getitem__, reverse=True)
    for start, end in cut(document.text):
        places = []
        while waiting and document.spans[waiting[-1]][0] < end:
            places.append(waiting.pop())
        if places:
            spans = [(document.spans[place][0] - start, document.spans[place][1] - start) for place in places]
            length = max(end - start, *(last for _, last in spans))
            yield Passage(number, chosen, start, document.text[start : start + length], spans, places)


class _HasText(Protocol):
    @property
    def text(self) -> str: ...


def batches[Text: _HasText](texts: Iterable[Text]) -> Iterator[list[Text]]:
    """Consecutive texts of at most BATCH_CHARACTERS together. A longer text is a batch of its own."""
    return by_weight(texts, lambda one: len(one.text) + _TEXT_COST, BATCH_CHARACTERS)
