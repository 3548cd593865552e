"""Factions as states, and the GM's rulings on them."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from ledger.games.last_war.events.states import (
    HATRED,
    State,
    StateChanged,
    StateRuled,
    StateValueChanged,
    TemperName,
)
from ledger.games.last_war.realm.allegiance import tech_of
from ledger.games.last_war.state import LastWar
from ledger.plugin.commands import FactionRef, Ruling, doc
from ledger.plugin.events import Events
from ledger.plugin.game import Statecraft
from ledger.plugin.values import Adjustable, Count, Day, Dice, Name, Whole, folded, limits
from ledger.plugin.words import say
from ledger.plugin.world import Unit, World

Points = Annotated[Whole, Field(ge=-limits.LEVEL, le=limits.LEVEL)]
Tech = Annotated[Whole, Field(ge=1, le=limits.LEVEL)]


def changed(
    world: World,
    day: Day,
    faction: int,
    cause: str,
    grudges: Mapping[str, int] | None = None,
    **by: int,
) -> Events:
    state = LastWar.of(world).state(faction)
    grudges = {folded(race): added for race, added in (grudges or {}).items() if added}
    by = {field: added for field, added in by.items() if added}
    values: dict[str, object] = {field: getattr(state, field) + by[field] for field in by}
    values["grudges"] = state.grudges | {
        race: state.grudges.get(race, 0) + added for race, added in grudges.items()
    }
    by |= {HATRED + race: added for race, added in grudges.items()}
    if by:
        after = state.model_copy(update=values)
        yield StateChanged(day=day, faction=faction, state=after, cause=cause, by=by)


def _value(world: World, faction: int, name: str) -> int:
    state = LastWar.of(world).state(faction)
    return tech_of(world, faction, at_sea=False) if name == "tech" else int(getattr(state, name))


def imprison(world: World, day: Day, captor: int, unit: Unit, men: int) -> Events:
    return changed(world, day, captor, say("the men of {unit}", unit.name), prisoners=men)


STATECRAFT = Statecraft(_value, StateValueChanged, imprison)


class SetState(Ruling):
    """Rule on a state."""

    kind = "state set"
    positional = ("faction",)
    assigns = True
    usual = ("stability", "honour", "tech", "npc")
    labels = {"npc": "Played by the GM"}

    faction: Annotated[FactionRef, doc("The faction.")]
    stability: Annotated[
        Adjustable[Points] | None, doc("0 is ordinary. Below that, revolts come more easily.")
    ] = None
    honour: Annotated[Adjustable[Points] | None, doc("0 is ordinary.")] = None
    standing: Annotated[
        Adjustable[Points] | None, doc("With neutrals and the GM's factions. 0 is ordinary.")
    ] = None
    rumours: Annotated[Adjustable[Count] | None, doc("How many are spreading about it.")] = None
    tech: Annotated[Adjustable[Tech] | None, doc("Its military tech.")] = None
    naval_tech: Annotated[Adjustable[Tech] | None, doc("Its tech at sea.")] = None
    race: Annotated[Name | None, doc("The race of its people.", "NAME")] = None
    npc: Annotated[
        bool | None, doc("Whether the GM plays it, so that no turn waits for its orders.")
    ] = None
    temper: Annotated[
        TemperName | None, doc("How it writes its own sheet, in a turn for which it has none.")
    ] = None
    slaves: Annotated[Adjustable[Count] | None, doc("How many it has.")] = None
    prisoners: Annotated[Adjustable[Count] | None, doc("How many it holds.")] = None
    prisoner_food: Annotated[Adjustable[Count] | None, doc("The food that it gives them.")] = None
    grudge: Annotated[
        list[tuple[Name, Adjustable[Count]]] | None, doc("What a race holds against it.", "RACE=N")
    ] = None

    def decide(self, world: World, dice: Dice) -> Events:
        faction = world.factions.find(self.faction).id
        state = LastWar.of(world).state(faction)
        now = state.model_dump() | {
            "tech": tech_of(world, faction, at_sea=False),
            "naval_tech": tech_of(world, faction, at_sea=True),
            "grudge": state.grudges,
        }
        return self.resolved(now)._rule(world, faction, state)

    def _rule(self, world: World, faction: int, state: State) -> Events:
        grudges = state.grudges | {folded(race): size for race, size in self.grudge or ()}
        values = self.model_dump(include=set(State.model_fields), exclude_none=True)
        values["grudges"] = {race: size for race, size in grudges.items() if size}
        after = state.model_copy(update=values)
        yield StateRuled(day=world.day, faction=faction, state=after, ruled=self.ruled())
