"""The campaign's language."""

from typing import Annotated

from ledger.campaign.actions.action import Action
from ledger.engine.engine import Engine
from ledger.engine.receipts import How, Receipt
from ledger.engine.records import LANGUAGES, LanguageChosen
from ledger.rules.fields import ALanguage, doc
from ledger.values.messages import say


class ChooseLanguage(Action):
    """Choose the language of reports and pages. No undo or rewind changes it."""

    kind = "language"
    positional = ("language",)

    language: Annotated[
        ALanguage | None, doc("With none, a page follows its browser.", "LANGUAGE")
    ] = None

    def carry_out(self, engine: Engine, how: How) -> Receipt:
        record = LanguageChosen(language=self.language)
        return engine.write(
            (self.kind, self.language), lambda writer: writer.note(record, topic=LANGUAGES), **how
        )

    def sentence(self, receipt: Receipt) -> str:
        if self.language:
            return say("The campaign's language is now {code}.", self.language)
        return say("Reports are now in English, and each page follows its browser.")
