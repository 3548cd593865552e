"""Random forces and random commands in Chronicle, Mahar and Bataille Empire."""

import random
from itertools import islice, zip_longest

import pytest

from ledger import commands as c
from ledger.campaign.games import installed_games
from ledger.rules.battle_keys import require_rollable
from ledger.rules.references import Binding
from ledger.rules.rulebook import play
from ledger.values.errors import Refused
from ledger.values.messages import mentions
from projections.fold import apply
from projections.snapshots import copy_of, freeze
from tests.games.chronicle.table import area, company, front, parsed
from tests.games.shared.arena import give, mustered

SEEDS = 8
MOST_EVENTS = 20_000
KINDS = [("chronicle", "quick"), ("chronicle", "epic"), ("mahar", "quick"), ("empire", "quick")]
QUIRKS = {
    "chronicle": [
        "mounted=yes",
        "move=0",
        "move=40",
        "range=60",
        "damage=0",
        "endurance=1",
        "kind=criminals",
        "wear=1",
        "defence=0",
        "will=1",
    ],
    "mahar": [
        "morale=0",
        "threshold=0",
        "skill=0",
        "firepower=30/30",
        "firepower=1/0",
        "fortification=20",
        "speed=30",
    ],
    "empire": [
        "impetuous=yes",
        "cohesion=1",
        "cohesion-lost=9",
        "arm=foot artillery",
        "elan=yes",
        "bases=3",
    ],
}
# Each is filled in with the piece that is to act (me), any unit, any name and so on.
LINES = {
    "chronicle": [
        *("initiative", "clash", "epic", "epic", "clash --damage {company}>{company}={n}"),
        *["order {me} advance"] * 4,
        *("order {me} hold", "order {me} {verb}", "order {me} switch --front Flank"),
        *(
            "order {me} {verb} --situation stealth",
            "set {company} damage={n}",
            "set {company} area=Mill",
        ),
    ],
    "board": [
        *("initiative", "wait {me}", "place {me} {x},{y}", "place {me} {x},{y}", "clash"),
        *("move {me} {x},{y}", "move {me} {near}", "move {me} {near} --resist {name}"),
        *("attack {me} {name}", "attack {me} {unit}", "attack {me} {unit} --give-way"),
        *("attack {me} {unit} --integrity {n}", "attack {me} {unit} --assist {unit}"),
        *("attack {me} {unit} --manoeuvre", "coordinate {me} {unit} --attack {unit}"),
        *("motivate {me} {unit}", "demotivate {me}", "merge {name} {unit}", "fall {name}"),
        *("cunning {unit} {n}", "demotivate {me} --give-way {unit}", "place {name} {x},{y}"),
    ],
    "mahar": [
        *(
            "turn",
            "turn",
            "melee {me} {unit}",
            "melee {me} {unit} --result damage={n}",
            "wait {me}",
        ),
        *("shoot {me} {unit} {unit}", "shoot {me} {unit}", "flee {me}", "treat {unit}"),
    ],
    "empire": [
        *(
            "charge {unit} {unit}",
            "charge {unit} {unit} --countered",
            "charge {unit} {unit} --halt",
        ),
        *(
            "combat {unit} {unit} --flank --pursue",
            "morale {unit}",
            "result {unit} --attritions {n}",
        ),
        "fire {unit} {unit}",
        *("reform {unit}", "place {unit} {x},{y},{n}", "place {unit} --formation column"),
    ],
}


def random_battle(chance, system, clash):
    def force():
        return [
            {
                "men": chance.choice([10, 100, 100, 250, 3000]),
                "skill": chance.randint(3, 18),
                "weapon": chance.randint(0, 5),
                "armour": chance.randint(0, 6),
                "type": chance.choice(["light infantry", "archers", "cavalry"]),
            }
            for _ in range(chance.randint(1, 3))
        ]

    limits = {"chronicle-turns": 8, "chronicle-rounds": 8, "mahar-turns": 20}
    world, sides = mustered(force(), force(), limits | {"chronicle-clash": clash})
    war_map = area("Ford") + area("Mill", 'fortification = "Mill"')
    for side, units in sides.items():
        for nth, unit in enumerate(units):
            quirk = tuple(chance.choice(QUIRKS[system]).split("="))
            give(world, c.SetSheet(unit=unit, system=system, values=[quirk]))
            units[nth] = unit.replace(" ", "")
            give(world, parsed(f'unit rename "{unit}" {units[nth]}'))
        leaders = [f"{side}-{role}" for role in ("chief", "hero")]
        for leader in leaders:
            give(world, c.AddCharacter(name=leader, faction=side))
        war_map += company(f"{side}-host", " ".join(units[:2]), *leaders[: chance.randint(0, 2)])
    war_map += front("Main", "attackers", "Ford Mill") + front("Flank", "attackers", "Mill")
    give(
        world,
        c.BeginBattle(
            name="Trial", system=system, map=war_map if system == "chronicle" else None, **sides
        ),
    )
    return world


def played(world, command):
    """The world after it, having checked that its events can be told, stored and replayed."""
    after, replayed = copy_of(world), copy_of(world)
    events = list(
        islice(play(after, command.bound(Binding(after, after.last_id)), "random"), MOST_EVENTS)
    )
    assert len(events) < MOST_EVENTS
    for event in events:
        assert event.tell(after.names).endswith(".")
        assert not mentions(event.tell(after.names), "none")
        # `dice set` must take every key that is rolled.
        for roll in event.dice():
            require_rollable(world, roll.key)
        apply(
            replayed,
            installed_games().events.decode(
                event.kind, len(event.upcasters) + 1, event.model_dump_json()
            ),
        )
    assert freeze(replayed) == freeze(after)
    return after


def assert_no_men_were_made(before, after, system):
    assert not after.open_battles
    for unit in after.units.values():
        was = before.units[unit.id]
        assert 0 <= unit.men <= was.men
        assert 0 <= unit.wounded <= was.roll - unit.men
        assert installed_games().profiles[system].of(unit, after.house_rules).game == system


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize(("system", "clash"), KINDS)
def test_an_automatic_battle_ends_makes_no_men_and_goes_the_same_way_twice(system, clash, seed):
    world = random_battle(random.Random(seed), system, clash)
    once, again = (played(world, c.FightBattle(name="Trial")) for _ in range(2))
    assert freeze(once) == freeze(again)
    assert_no_men_were_made(world, once, system)


def go_to_the_board(world):
    """The armies meet at the mill, and draw up engaged."""
    (battle,) = world.battles.values()
    for name in list(battle.state.companies):
        give(world, parsed(f"chronicle set {name} area=Mill"))
    give(world, parsed("chronicle initiative"))
    while name := installed_games().table_of("chronicle").situation(world, battle).to_act:
        give(world, parsed(f"chronicle order {name} hold"))
    give(world, parsed("chronicle epic"))
    for pair in zip_longest(battle.defenders, battle.attackers):
        for unit, side, y in zip(pair, (battle.defenders, battle.attackers), (15, 23), strict=True):
            if unit:
                square = f"{8 + 13 * side.index(unit)},{y}"
                give(world, parsed(f"chronicle place {world.names[unit]} {square}"))


class Blanks:
    def __init__(self, chance, world, now):
        self.chance, units = chance, [unit.name for unit in world.units.values()]
        rows = [row for table in now.tables.values() for row in table]
        me = chance.choice((now.to_act or units[0]).replace(",", "").replace(" or ", " ").split())
        at = next(
            (row["at"] for row in rows if me in (row.get("troop"), row.get("character"))), None
        )
        x, y = map(int, at.split(",")) if at and at != "dead" else (20, 20)
        self.choices = {
            "me": [me],
            "unit": units,
            "name": units + [each.name for each in world.characters.values()],
            "company": [row.get("company", me) for row in rows],
            "verb": ["advance", "hold", "withdraw", "abandon"],
            "near": [f"{x + east},{y + south}" for east in (-2, 0, 2) for south in (-2, 0, 2)],
            "n": range(5),
            "x": range(8, 36),
            "y": range(10, 30),
        }

    def __getitem__(self, blank):
        return self.chance.choice(self.choices[blank])


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("stage", LINES)
def test_random_commands_are_played_or_clearly_refused(stage, seed):
    chance, refusals = random.Random(seed), []
    system = "chronicle" if stage == "board" else stage
    start = world = random_battle(chance, system, "epic")
    if stage == "board":
        go_to_the_board(world)
    for _ in range(200 if stage == "board" else 50):
        if not world.open_battles:
            break
        now = (
            installed_games()
            .table_of(system)
            .situation(world, world.battles[world.open_battles[0]])
        )
        line = chance.choice(LINES["board" if "epic" in now.stage else system])
        try:
            world = played(world, parsed(f"{system} {line.format_map(Blanks(chance, world, now))}"))
        except Refused as refusal:
            refusals.append(str(refusal))
    assert [each for each in refusals if not each.endswith((".", "?")) or "None" in each] == []
    if world.open_battles:
        world = played(world, c.FightBattle(name="Trial") if seed % 2 else c.EndBattle())
    assert_no_men_were_made(start, world, system)
