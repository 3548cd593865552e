"""Writers that are killed, that race, and that run out of disk."""

import ctypes
import os
import random
import signal
import time
from itertools import count
from pathlib import Path

from ledger import Campaign
from ledger.commands import Credit
from ledger.values.errors import Unavailable
from scripts.soaking.ledger import FORK, Ledger, require

WRITERS = 8


def kills(ledger: Ledger, times: int, chance: random.Random) -> str:
    """Each new writer first repeats the step that the last one never acknowledged."""
    journal, journals_left = Path(f"{ledger.location}-journal"), 0
    for _ in range(times):
        first = max(ledger.acknowledged(), default=-1) + 1
        writing = FORK.RawValue(ctypes.c_bool, False)

        def write(first: int = first, writing: ctypes.c_bool = writing) -> None:
            with Campaign.open(ledger.location) as campaign:
                campaign.status()
                for step in count(first):
                    writing.value = True
                    ledger.take(campaign, step)

        writer = FORK.Process(target=write)
        writer.start()
        while not writing.value and writer.is_alive():
            time.sleep(0.001)
        time.sleep(chance.uniform(0, 0.06))
        writer.kill()
        writer.join()
        require(writer.exitcode == -signal.SIGKILL, "a writer failed by itself")
        if "://" in ledger.location:
            # A commit that the server has already received may still be finishing.
            with Campaign.open(ledger.location) as campaign:
                campaign.execute(Credit(faction="Tally", amount=0), dry_run=True)
        else:
            journals_left += journal.exists()
        ledger.check(thorough=False)
    journals = "" if "://" in ledger.location else f", {journals_left:,} of them leaving a journal"
    return (
        f"{times:,} kills{journals}; {len(ledger.acknowledged()):,} steps acknowledged, "
        f"{ledger.check():,} entries"
    )


def race(ledger: Ledger, commands: int, chance: random.Random) -> str:
    def write(first: int) -> None:
        with Campaign.open(ledger.location) as campaign:
            for step in range(first, commands, WRITERS):
                ledger.take(campaign, step)

    writers = [FORK.Process(target=write, args=(first,)) for first in range(WRITERS)]
    for writer in writers:
        writer.start()
    for writer in writers:
        writer.join()
    require(ledger.acknowledged() == set(range(commands)), "a writer failed")
    return f"{WRITERS} writers, {commands:,} commands, {ledger.check():,} entries"


def fill_disk(ledger: Ledger, rounds: int, chance: random.Random) -> str:
    """Ballast takes most of the disk, and gives way a little each time that it is full."""
    ballast = Path(ledger.location).with_name("ballast")
    disk = os.statvfs(ballast.parent)
    size = disk.f_bavail * disk.f_frsize
    ballast.write_bytes(bytes(size))
    steps, share = count(), size // (rounds + 1)
    step = next(steps)
    for _ in range(rounds):
        with Campaign.open(ledger.location) as campaign:
            try:
                while True:
                    ledger.take(campaign, step)
                    step = next(steps)
            except Unavailable as error:
                require("is full" in str(error), f"a full disk was reported as: {error}")
        ledger.check()
        size -= chance.randrange(share // 2, share)
        os.truncate(ballast, size)
    ballast.unlink()
    with Campaign.open(ledger.location) as campaign:
        ledger.take(campaign, step)
    return f"full {rounds} times; {step + 1:,} steps acknowledged, {ledger.check():,} entries"
