"""Events of what becomes of the beaten, whichever game beat them."""

from typing import Literal

from ledger.events.audience import Audience
from ledger.events.base import FactionEvent, Names, UnitEvent
from ledger.values.dice import Roll
from ledger.values.wording import men

LeaderFate = Literal["safe", "wounded", "captured", "dead"]


class CharacterFated(FactionEvent):
    audience = Audience(all="faction captor")
    chapter = "The beaten"
    rule = "the fates of the beaten are rolled by weight"
    alarming = True

    character: int
    fate: LeaderFate
    captor: int | None = None

    def subjects(self) -> tuple[int, ...]:
        return (self.character, self.faction)

    def tell(self, names: Names) -> str:
        fate = {"safe": "is fit for duty again", "dead": "was killed"}.get(self.fate)
        by = "" if self.captor is None else f" by {names[self.captor]}"
        return f"{names[self.character]} {fate or f'was {self.fate}'}{by}."


class MenLost(UnitEvent):
    """Men who left the roll for good, other than as casualties."""

    audience = Audience(all="faction captor battle")
    chapter = "The beaten"
    rule = "prisoners and deserters are soldiers no more"
    alarming = True

    fate: Literal["captured", "deserted", "given no quarter"]
    captor: int | None = None
    # None for a surrender without a fight.
    battle: int | None = None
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
        return f"{left + gone:,} − {gone:,} = {left:,}"

    def tell(self, names: Names) -> str:
        by = "" if self.captor is None else f" by {names[self.captor]}"
        lost = men(self.lost + self.lost_wounded)
        return f"{names[self.unit]} lost {lost}, {self.fate}{by}."
