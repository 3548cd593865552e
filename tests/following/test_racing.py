"""Nothing is skipped or doubled, on either database."""

import json
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import pytest

from ledger import commands
from ledger.errors import Refused
from ledger.models import Correction

WRITERS, ROUNDS = 3, 6


def write(gm):
    with gm.open() as campaign:
        for _ in range(ROUNDS):
            campaign.execute(commands.Credit(faction="Valdor", amount=1_000), dry_run=True)
            entry = campaign.execute(commands.Credit(faction="Valdor", amount=1)).entry
        campaign.correct(Correction(at=entry, changes=[("amount", "101")]))


def test_a_follower_that_restarts_among_racing_writers_gets_each_entry_once(either):
    either("faction add Valdor")
    updates = []
    with ThreadPoolExecutor(WRITERS) as pool:
        writers, finished = [pool.submit(write, either) for _ in range(WRITERS)], False
        while not finished:
            finished = all(each.done() for each in writers)
            with either.open() as campaign:
                more = campaign.follow(updates[-1]["position"] if updates else 0, once=True)
                updates += islice(more, None if finished else 3)
    for each in writers:
        each.result()
    assert [each["position"] for each in updates] == list(range(1, either("verify")["entries"] + 1))
    with either.open() as campaign:
        assert updates == list(campaign.follow(once=True))
    coins = sum(
        sign * event["changes"].get("Valdor", {}).get("treasury", 0)
        for update in updates
        for sign, key in ((-1, "retracted"), (1, "events"))
        for event in update[key]
    )
    assert coins == WRITERS * (ROUNDS + 100)


def test_what_is_not_committed_is_not_followed(either):
    with either.open() as writer, either.open() as reader:

        def work():
            writer.execute(commands.AddFaction(name="Ghost"))
            assert list(reader.follow(after=1, once=True)) == []
            raise Refused("Never mind.")

        with pytest.raises(Refused):
            writer.batch("work", work)
        writer.execute(commands.AddFaction(name="Valdor"))
        assert [each["command"] for each in reader.follow(1, once=True)] == ["faction add Valdor"]


def test_the_command_waits_for_more_until_it_is_interrupted(either):
    command = [sys.executable, "-m", "ledger", "--campaign", either.location, "follow"]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A job in the background inherits a deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            assert json.loads(process.stdout.readline())["position"] == 1
            for position, line in enumerate(("faction add Valdor", "undo"), 2):
                either(line)
                update = json.loads(process.stdout.readline())
                assert (update["position"], update["command"]) == (position, line)
            process.send_signal(signal.SIGINT)
            assert (*process.communicate(timeout=60), process.returncode) == (b"", b"", 0)
        finally:
            process.kill()
