"""Life in camp, where many small events make one sentence."""

from collections import Counter
from collections.abc import Iterator

from ledger.events import battles, factions, payday, profiles, training, units
from ledger.events.base import Event
from ledger.events.fates import CharacterFated
from ledger.reports.story_parts import rounded
from ledger.values.fixed import plain
from ledger.values.wording import a_few, figure, men
from projections.world import World

IN_CAMP = "In camp"
# These are told as they are, though they name no chapter.
_ROUTINE = (
    *(factions.IncomeSet, factions.PayOrderSet, factions.SkillsSet, profiles.SheetChanged),
    *(payday.PayWithheld, payday.PayResumed, training.TrainingBegan, training.TrainingEnded),
    *(training.TrainingWasted, factions.PayrollSet, payday.UnitPayrollSet),
)


class Camp:
    def __init__(self) -> None:
        # The men with whom each new unit began.
        self.first_muster: dict[int, int] = {}
        self.deserters: Counter[str] = Counter()
        self._raised: list[str] = []
        self._leaders: list[str] = []
        self._recovered: Counter[str] = Counter()
        self._gains: Counter[tuple[str, str]] = Counter()
        self._won_back: Counter[str] = Counter()

    def chapter_of(self, world: World, event: Event) -> str | None:
        """Where an event has its own sentence, if it is not counted towards a summary."""
        names = world.names
        match event:
            case units.UnitRaised():
                self._raised.append(event.name)
                self.first_muster[event.unit] = event.body.men
            case factions.CharacterAdded():
                self._leaders.append(event.name)
            case payday.WagesMissed():
                self.deserters[names[event.unit]] += event.deserters
            case payday.MoraleRestored():
                self._won_back[names[event.unit]] += event.gain
            case battles.WoundedRecovered():
                self._recovered[names[event.unit]] += event.recovered
            case training.TrainingSettled(gain=gain) if gain:
                self._gains[names[event.unit], "Movement" if event.drilling else "Skill"] += gain
            case CharacterFated(fate="safe"):
                return IN_CAMP
        return IN_CAMP if isinstance(event, _ROUTINE) else event.chapter

    def paragraphs(self) -> Iterator[str]:
        if self._raised:
            yield f"New on the rolls: {a_few(self._raised)}."
        if self._leaders:
            yield f"New in service: {a_few(self._leaders)}."
        if self._recovered:
            back = [f"{count:,} to {unit}" for unit, count in self._recovered.most_common()]
            yield f"{self._recovered.total():,} wounded returned to the ranks: {a_few(back)}."
        if worst := [f"{count:,} from {unit}" for unit, count in (+self.deserters).most_common()]:
            yield f"Pay failed, and {men(self.deserters.total())} deserted: {a_few(worst)}."
        if loyal := [unit for unit, count in self.deserters.items() if not count]:
            yield f"Pay failed for {a_few(loyal)}, but nobody deserted."
        if self._won_back:
            yield f"Pay won back some Morale for {a_few(list(self._won_back))}."
        if self._gains:
            gains = [
                f"{unit} {figure(rounded(plain(gain)))} {what}"
                for (unit, what), gain in self._gains.items()
            ]
            yield f"Training gave {a_few(gains)}."
