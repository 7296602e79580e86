"""Wikidata's JSON dumps. Each entity becomes the triples that its RDF dump would have, so both give the same KB."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import quote

import orjson
import polars as pl

from ..common.errors import InputError
from .dumps import MAX_RECORD_BYTES, Dump
from .rdf.dates import YEAR, date_text
from .rdf.languages import no_labels
from .rdf.syntax import TRIPLES
from .rdf.to_records import sort_triples
from .rdf.vocabulary import RDFS, SCHEMA, SKOS, WD, WDT, XSD
from .records import Job, ReadOptions, Records, Site

Term = tuple[str, str | None]  # the object and tag of a triple
Triple = tuple[str, str, str, str | None]

_OPENING = re.compile(rb"\s*\[?\s*\{")
_ENTITY_FIELD = re.compile(rb'"(?:id"\s*:\s*"[QP]\d+"|type"\s*:\s*"(?:item|property)"|mainsnak")')
_ENTITY_A_LINE = re.compile(rb'\s*(?:\[\s*\n)?\s*\{ ?"(?!entities")')
_LABELLED = re.compile(rb'"labels"\s*:\s*\{\s*"([\w-]+)"')
_DATE = re.compile(r"([+-]?\d+)-(\d\d)-(\d\d)T")
_FILES = {"commonsMedia", "geo-shape", "tabular-data"}


def recognises(dump: Dump, head: bytes) -> bool:
    return bool(_OPENING.match(head.removeprefix(BOM_UTF8)) and _ENTITY_FIELD.search(head))


def jobs(dumps: list[Dump], options: ReadOptions, scratch: Path) -> Iterator[Job]:
    site = Site("iri", "reference", url=WD, title="Wikidata", language=options.language)
    in_language = re.compile(rb'"%b(?:-[\w-]+)?"\s*:\s*[{\[]' % re.escape(_primary(options.language)).encode())
    others: set[str] = set()
    found = False
    for dump in dumps:
        for piece, job in _pieces(dump, site):
            if not (found := found or bool(in_language.search(piece))):
                others.update(code.decode() for code in _LABELLED.findall(piece))
            yield job
    if not found and others - {"mul"}:
        raise no_labels(dumps, options.language, others)


def _primary(language: str) -> str:
    return language.lower().split("-")[0]


def _pieces(dump: Dump, site: Site) -> Iterator[tuple[bytes, Job]]:
    head = dump.head().removeprefix(BOM_UTF8)
    if not _ENTITY_A_LINE.match(head):
        with dump.open() as stream:
            document = stream.read(MAX_RECORD_BYTES + 1)
        if len(document) > MAX_RECORD_BYTES:
            raise InputError(f"{dump.name}: JSON of over {MAX_RECORD_BYTES >> 20} MB must have one entity a line")
        yield document, partial(_read, [document], dump.name, 1, site)
        return
    last = b""
    for piece, line in dump.pieces(b"\n"):
        last = piece[-1024:].strip() or last
        yield piece, partial(_read, piece.split(b"\n"), dump.name, line, site)
    # A download that broke off ends within an entity, and is refused. This is what `head` leaves.
    if head.lstrip().startswith(b"[") and not last.endswith(b"]"):
        warning = f"{dump.name} has no closing bracket, so it is only the beginning of a dump"
        yield b"", partial(Records, site, {}, [warning])


def _read(lines: list[bytes], name: str, first_line: int, site: Site) -> Records:
    triples: list[Triple] = []
    for number, line in enumerate(lines, first_line):
        line = line.removeprefix(BOM_UTF8).rstrip(b", \t\r\n")
        if line.strip() in (b"", b"[", b"]"):
            continue
        try:
            value = orjson.loads(line)
            for entity in value if isinstance(value, list) else value.get("entities", {"": value}).values():
                triples += _triples(entity, _primary(site.language))
        except orjson.JSONDecodeError as error:
            place = f"{name}, line {number + error.lineno - 1}"
            raise InputError(f"{place}: the JSON is cut short or malformed: {error.msg}") from error
        except (AttributeError, KeyError, TypeError) as error:
            raise InputError(f"{name}, line {number}: not a Wikidata entity ({error!r})") from error
    return sort_triples(pl.DataFrame(triples, TRIPLES, orient="row"), site)


def _triples(entity: dict[str, Any], language: str) -> Iterator[Triple]:
    """Old dumps write an empty map as `[]`."""
    subject = WD + entity["id"]
    for field, predicate in (
        ("labels", RDFS + "label"),
        ("descriptions", SCHEMA + "description"),
        ("aliases", SKOS + "altLabel"),
    ):
        for code, terms in (entity.get(field) or {}).items():
            if code.startswith((language, "mul")):
                for term in terms if isinstance(terms, list) else [terms]:
                    yield subject, predicate, term["value"], f"@{code}"
    for property_id, statements in (entity.get("claims") or {}).items():
        for statement in statements:
            if statement.get("rank") != "deprecated" and (term := _term(statement["mainsnak"])):
                yield subject, WDT + property_id, *term
    if sitelink := (entity.get("sitelinks") or {}).get(f"{language}wiki"):
        yield f"https://{language}.wikipedia.org/wiki/{quote(sitelink['title'])}", SCHEMA + "about", subject, None


def _term(snak: dict[str, Any]) -> Term | None:
    """None for an unknown value, no value, or a file."""
    if "datavalue" not in snak or snak.get("datatype") in _FILES:
        return None
    value = snak["datavalue"]["value"]
    match snak["datavalue"]["type"]:
        case "wikibase-entityid":
            return WD + (
                value.get("id") or f"{'Q' if value['entity-type'] == 'item' else 'P'}{value['numeric-id']}"
            ), None
        case "string":
            return value, ""
        case "monolingualtext":
            return value["text"], f"@{value['language']}"
        case "quantity":
            return value["amount"], XSD + "decimal"
        case "globecoordinate":
            return f"Point({value['longitude']} {value['latitude']})", ""
        case "time" if date := _DATE.match(value["time"]):
            year, month, day = map(int, date.groups())
            if year < 0 and value["precision"] >= YEAR:  # JSON has no year 0, which is 1 BCE in ISO 8601
                year += 1
            return date_text(year, month, day, value["precision"]), ""
    return None
