"""What all parts of a store share."""

from __future__ import annotations

import os
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from ..common.progress import Progress
from ..cypher.settings import Server, default_home

if TYPE_CHECKING:
    from ..cypher.graph import Graph
    from ..engine.index.library import Library


class StoreBase:
    def __init__(
        self,
        home: str | os.PathLike[str] | None = None,
        *,
        server: Server | None = None,
        progress: Progress | None = None,
    ) -> None:
        """`Store()` is the store of the commands: `KILOLINK_HOME`, on `KILOLINK_NEO4J_URI` if that is set.

        `Store(home)` is a store of its own, with a local Neo4j unless `server` names another.
        """
        self.home = (default_home() if home is None else Path(home)).expanduser().absolute()
        self.server = server or (Server.from_environment() if home is None else None)
        self.progress = progress or Progress()

    @cached_property
    def graph(self) -> Graph:
        from ..cypher.graph import Graph

        return Graph(self.home, self.server, self.progress)

    @cached_property
    def library(self) -> Library:
        from ..engine.index.library import Library

        return Library(self.graph)

    def close(self) -> None:
        """Close the connection. The local server stays up for other commands until it is idle."""
        self.graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
