"""How the map looks: outlines, places and the GM's picture."""

import re
from collections.abc import Sequence
from typing import Annotated, Self

from ledger.events.maps import MapDrawn, MapPictureSet, Spot
from ledger.rules.command import Changes, Command, Events
from ledger.rules.fields import doc
from ledger.rules.references import RegionRef
from ledger.values.dice import Dice
from ledger.values.errors import Refused, blaming
from ledger.values.messages import say
from ledger.values.wording import counted
from projections.world import World

_NUMBER = r"\s*(-?[0-9]{1,5}(?:\.[0-9]{1,6})?)\s*"


def spot_of(text: str) -> Spot:
    with blaming("at"):
        if not (found := re.fullmatch(f"{_NUMBER},{_NUMBER}", text)):
            raise Refused(
                say('Write a place as X,Y, each below 100,000, as in 320,140, not "{text}".', text)
            )
    return float(found[1]), float(found[2])


class _FromAFile(Command):
    """Its fields are a file's, so a correction can only drop it."""

    internal = True

    def amendable(self) -> Changes:
        return []

    def amended(self, world: World, changes: Changes) -> Self:
        raise Refused(say("This entry came from a file."), say("Drop it, and give the right file."))


class DrawMap(_FromAFile):
    """Give regions their outlines."""

    kind = "map draw"

    width: Annotated[float, doc("Of the whole map.")]
    height: Annotated[float, doc("Of the whole map.")]
    outline: Annotated[Sequence[tuple[RegionRef, str]], doc("As well-known text.")]

    def decide(self, world: World, dice: Dice) -> Events:
        yield MapDrawn(
            day=world.day,
            width=self.width,
            height=self.height,
            outlines={world.regions.find(region).id: text for region, text in self.outline},
        )

    def spelt_without_tell(self) -> str:
        outlines = counted(len(self.outline), "outline", "outlines")
        return f"{self.kind} ({outlines})"


class SetMapPicture(_FromAFile):
    """Put a picture behind the map."""

    kind = "map image"

    source: Annotated[str, doc("The file's name.")] = "--remove"
    jpeg: Annotated[str | None, doc("In base 64.")] = None
    width: Annotated[int, doc("Of the file.")] = 0
    height: Annotated[int, doc("Of the file.")] = 0

    def decide(self, world: World, dice: Dice) -> Events:
        yield MapPictureSet(day=world.day, jpeg=self.jpeg, width=self.width, height=self.height)

    def spelt_without_tell(self) -> str:
        return f"{self.kind} {self.source}"
