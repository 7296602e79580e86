"""What goes into the text linker and what comes out. Offsets are Python string indexes."""

from __future__ import annotations

from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, SupportsFloat

from ...common.errors import InputError

if TYPE_CHECKING:
    from ..index.index import Entity

MAX_CHARACTERS = 200_000_000
MAX_SPAN = 1_000
InputFormat = Literal["text", "markdown", "html", "pdf", "docx", "email", "table", "jsonl", "nif"]

type Collections = str | Sequence[str] | None
"""`auto`, `none`, or the name of a KB, or those of several with the main one first."""


def collection_names(collections: Collections) -> tuple[str, ...]:
    names = tuple(dict.fromkeys([collections] if isinstance(collections, str) else collections or ["none"]))
    if len(names) > 1 and {"auto", "none"} & set(names):
        raise InputError(f"auto and none stand alone as the collection, but it is given as {', '.join(names)}")
    return names


@dataclass(frozen=True)
class Document:
    """A text. With `spans`, exactly those are linked, in their order; they may nest."""

    id: str | int
    text: str
    spans: tuple[tuple[int, int], ...] | None = None
    html: bool = False  # if so only what a reader sees is linked, and offsets still count the markup
    extracted: bool = False  # The text was taken out of a file of another kind, so the output has to include it.
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)  # the rest of its record, which passes through

    def __post_init__(self) -> None:
        if not isinstance(self.text, str):
            raise InputError(f"the text of document {self.id!r} is {type(self.text).__name__}, not a string")
        if len(self.text) > MAX_CHARACTERS:
            raise InputError(f"document {self.id!r} has over {MAX_CHARACTERS:,} characters: split it")
        if self.spans:
            spans = tuple((self._offset(start), self._offset(end)) for start, end in self.spans)
            object.__setattr__(self, "spans", spans)
        for start, end in self.spans or ():
            if not 0 <= start < end <= len(self.text):
                raise InputError(
                    f"document {self.id!r} has {len(self.text)} characters, so {start} to {end} is no span of it"
                )
            if end - start > MAX_SPAN:
                raise InputError(f"the span {start} to {end} of document {self.id!r} has over {MAX_SPAN:,} characters")

    def _offset(self, value: object) -> int:
        """Data frames give whole numbers as floats, or in numpy's types."""
        if type(value) is int:
            return value
        if isinstance(value, bool) or not isinstance(value, SupportsFloat) or not float(value).is_integer():
            raise InputError(f"a span of document {self.id!r} needs whole numbers as its start and end, not {value!r}")
        return int(float(value))


@dataclass(frozen=True)
class LabelledDocument:
    """A document with the right answers, as far as they are known."""

    document: Document
    targets: tuple[str | None, ...] = ()  # for each span a title, id or URI, or None for no entity
    kbs: tuple[str | None, ...] = ()  # for each span the KB of its target, or None if it is not stated
    collection: str | None = None
    has_collection_label: bool = False  # tells "no collection matches" from "not labelled"


class Alternative(NamedTuple):
    """An entity that a span may mean, with its probability."""

    entity: Entity
    confidence: float


class CollectionScore(NamedTuple):
    """How likely a document is to be about a collection."""

    name: str | None  # None stands for "no collection matches"
    score: float  # those of one document sum to at most 1


class Mention(NamedTuple):
    """A span of a document and the entity that it is linked to."""

    start: int
    end: int
    text: str
    entity: Entity | None  # None for an unknown name, or a given span that no entity fits
    confidence: float  # the probability that `entity` is what the span means
    counterpart: Entity | None = None  # the same thing in the background, for an entity of a collection
    alternatives: tuple[Alternative, ...] = ()  # the runners-up, best first

    @property
    def kb(self) -> str | None:
        return self.entity.kb if self.entity else None

    @property
    def title(self) -> str | None:
        return self.entity.title if self.entity else None

    @property
    def uri(self) -> str | None:
        return self.entity.uri if self.entity else None

    def to_json(self) -> dict[str, Any]:
        return {
            "start": self.start,
            "end": self.end,
            "text": self.text,
            **_entity_json(self.entity),
            "confidence": self.confidence,
            "counterpart": self.counterpart and _entity_json(self.counterpart),
            "alternatives": [{**_entity_json(entity), "confidence": score} for entity, score in self.alternatives],
        }


@dataclass(frozen=True)
class LinkedText:
    """A document with the collection that was chosen for it and its mentions."""

    id: str | int
    text: str
    collection: str | None
    mentions: tuple[Mention, ...]
    collections: tuple[CollectionScore, ...] = ()  # the best few, best first; empty unless the choice was automatic
    html: bool = False
    extracted: bool = False
    fields: Mapping[str, Any] = field(default_factory=dict, hash=False)
    other_collections: tuple[str, ...] = ()  # those that it is linked to beside the main one

    @property
    def linked_collections(self) -> tuple[str, ...]:
        return (self.collection, *self.other_collections) if self.collection else ()

    def to_json(self) -> dict[str, Any]:
        """One line of the `jsonl` format."""
        result = {
            "id": self.id,
            "collection": self.collection,
            "other_collections": list(self.other_collections),
            "collections": [score._asdict() for score in self.collections],
            "mentions": [mention.to_json() for mention in self.mentions],
            **({"text": self.text} if self.extracted else {}),
        }
        return result | renamed_fields(self.fields, result)


type Encode = Callable[[LinkedText], bytes]
"""Gives a document's share of an output file. It must be picklable."""


class EncodedText(NamedTuple):
    characters: int  # of the document
    output: bytes


@dataclass(frozen=True)
class AutolinkReport:
    """How many pages or entries a KB has, and how many automatic links lead from them to another KB."""

    kb: str
    pages: int
    links: dict[str, int]  # by kind
    to: str


def renamed_fields(fields: Mapping[str, Any], taken: Container[str]) -> dict[str, Any]:
    """A record's fields, with `input_` before each name that the output uses itself."""
    renamed = {}
    for name, value in fields.items():
        key = name
        while key in taken or key in renamed or (key != name and key in fields):
            key = f"input_{key}"
        renamed[key] = value
    return renamed


def _entity_json(entity: Entity | None) -> dict[str, str | None]:
    if entity is None:
        return dict.fromkeys(["kb", "id", "title", "uri"])
    return {"kb": entity.kb, "id": entity.id, "title": entity.title, "uri": entity.uri}
