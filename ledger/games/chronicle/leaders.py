"""What commanders and heroes do to troops: coordinate, motivate, demotivate, advise and fall."""

from collections.abc import Mapping, Sequence

from ledger.games.chronicle.board import Epic
from ledger.games.chronicle.board_events import HeroFell, Piece, PieceTested
from ledger.games.chronicle.harm import Bearing, bear, dropped
from ledger.games.chronicle.moving import attachments
from ledger.plugin.events import CharacterFated, CommanderAssigned, Events
from ledger.plugin.values import Refused
from ledger.plugin.words import say

_SHAKEN = say("it stands firm"), say("it drops a state"), say("it drops two states")


def _require_own(epic: Epic, leader: int, unit: int) -> None:
    if unit not in epic.troops_on(epic.pieces[leader].side):
        raise Refused(
            say(
                "{unit} is no troop of {leader}'s on the board.",
                *(epic.names[unit], epic.names[leader]),
            )
        )


def coordinate(epic: Epic, leader: int, unit: int, target: int | None) -> Events:
    """To attack a target, or without one to march."""
    _require_own(epic, leader, unit)
    if epic.pieces[unit].state == "routed":
        raise Refused(say("{unit} is routed, and accepts only a Rally.", epic.names[unit]))
    if target is not None and target not in epic.enemies_of(unit):
        raise Refused(say("{target} is no enemy troop on the board.", epic.names[target]))
    key, bonus = epic.piece_key(leader, "coordinate"), epic.rank(leader, "warfare-coordinate")
    test = epic.test(
        key,
        epic.rank(leader, "warfare"),
        epic.troop_indiscipline(unit),
        bonus=bonus,
        **epic.hindrance(leader),
    )
    pieces, effect = epic.piece(leader, acted=True), say("it does not beat the Indiscipline")
    if test.total > test.difficulty:
        order = "march" if target is None else "attack"
        pieces |= epic.piece(unit, order=order, target=target, initiative=test.total)
        effect = (
            say("it will march, at initiative {total}", test.total)
            if target is None
            else say("it will attack, at initiative {total}", test.total)
        )
    told = epic.stamp(piece=leader, deed="coordinated", targets=(unit,), test=test, effect=effect)
    yield PieceTested(**told, pieces=pieces)


def motivate(epic: Epic, leader: int, unit: int) -> Events:
    """Exalt, reorganise or rally, as the troop's state has it."""
    _require_own(epic, leader, unit)
    piece, troop = epic.pieces[unit], epic.figures[unit]
    difficulty = epic.troop_indiscipline(unit) - 3 * troop.ideological + epic.odds(piece.side)
    key = epic.piece_key(leader, "motivate")
    test = epic.test(
        key, epic.rank(leader, "persuasion"), max(0, difficulty), **epic.hindrance(leader)
    )
    gain = min(max(0, test.degrees), troop.endurance - piece.resilience)
    by_state: dict[str, tuple[str, dict[str, object]]] = {
        "organised": (
            "exalted",
            {"resilience": piece.resilience + gain, "morale": piece.morale + 2 * gain},
        ),
        "disorganised": (
            "reorganised",
            {"state": "organised", "morale": epic.full_morale(unit)},
        ),
        "routed": (
            "rallied",
            {"state": "disorganised", "disorganisations": piece.disorganisations + 1},
        ),
    }
    deed, changes = by_state[piece.state]
    exalted = say(
        "Resilience {resilience} of {endurance}", piece.resilience + gain, troop.endurance
    )
    success = exalted if piece.state == "organised" else say("a success")
    moved = epic.piece(unit, **changes) if test.degrees > 0 else {}
    yield PieceTested(
        **epic.stamp(piece=leader, deed=deed if moved else "tried to motivate"),
        targets=(unit,),
        test=test,
        troops=tuple(moved),
        effect=success if moved else say("a failure"),
        pieces=moved | epic.piece(leader, acted=True),
    )


def demotivate(
    epic: Epic, leader: int, targets: Sequence[int], bearings: Mapping[int, Bearing]
) -> Events:
    """One roll, against each troop's passive Will."""
    side, key = epic.pieces[leader].side, epic.piece_key(leader, "demotivate")
    if not set(targets) <= set(epic.enemies_of(leader)):
        raise Refused(say("Only enemy troops on the board can be demotivated."))
    targets = targets or epic.enemies_of(leader)
    for spared in (each for each in bearings if each not in targets):
        raise Refused(say("{spared} is not among those who are demotivated.", epic.names[spared]))
    roll = epic.test(key, epic.rank(leader, "persuasion"), 0, **epic.hindrance(leader))
    odds = epic.odds(side)
    for target in dict.fromkeys(targets):
        test = roll.model_copy(update={"difficulty": max(0, 4 * epic.figures[target].will + odds)})
        damage = 2 * max(0, test.degrees)
        pieces, figures = bear(epic, target, damage, bearings.get(target))
        yield PieceTested(
            **epic.stamp(piece=leader, deed="taunted", targets=(target,), test=test),
            effect=say("{damage} damage to Morale", damage),
            troops=(target,) if damage else (),
            pieces=attachments(epic, pieces | epic.piece(leader, acted=True)),
            figures=figures,
        )


def fall(epic: Epic, leader: int) -> Events:
    world, side = epic.world, epic.pieces[leader].side
    heroes = {leader: epic.heroes[leader].model_copy(update={"dead": True})}
    pieces: dict[int, Piece] = epic.piece(leader, square=None, attached=None, soldier_of=None)
    yield HeroFell(**epic.stamp(character=leader, heroes=heroes, pieces=pieces))
    faction = world.characters[leader].faction
    yield CharacterFated(day=world.day, faction=faction, character=leader, fate="dead")
    for army in [army for army in world.armies.present() if army.commander == leader]:
        yield CommanderAssigned(day=world.day, faction=army.faction, army=army.id)
    for unit in epic.troops_on(side) if leader in epic.leaders else ():
        troop = epic.figures[unit]
        matter = f"{epic.key_of(leader)}/will"
        test = epic.troop_test(unit, matter, troop.will, 3 + epic.rank(leader, "status"))
        steps = max(0, 1 - test.degrees)
        yield PieceTested(
            **epic.stamp(piece=unit, deed="tested its Will", targets=(), test=test),
            effect=_SHAKEN[steps],
            troops=(unit,) if steps else (),
            pieces=attachments(epic, {unit: dropped(epic.pieces[unit], steps)} if steps else {}),
        )


def try_cunning(epic: Epic, unit: int, difficulty: int) -> Events:
    """The narrator says what it is for. It takes no turn."""
    inspired, nth = epic.inspiration(unit), (epic.pieces[unit].cunning_tests or 0) + 1
    dice = epic.profile(unit).cunning + len(inspired)
    test = epic.troop_test(unit, f"{nth}/cunning", dice, difficulty)
    yield PieceTested(
        **epic.stamp(piece=unit, deed="tested its Cunning", targets=(), test=test),
        effect=say("a success") if test.degrees > 0 else say("a failure"),
        pieces=inspired | epic.piece(unit, cunning_tests=nth),
    )
