"""Kill writers, race them, fill their disk and cut their power, and play whole tables.

It runs on SQLite, and on the PostgreSQL server in WARLEDGER_TEST_POSTGRES if that is set. It needs
Linux and strace. The full disk is a small tmpfs in a mount namespace of its own.
"""

import argparse
import os
import random
import secrets
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from scripts.soaking.crowd import crowd
from scripts.soaking.ledger import Ledger, require
from scripts.soaking.power_cuts import power_cuts
from scripts.soaking.writers import fill_disk, kills, race

DISK_BYTES = 2**20


def trial(
    title: str, ledger: Ledger, ordeal: Callable[[Ledger, int, random.Random], str], size: int
) -> None:
    if not size:
        return
    began = time.monotonic()
    ledger.start()
    outcome = ordeal(ledger, size, random.Random(1))
    print(f"{title}: {outcome}. Sound, in {time.monotonic() - began:.0f} s.", flush=True)


def locations(folder: Path) -> Iterator[tuple[str, Callable[[], str]]]:
    yield "SQLite", lambda: str(folder / f"{secrets.token_hex(4)}.db")
    if server := os.environ.get("WARLEDGER_TEST_POSTGRES"):
        yield "PostgreSQL", lambda: f"{server}?schema=soak_{secrets.token_hex(4)}"
    else:
        print("PostgreSQL is left out: run this under scripts/with-postgres.")


def on_a_small_disk(folder: Path, rounds: int) -> None:
    disk = folder / "disk"
    disk.mkdir()
    mount = f'mount -t tmpfs -o size={DISK_BYTES} tmpfs "$0" && exec "$@"'
    again = [
        sys.executable,
        "-m",
        __package__,
        "--full-disks",
        str(rounds),
        "--small-disk",
        str(disk),
    ]
    namespace = ["unshare", "--mount", *(["--map-root-user"] if os.geteuid() else [])]
    done = subprocess.run([*namespace, "sh", "-c", mount, disk, *again], check=False)
    require(done.returncode == 0, "the trial on a full disk failed, or had no disk to fill")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=1_000)
    parser.add_argument("--commands", type=int, default=10_000)
    parser.add_argument("--full-disks", type=int, default=20)
    parser.add_argument("--power-cuts", type=int, default=10_000, help="States of the disk.")
    parser.add_argument("--crowd", type=int, default=3_000, help="Steps of the 32 writers.")
    parser.add_argument("--tables", type=int, default=1_000, help="Whole tables, in the war room.")
    parser.add_argument("--small-disk", type=Path, help=argparse.SUPPRESS)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def ledger(location: str) -> Ledger:
            return Ledger(location, folder / secrets.token_hex(4))

        if asked.small_disk:
            location = str(asked.small_disk / "campaign.db")
            trial("SQLite, full disk", ledger(location), fill_disk, asked.full_disks)
            return
        for database, new_location in locations(folder):
            trial(f"{database}, kills", ledger(new_location()), kills, asked.kills)
            trial(f"{database}, race", ledger(new_location()), race, asked.commands)
            if database == "PostgreSQL":
                trial(f"{database}, crowd", ledger(new_location()), crowd, asked.crowd)
        if asked.power_cuts:
            for outcome in power_cuts(folder, asked.power_cuts):
                print(f"Power cuts, {outcome}", flush=True)
        if asked.full_disks:
            on_a_small_disk(folder, asked.full_disks)
    if asked.tables:
        tables = [sys.executable, "-m", "tests.table", "--tables", str(asked.tables)]
        require(subprocess.run(tables, check=False).returncode == 0, "a table broke a promise")


main()
