"""The `kilolink` command."""

import os
import sys

from ..common.errors import KilolinkError
from ..common.parallel import collect_rarely
from . import db, demo, explore, load, serve, tables, text, train  # noqa: F401 (importing registers their commands)
from .app import app


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only spin beside the worker processes
    collect_rarely()
    try:
        app(prog_name="kilolink")
    except (KilolinkError, OSError) as error:
        sys.exit(f"kilolink: {error}")
