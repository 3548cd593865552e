"""`replay`, whole or a month at a time."""

import sys
from typing import Annotated

import typer

from ledger.cli.documents import as_dict
from ledger.cli.invocation import Invocation, Reply
from ledger.cli.kinds import Reading
from ledger.cli.options import flag, option
from ledger.cli.screen import Screen
from ledger.cli.stories import tell_by_day
from ledger.cli.tables import show_status
from ledger.reports.replaying import Chapters
from ledger.values.errors import Refused
from ledger.values.wording import counted
from projections.narration import Happening

replaying = typer.Typer()

_MOVES = {"": 1, "n": 1, "next": 1, "b": -1, "back": -1, "p": -1, "previous": -1}
_PROMPT = "[Enter] next, [b] back, a date to jump, [q] quit: "


class _Story:
    """Tells each day as it ends, so that a long replay need not be held in memory."""

    def __init__(self, screen: Screen | None) -> None:
        self._screen = screen
        self.untold: list[Happening] = []

    def hear(self, happening: Happening) -> None:
        if self._screen and self.untold and self.untold[-1].date != happening.date:
            tell_by_day(self._screen, self.untold)
            self.untold.clear()
        self.untold.append(happening)


@replaying.command(cls=Reading)
def replay(
    context: typer.Context,
    start: Annotated[str | None, option("POINT", "Tell what follows this.", "--from")] = None,
    end: Annotated[str | None, option("POINT", "Stop here.", "--to")] = None,
    quiet: Annotated[bool, flag("--quiet", "Do not tell the story.")] = False,
    step: Annotated[bool, flag("--step", "Walk month by month, forwards and back.")] = False,
) -> Reply:
    """Tell the story, folded from the first event with no cache."""
    call = Invocation.of(context)
    call.at = end or call.at
    at_the_terminal = not (call.json or call.script_folder)
    call.progress.enabled &= quiet or not at_the_terminal
    if step:
        if not at_the_terminal:
            raise Refused("--step needs someone at the keys. Use --from and --to instead.")
        _walk(call.campaign.chapters(start, call.at), Screen(sys.stdout))
        return Reply({}, lambda screen: None)

    story = _Story(Screen(sys.stdout) if at_the_terminal else None)
    replayed = call.campaign.replay(start, call.at, None if quiet else story.hear)

    def show(screen: Screen) -> None:
        tell_by_day(screen, story.untold)
        screen.line(
            f"Replayed {counted(replayed.replayed, 'event')}, up to {replayed.date}.", "faint"
        )

    return Reply(as_dict(replayed) | {"events": story.untold}, show)


def _walk(chapters: Chapters, screen: Screen) -> None:
    index: int | None = 0
    while index is not None:
        chapter = chapters[index]
        screen.line(f"== {chapter.month} ({index + 1} of {len(chapters)}) ==", "strong")
        tell_by_day(screen, chapter.events)
        screen.line()
        show_status(screen, chapter.status)
        index = _ask(chapters, index, screen)


def _ask(chapters: Chapters, index: int, screen: Screen) -> int | None:
    """The month to turn to, or None to stop."""
    while True:
        screen.stream.flush()
        if sys.stdin.isatty():
            print(_PROMPT, end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        answer = line.strip().lower()
        if not line or answer in ("q", "quit"):
            return None
        if answer not in _MOVES:
            try:
                return chapters.index_of(line.strip())
            except Refused as error:
                screen.line(str(error), "warning")
        elif 0 <= index + _MOVES[answer] < len(chapters):
            return index + _MOVES[answer]
        else:
            screen.line(f"This is the {'last' if _MOVES[answer] > 0 else 'first'} month.")
