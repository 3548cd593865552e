"""Events of what a Chronicle war leaves in the campaign: loot, and leaders' hurts."""

from ledger.events.audience import OWN_FACTION
from ledger.events.base import Names, Payment
from ledger.events.factions import SkillsSet
from ledger.values.wording import listed


class CampLooted(Payment):
    audience = OWN_FACTION
    chapter = "Sieges and conquests"
    heading = "loot"
    rule = "a sack yields loot, which the looters share by their men"

    battle: int
    area: str

    def subjects(self) -> tuple[int, ...]:
        return (self.faction, self.battle)

    def tell(self, names: Names) -> str:
        return f"{names[self.faction]} took {self.amount:,} coins in the sack of {self.area}."


class LeaderHurt(SkillsSet):
    chapter = "The beaten"
    rule = "a leader's fatigue, injuries and wounds outlast the battle"

    battle: int

    def tell(self, names: Names) -> str:
        hurts = listed(f"{toll} {level}" for toll, level in self.skills.items())
        return f"{names[self.character]} came out of {names[self.battle]} with {hurts}."


class LeaderRested(SkillsSet):
    rule = "a leader's fatigue, injuries and wounds heal month by month"

    def tell(self, names: Names) -> str:
        hurts = listed(f"{toll} {level}" for toll, level in self.skills.items())
        return f"After a month's rest {names[self.character]} has {hurts}."
