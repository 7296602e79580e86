"""Ontologies in the OBO flat file format. Their terms keep ids such as `CL:0000236`, and are read as those of OWL."""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Any

import polars as pl

from ..common.decoding import decode
from ..common.errors import InputError
from .dumps import Dump
from .rdf import ontologies as o
from .rdf.syntax import TRIPLES
from .rdf.vocabulary import OWL
from .records import Job, ReadOptions, Records, Site

Statement = tuple[str, str, str | None]
"""The predicate, object and tag of a triple."""

_OPENING = re.compile(rb"\s*(?:!.*\s+)*(?:format-version:|\[Term\]\s+id:)")
# Published files often break the grammar in their headers and citations, and older ones write synonyms differently.
# These repairs keep every line in its place.
_REPAIRS = [
    (rb"\r\n?", b"\n"),
    (rb"^(exact|broad|narrow|related)_(synonym:.*\")", lambda found: b"%s %s" % (found[2], found[1].upper())),
    (
        rb"^(?!(?:id|name|def|synonym|namespace|xref|alt_id|is_a|relationship|is_obsolete|replaced_by):)[\w-]+:.*|^!.*",
        b"",
    ),
    (rb'^(def: *"(?:[^"\\\n]|\\.)*").*', rb"\1 []"),
    (
        rb'^(synonym: *"(?:[^"\\\n]|\\.)*") *(EXACT|BROAD|NARROW)?.*',
        lambda found: b"%s %s []" % (found[1], found[2] or b"RELATED"),
    ),
    (rb'^(xref: *[\w.-]+:[\w./-]+)(?: +["{!].*| *)$|^xref:.*', rb"\1"),
]


def recognises(dump: Dump, head: bytes) -> bool:
    return dump.suffix == ".obo" or bool(_OPENING.match(head.removeprefix(BOM_UTF8)))


def jobs(dumps: list[Dump], options: ReadOptions, scratch: Path) -> Iterator[Job]:
    """One job for all files, since a term may name one of another file."""
    files, notes = [], []
    for dump in dumps:
        with dump.open() as stream:
            text = decode(stream.read(), options.encoding, name=dump.name, note=notes.append)
        files.append((dump.name, text.encode(errors="replace")))
        dump.advance(dump.path.stat().st_size)
    yield partial(_read, files, Site("key", "list", url=options.url, language=options.language), notes)


def _read(files: list[tuple[str, bytes]], site: Site, notes: list[str]) -> Records:
    triples = pl.DataFrame([triple for file in files for triple in _triples(*file)], TRIPLES, orient="row")
    in_other_ontology = pl.col("tag").is_null() & ~pl.col("object").is_in(triples["subject"].implode())
    triples = triples.filter(~in_other_ontology | (pl.col("predicate") == o.TYPE))
    records = o.sort_vocabulary(triples, site)
    records.warnings += notes
    # An id of a term that was merged into another still leads to it.
    merged = triples.filter(predicate=o.OBO_IN_OWL + "hasAlternativeId").select(id="object", target="subject")
    o.extend(records, "redirects", merged.join(triples, left_on="id", right_on="subject", how="anti"))
    if isinstance(entities := records.tables.get("entities"), pl.DataFrame) and not site.url:
        key = pl.col("id")
        uri = key.str.replace(r"^(\w+):([\w.-]+)$", o.OBO + "${1}_${2}")
        records.tables["entities"] = entities.with_columns(uri=pl.when(uri.str.contains("^https?://")).then(uri))
    return records


def _triples(name: str, data: bytes) -> Iterator[tuple[str, str, str, str | None]]:
    import fastobo

    obo: Any = fastobo  # It has no type stubs.
    for pattern, replacement in _REPAIRS:
        data = re.sub(pattern, replacement, data, flags=re.MULTILINE)
    try:
        for frame in obo.iter(BytesIO(data + b"\n"), threads=1):
            if isinstance(frame, obo.term.TermFrame):
                term = str(frame.id)
                yield term, o.TYPE, OWL + "Class", None
                yield from ((term, *statement) for clause in frame if (statement := _statement(clause)))
    except (SyntaxError, OSError, ValueError) as error:
        line = f", line {error.lineno}" if isinstance(error, SyntaxError) and error.lineno else ""
        cause = error.msg if isinstance(error, SyntaxError) else str(error)
        raise InputError(f"{name}{line}: not valid OBO: {' '.join(cause.split())[:200]}") from error


def _statement(clause: Any) -> Statement | None:
    match clause.raw_tag():
        case "name":
            return o.LABEL, clause.name, ""
        case "def":
            return o.DEFINITION, clause.definition, ""
        case "synonym":
            return f"{o.OBO_IN_OWL}has{clause.synonym.scope.title()}Synonym", clause.synonym.desc, ""
        case "namespace":
            return o.OBO_IN_OWL + "hasOBONamespace", str(clause.namespace), ""
        case "xref":
            return o.OBO_IN_OWL + "hasDbXref", str(clause.xref.id), ""
        case "alt_id":
            return o.OBO_IN_OWL + "hasAlternativeId", str(clause.alt_id), ""
        case "is_a":
            return o.SUBCLASS_OF, str(clause.term), None
        case "relationship":
            return str(clause.typedef).replace("BFO:0000050", "part_of"), str(clause.term), None
        case "is_obsolete":
            return o.DEPRECATED, clause.raw_value(), ""
        case "replaced_by":
            return o.REPLACED_BY, str(clause.term), None
    return None
