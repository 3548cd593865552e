"""A Chronicle war in a bare world, played with the lines that a GM types but with no database."""

import pytest

from ledger.campaign.games import installed_games
from ledger.files.scripts import words_of
from ledger.games.chronicle.situation import situation
from ledger.values.errors import Refused
from projections.snapshots import copy_of
from projections.world import World
from tests.games.shared.arena import give

MODELS = {model.kind: model for model in installed_games().commands}
OURS, THEIRS = ("Pikes", "Bills", "Horse"), ("Guard", "Levy")


def parsed(line, **fields):
    noun, verb, *rest = words_of(line)
    model, changes = MODELS[f"{noun} {verb}"], []
    positional, words = list(model.positional), iter(rest)
    for word in words:
        if word.startswith("--"):
            is_flag = model.model_fields[model.field_named(word)].annotation is bool
            changes.append((word, "yes" if is_flag else next(words)))
        elif positional:
            several = model.parameters()[positional[0]].several
            changes.append((positional[0] if several else positional.pop(0), word))
        else:
            changes.append(tuple(word.split("=")))
    return model.from_text(fields, changes)


class Table:
    """Each unit is the rules' green infantry: Fighting 3, damage 3, Endurance 2 and armour 3."""

    def __init__(self):
        self.world, self.events = World(games=installed_games()), []
        for faction, units, characters in (
            ("Valdor", OURS, ("Aldric", "Brienne", "Corin")),
            ("Karsk", THEIRS, ("Vex", "Wulf")),
        ):
            self(f"faction add {faction}")
            for name in units:
                self(f"unit raise {name} --faction {faction} --men 100 --skill 10 --free")
            for name in characters:
                self(f"character add {name} --faction {faction}")

    def __call__(self, script, **fields):
        """Returns what the last line tells."""
        for line in filter(str.strip, script.splitlines()):
            self.events = give(self.world, parsed(line, **fields))
        return " ".join(event.tell(self.world.names) for event in self.events)

    def refuses(self, line, **fields):
        with pytest.raises(Refused) as refusal:
            give(copy_of(self.world), parsed(line, **fields))
        return str(refusal.value)

    def sheet(self, unit, values):
        return self(f"unit sheet {unit} {values} --system chronicle")

    def begin(self, war_map=None, ours="Pikes", theirs="Guard", more=""):
        return self(opening(ours, theirs, more), map=war_map)

    def meet(self, war_map=None, ours="Pikes", theirs="Guard"):
        """Every company marches to the field, the attackers first, and the clash is due."""
        self.begin(war_map, ours, theirs)
        self("chronicle initiative --roll attackers=12 --roll defenders=6")
        while company := self.now.to_act:
            self(f"chronicle order {company} advance --roll order=18")

    def hold(self):
        while company := self.now.to_act:
            self(f"chronicle order {company} hold")

    @property
    def now(self):
        return situation(self.world, self.world.battles[self.world.open_battles[0]])

    def row(self, name):
        rows = (row for table in self.now.tables.values() for row in table)
        (row,) = (r for r in rows if name in (r.get("company"), r.get("troop"), r.get("character")))
        return row

    def has(self, name, **values):
        assert {field: self.row(name)[field] for field in values} == values

    @property
    def test(self):
        """The first that the last line rolled."""
        return next(event.test for event in self.events if getattr(event, "test", None))

    def unit(self, name):
        return self.world.units.ever(name)

    def lasting(self, name):
        return self.unit(name).sheets.get("chronicle", {})


def opening(ours="Pikes", theirs="Guard", more=""):
    sides = [f"--attacker {u}" for u in ours.split()] + [f"--defender {u}" for u in theirs.split()]
    return f"battle begin Ford --system chronicle {' '.join(sides)} {more}"


def company(name, troops, commander=None, heroes="", more=""):
    leader = f'commander = "{commander}"' if commander else ""
    return f'[[company]]\nname = "{name}"\ntroops = {troops.split()}\nheroes = {heroes.split()}\n{leader}\n{more}\n'


def area(name, more=""):
    return f'[[area]]\nname = "{name}"\n{more}\n'


def front(name, side, areas, more=""):
    return f'[[front]]\nname = "{name}"\nside = "{side}"\nareas = {areas.split()}\n{more}\n'
