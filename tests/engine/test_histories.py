"""Any mix of commands, corrections, merges and rewinds equals the same history played straight.

The model of a timeline is a list of dated commands, by name. It has no ids, entries or events.
"""

import os
from dataclasses import asdict, dataclass, replace
from random import Random

import pytest

from ledger import Campaign
from ledger import commands as c
from ledger.corrections.correcting import Correction
from ledger.corrections.merging import Merge
from ledger.values.calendar import gregorian
from ledger.values.errors import Refused
from tests.engine.wars import OPENING, fresh

CALENDAR = gregorian()
START = CALENDAR.parse("1203-01-01")


@dataclass(frozen=True)
class Deed:
    # The number that its entry first had.
    number: int
    day: int
    # None once it is dropped.
    command: object
    # The corrections that it has had.
    slips: frozenset = frozenset()


@dataclass(frozen=True)
class History:
    deeds: tuple = ()
    day: int = START


def without_ids(value):
    if isinstance(value, dict):
        return {k: without_ids(v) for k, v in value.items() if k not in ("id", "head", "timeline")}
    return list(map(without_ids, value)) if isinstance(value, list | tuple) else value


def straight(blank, history):
    """The world that it comes to, and the history less what the rules refuse."""
    deeds = []
    with fresh(blank) as campaign:

        def play():
            for deed in history.deeds:
                campaign.execute(c.Advance(to=CALENDAR.text(deed.day)))
                try:
                    deeds.append(deed)
                    if deed.command:
                        campaign.execute(deed.command)
                except Refused:
                    deeds[-1] = replace(deed, command=None)
            campaign.execute(c.Advance(to=CALENDAR.text(history.day)))

        campaign.batch("straight", play)
        return without_ids(asdict(campaign.status())), replace(history, deeds=tuple(deeds))


def merged(ours, theirs, shared):
    """`shared` is what both began with. Whoever has corrected a deed further has the last word."""
    other = {deed.number: deed for deed in theirs.deeds}
    deeds = []
    for deed in ours.deeds:
        twin = other.pop(deed.number, deed)
        theirs_holds = deed.command and (not twin.command or twin.slips > deed.slips)
        deeds.append(twin if theirs_holds else replace(deed, slips=deed.slips | twin.slips))
    deeds += (deed for deed in other.values() if deed.number not in shared)
    return History(tuple(sorted(deeds, key=lambda deed: deed.day)), max(ours.day, theirs.day))


class Table:
    def __init__(self, blank, campaign, seed):
        self.blank, self.chance, self.count = blank, Random(seed), 0
        opening = [Deed(campaign.execute(each).entry, START, each) for each in OPENING]
        campaign.fork("plan")
        self.shared = {deed.number for deed in opening}
        self.campaigns = {"main": campaign, "plan": Campaign.open(campaign.label, timeline="plan")}
        self.steps = {name: [History(tuple(opening))] for name in self.campaigns}

    def command(self, campaign):
        chance, self.count = self.chance, self.count + 1
        unit, other = chance.sample([each.name for each in campaign.status().units] * 2, 2)
        faction, men = chance.choice(["Valdor", "Karsk"]), chance.randint(10, 250)
        return chance.choice(
            [
                c.RaiseUnit(name=f"U{self.count}", faction=faction, men=men, skill=9),
                c.SplitUnit(unit=unit, men=men, name=f"U{self.count}"),
                c.Recruit(unit=unit, men=men),
                c.RecordBattle(name=f"B{self.count}", loss=[(unit, men)]),
                c.FightBattle(
                    name=f"B{self.count}", attacker=[unit], defender=[other], system="last-war"
                ),
                c.Debit(faction=faction, amount=men * 8_000),
                c.AddLoan(name=f"L{self.count}", borrower=faction, amount=men, rate=5, months=4),
            ]
        )

    def give(self, name, campaign, now):
        command = self.command(campaign)
        deed = Deed(campaign.execute(command).entry, now.day, command)
        return replace(now, deeds=(*now.deeds, deed))

    def advance(self, name, campaign, now):
        days = self.chance.choice([3, 40, 200])
        campaign.execute(c.Advance(days=days))
        return replace(now, day=now.day + days)

    def correct(self, name, campaign, now):
        deed = self.chance.choice([each for each in now.deeds if hasattr(each.command, "men")])
        self.count += 1
        men, drop = 50 + self.count * 7, deed.number not in self.shared and not self.count % 3
        changes = [] if drop else [("men", str(men))]
        campaign.correct(
            Correction(at=deed.number, changes=changes, drop=drop, drop_conflicts=True)
        )
        command = None if drop else deed.command.model_copy(update={"men": men})
        new = replace(deed, command=command, slips=deed.slips | {self.count})
        return replace(now, deeds=tuple(new if each is deed else each for each in now.deeds))

    def rewind(self, name, campaign, now):
        day = self.chance.randint(START, now.day)
        if name == "plan" or day == now.day:
            raise Refused("Not this time.")
        campaign.rewind(CALENDAR.text(day))
        return History(tuple(deed for deed in now.deeds if deed.day <= day), day)

    def merge(self, name, campaign, now):
        if not self.campaigns["main"].merge(Merge(source="plan", drop_conflicts=True)).entry:
            assert self.same(merged(now, self.steps["plan"][-1], self.shared), now)
            raise Refused("There was nothing new.")
        return merged(now, self.steps["plan"][-1], self.shared)

    def same(self, one, other):
        return straight(self.blank, one)[0] == straight(self.blank, other)[0]

    def take_a_step(self):
        moves = [self.give] * 4 + [self.advance] * 2 + [self.correct, self.merge] * 2
        move = self.chance.choice([*moves, self.rewind, None])
        name = "main" if move in (self.merge, None) else self.chance.choice(["main", "plan"])
        campaign, steps = self.campaigns[name], self.steps[name]
        try:
            if move:
                steps.append(move(name, campaign, steps[-1]))
            else:
                campaign.undo() if len(steps) > 1 else steps.append(steps[-1])
                steps.pop()
        except Refused:
            return
        if move not in (self.give, self.advance):
            world, steps[-1] = straight(self.blank, steps[-1])
            assert without_ids(asdict(campaign.status())) == world


@pytest.mark.parametrize("seed", range(int(os.environ.get("WARLEDGER_TEST_GAMES", "5"))))
def test_any_mix_equals_the_same_history_played_straight(blank_campaign, seed):
    with fresh(blank_campaign) as campaign:
        table = Table(blank_campaign, campaign, seed)
        with table.campaigns["plan"]:
            for _ in range(25):
                table.take_a_step()
        assert campaign.verify().ok
