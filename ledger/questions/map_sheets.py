"""An army and a region as they are shown. A game adds to each with a subclass of its own."""

from dataclasses import dataclass, field, fields
from functools import cache
from typing import TYPE_CHECKING, Any, Self, cast

from ledger.questions.field_values import Values
from ledger.values.messages import say
from projections.games import Games
from projections.world import Army, Region, World


def after(other: str) -> Any:
    """For a field that a game adds: the one after which it is shown."""
    return field(metadata={"after": other})


@cache
def _in_order(sheet: Any) -> list[str]:
    names: list[str] = []
    for each in fields(sheet):
        other = each.metadata.get("after")
        names.insert(names.index(other) + 1 if other else len(names), each.name)
    return names


@cache
def _with_games(sheet: type, games: Games[Any]) -> Any:
    own = [each for game in games for each in game.sheets() if issubclass(each, sheet)]
    if len(own) < 2:
        return own[0] if own else sheet
    return dataclass(frozen=True, kw_only=True)(type(sheet.__name__, tuple(reversed(own)), {}))


@dataclass(frozen=True, kw_only=True)
class MapSheet:
    id: int
    name: str

    @classmethod
    def of(cls, world: World, thing: Army | Region, **values: Any) -> Self:
        """With what each game `describe`s, as far as this kind of sheet has a field for it."""
        kind = _with_games(cast(type, cls), world.games)
        values |= {"id": thing.id, "name": thing.name}
        for game in world.games:
            values |= game.describe(world, thing)
        sheet: Self = kind(**{name: values[name] for name in _in_order(kind) if name in values})
        return sheet

    @classmethod
    def columns(cls, games: Games[Any]) -> list[str]:
        """Its fields and the games', but for the house book's."""
        return [it for it in _in_order(_with_games(cast(type, cls), games)) if it != "fields"]

    def __post_init__(self) -> None:
        # So that `vars` lists them as they are shown.
        ordered = {name: getattr(self, name) for name in _in_order(cast(type, type(self)))}
        object.__setattr__(self, "__dict__", ordered)

    if TYPE_CHECKING:

        def __getattr__(self, a_games_field: str) -> Any: ...


@dataclass(frozen=True, kw_only=True)
class ArmySheet(MapSheet):
    faction: str
    region: str
    commander: str | None
    lent_to: str | None
    doing: list[str] = field(default_factory=list)
    plan: str = ""
    units: list[str]
    men: int
    wounded: int
    condition: float
    morale: float
    fields: Values = field(default_factory=dict)

    def heading(self) -> str:
        return say("{army}, of {faction}, in {region}", self.name, self.faction, self.region)

    def officers(self) -> dict[str, str | None]:
        """By their titles."""
        return {say("Commander"): self.commander}


@dataclass(frozen=True, kw_only=True)
class RegionSheet(MapSheet):
    owner: str | None
    city: int | None
    holder: str | None
    granary: bool
    barracks: int
    port: bool
    mountain: bool
    food: int
    population: int
    income: int
    sea: bool
    terrain: str | None
    race: str | None
    borders: list[str]
    fields: Values = field(default_factory=dict)

    def defences(self) -> dict[str, str]:
        """The fields that only its city's holder may know, each with its column's heading."""
        return {}

    def rules(self) -> dict[str, str]:
        """The fields that nobody sets, each with the rule that works it out."""
        return {}

    def figures(self) -> list[str]:
        """The fields that its page puts first."""
        return ["population", "income", "food", "city", *self.defences(), "barracks"]

    def troubles(self) -> list[str]:
        """As a report lists them."""
        is_held = self.holder not in (None, self.owner)
        return [say("city held by {holder}", self.holder)] if is_held else []

    def notes(self) -> list[str]:
        """What stands beside its name, for the GM."""
        return RegionSheet.troubles(self) + [say("sea")] * self.sea

    def noted(self) -> list[str]:
        """The fields that its name and its notes have said all about."""
        return ["id", "name", "holder"]


@dataclass(frozen=True, kw_only=True)
class KnownRegion(MapSheet):
    """What everyone knows of a region, and two figures that only its owner does."""

    owner: str | None
    holder: str | None
    city: int | None
    sea: bool
    borders: list[int]
    # None for another's region.
    income: int | None
    population: int | None
    fields: Values = field(default_factory=dict)

    def threats(self) -> dict[str, str]:
        """What rings its city on the map: each in a few words, and as a sentence."""
        return {}
