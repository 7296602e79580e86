"""The files and processes through which commands and the watcher share one local server."""

import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import psutil

from ...common.files import replacing

if TYPE_CHECKING:
    from filelock import BaseFileLock

_SECONDS_TO_STOP = 300  # a last checkpoint after a large load takes a while


@dataclass(frozen=True)
class State:
    """The latest start. Its processes may have ended since."""

    port: int = 0
    java: int = 0
    watcher: int = 0
    heap: int = 0  # megabytes
    page_cache: int = 0
    idle_seconds: float = 0


class ServerFolder:
    """`KILOLINK_HOME/neo4j`. Whoever starts or stops the server holds `lock`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.ready = path / "ready"  # exists while the server may be used; its time is that of the latest use
        self.password_file = path / "password"
        self.log = path / "logs" / "neo4j.log"
        self.console = path / "logs" / "console.log"
        self.java_argument = f"--home-dir={path}"
        self._state = path / "state.json"

    def lock(self) -> "BaseFileLock":
        from filelock import FileLock

        return FileLock(self.path / "start.lock")

    def state(self) -> State:
        try:
            return State(**json.loads(self._state.read_bytes()))
        except (FileNotFoundError, NotADirectoryError):
            return State()

    def save(self, state: State) -> None:
        with replacing(self._state) as draft:
            draft.write_text(json.dumps(asdict(state)))

    def java(self, state: State) -> psutil.Process | None:
        return _process(state.java, self.java_argument)

    def watcher(self, state: State) -> psutil.Process | None:
        return _process(state.watcher, str(self.path))

    def stop(self, state: State) -> bool:
        """End the server cleanly, and say whether it was running. Its watcher then ends by itself."""
        self.ready.unlink(missing_ok=True)
        if not (java := self.java(state)):
            return False
        with suppress(psutil.NoSuchProcess):
            java.terminate()
            deadline = time.monotonic() + _SECONDS_TO_STOP
            while self.java(state):
                if time.monotonic() > deadline:
                    java.kill()
                time.sleep(0.05)
        return True


def _process(pid: int, last_argument: str) -> psutil.Process | None:
    """Told by its arguments, since ids are reused and a copy of a store holds the ids of the original."""
    with suppress(psutil.Error):
        if pid and (process := psutil.Process(pid)).cmdline()[-1:] == [last_argument]:
            return process
    return None


def spawn(command: list[str], directory: Path, output: Path, environment: Mapping[str, str] = os.environ) -> int:
    """Start a process that outlives this one, and that its terminal's Ctrl-C does not reach."""
    flags = subprocess.DETACHED_PROCESS | subprocess.CREATE_NEW_PROCESS_GROUP if sys.platform == "win32" else 0
    with output.open("ab") as log:
        process = subprocess.Popen(
            command,
            cwd=directory,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
            creationflags=flags,
        )
    threading.Thread(target=process.wait, daemon=True).start()  # so that it leaves no zombie
    while process.poll() is None and not _process(process.pid, command[-1]):
        time.sleep(0.001)  # its arguments show a moment after it has started
    return process.pid
