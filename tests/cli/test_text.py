import json

import pytest
from pynif import NIFCollection

TEXT = "Café 😀\r\nTrains to Paris."


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_offsets_count_the_text_as_it_was_saved(demo_cli, tmp_path, encoding):
    (path := tmp_path / "a.txt").write_bytes(TEXT.encode(encoding))
    [mention] = json.loads(demo_cli("link", "text", path).stdout)["mentions"]
    assert (mention["start"], mention["end"], mention["title"]) == (18, 23, "Paris")


def test_json_lines_with_spans(demo_cli):
    lines = [{"id": "a", "text": "Zork in Rome", "mentions": [{"start": 0, "end": 4}]}, {"id": 7, "text": ""}]
    first, second = map(
        json.loads, demo_cli("link", "text", "-", input="\n".join(map(json.dumps, lines))).stdout.splitlines()
    )
    assert [(one["text"], one["kb"], one["title"], one["uri"]) for one in first["mentions"]] == [
        ("Zork", None, None, None)
    ]
    assert (second["id"], second["collection"], second["mentions"]) == (7, None, [])


def test_a_bad_line_is_named(demo_cli):
    run = demo_cli("link", "text", "-", input='{"text": "a"}\n{"text": 1}\n')
    assert (run.returncode, "line 2" in run.stderr, "Traceback" in run.stderr) == (1, True, False)


def test_nif(demo_cli):
    [context] = NIFCollection.loads(demo_cli("link", "text", "-", "--format", "nif", input=TEXT).stdout).contexts
    assert [phrase.taIdentRef for phrase in context.phrases] == ["https://en.wikipedia.org/wiki/Paris"]


def test_pages_and_terminals_show_text_as_text(demo_cli):
    text = "In Paris <script> [bold]x \x1b[2J"
    assert "<script>" not in demo_cli("link", "text", "-", "--format", "html", input=text).stdout
    shown = demo_cli("link", "text", "-", "--format", "table", input=text).stdout
    assert "[bold]x" in shown and "\x1b" not in shown
