"""How the map looks. No rule reads these, so they stay out of the world, and slow nothing."""

from ledger.events.audience import EVERYONE, Audience
from ledger.events.base import Event, Names
from ledger.values.wording import counted

Spot = tuple[float, float]


class MapDrawn(Event):
    audience = Audience(all=EVERYONE)

    width: float
    height: float
    # By region: its outline as well-known text.
    outlines: dict[int, str]

    def subjects(self) -> tuple[int, ...]:
        return ()

    def tell(self, names: Names) -> str:
        return f"The outlines of {counted(len(self.outlines), 'region')} were drawn."


class RegionPlaced(Event):
    audience = Audience(all=EVERYONE)

    region: int
    spot: Spot

    def subjects(self) -> tuple[int, ...]:
        return (self.region,)

    def tell(self, names: Names) -> str:
        return f"{names[self.region]} was placed at {self.spot[0]:g},{self.spot[1]:g} on the map."


class MapPictureSet(Event):
    audience = Audience(all=EVERYONE)

    # In base 64. With none, the picture is taken away.
    jpeg: str | None = None
    # Of the file that was given, whose pixels are the map's units.
    width: int
    height: int

    def subjects(self) -> tuple[int, ...]:
        return ()

    def tell(self, names: Names) -> str:
        return f"The map {'has a new' if self.jpeg else 'no longer has a'} picture behind it."
