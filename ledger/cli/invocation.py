"""What a command is given, and what it gives back."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

import typer

from ledger.campaign import Campaign
from ledger.cli.screen import ProgressBar, Screen
from ledger.engine.receipts import How

DEFAULT_CAMPAIGN = "campaign.db"


@dataclass(frozen=True)
class Reply:
    document: object
    show: Callable[[Screen], None]
    exit_code: int = 0
    warnings: Sequence[str] = ()
    # Whether nothing may be added to what it shows, as with CSV.
    for_programs: bool = False


@dataclass
class Invocation:
    """One command line, or one line of a `run` file."""

    resources: ExitStack
    progress: ProgressBar
    given_location: str | None = None
    timeline: str | None = None
    opened: Campaign | None = None
    # The folder of the `run` file that this is a line of.
    script_folder: Path | None = None
    # Set to have a game command returned rather than played.
    only_parse: bool = False

    # For telling afterwards whether a command that failed had written anything.
    earlier_commit: object = None
    written_file: Path | None = None

    json: bool = False
    at: str | None = None
    how: How = field(default_factory=lambda: How())

    @classmethod
    def of(cls, context: typer.Context) -> "Invocation":
        assert isinstance(context.obj, cls)
        return context.obj

    @property
    def location(self) -> str:
        return DEFAULT_CAMPAIGN if self.given_location is None else self.given_location

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            opened = Campaign.open(self.location, timeline=self.timeline, progress=self.progress)
            self.opened = self.resources.enter_context(opened)
        return self.opened

    def input_file(self, path: Path) -> Path:
        """A `run` file looks beside itself first."""
        beside = self.script_folder / path if self.script_folder else path
        return beside if beside.exists() else path
