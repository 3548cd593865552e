"""Each faction as a state: its standing, its ties to the others, and its revenue."""

from ledger.games.last_war.events.states import (
    AllianceEnded,
    AllianceMade,
    CasusBelliGained,
    CasusBelliLost,
    Dealing,
    PassageGranted,
    PassageRevoked,
    PeaceMade,
    RevenueAssessed,
    StateEvent,
    StateValueChanged,
    Tie,
    WarDeclared,
)
from ledger.games.last_war.state import LastWar
from ledger.plugin.values import ONE
from ledger.plugin.world import Projection, World

projection = Projection(LastWar)

# The tie that each dealing concerns, and whether it holds afterwards.
_TIES: dict[type[Dealing], tuple[Tie, bool]] = {
    WarDeclared: ("war", True),
    PeaceMade: ("war", False),
    AllianceMade: ("alliance", True),
    AllianceEnded: ("alliance", False),
    CasusBelliGained: ("casus belli", True),
    CasusBelliLost: ("casus belli", False),
    PassageGranted: ("passage", True),
    PassageRevoked: ("passage", False),
}
_MUTUAL = ("war", "alliance")


@projection.on(StateEvent)
def _change(world: World, event: StateEvent) -> None:
    LastWar.of(world).states[event.faction] = event.state


@projection.on(StateValueChanged)
def _change_value(world: World, event: StateValueChanged) -> None:
    war, value = LastWar.of(world), {event.field: int(event.after) // ONE}
    war.states[event.thing] = war.state(event.thing).model_copy(update=value)


@projection.on(Dealing)
def _deal(world: World, event: Dealing) -> None:
    tie, holds = _TIES[type(event)]
    pairs = [(event.faction, event.other), (event.other, event.faction)]
    for one, other in pairs if tie in _MUTUAL else pairs[:1]:
        ties = LastWar.of(world).ties.setdefault(one, {})
        ties[tie] = [each for each in ties.get(tie, []) if each != other] + [other] * holds


@projection.on(WarDeclared, PeaceMade)
def _date(world: World, event: WarDeclared | PeaceMade) -> None:
    war = LastWar.of(world)
    days = war.peaces if isinstance(event, PeaceMade) else war.outbreaks
    for one, other in ((event.faction, event.other), (event.other, event.faction)):
        days.setdefault(one, {})[other] = event.day


@projection.on(RevenueAssessed)
def _assess(world: World, event: RevenueAssessed) -> None:
    LastWar.of(world).revenues[event.faction] = event.sources
    world.factions[event.faction].revenue = sum(event.sources.values())
