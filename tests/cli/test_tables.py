import json

import pytest

from kilolink.demo.dumps import DATA

COUNTRIES = (DATA / "tables" / "countries.csv").read_text()
FRANCE = "https://en.wikipedia.org/wiki/France"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.csv").write_text(COUNTRIES)
    (tmp_path / "in" / "b.xlsx").write_bytes(b"PK\3\4 broken")
    (tmp_path / "in" / "c.tsv").write_text(COUNTRIES.replace(",", "\t"))
    return tmp_path / "in"


def test_stdin_to_json_lines(demo_cli):
    first = json.loads(demo_cli("link", "table", "-", input=COUNTRIES).stdout.splitlines()[0])
    expected = {"table": "stdin", "row": 1, "column": 0, "text": "France", "kb": "wikipedia", "uri": FRANCE}
    assert first.items() >= expected.items()


def test_a_bad_file_is_reported_and_the_rest_are_done(demo_cli, folder, tmp_path):
    run = demo_cli("link", "table", folder, "-o", f"{tmp_path}/out/")
    assert (run.returncode, "b.xlsx" in run.stderr) == (1, True)
    assert sorted(path.name for path in (tmp_path / "out").iterdir()) == ["a.csv", "c.csv"]
    assert (tmp_path / "out" / "c.csv").read_text().splitlines()[1].startswith(f"France,Paris,France,{FRANCE},")


@pytest.mark.parametrize("output", [".", "a.csv", "../in/a.csv"])
def test_the_output_never_replaces_an_input(demo_cli, folder, output):
    assert "one of the inputs" in demo_cli("link", "table", folder, "-o", folder / output).stderr
    assert (folder / "a.csv").read_text() == COUNTRIES


def test_a_failure_keeps_the_earlier_output(demo_cli, folder, tmp_path):
    (output := tmp_path / "out.csv").write_text("earlier")
    assert "did you mean wikipedia" in demo_cli("link", "table", folder, "--kb", "wikipeda", "-o", output).stderr
    assert (output.read_text(), sorted(path.name for path in tmp_path.iterdir())) == ("earlier", ["in", "out.csv"])


def test_semtab(demo_cli, folder, tmp_path):
    (targets := tmp_path / "targets.csv").write_text("a,0,1\n")
    options = ["--targets", targets, "--column-first", "--format", "semtab"]
    assert demo_cli("link", "table", folder / "a.csv", *options).stdout == f"a,0,1,{FRANCE}\n"
    assert demo_cli("link", "table", folder / "a.csv", "--format", "semtab-cpa").stdout.startswith("a,0,1,")


def test_evaluation_counts_as_semtab_does(demo_cli, demo_store, tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "t.csv").write_text("Country\nFrance\nGermany\nXqzzy\nItaly\n")
    gold = [FRANCE, FRANCE, FRANCE, "https://example.org/unknown"]  # right, wrong, unanswered, and not in the KB
    (tmp_path / "cea.csv").write_text("".join(f"t,{row},0,{uri}\n" for row, uri in enumerate(gold, 1)))
    scores = demo_store.evaluate_tables(tmp_path)
    measures = ("precision, gold in KB", "recall, gold in KB", "F1, all gold", "lenient F1, gold in KB")
    assert [scores[f"{tmp_path.name}: {name}"] for name in measures] == pytest.approx([1 / 2, 1 / 3, 2 / 7, 1 / 2])
    assert "F1, gold in KB" in demo_cli("evaluate", "tables", tmp_path).stdout
