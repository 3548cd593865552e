"""Whatever a reader can see has changed in a span, that span's report explains."""

import re
from itertools import takewhile
from random import Random

import pytest

from ledger import commands
from ledger.events.audience import GM_ONLY
from ledger.events.realm import ArmyMoved, RegionRuled
from ledger.games.last_war.events import sieges
from tests.games.last_war.test_random_turns import FACTIONS, GAMES
from tests.reports.reading import random_sheets, rows, sections

# For each thing that can change, the words of which one must stand in a sentence with its name.
RULED = "The GM ruled"
EXPLAINED_BY = {
    "owner": f"ceded|conquered|took|lost|{RULED}",
    "holder": f"ceded|fell|conquered|took|lost|{RULED}",
    "besieged_by": "siege|fell",
    "city": f"built up|now has|burnt|razed|massacred|{RULED}",
    "population": f"population|famine|plundered|raided|massacred|{RULED}",
    "income": f"population|famine|plundered|raided|massacred|{RULED}",
    "garrison": f"now has|garrison|burnt|razed|massacred|{RULED}",
    "ravaged": f"plundered|raided|sacked|burnt|razed|mending|recovered|{RULED}",
    "unrest": f"sacked|burnt|razed|massacred|mending|recovered|took|lost|{RULED}",
    "blockaded": "blockade",
    "pirated_by": "prey",
    "region": "marched|sailed|fell back",
    "commander": "command",
    "lent_to": "lent|returned",
    "army": "joined|left|passed|formed|lost|destroyed|broken up",
    "exists": "formed|broken up|lent|returned",
    "doing": "siege|fell|defending|blockad|prey|locked|lent|returned|marched|sailed|waiting",
    "men": "lost|returned to the ranks|deserted|recruited|formed from",
    "wounded": "formed from|lost|returned to the ranks",
    "condition": "lost|re-equipped|recruited",
    "state": "wounded|captured|killed|fit for duty|destroyed|lost",
    "at_war_with": "war|peace",
    "allies": "allies|alliance",
    "casus_belli": "casus belli|went to war",
    "grants_passage_to": "cross its land|closed its land",
    "stability": "stability",
    "honour": "honour",
    "standing": "standing",
    "sighted": "marched|sailed|fell back|found|field|lost|ceased|fell to|took|conquered|lent|returned",
}
ON_THE_MAP = ("owner", "holder", "besieged_by", "city")
OF_OWN_REGIONS = ("population", "income", "garrison", "ravaged", "unrest")
TIES = ("at_war_with", "allies", "casus_belli", "grants_passage_to")


def in_sight(table, faction):
    """All that the war room and `state show` give a reader, by name and field."""
    campaign = table.campaign
    outlook = campaign.outlook(campaign.viewer(faction, public=not faction))
    seen = {(r.name, field): getattr(r, field) for r in outlook.regions for field in ON_THE_MAP}

    def note(things, *fields):
        seen.update({(each.name, f): getattr(each, f) for each in things for f in fields})

    if not faction:
        return seen
    status, state = campaign.status(), campaign.state(faction)
    note(
        [r for r in status.regions if r.owner == faction == (r.holder or faction)], *OF_OWN_REGIONS
    )
    note(outlook.armies, "region", "commander", "lent_to", "doing")
    note(outlook.units, "men", "wounded", "condition", "army", "state")
    note([each for each in status.characters if each.faction == faction], "state")
    note([each for each in campaign.routes() if each.faction == faction], "pirated_by")
    note([state], "stability", "honour", "standing")
    seen |= {(army.name, "exists"): True for army in outlook.armies}
    seen |= {(other, tie): other in getattr(state, tie) for other in FACTIONS for tie in TIES}
    fleets = {doing for army in status.armies for doing in army.doing}
    for region in (each for each in status.regions if each.owner == faction):
        seen[region.name, "blockaded"] = f"blockading {region.name}" in fleets
    borrowed = {unit for army in outlook.armies for unit in army.units}
    for unit in (each for each in outlook.met if each.whereabouts and each.name not in borrowed):
        seen[unit.region or unit.left, f"sighted {unit.name}, {unit.whereabouts}"] = True
    return seen


def sentences(told):
    """What the story says has happened, without the tables of how things now stand."""
    story = takewhile(lambda section: not section.title.startswith("The treasur"), told.values())
    for section in story:
        for paragraph in section.paragraphs * (not section.title.startswith("Your orders")):
            # A sentence such as "There it found..." leans on the one before it.
            yield from re.split(r"(?<=\.) (?!There it|Its |Cut off)", paragraph)
        yield from (
            f"{row[0]} lost {row[3]}" for row in (section.table.rows if section.table else ())
        )


def unexplained(before, after, told):
    said = list(sentences(told))
    for name, field in before.keys() | after.keys():
        then, now = before.get((name, field)), after.get((name, field))
        if field == "exists":
            changed = bool(then) != bool(now)
        elif field.startswith("sighted"):
            changed = now and not then
        else:
            changed = (name, field) in before.keys() & after.keys() and then != now
        words = EXPLAINED_BY[field.split()[0]]
        if changed and not any(name in each and re.search(words, each) for each in said):
            yield name, field


def rule_at_random(war, chance):
    region = chance.choice(["Vale", "Moor", "Keep", "Haven", "Wood"])
    rulings = [
        commands.SetRegion(region=region, population=chance.randint(1, 30)),
        commands.SetRegion(region=chance.choice(["Far", "Glade"]), owner=chance.choice(FACTIONS)),
    ]
    war.do(*rulings)


def gaps(war, seed, turns=2):
    sheets, chance, found, changes = random_sheets(war, seed), Random(seed), set(), 0
    war.turn(**next(sheets))
    for turn in range(1204, 1204 + turns):
        before = {reader: in_sight(war, reader) for reader in (*FACTIONS, None)}
        coins = {each.name: each.treasury for each in war.campaign.status().factions}
        rule_at_random(war, chance)
        war.turn(**next(sheets))
        for reader, then in before.items():
            told, now = sections(war, reader, turn, public=not reader), in_sight(war, reader)
            found |= {(turn, reader, *gap) for gap in unexplained(then, now, told)}
            changes += sum(then.get(key) != value for key, value in now.items())
            if reader:
                assert rows(told["The treasury"])[0]["Before"] == coins[reader]
    assert changes > 15
    return found


@pytest.mark.parametrize("seed", range(GAMES))
def test_every_change_that_a_reader_can_see_is_explained(war, seed):
    assert gaps(war, seed) == set()


def test_the_search_finds_what_is_no_longer_told(war, monkeypatch):
    for kind in (
        RegionRuled,
        ArmyMoved,
        sieges.CityFell,
    ):
        monkeypatch.setattr(kind, "audience", GM_ONLY)
    fields = {field.split()[0] for *_, field in gaps(war, 0)}
    assert fields >= {"population", "owner", "region", "sighted"}
