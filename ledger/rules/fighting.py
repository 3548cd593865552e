"""What every battle system shares: how a battle begins, how it ends, and what a system provides."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ledger.events.battles import SIDES, BattleBegan, BattleRecorded, Side
from ledger.rules.command import Events, quoted
from ledger.rules.upkeep import formulas, settings
from ledger.rules.upkeep.aftermath import Loss, aftermath
from ledger.rules.upkeep.bodies import active_unit
from ledger.values import limits
from ledger.values.calendar import Day
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.messages import command_line, say
from ledger.values.names import slug
from ledger.values.wording import men
from projections.world import Battle, Character, Unit, World


class Tally(NamedTuple):
    """How one rehearsal of a battle went."""

    victors: Side | None
    losses: Mapping[Side, int]


# It is sent to other processes, so it must survive pickling.
Rehearsal = Callable[[Dice], Tally]


@dataclass(frozen=True)
class Setup:
    # The text of a map file.
    map: str | None = None
    # By the unit that each leads.
    generals: Mapping[int, Character] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Situation:
    """An open battle as the table sees it."""

    stage: str
    map: Sequence[str] = ()
    # Each table has one row for each thing, by heading.
    tables: Mapping[str, Sequence[Mapping[str, object]]]
    # A name, or where there is a choice the names, `listed`.
    to_act: str | None = None
    # Commands that could come next.
    options: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class AtTheTable:
    """What a system needs to be played step by step."""

    set_up: Callable[[World, Battle, Setup], Events]
    situation: Callable[[World, Battle], Situation]
    # Ends a battle where it stands.
    stop: Callable[[World, Battle, Dice, Side | None], Events]
    takes_maps: bool = False


@dataclass(frozen=True)
class RollKeys:
    """What may follow a battle's own key in the keys of its dice, as regular expressions.

    N stands for a number, WHO for a unit, an army or a character, and NAME for one of `names`.
    """

    forms: Sequence[str]
    names: Callable[[Battle], Iterable[str]] = lambda battle: ()


@dataclass(frozen=True, kw_only=True)
class BattleRules:
    # As `--system` takes it.
    name: str
    # Plays whatever needs no player, and `conclude`s the battle once it is decided.
    fight: Callable[[World, Battle, Dice], Events]
    table: AtTheTable | None = None
    # For a system whose battles need more of the world than their own units.
    rehearsal: Callable[[World, Battle], Rehearsal] | None = None
    # Without them, `dice set` cannot tell a misspelt key.
    keys: RollKeys | None = None


def battle_of(world: World, unit: int) -> Battle | None:
    """The open battle that a unit is in."""
    battles = (world.battles[battle] for battle in world.open_battles)
    return next((each for each in battles if unit in each.attackers + each.defenders), None)


def still_open(lead: str, battle: Battle) -> Refused:
    """The refusal of what must wait for a battle's end."""
    return Refused(
        say("{lead}: {battle} is still open.", lead, battle.name),
        say(
            "Finish it with {battle_fight} or {`battle end`}.",
            command_line(f"battle fight {quoted(battle.name)}"),
        ),
    )


def units_on(world: World, battle: Battle, side: Side) -> list[Unit]:
    """The units on one side of an open battle."""
    return [world.units[unit] for unit in getattr(battle, side)]


def _fighters(world: World, references: Iterable[int | str]) -> tuple[int, ...]:
    units = [active_unit(world, reference) for reference in references]
    for unit in units:
        if battle := battle_of(world, unit.id):
            raise still_open(say("{unit} is in a battle already", unit.name), battle)
        if not formulas.can_fight(unit, world.house_rules):
            raise Refused(
                say(
                    "{unit} has {men} fit, and it takes {smallest_unit} to fight.",
                    *(unit.name, men(unit.men), settings.SMALLEST_UNIT(world.house_rules)),
                )
            )
    return tuple(dict.fromkeys(unit.id for unit in units))


def beginning(
    world: World,
    battle: int,
    name: str,
    system: str,
    attackers: Sequence[int | str],
    defenders: Sequence[int | str],
) -> BattleBegan:
    sides = _fighters(world, attackers), _fighters(world, defenders)
    if not all(sides):
        raise Refused(
            say("A battle needs two sides."), say("Give {--attacker UNIT} and {--defender UNIT}.")
        )
    for unit in (unit for unit in sides[0] if unit in sides[1]):
        raise Refused(say("{unit} cannot fight on both sides.", world.names[unit]))
    if len(sides[0] + sides[1]) > limits.UNITS_IN_ONE_BATTLE:
        raise Refused(
            say("One battle can hold {limit} units.", limits.UNITS_IN_ONE_BATTLE),
            say("Make it several."),
        )
    return BattleBegan(
        day=world.day,
        battle=battle,
        name=name,
        key=f"{world.date}/{world.first_keys.get(battle) or slug(name)}",
        system=system,
        attackers=sides[0],
        defenders=sides[1],
    )


def conclude(
    world: World,
    day: Day,
    battle: Battle,
    losses: Sequence[Loss],
    victors: Side | None,
    factions: Mapping[Side, int] | None = None,
) -> Events:
    """Close a battle, and put its losses through the common aftermath. Faction 0 is nobody."""
    factions = factions or {side: units_on(world, battle, side)[0].faction for side in SIDES}
    # In a fight within one faction, its name would not say who won.
    civil = len(set(factions.values())) == 1
    involved = [*factions.values(), *(loss.unit.faction for loss in losses)]
    yield BattleRecorded(
        day=day,
        battle=battle.id,
        name=battle.name,
        factions=tuple(filter(None, dict.fromkeys(involved))),
        winner=None if victors is None or civil else factions[victors] or None,
        victors=victors or "nobody",
    )
    for loss in losses:
        yield from aftermath(world, day, battle.id, loss)
