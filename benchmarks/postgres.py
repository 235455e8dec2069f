"""A throwaway PostgreSQL cluster on loopback, and a PgBouncer to put before one.

`python -m benchmarks.postgres make test` runs a command with one in TEST_POSTGRES_URL.
"""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL

from benchmarks.processes import free_port

USER = "postgres" if sys.platform != "win32" and os.geteuid() == 0 else None  # Both refuse root.
PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
POOLER_SETTINGS = """\
[databases]
* = host={server.host} port={server_port} user={server.username} {server_password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = plain
auth_file = users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""


def programs() -> Path | None:
    """The folder that holds initdb. Debian keeps it off the PATH."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    found = debian[-1] if debian else shutil.which("initdb")
    return Path(found).resolve().parent if found else None


class Cluster:
    def __init__(self, folder: Path, fsync: bool) -> None:
        self._folder, self._port, self._fsync = folder, free_port(), fsync
        self.url = f"postgres://postgres@127.0.0.1:{self._port}/postgres"
        if USER:
            shutil.chown(folder, USER)
        self._run("initdb", "--auth=trust", "--username=postgres", "--encoding=UTF8", "--no-sync")

    def start(self) -> None:
        options = f"-h 127.0.0.1 -p {self._port} -k {self._folder} -c fsync={self._fsync}"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def crash(self) -> None:
        self._run("pg_ctl", "stop", "--mode=immediate")

    def _run(self, program: str, *arguments: str) -> None:
        folder = programs()
        assert folder, "PostgreSQL is not installed"
        command = [str(folder / program), "-D", "data", *arguments]
        subprocess.run(command, cwd=self._folder, user=USER, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def cluster(*, fsync: bool = True) -> Iterator[Cluster]:
    with tempfile.TemporaryDirectory() as folder:
        server = Cluster(Path(folder), fsync)
        server.start()
        try:
            yield server
        finally:
            server.crash()


@contextmanager
def pooled(server: URL) -> Iterator[URL]:
    """The same database through PgBouncer, which hands each transaction another connection."""
    assert PGBOUNCER, "PgBouncer is not installed"
    url = server.set(host="127.0.0.1", port=free_port(), password="pooler-password")
    settings = POOLER_SETTINGS.format(
        server=server,
        server_port=server.port or 5432,
        server_password=f"password={server.password}" if server.password else "",
        port=url.port,
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pgbouncer.ini").write_text(settings)
        Path(folder, "users").write_text(f'"{url.username}" "{url.password}"\n')
        if USER:
            shutil.chown(folder, USER)
        command = [PGBOUNCER, "--quiet", "pgbouncer.ini"]
        with subprocess.Popen(command, cwd=folder, user=USER) as pooler:
            try:
                while not _listens(url):
                    assert pooler.poll() is None, "PgBouncer did not start"
                    time.sleep(0.02)
                yield url
            finally:
                pooler.kill()


def _listens(url: URL) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((url.host, url.port)) == 0


if __name__ == "__main__":
    with cluster(fsync=False) as throwaway:  # No test cuts the power.
        sys.exit(
            subprocess.call(sys.argv[1:], env=os.environ | {"TEST_POSTGRES_URL": throwaway.url})
        )
