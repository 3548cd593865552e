"""What a command is given, and what it gives back."""

import sys
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, ClassVar, cast

import typer
from pydantic import ConfigDict

from ledger import files
from ledger.campaign import Campaign
from ledger.campaign.games import installed_games
from ledger.campaign.replies import Reply as Reply
from ledger.cli.screen import ProgressBar, Screen
from ledger.engine.receipts import How
from ledger.locales import code_in
from ledger.rules.fields import Declared
from ledger.rules.layout import Layout
from ledger.values.errors import Refused
from ledger.values.languages import ENGLISH, Language
from ledger.values.messages import say
from ledger.values.model import refusing

DEFAULT_CAMPAIGN = "campaign.db"
WRITING = ("why", "dry_run", "key")


@dataclass
class Invocation:
    """One command line, or one line of a `run` file."""

    resources: ExitStack
    progress: ProgressBar
    # The command `warledger`, which reads every line.
    root: Any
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
    language: Language = ENGLISH
    how: How = field(default_factory=lambda: How())

    @classmethod
    def of(cls, context: typer.Context) -> "Invocation":
        assert isinstance(context.obj, cls)
        return context.obj

    def take(self, flags: dict[str, Any]) -> None:
        """The flags that many commands share."""
        self.json, self.at = bool(flags.pop("json")), flags.pop("at", None)
        self.how = cast(How, {name: value for name, value in flags.items() if value is not None})

    @property
    def location(self) -> str:
        return DEFAULT_CAMPAIGN if self.given_location is None else self.given_location

    @property
    def campaign(self) -> Campaign:
        if self.opened is None:
            opened = Campaign.open(self.location, timeline=self.timeline, progress=self.progress)
            self.opened = self.resources.enter_context(opened)
            for line in opened.edition_news():
                Screen(sys.stderr).line(line)
        return self.opened

    @contextmanager
    def speaking(self, code: str | None) -> Iterator[None]:
        """Its reply, or its refusal, is then shown in that language or else the campaign's."""
        with self.campaign.speaking(code):
            self.language = installed_games().language(
                code_in(code) if code else self.campaign.language
            )
            yield

    def input_file(self, path: Path) -> Path:
        """A `run` file looks beside itself first."""
        beside = self.script_folder / path if self.script_folder else path
        return beside if beside.exists() else path

    def text_of(self, path: Path) -> str:
        if str(path) != "-":
            return files.text.read_text(self.input_file(path))
        if self.script_folder and not self.only_parse:
            raise Refused(say("A run cannot read from standard input."), say("Name a file."))
        return files.text.read_stream(sys.stdin.buffer)

    def invoke(self, words: list[str]) -> object:
        """A line within another: of a `run` file, or given to --insert."""
        if words[:1] == ["warledger"]:
            raise Refused(say("Leave out the word {`warledger`}."))
        try:
            with (
                refusing(),
                self.root.make_context("warledger", words, obj=self, help_option_names=[]) as line,
            ):
                return self.root.invoke(line)
        except typer.TyperException as error:
            message = getattr(error, "format_message", error.__str__)()
            unfinished = say("A command is missing or unfinished.")
            raise Refused(unfinished if "\n" in message else message.rstrip(".") + ".") from error

    def game_command(self, text: str) -> object:
        return replace(self, only_parse=True, script_folder=Path()).invoke(
            files.scripts.words_of(text)
        )


class Tool(Declared):
    """What only a terminal does, since it takes paths, streams or signals. No route reaches one.

    One that can stand for a game command, as in `correct --insert`, has `as_command(call)`.
    """

    # A path may hold any bytes.
    model_config = cast(ConfigDict, {"str_min_length": None})

    # Which it takes of `at` and the flags of a write.
    shared: ClassVar[tuple[str, ...]] = ()
    # Whether a `run` file may hold it.
    scriptable: ClassVar[bool] = False

    @abstractmethod
    def run(self, call: Invocation) -> Reply: ...


def saying(document: object, sentence: str | None = None) -> Reply:
    return Reply(document, lambda out: out.line(sentence) if sentence else None)


def show(reply: Reply, out: Layout) -> None:
    if reply.timeline:
        notice = Screen(sys.stderr) if reply.for_programs else out
        notice.line(say("On the timeline {timeline}.", reply.timeline), "faint")
    reply.show(out)
