"""A hex battle in a bare world, played with the words of the command line."""

import pytest

from ledger.campaign.games import installed_games
from ledger.files.scripts import words_of
from ledger.games.gurps.events import BlowStruck
from ledger.games.gurps.field import Battlefield
from ledger.games.gurps.situation import situation
from ledger.values.errors import Refused
from projections.snapshots import copy_of
from projections.world import World
from tests.games.shared.arena import give

_KINDS = {model.kind: model for model in installed_games().commands}
# The first of the worked values: Attack 12, Defence 9, Resistance 3, Movement 4, Speed 2, Morale 6.
_FOOT = "--men 500 --skill 12 --weapon 2 --armour 3"
PLAIN = "........\n" * 6
# Typed dice: a hit by 1 for 8 points between two such units, a tie, and an answer of 8 points.
HIT = "--roll attack=31 --roll defence=30 --roll damage=7"
MISS = "--roll attack=30 --roll defence=30"
REPLY = "--roll counter=30 --roll parry=30 --roll counter-damage=7"


def command_of(line):
    group, verb, *words = words_of(line)
    model = _KINDS[f"{group} {verb}"]
    places, changes = list(model.positional), []
    while words:
        word = words.pop(0)
        if word.startswith("--"):
            is_flag = model.model_fields[model.field_named(word)].annotation is bool
            changes.append((word, "yes" if is_flag else words.pop(0)))
        elif model.assigns and not places:
            changes.append(word.split("="))
        else:
            changes.append((places.pop(0) if places else model.positional[-1], word))
    return model.from_text({}, changes)


class Table:
    """Each unit is "NAME HEX FLAGS", where the flags are those that differ from the worked unit."""

    def __init__(self, attackers, defenders, *, rows=PLAIN, rules=None, generals=None):
        self.world, opening = World(games=installed_games()), ""
        for name, value in ({"damage-scale": 0.1} | (rules or {})).items():
            self(f'rule set {name} "{value}"')
        for side, units in (("attacker", attackers), ("defender", defenders)):
            self(f"faction add {side}s")
            for unit in units.split(";"):
                name, place, *flags = unit.split()
                self(f"unit raise {name} --faction {side}s --free {_FOOT} {' '.join(flags)}")
                opening += f" --{side} {name}"
                rows += f"\n{name}: {place}"
                if skills := (generals or {}).get(name):
                    skills = "".join(f" --skill {each}" for each in skills.split())
                    self(f"character add General{name} --faction {side}s {skills}")
                    opening += f" --general {name}=General{name}"
        give(self.world, command_of(f'battle begin Trial {opening} --map "{rows}"'))
        self.battle_id = self.world.open_battles[0]

    def __call__(self, line):
        return give(self.world, command_of(line))

    def supposing(self, line, seed):
        return give(copy_of(self.world), command_of(line), str(seed))

    def refuses(self, line):
        before = copy_of(self.world)
        with pytest.raises(Refused) as refusal:
            self(line)
        self.world = before
        return str(refusal.value)

    def turn(self, **dice):
        """A unit that is not named rolls ones, and the attackers go first among equals."""
        field, rolls = self.field, "--roll first=1"
        for unit in field.taken().values():
            name, ones = field.names[unit], ",".join("1" * (field.movement(unit) // 2))
            rolls += f" --roll {name}={dice.get(name, ones)}" if ones else ""
        self(f"gurps turn {rolls}")
        return self

    def next_turn(self, **dice):
        while self.is_open and self.now.to_act:
            self(f"gurps hold {self.now.to_act} --until 0")
        return self.turn(**dice) if self.is_open else self

    def blows(self, line):
        return [event for event in self(line) if isinstance(event, BlowStruck)]

    @property
    def is_open(self):
        return bool(self.world.open_battles)

    @property
    def field(self):
        return Battlefield(self.world, self.world.battles[self.battle_id])

    @property
    def now(self):
        return situation(self.world, self.world.battles[self.battle_id])

    def unit(self, name):
        return self.world.units.ever(name)

    def __getitem__(self, name):
        return self.field.figures[self.unit(name).id]

    def morale(self, name):
        return self.field.morale(self.unit(name).id)


def duel(pikes="", guard="", **options):
    """Two units side by side, and Pikes has two actions in phase 6."""
    return Table(f"Pikes A1 {pikes}", f"Guard B1 {guard}", **options).turn(Pikes="6,6")


def victors(events):
    (result,) = (event.victors for event in events if event.kind == "BattleRecorded")
    return result
