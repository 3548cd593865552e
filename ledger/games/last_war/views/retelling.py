"""A chronicler's words for the events that the log tells in figures."""

from collections.abc import Iterator, Mapping

from ledger.events.base import Event, Names
from ledger.events.realm import CommanderAssigned
from ledger.games.last_war.allegiance import at_war
from ledger.games.last_war.events import conquests, hardships, postures, sieges, states
from ledger.values.wording import counted, listed
from projections.world import World

# What a siege's weights stand for. The base weight, which every siege has, needs no word.
_FOR_THE_CITY = {
    "city": "its walls",
    "mountains": "the mountains",
    "granary": "its granary",
    "barracks": "its barracks",
    "port": "its open port",
    "defending": "the army within",
    "numbers": "its defenders' numbers",
}
_AGAINST_THE_CITY = {"numbers": "the besiegers' numbers", "time": "time", "famine": "hunger"}
_NAME = ("stability", "honour", "standing")


def _weighed(weights: Mapping[str, int], words: Mapping[str, str]) -> list[str]:
    heaviest = sorted(weights, key=lambda cause: -weights[cause])
    return [words.get(cause, cause) for cause in heaviest if cause != "base" and weights[cause]]


def _siege(event: sieges.SiegeRolled, names: Names) -> str:
    city, years = names[event.region], "a year" if event.turn == 1 else f"{event.turn} years"
    helped = _weighed(event.resist, _FOR_THE_CITY)
    harmed = _weighed(event.surrender, _AGAINST_THE_CITY)
    if event.held:
        deed, causes, despite = f"{city} still held out after {years} of siege", helped, harmed
    else:
        deed, causes, despite = f"{city} opened its gates after {years} of siege", harmed, helped
    cause = f", {'helped' if event.held else 'worn down'} by {listed(causes)}" if causes else ""
    return f"{deed}{cause}{f', in spite of {listed(despite)}' if despite else ''}."


def _repute(event: states.StateChanged, names: Names) -> Iterator[str]:
    faction, by = names[event.faction], event.by
    for verb, sign in (("lost", -1), ("won", 1)):
        if points := [f"{abs(by[f]):,} in {f}" for f in _NAME if sign * by.get(f, 0) > 0]:
            yield f"For {event.cause}, {faction} {verb} {listed(points)}."
    for field, change in by.items():
        grew = "grew" if change > 0 else "waned"
        if field == "rumours":
            yield f"The rumours against {faction} {grew}."
        elif field == "prisoner_food":
            food = event.state.prisoner_food
            yield f"{faction} now gives its prisoners {f'{food:,}' if food else 'no'} food."
        elif field in ("slaves", "prisoners"):
            kept = getattr(event.state, field)
            yield f"{faction} now keeps {counted(kept, field[:-1]) if kept else f'no {field}'}."
        elif field not in _NAME:
            yield f"Towards {faction}, {field.replace('_', ' ')} folk {grew}."


def _healing(event: conquests.RegionHealed, names: Names) -> str:
    scars, region = event.scars, names[event.region]
    left = {
        f"will bear the scars of war for {counted(scars.ravaged, 'more turn')}": scars.ravaged,
        "is still restless": scars.unrest,
    }
    lasting = [trouble for trouble, turns in left.items() if turns]
    return f"{region} is mending, but {listed(lasting)}." if lasting else f"{region} has recovered."


def _welcome(event: hardships.ConquestResented, names: Names) -> str:
    people, ruler = f"The people of {names[event.region]}", names[event.faction]
    causes = {"its ill name": event.for_honour, "an old grudge": event.for_grudge}
    bitter = [cause for cause, unrest in causes.items() if unrest > 0]
    resent = [f"{people} resent {ruler} the more for {listed(bitter)}."] if bitter else []
    calmed = [f"{people} are the calmer for the good name of {ruler}."] * (event.for_honour < 0)
    return " ".join(resent + calmed)


def retold(world: World, event: Event, text: str) -> str:
    """For a reader who is told all of the event. An empty sentence is left out."""
    names = world.names
    match event:
        case sieges.SiegeRolled():
            return _siege(event, names)
        case sieges.SiegeLaid():
            return f"{names[event.army]} laid siege to {names[event.region]}.{event.hunger}"
        case states.StateChanged():
            return " ".join(_repute(event, names))
        case states.CasusBelliLost() if at_war(world, event.faction, event.other):
            return ""
        case conquests.FamineStruck():
            left = f"its population fell to {event.land.population:,}"
            return f"There was famine in {names[event.region]}, and {left}."
        case conquests.RegionHealed():
            return _healing(event, names)
        case hardships.ConquestResented():
            return _welcome(event, names)
        case conquests.RevoltRolled():
            rose = event.roll.value >= event.revolts_from
            did = "rose against" if rose else "murmured, but did not rise against"
            return f"The people of {names[event.region]} {did} {names[event.faction]}."
        case postures.MarchForced():
            return f"{names[event.army]} {event.outcome}."
        case postures.ArmyDeployed():
            tactic = event.posture.plan.tactic
            manner = f", with the {tactic} tactic" if tactic else ""
            return f"{names[event.army]} took up a new battle plan{manner}."
        case CommanderAssigned(commander=None):
            return f"{names[event.army]} was left without a commander."
        case postures.MageAssigned() if event.posture.mage is None:
            return f"{names[event.army]} was left without a mage."
    return text
