"""The two commands that Warledger gives itself."""

from typing import Annotated

from ledger.events.campaign import CampaignStarted, EntryCorrected
from ledger.rules.command import Command, Events, Remarks
from ledger.rules.fields import added, doc
from ledger.values.calendar import Calendar
from ledger.values.dice import Dice
from ledger.values.errors import Refused
from ledger.values.ids import Id
from ledger.values.messages import joined, say
from ledger.values.names import Name
from ledger.values.stored_messages import Said
from projections.world import World


class StartCampaign(Command):
    """Start a campaign."""

    kind = "init"
    internal = True

    name: Annotated[Name, doc("The campaign's name.")]
    start: Annotated[str, doc("Its first day.")]
    calendar: Annotated[Calendar, doc("The calendar of all its dates.")]
    seed_hash: Annotated[str, doc("The hash of its dice seed.")]
    edition: Annotated[int | None, doc("The edition of its defaults. None is the first.")] = None
    language: Annotated[str | None, added("The language that it began in.")] = None

    def given(self) -> dict[str, str]:
        return {"start": self.start, "name": self.name}

    def remarks(self, world: World) -> Remarks:
        return {"warnings": warnings} if (warnings := self.calendar.warnings()) else {}

    def decide(self, world: World, dice: Dice) -> Events:
        if world.name:
            raise Refused(say("This campaign has begun already."))
        yield CampaignStarted(
            day=self.calendar.parse(self.start),
            name=self.name,
            calendar=self.calendar,
            seed_hash=self.seed_hash,
            edition=self.edition,
        )


class MarkCorrection(Command):
    """Note on a line that its past was changed here."""

    kind = "correction"
    internal = True

    change: Annotated[Said, doc("What was changed.")]
    touched: Annotated[tuple[Id, ...], doc("The ids of what the changed entry concerned.")]
    earlier: Annotated[
        tuple[int, ...] | None, added("The entries of the notes that it stands for.")
    ] = None

    def spelt_without_tell(self) -> str:
        return joined([self.kind, self.change], ": ")

    def decide(self, world: World, dice: Dice) -> Events:
        yield EntryCorrected(
            day=world.day, change=self.change, touched=self.touched, earlier=self.earlier
        )
