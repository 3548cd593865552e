"""Moving through time, and changing the past."""

from __future__ import annotations

from typing import Unpack

from ledger import corrections, questions
from ledger.campaign import actions
from ledger.campaign.commands import Commands
from ledger.engine.points import Where
from ledger.engine.receipts import How, Receipt


class TimeTravel(Commands):
    def undo(self, **how: Unpack[How]) -> Receipt:
        """Take back the GM's last command, run, rewind, correction or merge. Sheets since stay."""
        return self.execute(actions.time_travel.Undo(), **how)

    def redo(self, **how: Unpack[How]) -> Receipt:
        """Bring back what was last undone."""
        return self.execute(actions.time_travel.Redo(), **how)

    def rewind(self, to: str | int, **how: Unpack[How]) -> Receipt:
        """Move the head to a point. Nothing is erased."""
        return self.execute(actions.time_travel.Rewind(point=to), **how)

    def tag(self, name: str, at: Where = None, **how: Unpack[How]) -> Receipt:
        """Name a point, to find it again."""
        return self.execute(actions.time_travel.Tag(name=name, at=at), **how)

    def fork(self, name: str, at: Where = None, **how: Unpack[How]) -> Receipt:
        """Start a timeline from a point, without switching to it."""
        return self.execute(actions.time_travel.Fork(name=name, at=at), **how)

    def switch(self, name: str, **how: Unpack[How]) -> Receipt:
        """Make a timeline the one in use, here and for whoever opens the campaign next."""
        return self.execute(actions.time_travel.Switch(name=name), **how)

    def correct(self, correction: corrections.correcting.Correction, **how: Unpack[How]) -> Receipt:
        """Change the past, and decide all that followed again with the same dice."""
        return actions.correcting.corrected(self._engine, correction, how)

    def merge(self, source: str | corrections.merging.Merge, **how: Unpack[How]) -> Receipt:
        """Bring another timeline's commands into this one, and decide them with the same dice."""
        asked = corrections.merging.Merge(source=source) if isinstance(source, str) else source
        return actions.correcting.merged(self._engine, asked, how)

    def archive(self, name: str, **how: Unpack[How]) -> Receipt:
        """Hide a finished timeline. It can still be read, and a switch to it brings it back."""
        return self.execute(actions.time_travel.Archive(name=name), **how)

    def corrected_since(self, tag: str) -> bool:
        """Whether a tag, which keeps its own line, is from before a correction or a rewind."""
        return self._engine.points.corrected_since(tag, self._engine.timeline)

    def tags(self) -> list[questions.log.timelines.TagSheet]:
        """The tags, those of published reports among them."""
        return questions.log.timelines.tags_of(self._engine)

    def timelines(self, archived: bool = False) -> questions.log.timelines.Timelines:
        """The timelines, the lines left behind and the tags. Archived ones only if asked for."""
        return questions.log.timelines.timelines_of(self._engine, archived)

    def diff(
        self, a: Where, b: Where, *, faction: int | str | None = None, public: bool = False
    ) -> questions.comparing.differences.Diff:
        """How the worlds at two points differ: for the GM, one faction or the public."""
        return questions.comparing.differences.diff_of(self._engine, a, b, faction, public)
