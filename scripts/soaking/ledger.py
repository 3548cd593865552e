"""A campaign that is written step by step, and what must hold of it afterwards."""

import multiprocessing
from collections import Counter
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from ledger import Campaign
from ledger.commands import AddFaction, Credit, Debit, RaiseUnit
from ledger.scheduler.passes import RunOptions
from ledger.scheduler.plans import SchedulePlan
from ledger.values.errors import Unavailable

FORK = multiprocessing.get_context("fork")
EPOCH = datetime(2030, 1, 1, tzinfo=UTC)
UNITS, WAGE_BILL, PURSE = 5, 100 * 10 * 100, 10**14


class Broken(Exception):
    """A promise was not kept."""


def require(holds: bool, promise: str) -> None:
    if not holds:
        raise Broken(promise)


@dataclass(frozen=True)
class Ledger:
    """A campaign, and a file of the steps that it has acknowledged."""

    location: str
    acknowledgements: Path
    # With players, times that pass before a turn is resolved are skipped: an hour may be no month.
    has_players: bool = False

    def start(self) -> None:
        self.acknowledgements.touch()
        with Campaign.create(self.location, "1000-01-01") as campaign:
            for name, treasury in {"Crown": PURSE, "Giver": PURSE, "Taker": 0, "Tally": 0}.items():
                campaign.execute(AddFaction(name=name, treasury=treasury))
            for nth in range(UNITS):
                campaign.execute(RaiseUnit(name=f"Unit {nth}", faction="Crown", men=100, skill=10))
            plan = SchedulePlan(
                name="upkeep", every="1h", since=EPOCH.isoformat(), months=1, publish=True
            )
            campaign.add_schedule(plan, now=EPOCH)

    def acknowledged(self) -> set[int]:
        return set(map(int, self.acknowledgements.read_text().split()))

    @property
    def _months_seen(self) -> Path:
        return self.acknowledgements.with_suffix(".months")

    def take(self, campaign: Campaign, step: int) -> None:
        """In turn: one command, two that belong together, and the upkeep that is due."""
        key = f"step {step}"

        def transfer() -> None:
            campaign.execute(Debit(faction="Giver", amount=1), why=key)
            campaign.execute(Credit(faction="Taker", amount=1))

        if step % 3 == 0:
            campaign.execute(Credit(faction="Tally", amount=1), key=key, why=key)
        elif step % 3 == 1:
            campaign.batch("transfer", transfer, key=key)
        else:
            done = campaign.run_schedules(EPOCH + timedelta(hours=months_by(step)), _NO_BACKUPS)
            if done.errors:
                raise Unavailable(done.errors[0])
            if self.has_players:
                with self._months_seen.open("a") as file:
                    file.write(f"{_months_to(campaign.world().date)}\n")
        with self.acknowledgements.open("a") as file:
            file.write(f"{step}\n")

    def check(self, *, thorough: bool = True) -> int:
        """Returns the number of entries."""
        acknowledged = self.acknowledged()
        with Campaign.open(self.location) as campaign:
            status = campaign.status()
            coins = {faction.name: faction.treasury for faction in status.factions}
            months = _months_to(status.date)
            steps = Counter(step % 3 for step in acknowledged)
            due = max((months_by(step) for step in acknowledged if step % 3 == 2), default=0)
            if self.has_players:
                due = max(12, *map(int, self._months_seen.read_text().split()))

            require(coins["Giver"] + coins["Taker"] == PURSE, "a transfer was half applied")
            require(coins["Tally"] >= steps[0] and coins["Taker"] >= steps[1], "an entry was lost")
            require(months >= due, "an acknowledged month was lost")
            require(coins["Crown"] == PURSE - months * UNITS * WAGE_BILL, "wages miss the months")
            if not thorough:
                return status.head

            logged = Counter(entry.why for entry in campaign.log().entries if entry.why)
            wanted = (f"step {step}" for step in acknowledged if step % 3 != 2)
            require(all(logged[why] == 1 for why in wanted), "a step was lost or applied twice")
            runs = campaign.schedules(EPOCH)[0].past_runs
            ticks = [run.due for run in runs if not (self.has_players and run.outcome == "skipped")]
            hours = [(EPOCH + timedelta(hours=nth + 1)).isoformat() for nth in range(months)]
            once_each = len(ticks) == len(set(ticks)) == months and ticks[:12] == hours[:12]
            in_order = once_each and ticks == sorted(ticks) if self.has_players else ticks == hours
            require(in_order, "a tick was applied twice or skipped")
            paydays = campaign.query(
                "SELECT count(*), count(DISTINCT unit || date), count(DISTINCT date) "
                "FROM events WHERE type = 'WagesPaid'"
            )
            expected = [months * UNITS, months * UNITS, months]
            require(paydays.rows == [expected], "a month was paid twice or skipped")
            verdict = campaign.verify()
            require(verdict.ok, f"verify found: {verdict.problems}")
            return verdict.entries


_NO_BACKUPS = RunOptions(keep_backups=0)


def _months_to(date: str) -> int:
    year, month, _ = map(int, date.split("-"))
    return (year - 1000) * 12 + month - 1


def months_by(step: int) -> int:
    return step // 3 + 1
