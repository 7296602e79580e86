"""Configuring and launching Neo4j's Java process."""

import os
import re
import secrets
import socket
from contextlib import suppress
from pathlib import Path

import psutil

from ...common.errors import GraphError, InputError
from ...common.files import replacing
from ...common.progress import Progress
from .folder import ServerFolder, State, spawn
from .jars import cache_folder, install, listed_jars
from .java import JAVA_COMMAND, AdminError, java_environment, run_admin

_MB = 2**20
# These are twenty times Java's defaults, under which optimising code takes more of a short load than the load itself.
_LATE_COMPILATION = [
    "-XX:Tier4InvocationThreshold=100000",
    "-XX:Tier4MinInvocationThreshold=12000",
    "-XX:Tier4CompileThreshold=300000",
    "-XX:Tier4BackEdgeThreshold=800000",
]


def launch(folder: ServerFolder, progress: Progress, *, cut_log: bool = False) -> State:
    """Start the process, without waiting for it to be ready.

    With `cut_log`, Neo4j moves what it cannot read of its transaction log into a zip file beside it.
    """
    memory = _machine_memory() // _MB
    heap = _megabytes("KILOLINK_NEO4J_HEAP", min(max(memory // 8, 768), 8192))
    page_cache = _megabytes("KILOLINK_NEO4J_PAGECACHE", min(max(memory // 6, 128), 32768))
    jars = cache_folder()
    install(listed_jars(), jars, progress)

    port = _free_port(folder.state().port)
    conf = folder.path / "conf"
    conf.mkdir(exist_ok=True)
    (conf / "neo4j.conf").write_text(
        Path(__file__).with_name("neo4j.conf").read_text()
        + f"server.bolt.listen_address=127.0.0.1:{port}\nserver.memory.pagecache.size={page_cache}m\n"
        + "internal.dbms.tx_log.fail_on_corrupted_log_files=false\n" * cut_log
    )
    folder.log.parent.mkdir(exist_ok=True)
    if not folder.password_file.exists():
        _set_password(folder)
    for log, previous in {folder.log: "previous.log", folder.debug_log: "previous-debug.log"}.items():
        if log.exists():
            log.replace(log.with_name(previous))
    command = [
        *JAVA_COMMAND,
        *_LATE_COMPILATION,
        f"-Xmx{heap}m",
        "org.neo4j.server.CommunityEntryPoint",
        f"--config-dir={conf}",
        folder.java_argument,
    ]
    folder.console.unlink(missing_ok=True)
    state = State(port, spawn(command, jars, folder.console, java_environment()), heap=heap, page_cache=page_cache)
    try:
        folder.save(state)
    except OSError:  # no later command would find the process
        folder.stop(state, failed=True)
        raise
    return state


def _machine_memory() -> int:
    total = psutil.virtual_memory().total
    with suppress(OSError, ValueError):  # a container's limit, if there is one
        return min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return total


def _megabytes(variable: str, default: int) -> int:
    if not (value := os.environ.get(variable, "").strip()):
        return default
    if not (size := re.fullmatch(r"(\d+(?:\.\d+)?) ?([mg])(?:i?b)?", value.lower())):
        raise InputError(f"{variable} is {value!r}, but must be a size such as 512m or 4g")
    return round(float(size[1]) * (1024 if size[2] == "g" else 1))


def _free_port(previous: int) -> int:
    """The previous port if it is free, so that the user's other tools keep their connection settings."""
    try:
        with socket.create_server(("127.0.0.1", previous)) as listener:
            return listener.getsockname()[1]
    except OSError:
        if not previous:
            raise
        return _free_port(0)


def _set_password(folder: ServerFolder) -> None:
    """Give a new server a random password. It is recorded last, so this can be interrupted."""
    password = secrets.token_hex(20)
    try:
        run_admin(folder.path, ["dbms", "set-initial-password", password], ["-Xmx128m", "-XX:TieredStopAtLevel=1"])
    except AdminError as error:
        cause = ": ".join(str(error).replace(password, "...").splitlines()[:3])
        raise GraphError(f"Neo4j did not start, since neo4j-admin could not set its password: {cause}") from None
    with replacing(folder.password_file) as draft:
        draft.touch(0o600)
        draft.write_text(password)
