"""A store's own Neo4j, started when a command needs it and shared by all commands."""

import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from ...common.errors import GraphError, InputError, KilolinkError
from ...common.progress import Progress
from ..settings import Server
from ..statement import statement
from .disk import disk_of, free_bytes, full_disk, naming_the_disk, require_room
from .folder import ServerFolder, State, read_log, spawn
from .home import private_folder

_IDLE_SECONDS = 1800
_SECONDS_FOR_QUERIES = 10  # that are running when the server is to pause


@dataclass(frozen=True)
class RunningServer(Server):
    """Differs after a restart on the same port, so that no connection to the earlier process is used."""

    database: str | None = "neo4j"
    pid: int = 0
    folder: Path = Path()

    def failure(self, message: str, *, fatal: bool) -> KilolinkError | None:
        """Call this on an error of the server's own. If it cannot go on, it is ended, and the cause is returned."""
        folder = ServerFolder(self.folder)
        full = folder.ran_out_of_space()
        if not (fatal or full or folder.has_panicked()):
            return None
        with folder.lock():
            if (state := folder.state()).java == self.pid:
                folder.stop(state, failed=True)
        if full:
            return full_disk(self.folder)
        return GraphError(f"Neo4j failed on {disk_of(self.folder)} and the next command restarts it: {message}")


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
        self.home = home
        self.progress = progress or Progress()
        self.folder = ServerFolder(home.resolve() / "neo4j")
        self._known: tuple[State, Server] | None = None

    def ensure(self) -> Server:
        """Install and start the server if need be, and mark it as in use. Cheap while it runs."""
        state = self._in_use() or self._start()
        if self._known is None or self._known[0] != state:
            self._known = (state, self._address(state))
        return self._known[1]

    def begin(self) -> None:
        """Launch the server if need be, and leave it to `ensure` to wait for it."""
        if not self._in_use():
            with self._starting() as idle_seconds:
                self._run(idle_seconds)

    def stop(self) -> bool:
        """Stop the server, and say whether it was running."""
        if not self.folder.path.exists():
            return False
        with self.folder.lock():
            return self.folder.stop(self.folder.state())

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Keep the server stopped. A running write ends first, and commands that need the server wait."""
        folder, told = self.folder, False
        private_folder(self.home, folder.path.name)
        while True:
            with folder.lock():
                if self._falls_quiet(state := folder.state()):
                    folder.stop(state)
                    folder.finish_restore()
                    yield
                    return
            if not told:
                self.progress.note("Waiting for another command that is writing to the graph")
                told = True
            time.sleep(2)

    def _falls_quiet(self, state: State) -> bool:
        """Admit no new statement, and let running ones end. False, with the server open again, if there is a writer."""
        from neo4j.exceptions import DriverError, Neo4jError

        from ..connection import local_session

        folder = self.folder
        if not folder.java(state) or not folder.ready.exists():
            return True
        folder.ready.unlink()
        deadline = time.monotonic() + _SECONDS_FOR_QUERIES
        with suppress(DriverError, Neo4jError), local_session(self._address(state)) as session:
            while time.monotonic() < deadline:
                time.sleep(0.25)  # for a statement that has just been admitted to show
                roles = session.run(statement("local/roles")).value()  # pyright: ignore[reportArgumentType]
                if "writer" in roles:
                    folder.ready.touch()
                    return False
                if len(roles) == 1:
                    break
        return True

    def status(self) -> Status:
        """Starts nothing, and does not count as use."""
        folder, state = self.folder, self.folder.state()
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
        password = self.folder.password_file.read_text().strip()
        return RunningServer(
            f"bolt://127.0.0.1:{state.port}", password=password, pid=state.java, folder=self.folder.path
        )

    def _in_use(self) -> State | None:
        try:
            os.utime(self.folder.ready)
        except OSError:  # `_start` says why
            return None
        state = self.folder.state()
        return state if self.folder.java(state) and self.folder.watcher(state) else None

    def _start(self) -> State:
        """Each step is skipped if it is done, so this also takes over from a command that was interrupted."""
        from .repair import has_torn_log, rebuild_failed_indexes, require_room_to_cut

        folder = self.folder
        with self._starting() as idle_seconds:
            state = self._run(idle_seconds)
            if not folder.ready.exists():
                opened = self._await(state)
                if not opened and has_torn_log(folder):
                    require_room_to_cut(folder)
                    self.progress.note(
                        "The graph's log ends in a write that failed, as on a full disk. "
                        f"That part is being moved into a zip file under {folder.data}"
                    )
                    opened = self._await(state := self._run(idle_seconds, cut_log=True))
                if not opened and folder.ran_out_of_space():
                    raise full_disk(folder.path)
                if not opened:
                    raise GraphError(f"Neo4j did not start: {self._failure()} (see {folder.log.parent})")
                from ..connection import plain_errors

                server = self._address(state)
                with plain_errors(Server(server.uri)):  # as any server, since `failure` would wait for the lock
                    rebuild_failed_indexes(server)
            folder.ready.touch()
            return state

    @contextmanager
    def _starting(self) -> Iterator[float]:
        """Hold the folder's lock, and yield the idle seconds after which the server is to stop."""
        folder, idle_seconds = self.folder, _idle_seconds()
        with naming_the_disk(folder.path):
            if not os.access(private_folder(self.home, folder.path.name), os.W_OK):
                raise GraphError(f"this needs Neo4j, which cannot start because {folder.path} is read-only")
            with folder.lock():
                yield idle_seconds

    def _run(self, idle_seconds: float, *, cut_log: bool = False) -> State:
        """See to it that the server's process and its watcher run."""
        from .launch import launch

        folder = self.folder
        state = folder.state()
        if folder.java(state) and ("shutdown initiated" in read_log(folder.log) or folder.has_panicked()):
            folder.stop(state)
        if not folder.java(state):
            folder.ready.unlink(missing_ok=True)
            folder.finish_restore()
            require_room(folder.path, 0, "to start Neo4j")
            state = launch(folder, self.progress, cut_log=cut_log)
        if not folder.watcher(state):
            watch = [sys.executable, "-P", "-m", f"{__package__}.watcher", str(state.java), str(idle_seconds)]
            watcher = spawn([*watch, str(folder.path)], Path(folder.path.anchor), folder.console)
            folder.save(state := replace(state, watcher=watcher, idle_seconds=idle_seconds))
        return state

    def _await(self, state: State) -> bool:
        """Whether the graph opens. If not, the server is ended, since Neo4j would run on without its database."""
        folder = self.folder
        with self.progress.task("Starting Neo4j"):
            while not (started := re.search(r" INFO +Started\.$", read_log(folder.log), re.MULTILINE)):
                if not folder.java(state) or not free_bytes(folder.path):  # the latter leaves its log silent
                    break
                time.sleep(0.05)
        if started and not re.search(r" ERROR .*Failed to start", read_log(folder.debug_log)):
            return True
        folder.stop(state, failed=True)
        return False

    def _failure(self) -> str:
        lines = (read_log(self.folder.console) + read_log(self.folder.log)).splitlines()
        logged = read_log(self.folder.debug_log).splitlines() + lines
        causes = [line for line in logged if re.search(r"^Caused by: | ERROR ", line)]
        if causes:
            return causes[-1].removeprefix("Caused by: ").strip()
        plain = [line for line in lines if line.strip() and not re.search(r" INFO | warning: |^Picked up ", line)]
        return ": ".join(plain[:2]) or "it was ended from outside"


def _idle_seconds() -> float:
    value = os.environ.get("KILOLINK_NEO4J_IDLE", "").strip() or str(_IDLE_SECONDS)
    if not re.fullmatch(r"\d+(\.\d+)?", value):
        raise InputError(f"KILOLINK_NEO4J_IDLE is {value!r}, but must be a number of seconds, or 0 for never")
    return float(value)
