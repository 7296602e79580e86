"""The README and the guides, followed as a reader would.

A block after "`NAME`:" is saved as that file. In a `console` block, `$` begins a command, and the lines after it are
its output. They must be all of stdout, and may leave out messages on stderr, which vary. The backup is in another kind
of block, because it restarts Neo4j, and is left to cypher/test_backups.py.
"""

import os
import re
import socket
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from support import command_for

ROOT = Path(__file__).parent.parent
GUIDES = ROOT / "docs" / "guides"
BLOCK = re.compile(r"(?:`(?P<file>[\w.]+)`:\n\n)?^```(?P<language>[\w-]*)\n(?P<body>.*?)^```$", re.M | re.S)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n)((?:(?!\$ ).*\n)*)", re.M)
SHOWN_PORT = "8765"
# The pages of one reading share a folder and a store.
READINGS = [["spreadsheet"], ["wikis", "cypher"], ["team"]]


def lines(text):
    return [line.rstrip() for line in text.splitlines() if line.strip()]


class Reader(ExitStack):
    """Types commands into bash. A server takes a free port, and runs until the reader is closed."""

    def __init__(self, folder, home):
        super().__init__()
        self.folder = folder
        self.env = os.environ | {"KILOLINK_HOME": str(home), "no_proxy": "127.0.0.1", "PYTHON": sys.executable}
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = str(free.getsockname()[1])

    def follow(self, page):
        for block in BLOCK.finditer(page.read_text("utf-8")):
            if block["language"] == "console":
                for command, shown in COMMAND.findall(block["body"]):
                    self.check(command, lines(shown))
            elif block["file"]:
                (self.folder / block["file"]).write_text(block["body"], "utf-8")

    def check(self, command, shown):
        output, messages = self.run(command)
        assert [line for line in shown if line not in lines(messages)] == lines(output), command + messages

    def run(self, command):
        serves = "kilolink serve" in command
        script = f'kilolink() {{ {"exec" * serves} "$PYTHON" -P -m kilolink "$@"; }}\n{command}'
        process = subprocess.Popen(
            ["bash", "-o", "pipefail", "-c", script.replace(SHOWN_PORT, self.port)],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )
        self.enter_context(process)
        self.callback(process.kill)
        if serves:
            greeting = process.stderr.readline() + process.stderr.readline()
            return "", greeting.replace(self.port, SHOWN_PORT)
        output, messages = process.communicate(timeout=300)
        assert process.returncode == 0, command + messages
        return output, messages


@pytest.mark.parametrize("page", [ROOT / "README.md", GUIDES / "documents.md"], ids=lambda page: page.stem)
def test_a_page_about_files_needs_no_neo4j(tmp_path, page):
    with Reader(tmp_path, tmp_path / "home") as reader:
        reader.follow(page)
    assert (tmp_path / "home" / "cache").exists() and not (tmp_path / "home" / "neo4j").exists()


@pytest.mark.parametrize("names", READINGS, ids="+".join)
def test_a_guide_shows_what_its_commands_print(store, tmp_path, names):
    with Reader(tmp_path, store.home) as reader:
        for name in names:
            reader.follow(GUIDES / f"{name}.md")


def test_the_samples_replace_no_folder(tmp_path):
    (own := tmp_path / "wikipedia.xml").write_text("mine")
    assert "exists already" in command_for(tmp_path / "home")("demo", "--copy-to", tmp_path).stderr
    assert own.read_text() == "mine"


def test_every_guide_is_followed_and_linked():
    pages = sorted(page.stem for page in GUIDES.glob("*.md"))
    assert sorted(["documents", *(name for names in READINGS for name in names)]) == pages
    assert sorted(re.findall(r"docs/guides/(\w+)\.md", (ROOT / "README.md").read_text("utf-8"))) == pages
