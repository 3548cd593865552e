"""32 writers, with players and schedulers among them, through PgBouncer and through crashes."""

from __future__ import annotations

import os
import random
import subprocess
import time
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from ledger import Campaign
from ledger.commands import AddFaction
from ledger.errors import Conflict, Unavailable
from ledger.models import Seat
from scripts.soaking import pooler
from scripts.soaking.ledger import FORK, Ledger, require

# Not a multiple of three, so that each of them takes every kind of step, ticks included.
_GMS, _PLAYERS = 25, 7
_MOST_SHEETS = 40


def _persist(location: str, steps: list[partial[None]]) -> None:
    """A step that meets an outage is repeated, as its message tells a user to."""
    patience = time.monotonic() + 600
    while steps and time.monotonic() < patience:
        with suppress(Unavailable), Campaign.open(location) as campaign:
            while steps:
                steps[0](campaign)
                del steps[0]
        time.sleep(0.1)
    require(not steps, "a writer never got through")


def _send(seat: Seat, text: str, turns: dict[str, int], told: Path, campaign: Campaign) -> None:
    turn = turns.setdefault(text, campaign.player_desk(seat).turn)
    try:
        campaign.keep_sheet(seat, text, "sent", turn)
        outcome = "sent"
    except Conflict:
        outcome = "drafted"
    with told.open("a") as file:
        file.write(f"{outcome} {turn} {text}\n")


def _check_sheets(campaign: Campaign, seats: list[Seat], told: Path) -> int:
    kept = [sheet for seat in seats for sheet in campaign.sheets_of(seat)]
    logged = Counter(f"{each.act} {each.turn} {each.text}" for each in kept)
    texts = {each.text for each in kept}
    answers = told.read_text().splitlines()
    for answer in answers:
        is_there = (
            logged[answer] == 1 if answer.startswith("sent") else answer.split(" ", 2)[2] in texts
        )
        require(is_there, f"a sheet was lost, doubled or put in the wrong turn: {answer}")
    sent = Counter(each.text for each in kept if each.act == "sent")
    ((taken,),) = campaign.query("SELECT count(*) FROM events WHERE type = 'OrdersSubmitted'").rows
    require(set(sent.values()) <= {1} and taken == len(sent), "a sheet was taken twice")
    return len(answers)


def crowd(ledger: Ledger, steps: int, chance: random.Random) -> str:
    ledger = replace(ledger, has_players=True)
    told, sheets = ledger.acknowledgements.with_suffix(".sheets"), min(_MOST_SHEETS, steps // _GMS)
    with Campaign.open(ledger.location) as campaign:
        names = [f"Realm {nth}" for nth in range(_PLAYERS)]
        for name in names:
            campaign.execute(AddFaction(name=name))
        found = (campaign.seat_of(campaign.invite(name).remarks["token"]) for name in names)
        seats = list(filter(None, found))
    with pooler.pooled(ledger.location, sessions=8) as port:
        location = pooler.through(port, ledger.location)
        through = replace(ledger, location=location)
        work = [
            *(
                [partial(through.take, step=n) for n in range(gm, steps, _GMS)]
                for gm in range(_GMS)
            ),
            *(
                [partial(_send, seat, f"# {seat.name}, {n}", {}, told) for n in range(sheets)]
                for seat in seats
            ),
        ]
        writers = [FORK.Process(target=_persist, args=(location, own)) for own in work]
        for writer in writers:
            writer.start()
        crashes = sorted(chance.sample(range(steps // 10, steps * 9 // 10), max(2, steps // 300)))
        for after in crashes:
            while len(ledger.acknowledged()) < after:
                require(any(each.is_alive() for each in writers), "the writers gave up")
                time.sleep(0.02)
            subprocess.run([os.environ["WARLEDGER_TEST_POSTGRES_CRASH"]], check=True)
        for writer in writers:
            writer.join()
    require(not any(writer.exitcode for writer in writers), "a writer failed")
    with Campaign.open(ledger.location) as campaign:
        answered = _check_sheets(campaign, seats, told)
    return (
        f"{len(writers)} writers, {len(crashes)} crashes; {len(ledger.acknowledged()):,} steps and "
        f"{answered} sheets acknowledged, {ledger.check():,} entries"
    )
