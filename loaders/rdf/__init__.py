"""RDF dumps in N-Triples or Turtle: DBpedia, Wikidata, SKOS and others."""

import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ..dumps import Dump
from ..records import Job, ReadOptions, Records, Site
from . import syntax
from .sorting import sort_triples
from .vocabulary import home_namespace

_SUFFIXES = {".nt", ".ntriples", ".ttl", ".turtle", ".n3"}
_OPENING = re.compile(
    rb"(?:@prefix|@base|prefix\s+\S*:|base)\s*[^\s<]*\s*<|(?:<\w+:[^\s>]*>|_:\S+)\s*(?:<\w+:|a\s)", re.I
)


def recognises(dump: Dump, head: bytes) -> bool:
    first = next(syntax.statement_lines(head), b"")
    return dump.suffix in _SUFFIXES or bool(_OPENING.match(first))


def jobs(dumps: list[Dump], options: ReadOptions, scratch: Path) -> Iterator[Job]:
    heads = [dump.head() for dump in dumps]
    url = home_namespace([subject for head in heads for subject in syntax.subjects_in(head)])
    site = Site("iri", "reference", url=url, language=options.language)
    for dump, head in zip(dumps, heads, strict=True):
        if syntax.has_a_triple_a_line(head):
            for piece, line in dump.pieces(b"\n"):
                yield partial(_read_piece, piece, dump.name, line, site)
        else:
            # Turtle cannot be cut, so it is parsed here and only sorted by the jobs.
            for triples in syntax.read_turtle(dump):
                yield partial(sort_triples, triples, site)


def _read_piece(piece: bytes, name: str, line: int, site: Site) -> Records:
    return sort_triples(syntax.read_ntriples(piece, name, line), site)
