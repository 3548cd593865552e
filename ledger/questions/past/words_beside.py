"""Which words of `--tell` belong beside which step of a figure."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import groupby

from ledger.engine.engine import Engine
from ledger.engine.reading import Point
from ledger.events.base import Event
from ledger.events.narration import WordsTold
from ledger.questions.past.steps import Step
from ledger.questions.teller import Teller
from projections.visibility import Viewer, is_told_all


class WordsBeside:
    def __init__(self, engine: Engine, point: Point, viewer: Viewer, steps: Iterable[Step]) -> None:
        self._engine, self._point, self._viewer = engine, point, viewer
        self._world = engine.worlds.at(point)
        # By entry, date and order.
        self._words: dict[tuple[object, ...], set[str]] = defaultdict(set)
        entries = {step.entry for step in steps if step.entry}
        for _, entry, event in engine.reader.of_type_in(point, WordsTold, entries):
            if text := self._heard(event):
                self._words[entry, self._world.calendar.text(event.day), event.by_order].add(text)

    def _heard(self, event: Event) -> str | None:
        if isinstance(event, WordsTold) and is_told_all(self._viewer, self._world, event):
            return event.text
        return None

    def of(self, step: Step) -> str | None:
        words = self._words[step.entry, step.date, step.by_order]
        return self._of_its_command(step) if len(words) > 1 else next(iter(words), None)

    def _of_its_command(self, step: Step) -> str | None:
        """An answer has several commands, and the words of each come after its own events.

        Where two of them did the very same, their steps cannot be told apart, and have both.
        """
        teller, entry = Teller(self._engine, self._point), self._engine.log.entry(step.entry or 0)
        every = self._engine.reader.within([entry.positions])
        of_the_order = (each for each in every if each.event.by_order == step.by_order)
        found: list[str | None] = []
        is_its_own = False
        for are_words, run in groupby(of_the_order, lambda it: isinstance(it.event, WordsTold)):
            if not are_words:
                is_its_own = any(teller.tell(each).text == step.text for each in run)
            elif is_its_own:
                found += (self._heard(each.event) for each in run)
        return " ".join(dict.fromkeys(filter(None, found))) or None
