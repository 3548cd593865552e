"""Events of what a Chronicle war leaves in the campaign: loot, and leaders' hurts."""

from ledger.plugin.events import OWN_FACTION, Names, Payment, SkillsSet
from ledger.plugin.values import Id
from ledger.plugin.words import listed_fields, say


class CampLooted(Payment):
    audience = OWN_FACTION
    chapter = say("Sieges and conquests")
    heading = say("loot")
    rule = say("a sack yields loot, which the looters share by their men")

    battle: Id
    area: str

    def subjects(self) -> tuple[int, ...]:
        return (self.faction, self.battle)

    def tell(self, names: Names) -> str:
        return self.say("{faction} took {amount:,} coins in the sack of {area}.", names)


class LeaderHurt(SkillsSet):
    chapter = say("The beaten")
    rule = say("a leader's fatigue, injuries and wounds outlast the battle")

    battle: Id

    def tell(self, names: Names) -> str:
        hurts = listed_fields(self.skills)
        return self.say("{character} came out of {battle} with {hurts}.", names, hurts=hurts)


class LeaderRested(SkillsSet):
    rule = say("a leader's fatigue, injuries and wounds heal month by month")

    def tell(self, names: Names) -> str:
        hurts = listed_fields(self.skills)
        return self.say("After a month's rest {character} has {hurts}.", names, hurts=hurts)
