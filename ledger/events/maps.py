"""How the map looks. No rule reads these, so they stay out of the world, and slow nothing."""

from ledger.events.audience import EVERYONE, Audience
from ledger.events.base import Event, Names
from ledger.values.ids import Id
from ledger.values.messages import say
from ledger.values.wording import counted

Spot = tuple[float, float]


class MapDrawn(Event):
    audience = Audience(all=EVERYONE)

    width: float
    height: float
    # By region: its outline as well-known text.
    outlines: dict[Id, str]

    def subjects(self) -> tuple[int, ...]:
        return ()

    def tell(self, names: Names) -> str:
        return say(
            "The outlines of {regions} were drawn.",
            counted(len(self.outlines), "region", "regions"),
        )


class RegionPlaced(Event):
    audience = Audience(all=EVERYONE)

    region: Id
    spot: Spot

    def subjects(self) -> tuple[int, ...]:
        return (self.region,)

    def tell(self, names: Names) -> str:
        spot = f"{self.spot[0]:g},{self.spot[1]:g}"
        return self.say("{region} was placed at {spot} on the map.", names, spot=spot)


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
        if self.jpeg:
            return say("The map has a new picture behind it.")
        return say("The map no longer has a picture behind it.")
