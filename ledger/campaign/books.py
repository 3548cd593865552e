"""Reading the money: statements, contracts, loans and the forecast."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ledger import files, reports, rules
from ledger.campaign.base import Base, File, Ref
from ledger.engine.points import Where
from ledger.rules.command import Command


class Accounts(Base):
    def statement(self, faction: Ref, at: Where = None) -> reports.queries.Answer:
        """A faction's money in and out, with its balance."""
        return reports.audits.statement(self._engine, self._engine.point(at), faction)

    def lifetime_cost(self, unit: Ref, at: Where = None) -> reports.queries.Answer:
        """All that a unit has cost."""
        return reports.audits.lifetime_cost(self._engine, self._engine.point(at), unit)

    def books(
        self, faction: Ref | None = None, year: int | None = None, at: Where = None
    ) -> reports.treasuries.Books:
        """Money in and out by category, and the debts and claims at the end."""
        return reports.treasuries.books_of(self._engine, self._engine.point(at), faction, year)

    def contracts(self, at: Where = None) -> list[rules.books.views.ContractSummary]:
        """Every contract that there has been."""
        world = self._engine.world(at)
        return [
            rules.books.views.contract_summary(world, each) for each in world.contracts.values()
        ]

    def loans(self, at: Where = None) -> list[rules.books.views.LoanSummary]:
        """Every loan that there has been."""
        world = self._engine.world(at)
        return [rules.books.views.loan_summary(world, each) for each in world.loans.values()]

    def loan(self, loan: Ref, at: Where = None) -> rules.books.views.LoanDetail:
        """A loan, with the instalments that have yet to fall due."""
        world = self._engine.world(at)
        return rules.books.views.loan_detail(world, world.loans.latest(loan))

    def forecast(
        self, months: int, at: Where = None, *, supposing: Sequence[Command] = ()
    ) -> reports.forecasts.Forecast:
        """Who runs out of money when, supposing some commands or none. Nothing is written."""
        engine = self._engine
        world = engine.worlds.take(engine.point(at)).world
        return reports.forecasts.forecast_of(world, months, engine.progress, supposing, engine.seed)

    def export_journal(
        self, file: File, at: Where = None, *, faction: Ref | None = None
    ) -> files.exports.Listed:
        """Write the books as double entry for hledger."""
        entries = reports.double_entry.transactions(self._engine, self._engine.point(at), faction)
        return files.exports.write_journal(Path(file), entries)
