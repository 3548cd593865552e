"""From a table of losses, one unit and battle to a row, to the battles that it records."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise

from ledger.files import dates
from ledger.files.forms import TableImport
from ledger.files.tables import Row
from ledger.files.vocabulary import BATTLE_HEADINGS, YES_OR_NO, word_key
from ledger.rules.clock import Advance
from ledger.rules.command import Command, Remarks
from ledger.rules.upkeep.aftermath import RecordBattle
from ledger.values.calendar import Calendar, Day
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.model import Model, validated
from ledger.values.names import Name, folded, printable
from ledger.values.numbers import Count
from projections.world import World

# Carries out both commands or neither, so that a refused battle moves no clock.
ExecuteTogether = Callable[[Command, Command], object]


class _Line(Model):
    battle: Name
    unit: Name
    losses: Count
    routed: bool = False
    winner: Name | None = None


@dataclass
class _Battle:
    name: str
    day: Day | None
    lines: list[tuple[Row, _Line]] = field(default_factory=list)
    # Half of a battle would be worse than none of it.
    has_bad_row: bool = False

    def continues_in(self, name: str, day: Day | None) -> bool:
        return folded(name) == folded(self.name) and (day is None or self.day in (None, day))

    @property
    def key(self) -> tuple[str, Day | None]:
        return folded(self.name), self.day

    def command(self) -> RecordBattle:
        lines = [line for _, line in self.lines]
        winners = {folded(line.winner): line.winner for line in lines if line.winner}
        if len(winners) > 1:
            raise Refused(say("The rows of {name} name different winners.", self.name))
        return RecordBattle(
            name=self.name,
            loss=[(line.unit, line.losses) for line in lines],
            routed=[line.unit for line in lines if line.routed],
            winner=next(iter(winners.values()), None),
        )


def _likely_misspellings(battles: list[_Battle]) -> Iterator[str]:
    """Warn of neighbours whose names differ only in punctuation, spaces or accents."""
    for above, below in pairwise(battles):
        alike = word_key(above.name) == word_key(below.name) and below.day in (None, above.day)
        if alike and folded(above.name) != folded(below.name):
            yield printable(
                say(
                    '"{above}" and "{below}" are taken as two battles. '
                    "If they are one, undo, and spell them alike.",
                    *(above.name, below.name),
                )
            )


class BattleImport(TableImport):
    kind = "battles"
    headings = BATTLE_HEADINGS
    required = ("battle", "unit", "losses")
    text_fields = ("battle", "unit", "date", "routed", "winner")

    def _battles(self, calendar: Calendar) -> list[_Battle]:
        """Group adjacent rows of one name and date. An empty name or date is that above."""
        written = (self.cell(row, "date") for row in self.table.rows if "date" in self.columns)
        order = self.options.dates or dates.order_of(written, calendar)
        battles: list[_Battle] = []
        name = ""
        for row in self.rows():
            name = self.cell(row, "battle") or name
            faults, day, line = len(self.bad), None, None
            with self.noting_faults(row):
                fields = self.fields(row) | ({"battle": name} if name else {})
                day = (
                    dates.day_of(fields.pop("date"), calendar, order) if "date" in fields else None
                )
                if routed := fields.get("routed"):
                    fields["routed"] = YES_OR_NO.get(word_key(routed), routed)
                line = validated(_Line, fields)
            if not (battles and battles[-1].continues_in(name, day)):
                battles.append(_Battle(name, day))
            battle = battles[-1]
            battle.day = day if battle.day is None else battle.day
            battle.has_bad_row |= len(self.bad) > faults
            battle.lines += [(row, line)] if line else []
        return battles

    def _record(
        self, battle: _Battle, world: Callable[[], World], execute: ExecuteTogether
    ) -> None:
        today, text = world().day, world().calendar.text
        day, faults = today if battle.day is None else battle.day, len(self.bad)
        for row, line in battle.lines:
            with self.noting_faults(row):
                world().units.find(line.unit)
                if line.winner:
                    world().factions.find(line.winner)
        if len(self.bad) > faults:
            return
        if day < today:
            raise Refused(
                say("{date} is in the past.", text(day)),
                say("{`correct --insert`} can put a battle there."),
            )
        if day > today and not self.options.advance:
            raise Refused(
                say("{date} has not come yet.", text(day)),
                say("{--advance} lets the clock move on to it."),
            )
        execute(Advance(to=text(day)), battle.command())

    def play(self, world: Callable[[], World], execute: ExecuteTogether) -> Remarks:
        today, imported = world().day, 0
        battles = self._battles(world().calendar)
        in_file = Counter(battle.key for battle in battles)
        fought = Counter(
            (folded(each.name), day)
            for each in world().battles.values()
            for day in (each.day, None)
        )
        for battle in sorted(battles, key=lambda each: each.day or today):
            if fought[battle.key] >= in_file[battle.key]:
                self.left_alone.append(battle.name)
            elif not battle.has_bad_row:
                faults = len(self.bad)
                with self.noting_faults(battle.lines[0][0]):
                    if fought[battle.key]:
                        raise Refused(
                            say(
                                "The file has {in_file:,} battles named {battle}, "
                                "and the campaign has {fought:,} of them.",
                                *(in_file[battle.key], battle.name, fought[battle.key]),
                            ),
                            say("Give a new one a name or a date of its own."),
                        )
                    self._record(battle, world, execute)
                imported += len(self.bad) == faults
        repeated = {each.key: each.name for each in battles if in_file[each.key] > 1}
        return self.remarks(imported) | {
            "same_name": list(repeated.values()),
            "warnings": list(_likely_misspellings(battles)),
        }
