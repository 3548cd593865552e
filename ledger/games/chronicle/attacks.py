"""Attacks on the board: troop against troop, troop against characters, and hero against troop."""

from collections.abc import Mapping, Sequence

from ledger.games.chronicle import leaders, settings
from ledger.games.chronicle.board import Epic, distance, in_reach, towards
from ledger.games.chronicle.board_events import PieceTested
from ledger.games.chronicle.harm import Bearing, bear
from ledger.games.chronicle.map_events import Test
from ledger.games.chronicle.moving import attachments
from ledger.games.chronicle.profile import BOW_RANGE
from ledger.games.chronicle.wounds import are_lasting, with_one_more
from ledger.plugin.events import Events, other_side
from ledger.plugin.values import Refused
from ledger.plugin.words import field_term, say


def can_reach(epic: Epic, unit: int, target: int) -> bool:
    in_range = distance(epic.square(unit), epic.square(target)) <= epic.figures[unit].range
    return epic.are_engaged(unit, target) or (in_range and not epic.has_idle_engines(unit))


def may_attack(epic: Epic, unit: int, target: int) -> bool:
    """To get at a hero who has attacked it, a troop may go through the one that he is with."""
    assailant = epic.assailant(unit)
    shield = assailant and epic.pieces[assailant].attached
    return target in (epic.pieces[unit].target, assailant, shield) or epic.is_unled(unit)


def _ability(epic: Epic, unit: int, target: int) -> int:
    troop = epic.figures[unit]
    return troop.fighting if epic.are_engaged(unit, target) else troop.marksmanship


def _require_attackers(epic: Epic, units: Sequence[int], target: int) -> None:
    enemy = epic.names[target]
    if epic.pieces[target].struck:
        raise Refused(
            say("A troop has attacked {enemy} in this round.", enemy),
            say("Others could only have assisted."),
        )
    for unit in units:
        if unit not in epic.troops_on(other_side(epic.pieces[target].side)):
            raise Refused(say("{unit} is no troop that faces {enemy}.", epic.names[unit], enemy))
        if epic.pieces[unit].acted or epic.pieces[unit].state == "routed":
            raise Refused(say("{unit} has no turn left in this round.", epic.names[unit]))
        if not may_attack(epic, unit, target):
            raise Refused(
                say(
                    "{unit} has no order to attack {enemy}, nor a blow to return.",
                    *(epic.names[unit], enemy),
                )
            )
        if epic.has_idle_engines(unit) and not epic.are_engaged(unit, target):
            raise Refused(
                say("{unit} is disorganised, and cannot work its siege engines.", epic.names[unit])
            )
        if not can_reach(epic, unit, target):
            raise Refused(
                say(
                    "{unit} is not engaged with {enemy}, nor in range of it.",
                    *(epic.names[unit], enemy),
                )
            )


def _guarded_intruders(epic: Epic, unit: int) -> dict[int, bool]:
    """Taken before the blow: a troop that it destroys still shields its leaders from it."""
    return {each: epic.pieces[each].attached is not None for each in epic.intruders(unit)}


def _sweep(epic: Epic, unit: int, test: Test, intruders: Mapping[int, bool]) -> Events:
    """The same roll goes against every enemy character in the troop's reach."""
    for character, guarded in intruders.items():
        against = epic.rank(character, "combat-defence") if guarded else 0
        blow = test.model_copy(update={"difficulty": against})
        damage = epic.figures[unit].damage * max(0, blow.degrees)
        effect = say("he is overrun") if blow.degrees > 0 else say("he escapes")
        if guarded:
            effect = (
                say("a soldier deals him {damage} before armour", damage)
                if damage
                else say("a soldier misses")
            )
        hurt = {}
        if guarded and damage and are_lasting(epic.rules):
            toll = "wound" if blow.degrees >= settings.WOUND_DEGREES(epic.rules) else "injury"
            hurt = {character: with_one_more(epic.heroes[character], toll)}
            effect = say("a soldier's hit costs him 1 {toll}", field_term(toll))
        yield PieceTested(
            **epic.stamp(piece=unit, deed="fell upon", targets=(character,), test=blow),
            effect=effect,
            heroes=hurt,
            pieces=epic.piece(character, soldier_of=unit if guarded else None),
        )
        if not guarded and blow.degrees > 0:
            yield from leaders.fall(epic, character)


def may_fall_upon(epic: Epic, unit: int, character: int) -> bool:
    return epic.pieces[unit].order == "attack" or may_attack(epic, unit, character)


def fall_upon(epic: Epic, unit: int, character: int) -> Events:
    """A troop's attack on the characters in its reach, and on no troop."""
    name, enemy, intruders = epic.names[unit], epic.names[character], _guarded_intruders(epic, unit)
    if character not in intruders:
        raise Refused(say("{enemy} is outside the reach of {name}.", enemy, name))
    if not may_fall_upon(epic, unit, character):
        raise Refused(
            say("{name} has no order to attack, nor a blow of {enemy}'s to return.", name, enemy)
        )
    inspired = epic.inspiration(unit)
    test = epic.troop_test(unit, "attack", epic.figures[unit].fighting + len(inspired), 0)
    here, there = epic.square(unit), epic.square(character)
    facing = epic.pieces[unit].facing if here == there else towards(here, there)
    yield PieceTested(
        **epic.stamp(piece=unit, deed="attacked", targets=(character,), test=test),
        effect=say("the roll goes against each enemy character in its reach"),
        pieces=inspired | epic.piece(unit, acted=True, facing=facing),
    )
    yield from _sweep(epic, unit, test, intruders)


def troop_attack(
    epic: Epic, unit: int, target: int, assisting: Sequence[int], bearing: Bearing | None = None
) -> Events:
    _require_attackers(epic, [unit, *assisting], target)
    here, there, enemy = epic.square(unit), epic.square(target), epic.pieces[target]
    exposed = enemy.state == "routed" or towards(there, here) != enemy.facing
    inspired, intruders = epic.inspiration(unit), _guarded_intruders(epic, unit)
    dice = _ability(epic, unit, target) + len(inspired) + exposed
    aid = sum(max(1, _ability(epic, each, target) // 2) for each in assisting)
    test = epic.troop_test(unit, "attack", dice, epic.figures[target].defence, aid)
    weapon, armour = epic.figures[unit].damage, epic.figures[target].armour
    damage = max(0, weapon * max(0, test.degrees) - armour)
    hit = say(
        "{weapon} × {degrees} less armour {armour} is {damage} damage",
        *(weapon, test.degrees, armour, damage),
    )
    pieces, figures = bear(epic, target, damage, bearing)
    pieces[target] = pieces[target].model_copy(update={"struck": True, "attacked_by": unit})
    for each in (unit, *assisting):
        pieces |= epic.piece(each, acted=True, facing=towards(epic.square(each), there))
    yield PieceTested(
        **epic.stamp(piece=unit, deed="attacked", targets=(target,), test=test, figures=figures),
        effect=hit if test.degrees > 0 else say("a miss"),
        troops=(target,) if damage else (),
        pieces=attachments(epic, pieces | inspired),
    )
    yield from _sweep(epic, unit, test, intruders)


def _hero_rank(epic: Epic, hero: int, target: int) -> int:
    """In the troop's reach he fights or shoots, as he does better. A soldier stops him shooting."""
    here, there = epic.square(hero), epic.square(target)
    in_range = distance(here, there) <= (epic.rank(hero, "range") or BOW_RANGE)
    shooting = epic.rank(hero, "marksmanship") * (in_range and not epic.pieces[hero].soldier_of)
    if in_reach(there, here):
        return max(epic.rank(hero, "fighting"), shooting)
    if not shooting:
        raise Refused(
            say("{hero} is outside the reach of {target}.", epic.names[hero], epic.names[target]),
            say("A shot takes marksmanship, a target in range, and no soldier in the way."),
        )
    return shooting


def hero_attack(
    epic: Epic, hero: int, target: int, manoeuvre: bool = False, bearing: Bearing | None = None
) -> Events:
    soldier, troop = epic.pieces[hero].soldier_of == target, epic.figures[target]
    if manoeuvre and not soldier:
        raise Refused(
            say("A troop is immune to knockdown, disarming and the like."), say("A soldier is not.")
        )
    dice = _hero_rank(epic, hero, target) + (epic.pieces[target].state == "routed")
    test = epic.test(epic.piece_key(hero, "attack"), dice, troop.defence, **epic.hindrance(hero))
    wounds = epic.rank(hero, "damage") * (test.degrees - 1) > troop.armour and not manoeuvre
    removed = soldier and (test.degrees > 0 if manoeuvre else wounds)
    pieces, figures = bear(epic, target, wounds, bearing)
    # A troop that another troop has struck stays with that fight, which hits the hero too.
    if pieces[target].attacked_by not in epic.troops_on():
        pieces[target] = pieces[target].model_copy(update={"attacked_by": hero})
    pieces |= epic.piece(hero, acted=True, **({"soldier_of": None} if removed else {}))
    effect = say("1 damage") if wounds else say("no damage")
    yield PieceTested(
        **epic.stamp(piece=hero, deed="attacked", targets=(target,), test=test, figures=figures),
        effect=say("{effect}, and the soldier before him is down", effect) if removed else effect,
        troops=(target,) if wounds else (),
        pieces=attachments(epic, pieces),
    )
