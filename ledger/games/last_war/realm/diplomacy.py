"""War and peace, alliances, casus belli and passage: by order, and by the GM's ruling."""

from typing import Annotated, Any, Literal

from ledger.games.last_war import settings
from ledger.games.last_war.events.conquests import RegionFreed
from ledger.games.last_war.events.postures import ArmyHandedOver
from ledger.games.last_war.events.states import (
    AllianceEnded,
    AllianceMade,
    CasusBelliGained,
    CasusBelliLost,
    PassageGranted,
    PassageRevoked,
    PeaceMade,
    WarDeclared,
)
from ledger.games.last_war.realm.allegiance import at_war, friends, summed
from ledger.games.last_war.realm.states import changed
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.year import repostured
from ledger.plugin.commands import Command, FactionRef, doc
from ledger.plugin.events import Events
from ledger.plugin.orders import closing
from ledger.plugin.values import Day, Dice, Note, Refused, folded
from ledger.plugin.words import say
from ledger.plugin.world import Region, World

# The category of such a contract.
TRIBUTE = "tribute"


def require_peace(world: World, faction: int, other: int) -> None:
    if at_war(world, faction, other):
        raise Refused(
            say("{faction} is at war with {other}.", world.names[faction], world.names[other])
        )


def require_war(world: World, faction: int, other: int | None) -> None:
    """Nobody's land can be attacked without one."""
    if other is not None and not at_war(world, faction, other):
        raise Refused(
            say("{faction} is not at war with {other}.", world.names[faction], world.names[other])
        )


def require_alliance(world: World, faction: int, other: int | None) -> None:
    if other is None or other not in LastWar.of(world).tied(faction, "alliance"):
        whom = say("nobody's land") if other is None else world.names[other]
        raise Refused(say("{faction} has no alliance with {whom}.", world.names[faction], whom))


def require_room_for_alliance(world: World, faction: int, other: int) -> None:
    require_peace(world, faction, other)
    if friends(world, faction, other):
        raise Refused(
            say(
                "{faction} is allied with {other} already.",
                *(world.names[faction], world.names[other]),
            )
        )
    if len(LastWar.of(world).tied(faction, "alliance")) >= settings.ALLIANCES(world.house_rules):
        raise Refused(
            say(
                "{faction} has all the alliances that it can (setting {setting}).",
                *(world.names[faction], settings.ALLIANCES.name),
            )
        )


def has_casus_belli(world: World, faction: int, other: int) -> bool:
    """An ally's war is one too."""
    allies = LastWar.of(world).tied(faction, "alliance")
    granted = other in LastWar.of(world).tied(faction, "casus belli")
    return granted or any(at_war(world, ally, other) for ally in allies)


def _day_of_peace(world: World, faction: int, other: int) -> Day | None:
    return LastWar.of(world).peaces.get(faction, {}).get(other)


def breaks_peace(world: World, turn: int, faction: int, other: int) -> bool:
    """Whether a war in that turn would come too soon after their last peace."""
    made = _day_of_peace(world, faction, other)
    if made is None:
        return False
    # A turn is resolved on the first day of the next year.
    return turn - world.calendar.date(made).year < settings.PEACE_TURNS(world.house_rules)


def _end_tributes(world: World, day: Day, receiver: int, payer: int) -> Events:
    for each in list(world.contracts.present()):
        if (each.payer, each.payee, folded(each.category or "")) == (payer, receiver, TRIBUTE):
            yield closing(each, day, "ended")


def _recall_loans(world: World, day: Day, faction: int, other: int) -> Events:
    for army_id, posture in list(LastWar.of(world).postures.items()):
        army = world.armies[army_id]
        if {army.faction, posture.lent_to} == {faction, other}:
            recalled = {"lent_to": None, "handed_over": False}
            yield repostured(world, day, ArmyHandedOver, army, recalled)


def _end_alliance(world: World, day: Day, faction: int, other: int) -> Events:
    require_alliance(world, faction, other)
    yield AllianceEnded(day=day, faction=faction, other=other)
    yield from _recall_loans(world, day, faction, other)


def _end_war(world: World, day: Day, faction: int, other: int) -> Events:
    """A city held without its countryside goes back: in peace neither could ever have both."""
    yield PeaceMade(day=day, faction=faction, other=other)
    for region in world.regions.values():
        if region.holder is not None and {region.holder, region.owner} == {faction, other}:
            yield RegionFreed(
                day=day,
                faction=region.holder,
                region=region.id,
                owner=region.owner,
                cause=say("peace came before the countryside was taken"),
            )


def _go_to_war(world: World, declaration: WarDeclared) -> Events:
    day, faction, other = declaration.day, declaration.faction, declaration.other
    require_peace(world, faction, other)
    if friends(world, faction, other):
        raise Refused(
            say("{other} is an ally, and the alliance must be ended first.", world.names[other])
        )
    yield declaration
    yield from _end_tributes(world, day, faction, other)
    yield from _recall_loans(world, day, faction, other)
    if other in LastWar.of(world).tied(faction, "casus belli"):
        yield CasusBelliLost(day=day, faction=faction, other=other)
    for one, another in ((faction, other), (other, faction)):
        if another in LastWar.of(world).tied(one, "passage"):
            yield PassageRevoked(day=day, faction=one, other=another)


def declare_war(world: World, day: Day, faction: int, other: int, public: bool) -> Events:
    if _day_of_peace(world, faction, other) == day and not at_war(world, faction, other):
        raise Refused(
            say("The peace with {other} binds for the rest of this turn.", world.names[other])
        )
    rules, just = world.house_rules, has_casus_belli(world, faction, other)
    manner: Literal["with a casus belli", "in public", "by surprise"]
    manner = "with a casus belli" if just else "in public" if public else "by surprise"
    yield from _go_to_war(world, WarDeclared(day=day, faction=faction, other=other, manner=manner))
    if not just:
        ours, theirs = (
            folded(LastWar.of(world).state(each).race or "") for each in (faction, other)
        )
        price = summed(
            (settings.PUBLIC_WAR if public else settings.SURPRISE_WAR)(rules),
            settings.KINDRED_WAR(rules) if ours and ours == theirs else {},
        )
        cause = say("an unjust war on {other}", world.names[other])
        yield from changed(world, day, faction, cause, None, **price)
    if breaks_peace(world, world.calendar.date(day).year - 1, faction, other):
        cause = say("breaking the peace with {other}", world.names[other])
        yield from changed(world, day, faction, cause, None, **settings.BROKEN_PEACE(rules))


def make_peace(world: World, day: Day, faction: int, other: int) -> Events:
    """It covers the allies of both. Others who share the war make their own."""
    require_war(world, faction, other)
    ours, theirs = ([each, *LastWar.of(world).tied(each, "alliance")] for each in (faction, other))
    for one in ours:
        for another in theirs:
            if at_war(world, one, another):
                yield from _end_war(world, day, one, another)


def break_alliance(world: World, day: Day, faction: int, other: int) -> Events:
    yield from _end_alliance(world, day, faction, other)
    price = settings.BROKEN_ALLIANCE(world.house_rules)
    yield from changed(
        world, day, faction, say("leaving {other}", world.names[other]), None, **price
    )


def give_offence(world: World, day: Day, faction: int, to: int | None, cause: str) -> Events:
    if to is None or friends(world, faction, to) or at_war(world, faction, to):
        return
    if faction not in LastWar.of(world).tied(to, "casus belli"):
        yield CasusBelliGained(day=day, faction=to, other=faction, cause=cause)


def alarm_neighbours(world: World, day: Day, faction: int, conquered: Region) -> Events:
    for border in conquered.borders:
        cause = say("its conquest of neighbouring {conquered}", conquered.name)
        yield from give_offence(world, day, faction, world.regions[border].owner, cause)


class _Between(Command):
    positional = ("faction", "other")

    faction: Annotated[FactionRef, doc("The one faction.")]
    other: Annotated[FactionRef, doc("The other.", "OTHER")]

    def parties(self, world: World) -> dict[str, Any]:
        faction, other = world.factions.find(self.faction), world.factions.find(self.other)
        if faction is other:
            raise Refused(say("It takes two factions, and both are {faction}.", faction.name))
        return {"faction": faction.id, "other": other.id}


class RuleWar(_Between):
    """Put two factions at war, at no cost to their names. The other's tribute to the one ends."""

    kind = "state war"
    labels = {"other": "Other faction"}

    def decide(self, world: World, dice: Dice) -> Events:
        war = WarDeclared(day=world.day, manner="by the GM's ruling", **self.parties(world))
        return _go_to_war(world, war)


class RulePeace(_Between):
    """End the war between two factions."""

    kind = "state peace"
    labels = {"other": "Other faction"}

    def decide(self, world: World, dice: Dice) -> Events:
        parties = self.parties(world)
        require_war(world, **parties)
        yield from _end_war(world, world.day, **parties)


class RuleAlliance(_Between):
    """Make two factions allies."""

    kind = "state ally"
    labels = {"other": "Other faction", "stop": "End the alliance"}

    stop: Annotated[bool, doc("End the alliance.")] = False

    def decide(self, world: World, dice: Dice) -> Events:
        parties = self.parties(world)
        faction, other = parties.values()
        if self.stop:
            yield from _end_alliance(world, world.day, faction, other)
        elif not friends(world, faction, other):
            require_peace(world, faction, other)
            yield AllianceMade(day=world.day, faction=faction, other=other)


class RuleCasusBelli(_Between):
    """Give a faction just cause for war on another."""

    kind = "state casus-belli"
    labels = {"other": "Other faction", "stop": "Take it away"}

    cause: Annotated[Note, doc("An insult, a spy's work or the like.", "TEXT")] = "the GM's ruling"
    stop: Annotated[bool, doc("Take it away.")] = False

    def decide(self, world: World, dice: Dice) -> Events:
        if self.stop:
            yield CasusBelliLost(day=world.day, **self.parties(world))
        else:
            yield CasusBelliGained(day=world.day, cause=self.cause, **self.parties(world))


class RulePassage(_Between):
    """Have a faction let another's armies cross its land."""

    kind = "state passage"
    labels = {"other": "Other faction", "stop": "End the passage"}

    stop: Annotated[bool, doc("Close its land again.")] = False

    def decide(self, world: World, dice: Dice) -> Events:
        yield (PassageRevoked if self.stop else PassageGranted)(
            day=world.day, **self.parties(world)
        )
