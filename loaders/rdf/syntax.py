"""N-Triples and Turtle to frames of triples.

Parsing is lenient about IRIs, as published dumps hold many that the standard forbids.
"""

import io
import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import polars as pl
from pyoxigraph import Literal, NamedNode, Quad, RdfFormat, parse

from ...common.errors import InputError
from ..dumps import Dump

# `tag` is null where the object is an IRI. For a literal it is `@language`, the datatype's IRI, or empty.
TRIPLES = dict.fromkeys(["subject", "predicate", "object", "tag"], pl.String)
_TURTLE_BATCH = 50_000

_IRI = r"<[^>\\ ]*>"
_JSON_STRING = r'"(?:[^"\\\x00-\x1f]|\\["\\nrt]|\\u(?:[0-9a-cefA-CEF][0-9a-fA-F]|[dD][0-7])[0-9a-fA-F]{2})*"'
_CANONICAL = rf'^{_IRI} {_IRI} (?:{_IRI}|{_JSON_STRING}(?:@[a-zA-Z0-9-]+|\^\^<[^>\\ "]*>)?) \.$'
_WHOLE_TRIPLE = re.compile(
    rb'(?:<[^>]*>|_:\S+)\s*<[^>]*>\s*(?:<[^>]*>|_:\S+|"(?:[^"\\]|\\.)*"(?:@[\w-]+|\^\^<[^>]*>)?)\s*\.\s*(?:#.*)?'
)


def statement_lines(head: bytes) -> Iterator[bytes]:
    lines = (line.strip() for line in head.removeprefix(BOM_UTF8).splitlines())
    return (line for line in lines if line and not line.startswith(b"#"))


def has_a_triple_a_line(head: bytes) -> bool:
    """Whether a file is N-Triples, whatever its name: DBpedia calls them `.ttl`."""
    lines = list(statement_lines(head))
    return len(lines) > 2 and all(map(_WHOLE_TRIPLE.fullmatch, lines[:-1])) and lines[-1].startswith((b"<", b"_"))


def read_head(head: bytes) -> pl.DataFrame:
    quads: list[Quad] = []
    with suppress(SyntaxError):  # a head ends anywhere, and real faults are reported when the file is read
        quads.extend(parse(head.removeprefix(BOM_UTF8), RdfFormat.TURTLE, lenient=True))
    return _frame(quads)


def read_ntriples(piece: bytes, name: str, first_line: int) -> pl.DataFrame:
    """Lines in the canonical form, nearly all in a dump, only need splitting. The parser gets the others."""
    try:
        lines = pl.read_lines(piece.removeprefix(BOM_UTF8)).to_series()
    except pl.exceptions.ComputeError as error:
        line = first_line + piece.decode(errors="replace").partition("\N{REPLACEMENT CHARACTER}")[0].count("\n")
        raise InputError(f"{name}, line {line}: the text is not UTF-8, as RDF must be") from error
    canonical = lines.str.contains(_CANONICAL)
    others = (~canonical).arg_true()
    try:
        parsed = _frame(parse("\n".join(lines.gather(others)) + "\n", RdfFormat.N_TRIPLES, lenient=True))
    except SyntaxError as error:
        # The parser blames the next triple for a missing dot, so the lines are tried one by one.
        at = next((at for at in others if not _parses(lines[at])), others[0])
        raise _refusal(name, first_line + at, "N-Triples", error) from error
    return pl.concat([_split(lines.filter(canonical)), parsed])


def _parses(line: str) -> bool:
    with suppress(SyntaxError):
        list(parse(line + "\n", RdfFormat.N_TRIPLES, lenient=True))
        return True
    return False


def _split(lines: pl.Series) -> pl.DataFrame:
    terms = lines.str.splitn("> ", 3).struct.rename_fields(["subject", "predicate", "object"]).struct.unnest()
    terms = terms.with_columns(pl.col("subject", "predicate").str.strip_prefix("<"))
    term, is_iri = pl.col("object"), terms["object"].str.starts_with("<")
    to_iris = terms.filter(is_iri).with_columns(
        term.str.strip_prefix("<").str.strip_suffix("> ."), tag=pl.lit(None, pl.String)
    )
    to_literals = (
        terms.filter(~is_iri)
        .with_columns(tag=term.str.extract(r'[^"]*$', 0))
        .with_columns(
            term.str.strip_suffix(pl.col("tag")).str.json_decode(pl.String),
            pl.col("tag").str.strip_suffix(" .").str.strip_prefix("^^<").str.strip_suffix(">"),
        )
    )
    return pl.concat([to_iris, to_literals])


def read_turtle(dump: Dump) -> Iterator[pl.DataFrame]:
    stream: Any = io.BufferedReader(_Joined(piece.removeprefix(BOM_UTF8) for piece, _ in dump.pieces(b"\n")))
    quads = parse(stream, RdfFormat.TURTLE, lenient=True)
    try:
        while batch := list(islice(quads, _TURTLE_BATCH)):
            yield _frame(batch)
    except SyntaxError as error:
        raise _refusal(dump.name, error.lineno or 1, "Turtle", error) from error


class _Joined(io.RawIOBase):
    """Pieces as one stream."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces, self._piece = pieces, io.BytesIO()

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if count := self._piece.readinto(buffer):
            return count
        self._piece = io.BytesIO(next(self._pieces, b""))
        return self._piece.readinto(buffer)


def _frame(quads: Iterable[Quad]) -> pl.DataFrame:
    """Triples with a blank node are left out: it has no identity that a link could name."""
    rows = []
    for subject, predicate, value, _ in quads:
        if isinstance(subject, NamedNode) and isinstance(predicate, NamedNode):
            if isinstance(value, NamedNode):
                rows.append((subject.value, predicate.value, value.value, None))
            elif isinstance(value, Literal):
                tag = f"@{value.language}" if value.language else value.datatype.value
                rows.append((subject.value, predicate.value, value.value, tag))
    return pl.DataFrame(rows, TRIPLES, orient="row")


def _refusal(name: str, line: int, syntax: str, error: SyntaxError) -> InputError:
    cause = re.sub(r"^Parser error (?:at|between) line [^:]*: ", "", error.msg)
    return InputError(f"{name}, line {line}: not valid {syntax}: {' '.join(cause.split())[:200]}")
