"""The Bolt driver, and its errors in one line."""

from collections.abc import Iterator
from contextlib import contextmanager

import neo4j
from neo4j import exceptions

from ..common.errors import GraphError
from .settings import Server


@contextmanager
def plain_errors(server: Server) -> Iterator[None]:
    """Turn the driver's exceptions into GraphError. The original is its `__cause__`."""
    try:
        yield
    except exceptions.AuthError as error:
        raise GraphError(
            f"Neo4j at {server.uri} refused user {server.username!r}: check NEO4J_USERNAME and NEO4J_PASSWORD"
        ) from error
    except (exceptions.ServiceUnavailable, exceptions.SessionExpired) as error:
        raise GraphError(f"Neo4j at {server.uri} does not answer: is it running?") from error
    except exceptions.Neo4jError as error:
        raise GraphError(f"Neo4j: {(error.message or str(error)).splitlines()[0]}") from error
    except exceptions.DriverError as error:
        raise GraphError(f"Neo4j at {server.uri}: {str(error).splitlines()[0]}") from error


def connect(server: Server) -> neo4j.Driver:
    with plain_errors(server):
        try:
            driver = neo4j.GraphDatabase.driver(
                server.uri,
                auth=(server.username, server.password),
                connection_timeout=10,
                telemetry_disabled=True,
                notifications_min_severity="OFF",
            )
            driver.verify_connectivity()
        except ValueError as error:
            raise GraphError(f"{server.uri} is not the address of a Neo4j server: {error}") from error
    return driver
