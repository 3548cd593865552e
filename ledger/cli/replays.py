"""`replay`, whole or a month at a time."""

import sys
from typing import Annotated

from ledger.campaign.replies import reply_with
from ledger.cli.invocation import Invocation, Reply, Tool, saying
from ledger.cli.screen import Screen
from ledger.questions.event_lines import tell_by_day
from ledger.questions.log.asking import ShowReplay
from ledger.questions.log.replaying import Chapters
from ledger.questions.things import show_status
from ledger.rules.fields import doc
from ledger.values.errors import Refused
from ledger.values.messages import say
from projections.narration import Happening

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


class Replay(ShowReplay, Tool):
    __doc__ = ShowReplay.__doc__

    kind = "replay"
    shared = ("at",)
    scriptable = True

    step: Annotated[bool, doc("Walk month by month, forwards and back.")] = False

    def run(self, call: Invocation) -> Reply:
        call.at = self.to or call.at
        at_the_terminal = not (call.json or call.script_folder)
        call.progress.enabled &= self.quiet or not at_the_terminal
        if self.step:
            if not at_the_terminal:
                raise Refused(
                    say("{--step} needs someone at the keys."),
                    say("Use {--from} and {--to} instead."),
                )
            _walk(call.campaign.chapters(self.from_, call.at), Screen(sys.stdout))
            return saying({})

        story = _Story(Screen(sys.stdout) if at_the_terminal else None)
        replayed = call.campaign.replay(self.from_, call.at, None if self.quiet else story.hear)
        return reply_with(call.campaign, self, (replayed, story.untold), call.at)


def _walk(chapters: Chapters, screen: Screen) -> None:
    index: int | None = 0
    while index is not None:
        chapter = chapters[index]
        screen.line(
            say("== {month} ({index} of {count}) ==", chapter.month, index + 1, len(chapters)),
            "strong",
        )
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
            screen.line(
                say(
                    "This is the {answer} month.",
                    say("last") if _MOVES[answer] > 0 else say("first"),
                )
            )
