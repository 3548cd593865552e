"""Reading the money: statements, contracts, loans and the forecast."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from ledger import files, questions, rules, sql
from ledger.campaign.base import Base, File, Ref
from ledger.engine.points import Where
from ledger.rules.command import Command


class Accounts(Base):
    def statement(self, faction: Ref, at: Where = None) -> sql.queries.Answer:
        """A faction's money in and out, with its balance."""
        return self.ask(sql.asking.AuditStatement(faction=faction), at)

    def lifetime_cost(self, unit: Ref, at: Where = None) -> sql.queries.Answer:
        """All that a unit has cost."""
        return self.ask(sql.asking.AuditCost(unit=unit), at)

    def books(
        self, faction: Ref | None = None, year: int | None = None, at: Where = None
    ) -> questions.money.treasuries.Books:
        """Money in and out by category, and the debts and claims at the end."""
        return self.ask(questions.money.asking.AuditBooks(faction=faction, year=year), at)

    def contracts(self, at: Where = None) -> list[rules.books.views.ContractSummary]:
        """Every contract that there has been."""
        return self.ask(questions.money.asking.ListContracts(), at)

    def loans(self, at: Where = None) -> list[rules.books.views.LoanSummary]:
        """Every loan that there has been."""
        return self.ask(questions.money.asking.ListLoans(), at)

    def loan(self, loan: Ref, at: Where = None) -> rules.books.views.LoanDetail:
        """A loan, with the instalments that have yet to fall due."""
        return self.ask(questions.money.asking.ShowLoan(loan=loan), at)

    def forecast(
        self, months: int, at: Where = None, *, supposing: Sequence[Command] = ()
    ) -> questions.money.forecasts.Forecast:
        """Who runs out of money when, supposing some commands or none. Nothing is written."""
        return self.ask(questions.money.asking.ShowForecast(months=months, with_=supposing), at)

    def export_journal(
        self, file: File, at: Where = None, *, faction: Ref | None = None
    ) -> files.exports.Listed:
        """Write the books as double entry for hledger."""
        entries = questions.money.double_entry.transactions(
            self._engine, self._engine.point(at), faction
        )
        return files.exports.write_journal(
            Path(file), questions.money.double_entry.ACCOUNTS, entries
        )
