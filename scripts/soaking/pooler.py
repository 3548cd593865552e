"""A PgBouncer in transaction mode, for the soak and the tests."""

import os
import shutil
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from scripts.soaking.ledger import require

PROGRAM = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
_SETTINGS = """
[databases]
postgres = host={url.hostname} port={url.port} user={url.username} password={url.password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = {sessions}
server_round_robin = 1
server_login_retry = 1
"""


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def pooled(location: str, sessions: int) -> Iterator[int]:
    """Gives the port at which it stands in for the location's server."""
    require(PROGRAM is not None, "PgBouncer is not installed")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with TemporaryDirectory() as folder:
        Path(folder).chmod(0o755)
        settings = Path(folder, "pgbouncer.ini")
        settings.write_text(_SETTINGS.format(url=urlsplit(location), port=port, sessions=sessions))
        # It refuses to run as root.
        user = "nobody" if os.geteuid() == 0 else None
        with subprocess.Popen([str(PROGRAM), "-q", settings], user=user, cwd=folder) as pooler:
            try:
                while not _listens(port):
                    require(pooler.poll() is None, "PgBouncer did not start")
                    time.sleep(0.02)
                yield port
            finally:
                pooler.kill()


def through(port: int, location: str) -> str:
    return location.replace(f":{urlsplit(location).port}/", f":{port}/")
