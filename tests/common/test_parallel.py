import os
import subprocess
import sys
import time

import psutil

from kilolink.common.parallel import run_in_order

ENDLESS = """
import itertools, os, time
from kilolink.common.parallel import run_in_order
worker = next(pid for pid in run_in_order(itertools.repeat(os.getpid)) if pid != os.getpid())
def job():
    if os.getpid() == worker:
        print(worker, flush=True)
    time.sleep(600)
list(run_in_order(itertools.repeat(job)))
"""


def test_workers_end_when_their_parent_is_killed():
    environment = os.environ | {"KILOLINK_WORKERS": "2"}
    with subprocess.Popen([sys.executable, "-P", "-c", ENDLESS], env=environment, stdout=subprocess.PIPE) as parent:
        worker = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
        try:
            parent.communicate(timeout=60)  # The pipe closes when the last process that inherited it has ended.
        except subprocess.TimeoutExpired:
            worker.kill()
            raise
    assert not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE


def test_workers_have_their_next_job_while_the_caller_uses_a_result(tmp_path, monkeypatch):
    monkeypatch.setenv("KILOLINK_WORKERS", "2")
    files = [tmp_path / str(number) for number in range(40)]
    for number, _ in enumerate(run_in_order(file.touch for file in files)):
        deadline = time.monotonic() + 60
        while not files[min(number + 1, len(files) - 1)].exists():
            assert time.monotonic() < deadline
            time.sleep(0.01)
    assert number == len(files) - 1
