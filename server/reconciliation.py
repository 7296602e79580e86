"""The W3C Reconciliation Service API 0.2, which OpenRefine speaks: one service for each KB.

A query that fails makes the whole request fail. An empty result always means that nothing matched.
"""

import re
from html import escape
from importlib.metadata import version
from typing import Annotated, Any, Literal
from urllib.parse import parse_qsl, quote, unquote, unquote_plus

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from ..common.errors import InputError, NotFoundError
from ..common.safe_text import is_web_address
from ..engine.explore.lookup import Lookup
from ..engine.explore.vocabulary import VocabularyTerm
from ..engine.index.index import Entity
from . import schemas
from .hangup import check_client
from .identifiers import Identifiers
from .linking import RawBody
from .reconciliation_messages import EXTENSION, QUERIES, Extension, parse
from .responses import PREVIEW_STYLE, Json
from .service import Served, View

router = APIRouter(prefix="/reconcile/{kb}", tags=["reconciliation"])

_PAGE = 10  # suggestions
_DESCRIPTION = 200  # characters
_PREVIEW_FACTS = 6
# What data extension offers beside a KB's own properties.
_BUILT_IN = {"kilolink:uri": "URI", "kilolink:description": "Description", "kilolink:types": "Types"}
_LIMIT_SETTING = {
    "name": "limit",
    "label": "Limit",
    "type": "number",
    "default": 0,
    "help_text": "The most values to fetch for each row, or 0 for all",
}


@router.get("", response_model=schemas.ReconciliationSchema)
@router.get("/", include_in_schema=False)
def get(kb: str, request: Request, service: Served, queries: str | None = None, extend: str | None = None) -> Json:
    """The manifest, or the answer to `queries` or `extend`."""
    return _answer(service.view(), kb, request, queries, extend)


@router.post("", response_model=schemas.ReconciliationSchema)
@router.post("/", include_in_schema=False)
def post(kb: str, request: Request, body: RawBody, service: Served) -> Json:
    """Answer the form field `queries` or `extend`."""
    form = {**request.query_params, **dict(parse_qsl(body.decode(), errors="strict"))}
    if body and "queries" not in form and "extend" not in form:
        raise InputError("send a URL-encoded form with the field `queries` or `extend`")
    return _answer(service.view(), kb, request, form.get("queries"), form.get("extend"))


def _answer(view: View, kb: str, request: Request, queries: str | None, extend: str | None) -> Json:
    if queries is not None:
        return Json(_reconcile(view, kb, queries))
    if extend is not None:
        return Json(_extend(view.lookup(kb), view.identifiers(kb), parse(EXTENSION, "extend", extend)))
    root = str(request.base_url).rstrip("/").removesuffix(request.scope.get("root_path", ""))
    url = f"{root}{request.scope.get('root_path', '')}/reconcile/{quote(kb)}"
    return Json(_manifest(view.lookup(kb), view.identifiers(kb), url))


def _manifest(lookup: Lookup, ids: Identifiers, url: str) -> dict[str, Any]:
    """Clients write `view` into their users' data, so it never holds this server's address or token."""
    kb = lookup.index.kb
    space = ids.namespace or f"urn:kilolink:{quote(kb.name)}:"
    return {
        "versions": ["0.2"],
        "name": f"{kb.title or kb.name} (Kilolink)",
        "serviceVersion": version("kilolink"),
        "identifierSpace": space,
        "schemaSpace": f"urn:kilolink:{quote(kb.name)}:schema",
        "defaultTypes": [_named(term) for term in lookup.types.complete("", _PAGE)],
        "batchSize": 50,
        **({"view": {"url": ids.view_template}} if ids.view_template else {}),
        "preview": {"url": f"{url}/preview?id={{{{id}}}}", "width": 420, "height": 180},
        "suggest": {
            kind: {"service_url": url, "service_path": f"/suggest/{kind}"} for kind in ("entity", "type", "property")
        },
        "extend": {
            "propose_properties": {"service_url": url, "service_path": "/properties"},
            "property_settings": [_LIMIT_SETTING],
        },
    }


def _reconcile(view: View, kb: str, text: str) -> dict[str, Any]:
    reconcile, ids, messages = view.reconciler(kb), view.identifiers(kb), parse(QUERIES, "queries", text)
    answers = reconcile([message.as_query(ids.own_id) for message in messages.values()])
    return {
        key: {
            "result": [
                {
                    **_candidate(candidate.entity, ids),
                    "score": round(100 * float(candidate.confidence), 2),
                    "match": bool(answer.match) and place == 0,
                    "type": [{"id": type.id, "name": type.title or type.id} for type in candidate.types],
                }
                for place, candidate in enumerate(answer.candidates)
            ]
        }
        for key, answer in zip(messages, answers, strict=True)
    }


def _extend(lookup: Lookup, ids: Identifiers, extension: Extension) -> dict[str, Any]:
    meta, columns = [], []
    for wanted in extension.properties:
        number = lookup.properties.find(wanted.id)
        if number is None and wanted.id not in _BUILT_IN:
            raise InputError(f"{lookup.index.kb.name} has no property {wanted.id!r}")
        name = _BUILT_IN[wanted.id] if number is None else lookup.properties[number].title
        meta.append({"id": wanted.id, "name": name})
        columns.append((wanted.id, number, wanted.limit))
    rows = {}
    for id in extension.ids:
        check_client()
        entity = ids.find(id)
        rows[id] = {
            name: []
            if entity is None
            else [_value(value, ids) for value in _values(lookup, entity, name, number)[:limit]]
            for name, number, limit in columns
        }
    return {"meta": meta, "rows": rows}


def _values(lookup: Lookup, entity: int, name: str, property: int | None) -> list[Entity | str]:
    if property is not None:
        return [value for _, value in lookup.facts_of(entity, property)]
    if name == "kilolink:types":
        return [type.title for type in lookup.types_of(entity)]
    text = lookup.index.uris[entity] if name == "kilolink:uri" else lookup.index.descriptions[entity]
    return [text] if text else []


def _value(value: Entity | str, ids: Identifiers) -> dict[str, Any]:
    """A number only where nothing is lost by it, so `007` stays text. OpenRefine reads an `int` as 32 bits."""
    if isinstance(value, Entity):
        return {"id": ids.of(value), "name": value.title or value.id}
    if re.fullmatch(r"0|-?[1-9][0-9]{0,9}", value) and -(2**31) <= int(value) < 2**31:
        return {"int": int(value)}
    if re.fullmatch(r"-?[0-9]+\.[0-9]+", value) and repr(float(value)) == value:
        return {"float": float(value)}
    return {"str": value}


@router.get("/suggest/{kind}", response_model=schemas.SuggestionsSchema)
def suggest(
    kb: str,
    kind: Literal["entity", "type", "property"],
    service: Served,
    prefix: Annotated[str, Query(max_length=1000)] = "",
    cursor: Annotated[int, Query(ge=0, le=1000)] = 0,
) -> Json:
    """Complete what a user is typing."""
    view, end = service.view(), cursor + _PAGE
    lookup = view.lookup(kb)
    if kind == "entity":
        ids = view.identifiers(kb)
        numbers = dict.fromkeys([ids.find(prefix), *lookup.complete(prefix, end)])
        found = [
            {**_candidate(lookup.index.entity(number), ids), "notable": list(map(_named, lookup.types_of(number)[:3]))}
            for number in numbers
            if number is not None
        ]
    elif kind == "type":
        found = list(map(_named, lookup.types.complete(prefix, end)))
    else:
        built_in = [
            VocabularyTerm(id, name)
            for id, name in _BUILT_IN.items()
            if prefix and name.lower().startswith(prefix.lower())
        ]
        found = list(map(_named, lookup.properties.complete(prefix, end) + built_in))
    return Json({"result": found[cursor:end]})


@router.get("/properties", response_model=schemas.ProposalSchema)
def propose_properties(kb: str, service: Served, type: str = "", limit: Annotated[int, Query(ge=1)] = 30) -> Json:
    """The properties that entities of a type usually have, to add as columns."""
    lookup = service.view().lookup(kb)
    usual = lookup.usual_properties(lookup.types.find(type), limit)
    proposed = [*usual, *map(VocabularyTerm._make, _BUILT_IN.items())][:limit]
    return Json({"type": type, "limit": limit, "properties": list(map(_named, proposed))})


@router.get("/view", response_class=RedirectResponse)
def view_entity(kb: str, id: str, request: Request, service: Served) -> Response:
    """Go to the entity's own page, or show its preview if it has none."""
    lookup, number = _entity_asked_for(service.view(), kb, id, request)
    uri = lookup.index.uris[number]
    return RedirectResponse(uri) if is_web_address(uri) else _preview(lookup, number)


@router.get("/preview", response_class=HTMLResponse)
def preview(kb: str, id: str, request: Request, service: Served) -> Response:
    """A small page on an entity, which clients show beside a candidate."""
    return _preview(*_entity_asked_for(service.view(), kb, id, request))


def _entity_asked_for(view: View, kb: str, id: str, request: Request) -> tuple[Lookup, int]:
    """OpenRefine escapes the finished URL. The KB's name is then escaped twice, and an id's `&` and `+` not at all."""
    kb = kb if kb in view.kbs else unquote(kb)
    lookup, ids = view.lookup(kb), view.identifiers(kb)
    raw = request.scope["query_string"].decode("latin-1").removeprefix("id=")
    for spelling in (unquote(raw), unquote_plus(raw), id):
        if (number := ids.find(spelling)) is not None:
            return lookup, number
    raise NotFoundError(f"{lookup.index.kb.name} has no entity {id!r}")


def _preview(lookup: Lookup, number: int) -> HTMLResponse:
    entity = lookup.index.entity(number)
    facts = "".join(
        f"<dt>{escape(lookup.index.property_terms.titles[property])}"
        f"<dd>{escape(value.title if isinstance(value, Entity) else value[:_DESCRIPTION])}"
        for property, value in lookup.facts_of(number)[:_PREVIEW_FACTS]
    )
    types = ", ".join(type.title for type in lookup.types_of(number)[:3])
    return HTMLResponse(
        f'<!doctype html><meta charset="utf-8"><title>{escape(entity.title)}</title>'
        f"<style>{PREVIEW_STYLE}</style>"
        f"<h1>{escape(entity.title)} <small>{escape(types)}</small></h1>"
        f"<p>{escape(entity.description)}</p><dl>{facts}</dl>"
    )


def _named(term: VocabularyTerm) -> dict[str, str]:
    return {"id": term.id, "name": term.title or term.id}


def _candidate(entity: Entity, ids: Identifiers) -> dict[str, str]:
    name, description = entity.title or entity.id, entity.description[:_DESCRIPTION]
    return {"id": ids.of(entity), "kb_id": entity.id, "name": name, "description": description}
