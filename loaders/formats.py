"""Recognising each dump's format, and handing it to its reader."""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from types import ModuleType

from ..common.errors import InputError
from .dumps import Dump
from .records import Job, ReadOptions

_LIST_READER = ".tabular"
_READERS = [".rdf", ".obo", ".mediawiki.reader", ".wikidata", _LIST_READER]  # imported when they are asked


def _reader_of(dump: Dump) -> ModuleType:
    head = dump.head()
    if not head.strip():
        raise InputError(f"{dump.name} is empty")
    for reader in (import_module(name, __package__) for name in _READERS):
        if reader.recognises(dump, head):
            return reader
    raise InputError(f"{dump.name} is not a MediaWiki export, RDF, OBO, Wikidata JSON or a table of entities")


def by_reader(dumps: list[Dump]) -> dict[ModuleType, list[Dump]]:
    """A dump that no reader recognises is refused."""
    groups: dict[ModuleType, list[Dump]] = {}
    for dump in dumps:
        groups.setdefault(_reader_of(dump), []).append(dump)
    return groups


def has_list(dumps: list[Dump]) -> bool:
    return any(reader.__name__.endswith(_LIST_READER) for reader in by_reader(dumps))


def jobs_of(dumps: list[Dump], options: ReadOptions, scratch: Path) -> Iterator[Job]:
    for reader, group in by_reader(dumps).items():
        yield from reader.jobs(group, options, scratch)
