"""A throwaway PostgreSQL cluster. `python -m tests.postgres COMMAND` runs a command on one."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

ON_POSTGRES = os.environ.get("DATABASE_URL", "").startswith("postgres")


def programs():
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda p: float(p.parent.name))
    return debian[-1] if debian else Path(subprocess.getoutput("pg_config --bindir"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Cluster:
    def __init__(self, *, durable=False):
        """Only a durable one waits for the disk, as a real one does."""
        self.fsync = "on" if durable else "off"

    def __enter__(self):
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="blackjack-pg-")), free_port()
        self.url = f"postgres://blackjack@127.0.0.1:{self.port}/postgres"
        self.owner = "postgres" if os.getuid() == 0 else None  # It refuses to run as root.
        if self.owner:
            shutil.chown(self.folder, self.owner)
        self._run("initdb", "-U", "blackjack", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        if (self.folder / "data/postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        options += f" -c fsync={self.fsync}"
        self._run("pg_ctl", "start", "-w", "-l", self.folder / "log", "-o", options)

    def stop(self):
        """As a crash would: with no warning to its clients, and no checkpoint."""
        self._run("pg_ctl", "stop", "-m", "immediate")

    @property
    def pid(self):
        return int((self.folder / "data/postmaster.pid").read_text().split()[0])

    def _run(self, program, *arguments):
        command = [programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.owner, cwd="/", stdout=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    with Cluster() as cluster:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": cluster.url}))
