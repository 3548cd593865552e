"""Events of what becomes of the beaten, whichever game beat them."""

from typing import Literal

from ledger.events.audience import Audience
from ledger.events.base import FactionEvent, Names, UnitEvent
from ledger.values.dice import Roll
from ledger.values.ids import Id
from ledger.values.messages import say, template
from ledger.values.wording import men

LeaderFate = Literal["safe", "wounded", "captured", "dead"]
_LOST = {
    "captured": template("{unit} lost {men}, captured{by}."),
    "deserted": template("{unit} lost {men}, deserted{by}."),
    "given no quarter": template("{unit} lost {men}, given no quarter{by}."),
}
_FATED = {
    "safe": template("{character} is fit for duty again{by}."),
    "wounded": template("{character} was wounded{by}."),
    "captured": template("{character} was captured{by}."),
    "dead": template("{character} was killed{by}."),
}


class CharacterFated(FactionEvent):
    audience = Audience(all="faction captor")
    chapter = say("The beaten")
    rule = say("the fates of the beaten are rolled by weight")
    alarming = True

    character: Id
    fate: LeaderFate
    captor: Id | None = None

    def subjects(self) -> tuple[int, ...]:
        return (self.character, self.faction)

    def tell(self, names: Names) -> str:
        by = "" if self.captor is None else say(" by {captor}", names[self.captor])
        return self.say(_FATED[self.fate], names, by=by)


class MenLost(UnitEvent):
    """Men who left the roll for good, other than as casualties."""

    audience = Audience(all="faction captor battle")
    chapter = say("The beaten")
    rule = say("prisoners and deserters are soldiers no more")
    alarming = True

    fate: Literal["captured", "deserted", "given no quarter"]
    captor: Id | None = None
    # None for a surrender without a fight.
    battle: Id | None = None
    lost: int
    lost_wounded: int
    men: int
    wounded: int
    roll: Roll | None = None

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,) if self.roll else ()

    def subjects(self) -> tuple[int, ...]:
        return (self.unit, self.faction, *filter(None, [self.battle]))

    def working(self, field: str) -> str:
        gone, left = (self.lost, self.men) if field == "men" else (self.lost_wounded, self.wounded)
        return say("{a:,} − {b:,} = {c:,}", left + gone, gone, left)

    def tell(self, names: Names) -> str:
        by = "" if self.captor is None else say(" by {captor}", names[self.captor])
        return self.say(_LOST[self.fate], names, men=men(self.lost + self.lost_wounded), by=by)
