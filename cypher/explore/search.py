"""Finding entities by name, across KBs. The caller first waits for `await_entity_indexes`."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from ...common.errors import InputError, NotFoundError
from ..graph import Graph

MAX_NAME = 1000
_MAX_WORDS = 12
_HITS = 300
_SUGGESTIONS = 8
_LATIN_LETTER = re.compile(r"LATIN SMALL (?:LETTER|LIGATURE) (?:DOTLESS )?(\w\w?)(?: WITH .*)?")


@dataclass(frozen=True)
class FoundEntity:
    kb: str
    id: str
    title: str
    uri: str
    description: str
    has_page: bool
    degree: int  # how many relationships it has within its KB

    @classmethod
    def of(cls, found: dict[str, Any]) -> Self:
        title, uri, description = (found.get(name) or "" for name in ("title", "uri", "description"))
        kb, id = found["kb"], found["id"]
        return cls(kb, id, title or id, uri, description, bool(found.get("hasPage")), found["degree"])

    @property
    def key(self) -> tuple[str, str]:
        return self.kb, self.id

    def __str__(self) -> str:
        """A name that `find_entity` takes."""
        return f"{self.kb}:{self.id}"


class UnclearEntityError(NotFoundError):
    """A name fits no entity, or several."""

    def __init__(self, problem: str, suggestions: list[FoundEntity]) -> None:
        titles = [f"{entity.kb}:{entity.title}" for entity in suggestions]
        pairs = zip(titles, suggestions, strict=True)
        names = [repr(title if titles.count(title) == 1 else str(entity)) for title, entity in pairs]
        super().__init__(f"{problem}: did you mean {', '.join(names)}?" if names else problem)
        self.suggestions = suggestions


def search(graph: Graph, text: str, kbs: Collection[str], limit: int) -> list[FoundEntity]:
    """The best matches first. The last word may be unfinished, and if little is found, words may be misspelt."""
    return [hit.entity for hit in _hits(graph, text, kbs, limit)[:limit]]


class _Hit(NamedTuple):
    entity: FoundEntity
    score: float  # from 0 to 100
    names: list[str]


def _unaccented(text: str) -> str:
    """Lower case with plain Latin letters, as in the index. Lucene does not fold an unfinished or misspelt word.

    >>> _unaccented("Émile Łódź Straße Йорк")
    'emile lodz strasse йорк'
    """
    letters = unicodedata.normalize("NFC", text).replace("İ", "i").lower().replace("ß", "ss")
    names = (_LATIN_LETTER.fullmatch(unicodedata.name(letter, "")) for letter in letters)
    return "".join(name[1].lower() if name else letter for letter, name in zip(letters, names, strict=True))


def _hits(graph: Graph, text: str, kbs: Collection[str], limit: int) -> list[_Hit]:
    """The best first. There may be more than `limit`."""
    from rapidfuzz import fuzz, process, utils

    if len(text) > MAX_NAME:
        raise InputError(f"a name can have up to {MAX_NAME:,} characters")
    words = re.findall(r"\w+(?:['.]\w+)*", _unaccented(text))[:_MAX_WORDS]  # so no Lucene syntax gets through
    phrase = " ".join(words)
    typed = " ".join([*(f"+{word}" for word in words[:-1]), *(f"+({word} {word}*)" for word in words[-1:])])
    fuzzy = " ".join(f"{word}~{1 if len(word) < 6 else 2}" if len(word) > 3 else word for word in words)
    passes = [f'title:"{phrase}"^4 ({typed})', f"title:({fuzzy})^2 ({fuzzy})"] if words else ['""']
    hits: dict[FoundEntity, _Hit] = {}
    for query in passes:
        for (found,) in graph.read("explore/search", query=query, title=text, kbs=list(kbs), hits=_HITS + limit):
            entity = FoundEntity.of(found)
            names = [entity.title, *(found["names"] or ())]
            closest = process.extractOne(text, names, scorer=fuzz.ratio, processor=utils.default_process)
            title = fuzz.ratio(text, entity.title, processor=utils.default_process)
            hits[entity] = _Hit(entity, (title + 2 * (closest[1] if closest else 0)) / 3, names)
        if len(hits) >= limit or any(hit.score == 100 for hit in hits.values()):
            break

    def merit(hit: _Hit) -> float:
        return hit.score + 1.5 * hit.entity.degree.bit_length() + 2 * hit.entity.has_page

    return sorted(hits.values(), key=lambda hit: (-merit(hit), hit.entity.key))


def find_entity(graph: Graph, name: str, kbs: Collection[str], prefer: Collection[str] = ()) -> FoundEntity:
    """The one entity of `kbs` with this title, id, redirect or URI, or else this alias. It may follow `KB:`.

    Namesakes are ambiguous, unless only one is in `prefer`, or has a page, or they are counterparts of each other.
    """
    name = name.strip()
    kb, _, rest = name.partition(":")
    if kb in kbs and rest:
        name, kbs = rest.strip(), [kb]
    spellings = list(dict.fromkeys([name, name.replace("_", " ")]))
    records = graph.read("explore/find", names=spellings, kbs=list(kbs)) if len(name) <= MAX_NAME else []
    found = [FoundEntity.of(record["entity"]) for record in records]
    if not found:
        close = _hits(graph, name, kbs, 50)
        found = [hit.entity for hit in close if hit.entity.title.casefold() == name.casefold()]
        found = found or [hit.entity for hit in close if name.casefold() in map(str.casefold, hit.names)]
        if not found:
            likely = [hit.entity for hit in close if hit.score > 40][:_SUGGESTIONS]
            raise UnclearEntityError(f"no entity is named {name!r}", likely)
    found = [entity for entity in found if entity.kb in prefer] or found
    if len(kbs) == 1:
        found = [entity for entity in found if entity.id == name] or found
    found = [entity for entity in found if entity.has_page] or found
    found.sort(key=lambda entity: (-entity.degree, entity.key))
    if len(found) > 1:
        same = graph.read("explore/counterparts", kb=found[0].kb, id=found[0].id, kbs=list(kbs))
        if not {entity.key for entity in found} <= {(kb, id) for kb, id in same}:
            raise UnclearEntityError(f"{len(found)} entities are named {name!r}", found[:_SUGGESTIONS])
    return found[0]
