"""Reading a report as a player would."""

from random import Random

from ledger import commands
from ledger.campaign.reports import Coverage
from tests.games.last_war.test_random_turns import FACTIONS, any_sheet


def sections(table, faction=None, turn=1203, **more):
    story = table.campaign.story(Coverage(faction=faction, turn=turn, **more))
    return {section.title: section for section in story.sections}


def prose(section):
    return " ".join(section.paragraphs)


def rows(section):
    return [dict(zip(section.table.headings, row, strict=True)) for row in section.table.rows]


def orders(table, faction="Valdor", turn=1203):
    return sections(table, faction, turn)[f"Your orders for {turn}"].paragraphs


def random_sheets(war, seed):
    """Fills the small map with armies and fleets, and then gives sheets for turn after turn."""
    chance = Random(seed)
    borders = {each.name: war.region(each.name).borders for each in war.campaign.status().regions}
    war.do(
        commands.OpenRoute(name="Run", faction="Karsk", port=["Haven", "Vale"], sea=["Sea"]),
        commands.RuleWar(faction="Ilmar", other="Karsk"),
        commands.RuleAlliance(faction="Ilmar", other="Valdor"),
    )
    for faction in FACTIONS:
        war.muster(f"{faction} Fleet", faction, "Sea", kind="ships")
        for army in (f"{faction} Van", f"{faction} Rear"):
            war.muster(army, faction, chance.choice(["Vale", "Moor", "Keep", "Haven"]), 5_000)
            war.enlist(army, f"{army} Horse", chance.randint(20, 4_000), "cavalry")
    while True:
        yield {each: any_sheet(war, each, chance, borders) for each in FACTIONS}
