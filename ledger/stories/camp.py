"""Life in camp, where many small events make one sentence."""

from collections import Counter
from collections.abc import Hashable, Iterator

from ledger.events import battles, factions, payday, profiles, training, units
from ledger.events.base import Event, Names
from ledger.events.fates import CharacterFated
from ledger.events.house import BookSaid
from ledger.questions.effect_sums import TOLD_ONE_BY_ONE, Sum, topic_of
from ledger.rules.reporting import Sentence
from ledger.values.fixed import plain
from ledger.values.messages import joined, plural, say
from ledger.values.wording import a_few, figure
from projections.world import World

IN_CAMP = say("In camp")
# These are told as they are, though they name no chapter.
_ROUTINE = (
    *(factions.IncomeSet, factions.PayOrderSet, factions.SkillsSet, profiles.SheetChanged),
    *(payday.PayWithheld, payday.PayResumed, training.TrainingBegan, training.TrainingEnded),
    *(training.TrainingWasted, factions.PayrollSet, payday.UnitPayrollSet),
)
_SAYINGS_TO_A_PARAGRAPH = 8


class Effects:
    """What the house book did and said. Each has its sentence, until there are too many."""

    def __init__(self) -> None:
        self._sentences: list[Sentence] = []
        self._sums: dict[Hashable, Sum] = {}

    @property
    def _are_summed(self) -> bool:
        return len(self._sentences) > TOLD_ONE_BY_ONE

    def take(self, event: Event, sentence: Sentence, whole: bool) -> Sentence | None:
        """The sentence, unless a sum stands for it."""
        if (topic := topic_of(event, whole)) is None:
            return sentence
        if topic not in self._sums:
            self._sums[topic] = Sum(event, sentence.text, whole)
        self._sums[topic].add(event)
        if self._are_summed:
            return None
        self._sentences.append(sentence)
        if len(self._sentences) > TOLD_ONE_BY_ONE:
            for each in self._sentences:
                each.text = ""
        return sentence

    def paragraphs(self, names: Names) -> Iterator[str]:
        sums = list(self._sums.values()) if self._are_summed else []
        yield from (each.told(names) for each in sums if not isinstance(each.first, BookSaid))
        said = [each.told() for each in sums if isinstance(each.first, BookSaid)]
        for first in range(0, len(said), _SAYINGS_TO_A_PARAGRAPH):
            yield joined(said[first : first + _SAYINGS_TO_A_PARAGRAPH])


class Camp:
    def __init__(self) -> None:
        # The men with whom each new unit began.
        self.first_muster: dict[int, int] = {}
        self.deserters: Counter[str] = Counter()
        self.effects = Effects()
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
                attribute = say("Movement") if event.drilling else say("Skill")
                self._gains[names[event.unit], attribute] += gain
            case CharacterFated(fate="safe"):
                return IN_CAMP
        return IN_CAMP if isinstance(event, _ROUTINE) else event.chapter

    def paragraphs(self, names: Names) -> Iterator[str]:
        if self._raised:
            yield say("New on the rolls: {raised}.", a_few(self._raised))
        if self._leaders:
            yield say("New in service: {leaders}.", a_few(self._leaders))
        if self._recovered:
            back = [
                say("{count:,} to {unit}", count, unit)
                for unit, count in self._recovered.most_common()
            ]
            yield plural(
                self._recovered.total(),
                "{count:,} wounded returned to the ranks: {back}.",
                "{count:,} wounded returned to the ranks: {back}.",
                *(self._recovered.total(), a_few(back)),
            )
        if worst := [
            say("{count:,} from {unit}", count, unit)
            for unit, count in (+self.deserters).most_common()
        ]:
            yield plural(
                self.deserters.total(),
                "Pay failed, and {count:,} man deserted: {worst}.",
                "Pay failed, and {count:,} men deserted: {worst}.",
                *(self.deserters.total(), a_few(worst)),
            )
        if loyal := [unit for unit, count in self.deserters.items() if not count]:
            yield say("Pay failed for {loyal}, but nobody deserted.", a_few(loyal))
        if self._won_back:
            yield say("Pay won back some Morale for {won_back}.", a_few(list(self._won_back)))
        if self._gains:
            gains = [
                say("{unit} {gain} {attribute}", unit, figure(plain(gain)), what)
                for (unit, what), gain in self._gains.items()
            ]
            yield say("Training gave {gains}.", a_few(gains))
        yield from self.effects.paragraphs(names)
