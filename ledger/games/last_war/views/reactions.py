"""Why a reaction never fired, as far as its own side could see."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.games.last_war.events.hardships import ArmyCornered, ArmySheltered
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.realm.allegiance import at_war, master
from ledger.games.last_war.state import LastWar, is_besieging
from ledger.games.last_war.war.siege_odds import is_invested
from ledger.games.last_war.war.token_forces import is_decoy
from ledger.plugin.events import ArmyMoved, Event, Names
from ledger.plugin.words import joined, listed, say
from ledger.plugin.world import Army, World, sightings

_OUT_OF_REACH = say("they were out of its reach, or had been fought already")


class _Excuse(NamedTuple):
    words: str
    # Whether the intruder has done no more than arrive, and may yet prove to be passing through.
    provisional: bool


class Reactions:
    """Follows one turn."""

    def __init__(self, sheets: Mapping[int, Sequence[Order]]) -> None:
        self._waiting = [
            (faction, order.army, order.regions)
            for faction, sheet in sheets.items()
            for order in sheet
            if order.action == "react" and order.army
        ]
        self._beaten: set[int] = set()
        # By the army that waits, and then by the intruder.
        self._excuses: defaultdict[int, dict[int, _Excuse]] = defaultdict(dict)

    def follow(self, world: World, event: Event) -> None:
        if not (intruder := world.armies.get(getattr(event, "army", None) or 0)):
            return
        marching = isinstance(event, ArmyMoved)
        retreating = isinstance(event, ArmyMoved) and event.retreating
        if retreating or isinstance(event, ArmySheltered | ArmyCornered):
            self._beaten.add(intruder.id)
            return
        region, theirs = world.regions[intruder.region], master(world, intruder)
        foe = world.names[intruder.faction]
        for faction, army, watched in self._waiting:
            if theirs == faction or army not in world.armies or not intruder.units:
                continue
            excuses = self._excuses[army]
            covered = region.id in watched if watched else region.owner == faction
            last = excuses.get(intruder.id)
            if covered and faction in sightings.onlookers(world, region):
                hindrance = self._hindrance(world, world.armies[army], intruder)
                words = say(
                    "troops of {foe} were in {region}, but {hindrance}", foe, region.name, hindrance
                )
                excuses[intruder.id] = _Excuse(words, marching and hindrance == _OUT_OF_REACH)
            elif marching and last and last.provisional:
                excuses[intruder.id] = _Excuse(
                    say("troops of {foe} only passed through", foe), False
                )

    def _hindrance(self, world: World, army: Army, intruder: Army) -> str:
        posture = LastWar.of(world).posture(army.id)
        hostile = at_war(world, master(world, army), master(world, intruder))
        besieged = is_invested(world, world.regions[army.region]) and not is_besieging(world, army)
        hindrances = {
            say("there was no war with them"): not hostile,
            say("they were too few to march against"): is_decoy(world, intruder),
            say("it had been beaten"): army.gone or army.id in self._beaten,
            say("it stood there already"): army.region == intruder.region,
            say("it was defending, and could not move"): posture.defending,
            say("it was locked in battle"): posture.engaged,
            say("it was under siege"): besieged,
        }
        return next((words for words, holds in hindrances.items() if holds), _OUT_OF_REACH)

    def why_not(self, names: Names, faction: int, order: Order) -> str:
        excuses = dict.fromkeys(each.words for each in self._excuses[order.army or 0].values())
        watched = [names[region] for region in order.regions or ()]
        land = listed(watched, "or") if watched else say("the land of {faction}", names[faction])
        return joined(excuses, "; ") or say("no enemy was seen to enter {land}", land)
