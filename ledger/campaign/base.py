"""What every part of the API stands on."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any, Self

from ledger import scheduler
from ledger.campaign.declarations import every_declared
from ledger.engine.engine import Engine
from ledger.engine.points import Where
from ledger.locales import LanguageCode
from ledger.questions.lookout import Lookout
from ledger.rules.question import A, Answerable
from ledger.store.backend import replaced_meanwhile
from ledger.values import real_time
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.model import Model, validated
from projections.visibility import GM, Viewer

Ref = int | str
File = str | Path


class _Asked(Model):
    language: LanguageCode | None


class Base:
    def __init__(self, engine: Engine) -> None:
        self._opened = engine
        # How often it has found another campaign, or an older copy, at its location.
        self.times_reopened = 0

    @property
    def _engine(self) -> Engine:
        """The engine of the campaign that is at the location now."""
        old = self._opened
        # A new engine would have no horizon, and would show a player what is not published.
        if old.horizon is None and old.log.is_replaced() and not old.log.database.is_closed:
            backend = old.log.database.backend
            self._opened = Engine.open(
                backend, old.games, old.chosen_timeline, old.author, old.progress
            )
            self._opened.chosen_language = old.chosen_language
            self.times_reopened += 1
            old.log.database.close(replaced_meanwhile(backend.label))
        return self._opened

    def close(self) -> None:
        """Close the connection to its database."""
        self._opened.log.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def label(self) -> str:
        """Its path, or its URL without the password."""
        return self._opened.log.database.backend.label

    @property
    def timeline(self) -> str:
        """The name of the timeline in use."""
        return self._engine.timeline

    def timeline_of(self, at: Where) -> str:
        """The timeline that a point names, or else the one in use."""
        return self._engine.timeline_of(at)

    @contextmanager
    def on(self, timeline: str) -> Iterator[None]:
        """Use another timeline for a while, without switching to it."""
        engine = self._engine
        before = engine.chosen_timeline
        engine.chosen_timeline = engine.points.timeline(timeline)
        try:
            yield
        finally:
            self._opened.chosen_timeline = before

    @property
    def language(self) -> str | None:
        """The code of the campaign's language, if its GM has chosen one."""
        return self._engine.reader.language()

    @contextmanager
    def speaking(self, language: str | None) -> Iterator[None]:
        """For a while, have reports, maps and templates in a language other than the campaign's."""
        engine = self._engine
        before, code = engine.chosen_language, validated(_Asked, {"language": language}).language
        engine.chosen_language = engine.games.language(code) if code else None
        try:
            yield
        finally:
            self._opened.chosen_language = before

    def word(self, sentence: object) -> str:
        """Any sentence of an answer or a refusal, in the language that reports are in."""
        return self._engine.language.word(sentence)

    @staticmethod
    def questions() -> dict[str, type[Answerable[Any, Any]]]:
        """Every question that `ask` takes, an installed game's too, by its words."""
        return every_declared(Answerable)

    def ask(
        self,
        question: Answerable[Any, A],
        at: Where = None,
        viewer: Viewer = GM,
        *,
        brief: bool = False,
        workers: int = 1,
    ) -> A:
        """Answer a question. With `brief`, a long answer has only what its layout would show."""
        if not (viewer.is_gm or question.for_readers):
            raise Refused(say("Only the GM sees this."), say("Choose the GM under View as."))
        if fault := question.choice_fault(dict(question)):
            raise Refused(fault)
        return question.answer(Lookout(self, self._engine, at, viewer, brief, workers))

    def deadline(self, now: datetime | None = None) -> scheduler.listing.TurnDeadline | None:
        """When this turn's orders are due, if it is open to players and a schedule resolves it."""
        return scheduler.listing.next_deadline(self._engine, now or real_time.now())
