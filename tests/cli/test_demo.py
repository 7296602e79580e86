import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from kilolink import Store
from kilolink.cli.demo import demo


@pytest.fixture(scope="module")
def demo_runs(tmp_path_factory):
    """The home, and two runs of the demo in it, with a server of the user's named that must not be used."""
    home = tmp_path_factory.mktemp("home")
    env = os.environ | {"KILOLINK_HOME": str(home), "KILOLINK_NEO4J_URI": "unusable://", "COLUMNS": "160"}
    command = [sys.executable, "-P", "-m", "kilolink", "demo"]
    results = [subprocess.run(command, env=env, capture_output=True, encoding="utf-8", timeout=900) for _ in range(2)]
    assert [result.returncode for result in results] == [0, 0], results[0].stderr + results[1].stderr
    return home, *results


def test_it_keeps_to_its_own_store_and_leaves_no_server(demo_runs):
    home, *_ = demo_runs
    assert [path.name for path in home.iterdir()] == ["demo"]
    assert not Store(home / "demo").database_status().running


def test_a_second_run_loads_nothing_and_shows_the_same(demo_runs):
    _, first, second = demo_runs
    assert "holmes" in first.stderr
    assert "holmes" not in second.stderr
    assert second.stdout == first.stdout


def test_the_hard_cases(demo_runs):
    for line in (
        r"United Kingdom +wikipedia:United Kingdom \d",
        r"United Kingdom +wikipedia:United Kingdom \(album\)",
        r"Christian Democrats +wikipedia:Christian Democrats \(Denmark\)",
        r"Christian Democrats +wikipedia:Christian Democrats \(Sweden\)",
        "London +London +holmes",
        "London +London +wikipedia",
        r"Osei, Katherine +staff:Katherine Osei",
        r"CH-7015 +Ostrow Oak Chair",
    ):
        assert re.search(f"(?m)^{line}", demo_runs[1].stdout), line


def test_the_query_and_the_next_steps(demo_runs):
    output = demo_runs[1].stdout
    assert re.search(r"holmes +https://holmes.example.org/wiki/London .*editorial", output)
    assert re.search(r"arthur +https://arthur.example.org/wiki/London .*editorial", output)
    assert "kilolink load" in output.splitlines()[-1]


def test_a_copy_may_have_a_name_with_a_tilde(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    demo(Path("~old-demo"))
    assert (tmp_path / "~old-demo" / "wikipedia.xml").is_file()
