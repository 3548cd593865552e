"""The GM's voice: words that go with a command, and paragraphs that stand alone."""

from itertools import chain
from typing import Annotated

from ledger.events.narration import ParagraphWritten, WordsTold
from ledger.rules.command import Command, Events
from ledger.rules.fields import doc
from ledger.rules.references import FactionRef
from ledger.values.dice import Dice
from ledger.values.names import Note
from projections.visibility import PUBLIC, befallen, factions_behind, is_told
from projections.world import World


def followed_by(words: str, world: World, events: Events) -> Events:
    """A command's own events, and then its words for the factions that those happened to.

    Time passes for everyone. So does public news that befalls no faction, while the words of a
    secret ruling go to whoever has the thing that it rules on.
    """
    told: set[int] = set()
    ruled_on: set[int] = set()
    is_public, began = False, world.day
    for event in events:
        if event.day != began:
            yield from chain([event], events)
            break
        told |= befallen(world, event)
        yield event
        told |= befallen(world, event)
        is_public |= is_told(PUBLIC, world, event)
        first = next(iter(event.subjects()), 0)
        ruled_on.update(filter(None, factions_behind(world, first, happening=True)))
    to_everyone = world.day != began or (is_public and not told)
    for faction in [None] if to_everyone else sorted(told or ruled_on):
        yield WordsTold(day=world.day, faction=faction, text=words)


class Narrate(Command):
    """Put a paragraph of your own into everyone's report, or one faction's.

    Written on the day that a turn was resolved, it is in that turn's report.
    """

    kind = "narrate"
    positional = ("text",)

    text: Annotated[Note, doc("The paragraph.")]
    faction: Annotated[FactionRef | None, doc("Whose report it is for. By default, all.")] = None

    def decide(self, world: World, dice: Dice) -> Events:
        faction = None if self.faction is None else world.factions.find(self.faction).id
        yield ParagraphWritten(day=world.day, faction=faction, text=self.text)
