"""RDF to frames of triples.

Parsing is lenient about IRIs, as published dumps hold many that the standard forbids.
"""

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

import polars as pl
from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse

from ...common.errors import InputError
from ..dumps import Dump
from .serialisations import refusal, statement_lines, statements

# `tag` is null where the object is an IRI. For a literal it is `@language`, the datatype's IRI, or empty.
TRIPLES = dict.fromkeys(["subject", "predicate", "object", "tag"], pl.String)
SUBJECT, PREDICATE, OBJECT, TAG = map(pl.col, TRIPLES)
BLANK = "_:"  # what the id of a blank node begins with
_BATCH, _SAMPLE = 50_000, 20_000

_IRI = r"<[^>\\ ]*>"
_JSON_STRING = r'"(?:[^"\\\x00-\x1f]|\\["\\nrt]|\\u(?:[0-9a-cefA-CEF][0-9a-fA-F]|[dD][0-7])[0-9a-fA-F]{2})*"'
_CANONICAL = rf'^{_IRI} {_IRI} (?:{_IRI}|{_JSON_STRING}(?:@[a-zA-Z0-9-]+|\^\^<[^>\\ "]*>)?) \.$'
_WHOLE_TRIPLE = re.compile(
    rb'(?:<[^>]*>|_:\S+)\s*<[^>]*>\s*(?:<[^>]*>|_:\S+|"(?:[^"\\]|\\.)*"(?:@[\w-]+|\^\^<[^>]*>)?)\s*\.\s*(?:#.*)?'
)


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
        raise refusal(name, first_line + at, "N-Triples", error) from error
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


def read_batches(dump: Dump, syntax: RdfFormat, *, blank_nodes: bool = False) -> Iterator[pl.DataFrame]:
    quads = statements(dump, syntax)
    while batch := list(islice(quads, _BATCH)):
        yield _frame(batch, blank_nodes=blank_nodes)


def read_sample(dump: Dump, syntax: RdfFormat) -> pl.DataFrame:
    """The first triples of a file, with blank nodes."""
    quads: list[Quad] = []
    with suppress(InputError):  # Faults are reported when the file is read.
        quads.extend(islice(statements(Dump(dump.name, dump.path), syntax), _SAMPLE))
    return _frame(quads, blank_nodes=True)


def _frame(quads: Iterable[Quad], *, blank_nodes: bool = False) -> pl.DataFrame:
    """A blank node has no identity that a link could name, so its triples are left out unless they are asked for."""
    rows = []
    nodes = (NamedNode, BlankNode) if blank_nodes else (NamedNode,)
    for subject, predicate, value, _ in quads:
        if isinstance(subject, nodes):
            if isinstance(value, nodes):
                rows.append((_node(subject), predicate.value, _node(value), None))
            elif isinstance(value, Literal):
                tag = f"@{value.language}" if value.language else value.datatype.value
                rows.append((_node(subject), predicate.value, value.value, tag))
    return pl.DataFrame(rows, TRIPLES, orient="row")


def _node(node: NamedNode | BlankNode) -> str:
    return node.value if isinstance(node, NamedNode) else BLANK + node.value
