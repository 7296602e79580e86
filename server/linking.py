"""Routes that link text and tables, and take corrections."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Annotated, Any, Literal, Self

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field, model_validator

from ..common.errors import InputError
from ..engine.tables.linker import TableLinker
from ..engine.tables.results import LinkedTable
from ..engine.tables.review import review_groups
from ..engine.tables.table import Table
from ..engine.text.documents import Document, LinkedText
from ..engine.text.linker import TextLinker
from ..engine.text.passages import batches
from . import schemas
from .hangup import check_client
from .responses import Json
from .service import Served
from .settings import MAX_CELLS, MAX_DOCUMENTS
from .workers import RequestExecutor

router = APIRouter(prefix="/api", tags=["linking"])

TableFormat = Literal["json", "csv", "xlsx", "jsonl", "semtab"]
_KB_HELP = "The names of the only KBs to use. By default they are all lists, the background and a collection."
_COLUMNS_HELP = "The only columns to link, each as NAME or NAME:TYPE. A name is a heading, or a number from 0."
_ADD_HELP = "What to add about each entity: a property, types, description, title or id, perhaps after `KB:`."
_MAX_CHOICES = 100
_MEDIA_TYPES = {
    "csv": "text/csv",
    "jsonl": "application/jsonl",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "xlsm": "application/vnd.ms-excel.sheet.macroEnabled.12",
}


async def _body(request: Request) -> bytes:
    return await request.body()


RawBody = Annotated[bytes, Depends(_body)]
_COLLECTION_HELP = "auto (the default), none, or the names of collections or lists, with the main one first."
CollectionNames = Annotated[list[str] | None, Query(description=_COLLECTION_HELP)]
KBNames = Annotated[list[str] | None, Query(description=_KB_HELP)]


def _raw(media_type: str) -> dict[str, Any]:
    """Describes a body that is a file."""
    return {"requestBody": {"required": True, "content": {media_type: {"schema": {"type": "string"}}}}}


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", coerce_numbers_to_str=True)


class Span(BaseModel):
    start: int
    end: int


_SPANS_HELP = "Link exactly these spans. Offsets count code points."


class BatchDocument(Strict):
    text: str
    id: str | int | None = Field(None, description="By default its position, from 0.")
    mentions: list[Span] | None = Field(None, description=_SPANS_HELP)


class TextRequest(Strict):
    text: str | None = None
    documents: list[str | BatchDocument] | None = Field(
        None, max_length=MAX_DOCUMENTS, description="A batch, in place of `text`."
    )
    id: str | int = "text"
    kb: str | list[str] | None = Field(None, description=_KB_HELP)
    collection: str | list[str] = Field("auto", description=_COLLECTION_HELP)
    mentions: list[Span] | None = Field(None, description=_SPANS_HELP)
    threshold: float | None = Field(None, ge=0, le=1, description="Higher gives fewer and surer links.")
    unknown: bool = Field(False, description="Add the names that no KB has, as mentions without an entity.")

    @model_validator(mode="after")
    def _has_one_input(self) -> Self:
        if (self.text is None) == (self.documents is None):
            raise ValueError("give either text or documents")
        if self.documents is not None and self.mentions is not None:
            raise ValueError("in a batch, each document has its own mentions")
        return self


class TableRequest(Strict):
    rows: list[list[str | None]]
    name: str = "table"
    kb: str | list[str] | None = Field(None, description=_KB_HELP)
    header: bool | None = Field(None, description="Whether the first row is a header. By default it is detected.")
    targets: list[tuple[int, int]] | None = Field(None, description="Link exactly these cells: [row, column].")
    columns: list[str] = Field([], max_length=_MAX_CHOICES, description=_COLUMNS_HELP)
    add: list[str] = Field([], max_length=_MAX_CHOICES, description=_ADD_HELP)
    method: str | None = None
    threshold: float | None = None


class Cell(Strict):
    kbs: list[str] = Field(min_length=1, description="The KBs that the table was linked to.")
    row: list[str] = Field(description="All cells of its row.")
    column: int
    header: str | list[str] = Field("", description="The table's header row, or only the heading of this column.")
    context: list[int] | None = Field(None, description="That of its group. By default, the columns with words.")


class EntityKey(BaseModel):
    kb: str
    id: str


class CorrectedCell(Cell):
    entity: EntityKey | None = Field(description="The right entity, or null for none.")


@router.post("/text", response_model=schemas.LinkedTextSchema | schemas.LinkedTextsSchema)
def link_text(request: TextRequest, service: Served) -> Json:
    """Link the names in a text, or in a batch. The answer for each is a line of `kilolink link text --format jsonl`."""
    linker = service.view().text_linker(request.collection, request.kb, request.threshold, request.unknown)
    if request.text is not None:
        return Json(linker.link(_document(request.id, request.text, request.mentions)).to_json())
    documents = [
        Document(at, one)
        if isinstance(one, str)
        else _document(at if one.id is None else one.id, one.text, one.mentions)
        for at, one in enumerate(request.documents or ())
    ]
    return Json({"documents": [linked.to_json() for linked in link_texts(linker, documents)]})


def _document(id: str | int, text: str, spans: list[Span] | None) -> Document:
    return Document(id, text, None if spans is None else tuple((span.start, span.end) for span in spans))


def link_texts(linker: TextLinker, documents: Sequence[Document]) -> Iterator[LinkedText]:
    for batch in batches(documents):
        check_client()
        yield from linker.link_batch(batch)


@router.post("/nif", response_class=Response, openapi_extra=_raw("text/turtle"))
def link_nif(body: RawBody, service: Served, collection: CollectionNames = None, kb: KBNames = None) -> Response:
    """Link NIF documents in Turtle, as GERBIL sends them. Where they mark phrases, exactly those are linked."""
    from ..engine.text.files.nif import read_nif, write_nif

    linked = link_texts(service.view().text_linker(collection or "auto", kb), read_nif(body))
    return Response(write_nif(linked), media_type="application/x-turtle; charset=utf-8")


@router.post("/tables", response_model=schemas.LinkedTableSchema)
def link_table(request: TableRequest, service: Served, format: TableFormat = "json") -> Response:
    """Link a table that is given as rows."""
    rows = [[cell or "" for cell in row] for row in request.rows]
    table = Table(request.name, rows, request.header, request.targets)
    _check_size([table])
    options = request.model_dump(include={"method", "threshold", "columns", "add"}, exclude_none=True)
    [linked] = _link(service.view().table_linker(request.kb), [table], **options)
    return Json(_table_json(linked)) if format == "json" else _table_file([linked], format)


@router.post("/tables/file", response_model=schemas.LinkedFileSchema, openapi_extra=_raw("application/octet-stream"))
def link_table_file(
    body: RawBody,
    service: Served,
    name: str = "table.csv",
    kb: KBNames = None,
    format: TableFormat = "json",
    encoding: str | None = None,
    header: Annotated[bool | None, Query(description="Whether its tables have one. By default it is detected.")] = None,
    columns: Annotated[list[str] | None, Query(max_length=_MAX_CHOICES, description=_COLUMNS_HELP)] = None,
    add: Annotated[list[str] | None, Query(max_length=_MAX_CHOICES, description=_ADD_HELP)] = None,
) -> Response:
    """Link the tables of a file, which is the request's body. Its `name` tells its format.

    Without an `encoding`, that of a text file is guessed, and `notes` tells of a guess that is not Unicode.
    """
    from ..engine.tables.files.reading import parse_tables

    linker = service.view().table_linker(kb)
    notes: list[str] = []
    tables = parse_tables(body, name, encoding=encoding, note=notes.append)
    if header is not None:
        tables = [replace(table, header=header) for table in tables]
    _check_size(tables)
    linked = _link(linker, tables, columns=columns or (), add=add or ())
    return (
        Json({"tables": list(map(_table_json, linked)), "notes": notes})
        if format == "json"
        else _table_file(linked, format)
    )


@router.put("/corrections", status_code=204)
def correct(correction: CorrectedCell, service: Served) -> None:
    """Keep the right answer for a value under its heading, in all rows that agree in the `context`."""
    view, entity = service.view(), correction.entity
    kbs = [view.kb(name).name for name in correction.kbs]
    if entity and entity.kb not in kbs:
        raise InputError(f"the entity must be in {' or '.join(kbs)}")
    kbs.sort(key=lambda kb: not entity or kb != entity.kb)
    service.new_store().correct(
        kbs,
        correction.row,
        correction.column,
        entity.id if entity else None,
        header=correction.header,
        context=correction.context,
    )
    service.view(fresh=True)


@router.delete("/corrections", status_code=204)
def forget_correction(cell: Cell, service: Served) -> None:
    """Undo a cell's correction."""
    kbs = [service.view().kb(name).name for name in cell.kbs]
    service.new_store().forget_correction(kbs, cell.row, cell.column, header=cell.header)
    service.view(fresh=True)


def _link(linker: TableLinker, tables: Sequence[Table], **options: Any) -> list[LinkedTable]:
    linked = list(linker.link_all(tables, executor=RequestExecutor(), **options))
    check_client()
    return linked


def _check_size(tables: Sequence[Table]) -> None:
    if sum(len(row) for table in tables for row in table.rows) > MAX_CELLS:
        raise InputError(f"over HTTP a table can have up to {MAX_CELLS:,} cells: use `kilolink link table`")


def _table_json(linked: LinkedTable) -> dict[str, Any]:
    groups = review_groups(linked)
    numbers = {(row, group.column): number for number, group in enumerate(groups) for row in group.rows}
    return {
        "name": linked.name,
        "kbs": linked.kbs,
        "rows": linked.table.rows,
        "header_row": linked.header_row,
        "label_column": linked.label_column,
        "cells": [cell | {"group": numbers[cell["row"], cell["column"]]} for cell in linked.records()],
        "groups": list(map(asdict, groups)),
        "column_types": list(map(asdict, linked.column_types)),
        "relations": list(map(asdict, linked.relations)),
        "added": list(map(vars, linked.added)),
    }


def _table_file(linked: list[LinkedTable], format: str) -> Response:
    from ..engine.tables.files.writing import suffix_of, write_tables

    file = io.BytesIO()
    write_tables(linked, file, format)
    suffix = suffix_of(linked[0].table, format)
    headers = {"Content-Type": _MEDIA_TYPES[suffix], "Content-Disposition": f'attachment; filename="linked.{suffix}"'}
    return Response(file.getvalue(), headers=headers)  # A CSV file keeps its encoding, so none is declared.
