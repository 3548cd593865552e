"""A command that an event or a game's state keeps, to be given later."""

from typing import Self

from ledger.rules.command import Command
from ledger.rules.rulebook import Rulebook
from ledger.values.ids import Id
from ledger.values.model import Model
from projections.world import World


class KeptCommand(Model):
    """Its ids stand apart from its stored text, where a merge or a correction can change them."""

    kind: str
    version: int
    # In place of each id it has that id's place in `ids`, from 1.
    stored: str
    ids: tuple[Id, ...]
    # As it could be typed on the day when it was kept.
    spelt: str

    @classmethod
    def of(cls, command: Command, world: World) -> Self:
        """The command is bound to this world already."""
        ids = command.ids()
        return cls(
            kind=command.kind,
            version=command.stored_version,
            stored=command.renumbered(lambda id: id and ids.index(id) + 1).encoded(),
            ids=tuple(ids),
            spelt=command.named(world).spelt(),
        )

    def command(self, world: World) -> Command:
        command = Rulebook.of(world).commands.decode(self.kind, self.version, self.stored)
        return command.renumbered(lambda place: place and self.ids[place - 1])
