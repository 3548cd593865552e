"""Moving through time, and changing the past."""

from __future__ import annotations

from functools import partial
from typing import Unpack

from ledger import engine, reports
from ledger.campaign.base import Base
from ledger.campaign.kept_sheets import Act, minding_sheets
from ledger.engine import heads
from ledger.engine.points import Where
from ledger.engine.receipts import How, Receipt

_LATER_FLAGS = ("keep_outcomes", "drop_conflicts")


class TimeTravel(Base):
    def _moving(self, request: object, act: Act, how: How) -> Receipt:
        return self._engine.write(request, minding_sheets(self._engine, act), **how)

    def undo(self, **how: Unpack[How]) -> Receipt:
        """Take back the last command, run, rewind, correction or merge."""
        return self._moving("undo", heads.undo, how)

    def redo(self, **how: Unpack[How]) -> Receipt:
        """Bring back what was last undone."""
        return self._moving("redo", heads.redo, how)

    def rewind(self, to: str | int, **how: Unpack[How]) -> Receipt:
        """Move the head to a point. Nothing is erased."""
        return self._moving(("rewind", to), lambda writer: heads.rewind(writer, to), how)

    def tag(self, name: str, at: Where = None, **how: Unpack[How]) -> Receipt:
        """Name a point, to find it again."""
        return self._engine.write(
            ("tag", name, at), lambda writer: heads.tag(writer, name, at), **how
        )

    def fork(self, name: str, at: Where = None, **how: Unpack[How]) -> Receipt:
        """Start a timeline from a point, without switching to it."""
        return self._engine.write(
            ("fork", name, at), lambda writer: heads.fork(writer, name, at), **how
        )

    def switch(self, name: str, **how: Unpack[How]) -> Receipt:
        """Make a timeline the one in use, here and for whoever opens the campaign next."""
        receipt = self._engine.write(
            ("switch", name), lambda writer: heads.switch(writer, name), **how
        )
        if not (receipt.dry_run or receipt.repeated):
            self._engine.chosen_timeline = None
        return receipt

    def correct(self, correction: engine.corrections.Correction, **how: Unpack[How]) -> Receipt:
        """Change the past, and decide all that followed again with the same dice."""
        # Flags that are not given are left out, so that the key of an older release still matches.
        asked = {k: v for k, v in vars(correction).items() if v or k not in _LATER_FLAGS}
        request = ("correct", asked, correction.insert and correction.insert.kind)
        compare = partial(reports.consequences.consequences, self._engine)
        return self._moving(
            request, lambda writer: engine.corrections.correct(writer, correction, compare), how
        )

    def merge(self, source: str | engine.merging.Merge, **how: Unpack[How]) -> Receipt:
        """Bring another timeline's commands into this one, and decide them with the same dice."""
        asked = engine.merging.Merge(source=source) if isinstance(source, str) else source
        compare = partial(reports.consequences.consequences, self._engine)
        return self._moving(
            ("merge", asked), lambda writer: engine.merging.merge(writer, asked, compare), how
        )

    def archive(self, name: str, **how: Unpack[How]) -> Receipt:
        """Hide a finished timeline. It can still be read, and a switch to it brings it back."""
        return self._engine.write(
            ("archive", name), lambda writer: heads.archive(writer, name), **how
        )

    def corrected_since(self, tag: str) -> bool:
        """Whether a tag, which keeps its own line, is from before a correction or a rewind."""
        return self._engine.points.corrected_since(tag, self._engine.timeline)

    def tags(self) -> list[reports.timelines.TagSheet]:
        """The tags, those of published reports among them."""
        return reports.timelines.tags_of(self._engine)

    def timelines(self, archived: bool = False) -> reports.timelines.Timelines:
        """The timelines, the lines left behind and the tags. Archived ones only if asked for."""
        return reports.timelines.timelines_of(self._engine, archived)

    def diff(
        self, a: Where, b: Where, *, faction: int | str | None = None, public: bool = False
    ) -> reports.differences.Diff:
        """How the worlds at two points differ: for the GM, one faction or the public."""
        return reports.differences.diff_of(self._engine, a, b, faction, public)
