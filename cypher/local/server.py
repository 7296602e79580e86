"""A store's own Neo4j, started when a command needs it and shared by all commands."""

import os
import re
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path

from ...common.errors import GraphError, InputError
from ...common.progress import Progress
from ..settings import Server
from .folder import ServerFolder, State, spawn

_IDLE_SECONDS = 1800


@dataclass(frozen=True)
class RunningServer(Server):
    """Differs after a restart on the same port, so that no connection to the earlier process is used."""

    pid: int = 0


@dataclass(frozen=True)
class Status:
    running: bool
    server: Server | None  # None before the first start
    folder: Path
    password_file: Path
    log: Path
    pid: int | None
    heap_megabytes: int
    page_cache_megabytes: int
    idle_seconds: float  # after which it stops; 0 for never


class LocalServer:
    def __init__(self, home: Path, progress: Progress | None = None) -> None:
        self.progress = progress or Progress()
        self._folder = ServerFolder(home.resolve() / "neo4j")
        self._known: tuple[State, Server] | None = None

    def ensure(self) -> Server:
        """Install and start the server if need be, and mark it as in use. Cheap while it runs."""
        state = self._in_use() or self._start()
        if self._known is None or self._known[0] != state:
            self._known = (state, self._address(state))
        return self._known[1]

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not self._folder.path.exists():
            return False
        with self._folder.lock():
            return self._folder.stop(self._folder.state())

    def status(self) -> Status:
        """Starts nothing, and does not count as use."""
        folder, state = self._folder, self._folder.state()
        running = folder.java(state) is not None
        return Status(
            running,
            self._address(state) if state.port else None,
            folder.path,
            folder.password_file,
            folder.log,
            state.java if running else None,
            state.heap,
            state.page_cache,
            state.idle_seconds,
        )

    def _address(self, state: State) -> Server:
        password = self._folder.password_file.read_text().strip()
        return RunningServer(f"bolt://127.0.0.1:{state.port}", password=password, pid=state.java)

    def _in_use(self) -> State | None:
        try:
            os.utime(self._folder.ready)
        except FileNotFoundError:
            return None
        state = self._folder.state()
        return state if self._folder.java(state) and self._folder.watcher(state) else None

    def _start(self) -> State:
        """Each step is skipped if it is done, so this also takes over from a command that was interrupted."""
        from .launch import launch

        folder, idle_seconds = self._folder, _idle_seconds()
        folder.path.parent.mkdir(0o700, parents=True, exist_ok=True)
        folder.path.mkdir(0o700, exist_ok=True)
        with folder.lock():
            state = folder.state()
            if folder.java(state) and "shutdown initiated" in _read(folder.log):
                folder.stop(state)
            if not folder.java(state):
                folder.ready.unlink(missing_ok=True)
                state = launch(folder, self.progress)
            if not folder.watcher(state):
                watch = [sys.executable, "-P", "-m", f"{__package__}.watcher", str(state.java), str(idle_seconds)]
                watcher = spawn([*watch, str(folder.path)], Path(folder.path.anchor), folder.console)
                folder.save(state := replace(state, watcher=watcher, idle_seconds=idle_seconds))
            if not folder.ready.exists():
                self._await(state)
            folder.ready.touch()
            return state

    def _await(self, state: State) -> None:
        with self.progress.task("Starting Neo4j"):
            while not re.search(r" INFO +Started\.$", _read(self._folder.log), re.MULTILINE):
                if not self._folder.java(state):
                    raise GraphError(f"Neo4j did not start: {self._failure()} (see {self._folder.log.parent})")
                time.sleep(0.05)

    def _failure(self) -> str:
        lines = (_read(self._folder.console) + _read(self._folder.log)).splitlines()
        causes = [line for line in lines if re.search(r"^Caused by: | ERROR ", line)]
        if causes:
            return causes[-1].removeprefix("Caused by: ").strip()
        plain = [line for line in lines if line.strip() and not re.search(r" INFO | warning: |^Picked up ", line)]
        return ": ".join(plain[:2]) or "it was ended from outside"


def _read(log: Path) -> str:
    return log.read_text(encoding="utf-8", errors="replace") if log.exists() else ""


def _idle_seconds() -> float:
    value = os.environ.get("KILOLINK_NEO4J_IDLE", "").strip() or str(_IDLE_SECONDS)
    if not re.fullmatch(r"\d+(\.\d+)?", value):
        raise InputError(f"KILOLINK_NEO4J_IDLE is {value!r}, but must be a number of seconds, or 0 for never")
    return float(value)
