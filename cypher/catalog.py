"""The list of KBs. A local store keeps a copy of it in its cache, so that linking needs no running server.

Every other cache is found through the revisions in this list, so only the copy has to be tied to its graph. A seal
among the graph's own files does that: files that are put back bring another seal, or a shorter transaction log.
"""

from __future__ import annotations

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import fields
from typing import TYPE_CHECKING, Any

from ..common.files import replacing
from .local.home import private_folder
from .local.layout import ServerPaths
from .model import KB
from .statement import statement

if TYPE_CHECKING:
    from .turns import SharedGraph

_FIELDS = [field.name for field in fields(KB)]


def kb_of(properties: dict[str, Any]) -> KB:
    return KB(**{name: properties[name] for name in _FIELDS if properties.get(name) is not None})


def _by_name(nodes: list[dict[str, Any]]) -> dict[str, KB]:
    return {node["name"]: kb_of(node) for node in sorted(nodes, key=lambda node: node["name"])}


class Catalog:
    def __init__(self, graph: SharedGraph) -> None:
        self._graph = graph
        self._copy = graph.home / "cache" / "catalog.json"
        self._layout = ServerPaths(graph.home / "neo4j")
        self._parsed: tuple[bytes, dict[str, KB]] = (b"", {})

    def read(self) -> dict[str, KB]:
        """The KBs by name. It does not wait for a running load, whose KB keeps its earlier version to the end."""
        graph = self._graph
        local = graph.own_server is None
        if local and (copied := self._read_copy()) is not None:
            return copied
        if local and not self._layout.path.exists():  # not worth installing a server for
            return {}
        if graph.is_writing or (graph.run("store/state")[0]["changing"] and not graph.recover()):
            return _by_name(graph.run("kb/list")[0]["kbs"])
        with graph.reading() as transaction:  # a writer deletes the copy only once its readers have left
            kbs = _by_name(transaction.run(statement("kb/list")).single(strict=True)["kbs"])  # pyright: ignore[reportArgumentType]
            if local:
                with suppress(OSError):  # on a full disk, the next command asks the graph again
                    self._write_copy(json.dumps([vars(kb) for kb in kbs.values()]).encode())
        return kbs

    def get(self, name: str) -> KB | None:
        """One KB as `read` gives it."""
        return self.named([name]).get(name)

    def named(self, names: list[str]) -> dict[str, KB]:
        """Those of these KBs that exist, as `read` gives them. Without a copy of the list, only they are asked for."""
        graph = self._graph
        if graph.own_server is None and (self._copy.exists() or not self._layout.path.exists()):
            kbs = self.read()
            return {name: kbs[name] for name in names if name in kbs}
        if not graph.is_writing and graph.run("store/state")[0]["changing"]:
            graph.recover()
        return _by_name([record["kb"] for record in graph.run("kb/get", kbs=names)])

    def _write_copy(self, data: bytes) -> None:
        private_folder(self._graph.home, "cache")
        seal = {"digest": hashlib.sha256(data).hexdigest(), "log": self._layout.log_position()}
        for path, content in {self._layout.catalog_seal: json.dumps(seal).encode(), self._copy: data}.items():
            with replacing(path) as draft:
                draft.write_bytes(content)

    def _read_copy(self) -> dict[str, KB] | None:
        """None if it is missing, damaged, or another graph's."""
        try:
            data = self._copy.read_bytes()
            if not self._is_sealed(data):
                return None
            if data != self._parsed[0]:
                self._parsed = (data, _by_name(json.loads(data)))
        except (FileNotFoundError, ValueError):
            return None
        return self._parsed[1]

    def _is_sealed(self, data: bytes) -> bool:
        layout = self._layout
        if not layout.catalog_seal.exists():  # a read-only graph can neither be asked nor be given a seal
            return layout.path.exists() and not os.access(layout.path, os.W_OK)
        seal = json.loads(layout.catalog_seal.read_bytes())
        return seal["digest"] == hashlib.sha256(data).hexdigest() and tuple(seal["log"]) <= layout.log_position()

    def forget(self) -> None:
        self._copy.unlink(missing_ok=True)
        self._layout.catalog_seal.unlink(missing_ok=True)
