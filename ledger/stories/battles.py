"""A span's battles: a line that anyone may read, and an account for those who fought."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from ledger.events.base import Event
from ledger.events.battles import BattleBegan, BattleRecorded, CasualtiesTaken
from ledger.events.fates import MenLost
from ledger.rules.reporting import Reporter, Sentence
from ledger.stories.parts import Section, Table
from ledger.values.messages import joined, listed, say
from ledger.values.wording import men
from projections.sightings import whereabouts
from projections.visibility import Telling, Viewer
from projections.world import World

_BATTLES = say("Battles")
_HEADINGS = say("Unit"), say("Faction"), say("Men"), say("Casualties"), say("Dead"), say("Routed")


@dataclass
class Fought:
    id: int
    name: str
    region: int | None
    opening: str
    # Whether the reader may know how it went.
    known: bool
    losses: list[Sequence[object]] = field(default_factory=list)
    tolls: Counter[str] = field(default_factory=Counter)
    # Who was taken, or fled, after it.
    beaten: list[str] = field(default_factory=list)

    def section(self, reporters: Sequence[Reporter]) -> Section:
        account = [text for each in reporters if self.known for text in each.account(self.id)]
        tolls = [
            say("{side} lost {men}", side, men(n)) if n else say("{side} lost nobody", side)
            for side, n in self.tolls.items()
        ]
        summary = say("{tolls}.", listed(tolls)) if tolls and not account else ""
        after = [say("After the fighting: {fates}", joined(self.beaten))] if self.beaten else []
        paragraphs = [joined([self.opening, summary]), *account, *after]
        return Section(self.name, paragraphs, Table(_HEADINGS, self.losses))


class BattleNotes:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer
        self.fought: dict[int, Fought] = {}
        self._fields: dict[int, int | None] = {}
        # The battle whose aftermath is being told.
        self._latest: Fought | None = None

    def leave_the_field(self) -> None:
        self._latest = None

    def follow(self, world: World, event: Event, told: Telling | None) -> None:
        if isinstance(event, BattleBegan):
            units = (world.units[unit] for unit in event.attackers + event.defenders)
            places = {whereabouts(world, unit) for unit in units} - {None}
            self._fields[event.battle] = places.pop() if len(places) == 1 else None
        elif isinstance(event, CasualtiesTaken) and told:
            battle, faction = self.fought[event.battle], world.names[event.faction]
            battle.tolls[faction] += event.losses
            who = world.names[event.unit], faction, event.men + event.losses
            battle.losses.append((*who, event.losses, event.dead, event.routed))
        elif isinstance(event, MenLost) and told and event.battle in self.fought:
            self.fought[event.battle].tolls[world.names[event.faction]] += event.lost

    def tell(self, world: World, event: Event, reporters: Sequence[Reporter]) -> Sentence | None:
        if not isinstance(event, BattleRecorded):
            return None
        names, region = world.names, self._fields.get(event.battle)
        # Where armies stand is secret, unless the battle's name has given it away.
        region = region if region and names[region] in event.name else None
        sides, verdict = event.sides(names), event.verdict(names)
        known = self._viewer.is_gm or self._viewer.faction in event.factions
        name = event.name
        for reporter in reporters:
            name = reporter.battle_name(world, name)
        self._latest = self.fought[event.battle] = Fought(
            event.battle,
            name,
            region,
            say("Fought on {date}{sides}{verdict}.", world.date, sides, verdict),
            known,
        )
        text = say("{name} was fought{sides}{verdict}.", name, sides, verdict)
        return Sentence(text=text, chapter=_BATTLES, region=region)

    def takes(self, event: Event, sentence: Sentence) -> bool:
        """Whether a sentence is told with a battle, and so nowhere else."""
        if isinstance(event, BattleRecorded):
            return sentence.region is None
        named = self.fought.get(getattr(event, "battle", None) or 0)
        battle = named or self._latest
        if sentence.chapter == MenLost.chapter and battle and battle.known:
            if named or battle.region is None or sentence.region in (None, battle.region):
                battle.beaten.append(sentence.text)
                return True
        elif sentence.chapter not in ("In camp", "Name and standing"):
            self._latest = None
        return False
