"""Random campaigns, for the property tests."""

import shutil
import tempfile
from contextlib import contextmanager, suppress
from dataclasses import asdict
from pathlib import Path
from unittest.mock import patch

from hypothesis import strategies as st

from ledger import Campaign
from ledger import commands as c
from ledger.values.errors import Refused

OPENING = [
    c.AddFaction(name="Valdor", treasury=9_000_000, income=900_000),
    c.AddFaction(name="Karsk", treasury=2_000_000, income=300_000),
    c.AddRegion(name="Keep", owner="Karsk", city=2, granary=True),
    c.AddCharacter(name="Sergeant", faction="Valdor", skill=[("weapon", 15), ("leadership", 90)]),
    c.RaiseUnit(name="A", faction="Valdor", men=600, skill=10, weapon=2, kit_price=50),
    c.RaiseUnit(name="B", faction="Valdor", men=300, skill=11.5),
    c.RaiseUnit(name="C", faction="Karsk", men=400, skill=9),
    c.FormArmy(name="Host", faction="Valdor", region="Keep", unit=["A"]),
    c.FormArmy(name="Watch", faction="Karsk", region="Keep", unit=["C"]),
    c.BeginSiege(army="Host"),
]

units = st.sampled_from("ABCDE")
factions = st.sampled_from(["Valdor", "Karsk"])
men = st.integers(10, 250)
skills = st.sampled_from([8, 9.4, 12, 13.25])
advances = st.builds(c.Advance, days=st.one_of(st.integers(1, 45), st.integers(150, 420)))

parties = st.none() | factions
deals = st.sampled_from(["X", "Y"])
coins = st.integers(1, 3_000_000)

dealings = st.one_of(
    st.builds(c.Pay, from_=factions, to=factions, amount=coins),
    st.builds(
        c.AddContract,
        name=deals,
        from_=parties,
        to=parties,
        amount=coins,
        every=st.integers(1, 3),
        times=st.none() | st.integers(1, 4),
    ),
    st.builds(c.EndContract, contract=deals),
    st.builds(
        c.AddLoan,
        name=deals,
        borrower=factions,
        lender=parties,
        amount=coins,
        rate=st.sampled_from([0, 7.5, 240]),
        months=st.integers(1, 20),
    ),
    st.builds(c.RepayLoan, loan=deals, amount=st.none() | st.integers(1, 300_000)),
    st.builds(c.ForgiveLoan, loan=deals),
    st.builds(c.SetRule, name=st.just("wages-first"), value=st.sampled_from(["yes", "no"])),
    st.builds(c.SetFaction, faction=factions, payroll=st.booleans()),
    st.builds(c.Equip, unit=units, kit_price=st.integers(0, 500)),
)

moves = st.one_of(
    dealings,
    advances,
    st.builds(c.Advance, months=st.integers(1, 3)),
    st.builds(c.RaiseUnit, name=units, faction=factions, men=men, skill=skills),
    st.builds(c.Recruit, unit=units, men=men, skill=st.none() | skills),
    st.builds(
        c.RecordBattle,
        name=st.just("Battle"),
        loss=st.lists(st.tuples(units, men), min_size=1, max_size=2),
        routed=st.lists(units, max_size=1),
    ),
    st.builds(c.SplitUnit, unit=units, men=men, name=units),
    st.builds(c.MergeUnit, unit=units, into=units),
    st.builds(c.RenameUnit, unit=units, new=units),
    st.builds(c.DisbandUnit, unit=st.sampled_from("BDE")),
    st.builds(c.Repair, unit=units),
    st.builds(c.Train, unit=units, trainer=st.just(["Sergeant"])),
    st.builds(c.WithholdPay, unit=units, stop=st.booleans()),
    st.builds(c.Credit, faction=factions, amount=st.integers(0, 3_000_000)),
    st.builds(c.Debit, faction=factions, amount=st.integers(0, 3_000_000)),
    st.builds(c.SetRule, name=st.just("wage"), value=st.sampled_from(["60", "130"])),
    st.builds(c.SetRoll, key=st.just("siege/1203/keep"), value=st.integers(1, 12)),
    st.builds(c.Reroll, key=st.just("siege/1204/keep")),
)
# Each ends with a year, so that there is always a siege roll.
wars = st.lists(moves, min_size=8, max_size=24).map(
    lambda war: [*OPENING, *war, c.Advance(years=1)]
)


@contextmanager
def fresh(blank):
    """A campaign that takes snapshots far more often than a real one."""
    with (
        tempfile.TemporaryDirectory() as folder,
        patch("ledger.engine.worlds.SNAPSHOT_EVERY", 11),
        patch("ledger.engine.worlds._EVENTS_FOR_EACH_THING", 0),
        Campaign.open(shutil.copyfile(blank, Path(folder, "war.db"))) as campaign,
    ):
        yield campaign


def play(campaign, war):
    """Returns the commands that the rules allowed, by entry."""
    allowed = {}

    def each():
        for command in war:
            with suppress(Refused):
                allowed[campaign.execute(command).entry] = command

    campaign.batch("war", each)
    return allowed


def world(status):
    return {key: value for key, value in asdict(status).items() if key not in ("head", "replayed")}


def story(campaign, at=None):
    """What happened, whatever entries it happened in."""
    events = campaign.log(at=at).events
    return [event.data for event in events if event.type not in ("ClockAdvanced", "EntryCorrected")]


def views(campaign, at=None):
    status = campaign.status(at)
    histories = [
        [(line.date, line.text, line.changes) for line in campaign.history(unit.id, at).events]
        for unit in status.units
    ]
    lines = campaign.query("SELECT date, faction, amount, balance FROM treasury_lines", at=at)
    return (
        world(status),
        histories,
        lines,
        story(campaign, at),
        campaign.rules(at),
        campaign.coming_rolls(at=at),
    )
