"""Where the local server keeps its files. Linking reads some of them, so this imports little."""

from pathlib import Path


class ServerPaths:
    """`KILOLINK_HOME/neo4j`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.ready = path / "ready"  # exists while the server may be used; its time is that of the latest use
        self.password_file = path / "password"
        self.log = path / "logs" / "neo4j.log"
        self.debug_log = path / "logs" / "debug.log"
        self.console = path / "logs" / "console.log"
        self.data = path / "data"
        self.database = self.data / "databases" / "neo4j"
        self.transactions = self.data / "transactions" / "neo4j"
        self.catalog_seal = self.data / "catalog-seal.json"  # says which copy of the catalog belongs to this data
        self.restored = path / "restored"  # a whole backup that is about to take the place of the data

    def log_position(self) -> tuple[int, int]:
        """The number and size of the latest transaction log, which grow with every write to the graph."""
        logs = {int(log.suffix[1:]): log for log in self.transactions.glob("neostore.transaction.db.[0-9]*")}
        return (max(logs), logs[max(logs)].stat().st_size) if logs else (-1, 0)
