import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient

from kilolink.server.app import create_app
from kilolink.server.settings import Settings


@pytest.fixture(scope="session")
def client_of():
    return lambda store, **settings: TestClient(create_app(store, Settings(**settings)), "http://localhost")


@pytest.fixture(scope="session")
def client(client_of, demo_store):
    return client_of(demo_store)


@pytest.fixture(scope="session")
def serving():
    """Runs the real command, and gives its address."""

    @contextmanager
    def serving(store):
        command = [sys.executable, "-P", "-m", "kilolink", "serve", "--port", "0"]
        env = os.environ | {"KILOLINK_HOME": str(store.home)}
        with subprocess.Popen(command, env=env, stderr=subprocess.PIPE, text=True) as server:
            try:
                yield next(found[0] for line in server.stderr if (found := re.search(r"http://\S+", line)))
            finally:
                server.terminate()

    return serving
