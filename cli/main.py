"""The `kilolink` command."""

import gc
import os
import sys

from ..common.errors import KilolinkError
from ..common.parallel import collect_rarely

# Importing these registers their commands.
from . import corrections, db, demo, explore, export, load, serve, tables, text, train  # noqa: F401
from .app import app


def main() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # its threads only spin beside the worker processes
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")  # or LightGBM's threads spin while they wait for a busy core
    collect_rarely()
    try:
        app(prog_name="kilolink")
    except Exception as error:
        if os.environ.get("KILOLINK_TRACEBACK") and not isinstance(error, KilolinkError | OSError):
            raise
        sys.exit(f"kilolink: {_explained(error)}")
    finally:
        gc.freeze()  # Python would otherwise search all objects for cycles as it ends.


def _explained(error: Exception) -> str:
    match error:
        case OSError(filename=str(name), strerror=str(cause)):
            return f"{name}: {cause}"
        case KilolinkError() | OSError():
            return str(error)
        case MemoryError():
            return "there is not enough memory: split the input, or lower KILOLINK_WORKERS"
    return f"a fault in Kilolink itself, {type(error).__name__}: {error} (KILOLINK_TRACEBACK=1 shows where)"
