"""A chronicler's words for the events that the log tells in figures."""

from collections.abc import Iterator, Mapping

from ledger.games.last_war.events import conquests, hardships, postures, sieges, states
from ledger.games.last_war.realm.allegiance import at_war
from ledger.games.last_war.terms import TACTICS
from ledger.plugin.events import CommanderAssigned, Event, Names
from ledger.plugin.words import (
    Glossary,
    counted,
    field_term,
    in_context,
    joined,
    listed,
    plural,
    say,
)
from ledger.plugin.world import World

# What a siege's weights stand for. The base weight, which every siege has, needs no word.
_FOR_THE_CITY = {
    "city": say("its walls"),
    "mountains": say("the mountains"),
    "granary": say("its granary"),
    "barracks": say("its barracks"),
    "port": say("its open port"),
    "defending": say("the army within"),
    "numbers": say("its defenders' numbers"),
}
_AGAINST_THE_CITY = {
    "numbers": say("the besiegers' numbers"),
    "time": in_context("what wears a city down", "time"),
    "famine": say("hunger"),
}
_NAME = Glossary(*map(field_term, ("stability", "honour", "standing")))


def _weighed(weights: Mapping[str, int], words: Mapping[str, str]) -> list[str]:
    heaviest = sorted(weights, key=lambda cause: -weights[cause])
    return [words.get(cause, cause) for cause in heaviest if cause != "base" and weights[cause]]


def _siege(event: sieges.SiegeRolled, names: Names) -> str:
    city, years = names[event.region], plural(event.turn, "a year", "{count} years", event.turn)
    helped = _weighed(event.resist, _FOR_THE_CITY)
    harmed = _weighed(event.surrender, _AGAINST_THE_CITY)
    causes, against = (helped, harmed) if event.held else (harmed, helped)
    despite = say(", in spite of {against}", listed(against)) if against else ""
    if event.held:
        cause = say(", helped by {causes}", listed(causes)) if causes else ""
        return say(
            "{city} still held out after {years} of siege{cause}{despite}.",
            *(city, years, cause, despite),
        )
    cause = say(", worn down by {causes}", listed(causes)) if causes else ""
    return say(
        "{city} opened its gates after {years} of siege{cause}{despite}.",
        *(city, years, cause, despite),
    )


def _repute(event: states.StateChanged, names: Names) -> Iterator[str]:
    faction, by = names[event.faction], event.by
    if lost := [say("{points:,} in {what}", -by[f], f) for f in _NAME.values() if by.get(f, 0) < 0]:
        yield say("For {cause}, {faction} lost {lost}.", event.cause, faction, listed(lost))
    if won := [say("{points:,} in {what}", by[f], f) for f in _NAME.values() if by.get(f, 0) > 0]:
        yield say("For {cause}, {faction} won {won}.", event.cause, faction, listed(won))
    for field, change in by.items():
        state = event.state
        if field == "rumours" and change > 0:
            yield say("The rumours against {faction} grew.", faction)
        elif field == "rumours":
            yield say("The rumours against {faction} waned.", faction)
        elif field == "prisoner_food" and state.prisoner_food:
            yield say(
                "{faction} now gives its prisoners {prisoner_food:,} food.",
                *(faction, state.prisoner_food),
            )
        elif field == "prisoner_food":
            yield say("{faction} now gives its prisoners no food.", faction)
        elif field == "slaves" and not state.slaves:
            yield say("{faction} now keeps no slaves.", faction)
        elif field == "slaves":
            yield say(
                "{faction} now keeps {kept}.", faction, counted(state.slaves, "slave", "slaves")
            )
        elif field == "prisoners" and not state.prisoners:
            yield say("{faction} now keeps no prisoners.", faction)
        elif field == "prisoners":
            kept = counted(state.prisoners, "prisoner", "prisoners")
            yield say("{faction} now keeps {kept}.", faction, kept)
        elif field.startswith(states.HATRED):
            who = faction, field.removeprefix(states.HATRED)
            if change > 0:
                yield say("Towards {faction}, hatred among {race} folk grew.", *who)
            else:
                yield say("Towards {faction}, hatred among {race} folk waned.", *who)


def _healing(event: conquests.RegionHealed, names: Names) -> str:
    scars, region = event.scars, names[event.region]
    turns = counted(scars.ravaged, "more turn", "more turns")
    if scars.ravaged and scars.unrest:
        return say(
            "{region} is mending, but will bear the scars of war for {turns} "
            "and is still restless.",
            region,
            turns,
        )
    if scars.ravaged:
        return say(
            "{region} is mending, but will bear the scars of war for {turns}.", region, turns
        )
    if scars.unrest:
        return say("{region} is mending, but is still restless.", region)
    return say("{region} has recovered.", region)


def _welcome(event: hardships.ConquestResented, names: Names) -> str:
    region, ruler = names[event.region], names[event.faction]
    causes = {say("its ill name"): event.for_honour, say("an old grudge"): event.for_grudge}
    bitter = [cause for cause, unrest in causes.items() if unrest > 0]
    resent = say(
        "The people of {region} resent {ruler} the more for {bitter}.",
        *(region, ruler, listed(bitter)),
    )
    calmed = say(
        "The people of {region} are the calmer for the good name of {ruler}.", region, ruler
    )
    return joined([resent if bitter else "", calmed if event.for_honour < 0 else ""])


def retold(world: World, event: Event, text: str) -> str:
    """For a reader who is told all of the event. An empty sentence is left out."""
    names = world.names
    match event:
        case sieges.SiegeRolled():
            return _siege(event, names)
        case sieges.SiegeLaid():
            return say(
                "{army} laid siege to {region}.{hunger}",
                *(names[event.army], names[event.region], event.hunger),
            )
        case states.StateChanged():
            return joined(_repute(event, names))
        case states.CasusBelliLost() if at_war(world, event.faction, event.other):
            return ""
        case conquests.FamineStruck():
            return say(
                "There was famine in {region}, and its population fell to {population:,}.",
                *(names[event.region], event.land.population),
            )
        case conquests.RegionHealed():
            return _healing(event, names)
        case hardships.ConquestResented():
            return _welcome(event, names)
        case conquests.RevoltRolled():
            region, ruler = names[event.region], names[event.faction]
            if event.roll.value >= event.revolts_from:
                return say("The people of {region} rose against {ruler}.", region, ruler)
            return say(
                "The people of {region} murmured, but did not rise against {ruler}.", region, ruler
            )
        case postures.MarchForced():
            return say("{outcome}.", event.outcome(names))
        case postures.ArmyDeployed():
            tactic = event.posture.plan.tactic
            manner = say(", with the {tactic} tactic", TACTICS[tactic]) if tactic else ""
            return say("{army} took up a new battle plan{manner}.", names[event.army], manner)
        case CommanderAssigned(commander=None):
            return say("{army} was left without a commander.", names[event.army])
        case postures.MageAssigned() if event.posture.mage is None:
            return say("{army} was left without a mage.", names[event.army])
    return text
