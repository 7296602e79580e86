"""Building a whole graph from CSV files with `neo4j-admin`, and putting it in the place of the local server's."""

import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .java import run_admin
from .layout import ServerPaths
from .server import LocalServer

LIST_SEPARATOR = "\x1f"
LARGEST_VALUE = 4 << 20  # characters
_HEAP_MEGABYTES = 512


@dataclass(frozen=True)
class GraphFiles:
    """CSV files with the importer's headers. A node's `:ID` becomes its internal id, so they count up from 0."""

    nodes: Sequence[Path]
    relationships: Sequence[Path]


def build_graph(server: LocalServer, files: GraphFiles, draft: Path) -> None:
    """Make `draft` a Neo4j folder with this graph. The server is not touched."""
    (draft / "conf").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("neo4j.conf"), draft / "conf")
    arguments = [
        *("database", "import", "full", "neo4j"),
        "--id-type=actual",
        "--multiline-fields=true",
        f"--array-delimiter=U+{ord(LIST_SEPARATOR):04X}",
        f"--read-buffer-size={2 * LARGEST_VALUE}",
        "--bad-tolerance=0",
        f"--max-off-heap-memory={server.folder.state().page_cache}m",
        f"--report-file={draft / 'report'}",
        *(f"--nodes={file}" for file in files.nodes),
        *(f"--relationships={file}" for file in files.relationships),
    ]
    run_admin(draft, arguments, [f"-Xmx{_HEAP_MEGABYTES}m"])


def adopt_graph(server: LocalServer, draft: Path, log_position: tuple[int, int]) -> bool:
    """Replace the server's graph by the draft's, unless anything was written since its log was at this position.

    Users and passwords are in Neo4j's system database, which is kept. Like a restore, this is all or nothing.
    """
    folder = server.folder
    replaced = {folder.database, folder.transactions, folder.catalog_seal}
    with server.paused():
        if folder.log_position() != log_position:
            return False
        shutil.copytree(
            folder.data,
            ServerPaths(draft).data,
            ignore=lambda parent, names: [name for name in names if Path(parent, name) in replaced],
            copy_function=_copy_durably,
            dirs_exist_ok=True,
        )
        folder.catalog_seal.unlink(missing_ok=True)
        draft.rename(folder.restored)
        folder.finish_restore()
    return True


def _copy_durably(source: str, target: str) -> None:
    with open(shutil.copy2(source, target), "rb+") as copy:
        os.fsync(copy.fileno())
