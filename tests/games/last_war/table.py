"""A GM who runs Last War turns, and the small map that the tests play on.

Glade - Wood - Vale - Ford - Moor - Keep - Hills - Waste - Far
                |      |                     |
                |     Ruin                   |
               Sea ----------------------- Haven
"""

from pathlib import Path

from ledger import commands
from tests.gm import GM

MAP = """
faction = [
  { name = "Valdor", treasury = 1_000_000_000, race = "human" },
  { name = "Karsk", treasury = 1_000_000_000, race = "orc" },
  { name = "Ilmar", treasury = 1_000_000_000, race = "elf" },
]
region = [
  { name = "Vale", owner = "Valdor", borders = ["Wood", "Ford", "Sea"], city = 1, port = true },
  { name = "Ford", owner = "Valdor", borders = ["Moor", "Ruin"] },
  { name = "Moor", owner = "Karsk", borders = ["Keep"], population = 12, income = 60_000 },
  { name = "Keep", owner = "Karsk", borders = ["Hills"], city = 3, granary = true, food = 6, population = 11 },
  { name = "Hills", owner = "Karsk", borders = ["Waste", "Haven"] },
  { name = "Haven", owner = "Karsk", borders = ["Sea"], city = 1, port = true },
  { name = "Ruin", owner = "Karsk", city = 0 },
  { name = "Waste", borders = ["Far"], population = 1 },
  { name = "Far" },
  { name = "Wood", owner = "Ilmar", borders = ["Glade"] },
  { name = "Glade", owner = "Ilmar" },
  { name = "Sea", sea = true },
]
character = [
  { name = "Marshal", faction = "Valdor", skills = { general = 1 } },
  { name = "Clerk", faction = "Valdor" },
  { name = "Seer", faction = "Valdor", skills = { mage = 1 } },
  { name = "Admiral", faction = "Valdor", skills = { captain = 1 } },
  { name = "Hetman", faction = "Karsk", skills = { general = 1 } },
]
unit = [
  { name = "Pikes", faction = "Valdor", men = 20_000, skill = 10, type = "light infantry" },
  { name = "Axes", faction = "Karsk", men = 4_000, skill = 10, type = "light infantry" },
]
army = [
  { name = "Host", faction = "Valdor", region = "Vale", units = ["Pikes"], commander = "Marshal" },
  { name = "Horde", faction = "Karsk", region = "Hills", units = ["Axes"], commander = "Hetman" },
]

[rules]
wage = 0
city-yield = 0
largest-unit = 20_000
"""


class Story(list):
    """The happenings of a turn."""

    def of(self, kind):
        return [each.data for each in self if each.type == kind]

    def told(self, *kinds):
        return [each.text for each in self if each.type in kinds]

    @property
    def skipped(self):
        return [each.reason for each in self.of("OrderSkipped")]

    def host(self, side):
        """How a side drew up for the turn's first battle."""
        return next(each for each in self.of("HostDrawnUp") if each.side == side)


class Table(GM):
    """It keeps the campaign open, because a turn takes many commands."""

    def __init__(self, location):
        super().__init__(location)
        self.campaign = self.open()

    def do(self, *given):
        for command in given:
            self.campaign.execute(command)

    def rule(self, name, value):
        self.do(commands.SetRule(name=name, value=str(value)))

    def put(self, army, region):
        self.do(commands.MoveArmy(army=army, region=region))

    def enlist(self, army, name, men=1_000, kind="light infantry"):
        faction = self.army(army).faction
        self.do(
            commands.RaiseUnit(name=name, faction=faction, men=men, skill=10, type=kind, free=True),
            commands.AddToArmy(army=army, unit=[name]),
        )

    def muster(self, army, faction, region, men=1_000, kind="light infantry", commander=None):
        """An army of one unit, which is named "ARMY Men"."""
        unit = f"{army} Men"
        self.do(
            commands.RaiseUnit(name=unit, faction=faction, men=men, skill=10, type=kind, free=True),
            commands.FormArmy(
                name=army, faction=faction, region=region, unit=[unit], commander=commander
            ),
        )

    def verdict(self, region, winner=None, **how):
        """With no winner, a stalemate."""
        self.do(commands.RuleBattle(region=region, winner=winner, stalemate=not winner, **how))

    def write(self, text, name="sheet.txt"):
        Path(name).write_text(text, encoding="utf-8")
        return name

    def sheet(self, orders, faction="Valdor"):
        """Orders are parted by "|", and the first is on line 3."""
        year = self.campaign.turn_status().turn
        return self.write("\n".join([f"faction: {faction}", f"turn: {year}", *orders.split("|")]))

    def check(self, orders, faction="Valdor"):
        return self.campaign.check_orders(self.sheet(orders, faction))

    def faults(self, orders, faction="Valdor"):
        return "\n".join(map(str, self.check(orders, faction).faults))

    def submit(self, **sheets):
        for faction, orders in sheets.items():
            self.campaign.submit_orders(self.sheet(orders, faction))

    def preview(self, **sheets):
        self.submit(**sheets)
        return Story(self.campaign.preview_turn().events)

    def turn(self, **sheets):
        self.submit(**sheets)
        self.do(commands.Advance(years=1))
        return Story(self.campaign.turn().events)

    def roll(self, key, value):
        self.do(commands.SetRoll(key=key, value=value))

    def army(self, name):
        return self.campaign.army(name)

    def where(self, army):
        return self.army(army).region

    def armies(self):
        return [army.name for army in self.campaign.status().armies]

    def region(self, name):
        return self.campaign.region(name)

    def state(self, faction="Valdor"):
        return self.campaign.state(faction)
