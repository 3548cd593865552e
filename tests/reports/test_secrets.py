"""Secrets are planted in random wars, and looked for in all that players are given."""

import re
from collections import defaultdict
from datetime import timedelta
from pathlib import Path
from random import Random

import pytest

from ledger import Campaign, commands
from ledger.campaign.reports import Coverage
from ledger.games.last_war.views import order_outcomes, reporter
from ledger.questions import outlooks
from ledger.scheduler import summaries
from ledger.scheduler.passes import RunOptions
from ledger.stories import money as story_money
from ledger.stories import notes as story_notes
from ledger.stories.markups import rendered
from projections import visibility
from tests.games.last_war.table import MAP, Table
from tests.games.last_war.test_random_turns import FACTIONS, GAMES, any_order
from tests.scheduler.test_ticking import day

FORMATS = ("markdown", "bbcode", "bbcode-plain", "discord", "html")
GM_ONLY = "the GM"
# Tries whatever might draw out another's forces by way of a fault.
PRYING = "move Band: Moor|besiege Van|merge Host: Rear|split Host: Spies = Foot|commander Host: Chief|piracy Host"


def _is_offered(secret, reader):
    """An offer's terms are told to the side that it is made to."""
    return reader == "Ilmar" and secret.startswith("terms")


class War:
    def __init__(self, seed):
        self.chance, self.secrets, self.summaries = Random(seed), defaultdict(set), []
        Campaign.init("war.db", "1203-01-01", seed=self.plant(GM_ONLY, "seed"))
        self.table = Table("war.db")
        self.campaign = self.table.campaign

    def plant(self, keeper, kind):
        secret = f"{kind}{self.chance.randrange(10**8):08}"
        self.secrets[keeper].add(secret)
        return secret

    def do(self, command):
        self.campaign.execute(command, why=self.plant(GM_ONLY, "why"))

    def muster(self, faction, region, unit):
        army = self.plant(faction, "Van")
        men = self.chance.randint(500, 9_000)
        self.do(commands.RaiseUnit(name=unit, faction=faction, men=men, skill=10, free=True))
        self.do(commands.FormArmy(name=army, faction=faction, region=region, unit=[unit]))
        self.do(commands.NoteRuling(text=self.plant(GM_ONLY, "note"), unit=unit, faction=faction))
        return army

    def set_up(self):
        self.campaign.import_scenario(self.table.write(MAP, "map.toml"))
        self.do(commands.RuleWar(faction="Valdor", other="Karsk"))
        self.do(commands.RuleWar(faction="Ilmar", other="Karsk"))
        for faction in FACTIONS:
            self.do(commands.Credit(faction=faction, amount=self.chance.randrange(10**9, 10**10)))
            # No border leads here, so nobody can ever meet these men.
            self.do(commands.AddRegion(name=f"Isle of {faction}", owner=faction))
            self.muster(faction, f"Isle of {faction}", self.plant(faction, "Foot"))
            reserve = self.plant(faction, "Foot")
            self.do(commands.RaiseUnit(name=reserve, faction=faction, men=100, skill=10))
            self.do(commands.SetUnit(unit=reserve, skill=11))
            for nth in range(2):
                self.muster(
                    faction,
                    self.chance.choice(["Vale", "Ford", "Moor", "Keep"]),
                    f"{faction} {nth}",
                )
        self.table(
            "schedule add yearly --cron @daily --since 2026-01-01T12:00 --years 1 --webhook-env HOOK"
        )

    def sheet(self, faction):
        regions = [each.name for each in self.campaign.status().regions]
        borders = {name: self.table.region(name).borders or [name] for name in regions}
        # Nobody else offers the same, so its terms stay between Valdor and Ilmar.
        orders = [f"ally: Ilmar, {self.plant(faction, 'terms')}"] * (faction == "Valdor")
        for _ in range(14):
            order = any_order(self.table, faction, self.chance, borders)
            if (
                not order.startswith(("ally", "split"))
                and self.table.check("|".join([*orders, order]), faction).ok
            ):
                orders.append(order)
        return "|".join(orders)

    def play(self, turns):
        self.set_up()
        for turn in range(1, turns + 1):
            for faction in FACTIONS:
                sheet = self.sheet(faction)
                self.table.submit(**{faction: sheet} if self.table.check(sheet, faction).ok else {})
            self.note_treasuries()
            done = self.campaign.run_schedules(
                day(0) + timedelta(days=turn), RunOptions(why=self.plant(GM_ONLY, "why"))
            )
            self.summaries += [post.message for post in done.posts]
        self.note_treasuries()
        self.secrets[GM_ONLY] |= {"typed in", ", key "}

    def note_treasuries(self):
        for faction in self.campaign.status().factions:
            self.secrets[faction.name] |= {str(faction.treasury), f"{faction.treasury:,}"}

    def given_to(self, faction, formats):
        """Everything for a faction, or with None for the public."""
        reader = {"faction": faction, "public": faction is None}
        whole = self.campaign.story(Coverage(since="1203-01-01", **reader))
        texts = [rendered(whole, form).text for form in formats]
        texts += (
            self.campaign.report(Coverage(**span, **reader)).text for span in ({}, {"turn": 1203})
        )
        if faction:
            texts += (
                repr(self.campaign.orders_template(faction)),
                repr(self.table.check(PRYING, faction)),
            )
        return "\n".join([*texts, *self.summaries])

    def keepers_in(self, text, reader):
        """Whose secrets a text has."""
        return {
            keeper
            for keeper, kept in self.secrets.items()
            if any(it in text and not _is_offered(it, reader) for it in kept)
        }

    def leaks(self, formats=FORMATS):
        found = set()
        for reader in (*FACTIONS, None):
            text = self.given_to(reader, formats)
            others = (s for keeper, kept in self.secrets.items() if keeper != reader for s in kept)
            found |= {it for it in others if it in text and not _is_offered(it, reader)}
        return found


@pytest.fixture
def played(monkeypatch):
    """With no address in HOOK, the scheduler's summaries are written and go nowhere."""
    wars = []

    def play(seed, turns):
        wars.append(war := War(seed))
        war.play(turns)
        return war

    monkeypatch.delenv("HOOK", raising=False)
    yield play
    for war in wars:
        war.campaign.close()


@pytest.mark.parametrize("seed", range(GAMES))
def test_nobody_is_given_anothers_secret(played, seed):
    war = played(seed, turns=2)
    assert war.leaks() == set()
    assert len(war.summaries) == 2
    assert war.table.events("BattleRecorded")
    for faction in FACTIONS:
        own = war.given_to(faction, ["markdown"])
        assert all(secret in own for secret in war.secrets[faction] if secret.startswith("Foot"))


def test_the_search_finds_each_kind_of_secret_once_the_guard_is_down(played, monkeypatch):
    def as_gm(viewer, *matter):
        return visibility.seen(visibility.GM, *matter)

    for module in (story_money, outlooks, summaries):
        monkeypatch.setattr(module, "seen", as_gm)
    monkeypatch.setattr(
        story_notes,
        "seen_happening",
        lambda _, *rest: visibility.seen_happening(visibility.GM, *rest),
    )
    monkeypatch.setattr(reporter, "Outcomes", lambda _: order_outcomes.Outcomes(visibility.GM))
    kinds = {
        re.sub(r"[0-9,]", "", secret) or "treasury"
        for secret in played(0, turns=1).leaks(["markdown"])
    }
    assert kinds >= {"treasury", "Foot", "Van", "terms", "note"}


def test_the_search_finds_a_reason_and_the_seed_if_they_are_shown(played):
    war = played(0, turns=0)
    war.campaign.export_jsonl("all.jsonl")
    war.summaries.append(Path("all.jsonl").read_text(encoding="utf-8"))
    assert {"why", "seed"} <= {secret.rstrip("0123456789") for secret in war.leaks([])}
