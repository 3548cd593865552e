"""What a form needs: things to pick from, a command to fill it in with, and the next undo."""

from dataclasses import dataclass

from ledger.campaign.base import Base
from ledger.engine import heads
from ledger.engine.points import Where
from ledger.engine.reading import Point
from ledger.rules.command import Command
from ledger.values.errors import unknown
from ledger.values.messages import say
from ledger.values.names import in_order, searchable


@dataclass(frozen=True, kw_only=True)
class Named:
    noun: str
    id: int
    # What a command calls it: its name, or NAME~N if several share that.
    reference: str


class Finding(Base):
    def find(self, text: str = "", noun: str | None = None, at: Where = None) -> list[Named]:
        """The things whose names hold a text, whatever its accents. The likeliest come first."""
        wanted, nouns = searchable(text), noun.split(" or ") if noun else None
        found = [
            Named(noun=register.noun, id=thing.id, reference=register.reference_to(thing))
            for register in self._engine.world(at).registers()
            if nouns is None or register.noun in nouns
            for thing in register.present()
            if wanted in searchable(thing.name)
        ]

        def rank(thing: Named) -> tuple[object, ...]:
            return not searchable(thing.reference).startswith(wanted), in_order(thing.reference)

        return sorted(found, key=rank)

    def reference_to(self, thing: int, at: Where = None) -> str | None:
        """What a command calls a thing. One that is gone has no name: another may have taken it."""
        for register in self._engine.world(at).registers():
            if thing in register and not register[thing].gone:
                return register.reference_to(register[thing])
        return None

    def offered(self, command: str, field: str, at: Where = None) -> list[str]:
        """The values that a field of a command can have here, such as the troop types."""
        engine = self._engine
        model = engine.games.offered(command)
        if model is None:
            raise unknown(say("command"), command, (each.kind for each in engine.games.commands))
        offering = model.parameters()[model.field_named(field)].offering
        return list(offering.values(engine.world(at))) if offering else []

    def command_of(self, entry: int) -> Command | None:
        """An entry's command, with the names of its day. A record has none."""
        engine = self._engine
        if not (found := engine.points.numbered(entry)).parent:
            return None
        before = engine.worlds.at(Point.after(engine.log.entry(found.parent)))
        return engine.reader.command_of(found).named(before)

    def next_steps(self) -> tuple[int | None, int | None]:
        """The entry that `undo` would take back, and the one that `redo` would bring back."""
        log, now = self._engine.log, self._engine.points.standing(self.timeline)
        undo, redo = heads.next_undo(log, now), heads.next_redo(log, now)
        return undo.step.number if undo else None, redo.step.number if redo else None
