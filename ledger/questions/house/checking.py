"""Trying a book out: its faults, or else what it would do. Nothing is written."""

from contextlib import suppress
from dataclasses import dataclass, field, replace

from ledger.events.house import BookField, BookImported
from ledger.questions.house.contents import BookRule, rules_in
from ledger.questions.house.expectations import Expected
from ledger.questions.lookout import Lookout
from ledger.questions.money.forecasts import forecast_of
from ledger.rules import house
from ledger.rules.house.commands import ImportBook
from ledger.values.errors import Refused
from ledger.values.messages import say


@dataclass(frozen=True, kw_only=True)
class BookFault:
    line: int
    text: str


@dataclass(frozen=True, kw_only=True)
class FormulaName:
    """A name that a formula may use."""

    # What has it. None for the campaign as a whole.
    of: str | None
    name: str
    # A number, truth or text; or the kind of thing that it leads to.
    kind: str
    several: bool
    settable: bool
    is_the_books: bool


@dataclass(frozen=True, kw_only=True)
class BookCheck:
    ok: bool
    faults: list[BookFault] = field(default_factory=list)
    names: list[FormulaName]
    date: str
    # The rest is empty for a book with faults.
    until: str | None = None
    rules: list[BookRule] = field(default_factory=list)
    # In the order of the rules.
    effects: list[Expected] = field(default_factory=list)
    assumed_dice: list[str] = field(default_factory=list)
    # The fields of the book in force whose values would end, each as NOUN.NAME.
    dropped: list[str] = field(default_factory=list)

    def idle(self, rule: BookRule) -> str | None:
        """What to say of a rule that has no effect here."""
        if any(each.rule == rule.name for each in self.effects):
            return None
        if rule.every == "battle":
            return say("It waits for a battle.")
        if rule.rolls_dice:
            return say("It changes no value on average dice. Other rolls may.")
        return say("It changes no value in that time.")


def _fields_in(book: str) -> list[BookField]:
    """Whatever is wrong with its rules, since that is when the names are wanted most."""
    with suppress(ValueError, Refused):
        fields = house.reading.document_of(book).get("fields", {})
        return house.reading.Reader(house.outline.Outline.model_validate({"fields": fields})).fields
    return []


def _names_in(book: str) -> list[FormulaName]:
    return [
        FormulaName(
            of=noun,
            name=name,
            kind=term.kind,
            several=term.several,
            settable=term.bounds is not None,
            is_the_books=term.is_the_books,
        )
        for noun, terms in house.vocabulary.vocabulary_of(_fields_in(book)).items()
        for name, term in terms.items()
    ]


def checked(vantage: Lookout, book: str, months: int) -> BookCheck:
    try:
        rules, faults = rules_in(book), []
    except house.reading.FaultyBook as error:
        rules, faults = [], [BookFault(line=it.line, text=it.text) for it in error.faults]
    check = BookCheck(ok=not faults, faults=faults, names=_names_in(book), date=vantage.world.date)
    if faults:
        return check
    coming = house.playing.imported(vantage.world, book)
    dropped = next(event.dropped for event in coming if isinstance(event, BookImported))
    check = replace(check, rules=rules, dropped=list(dropped))
    if not rules:
        return check
    forecast = forecast_of(
        vantage.world_to_play(), months, vantage.engine.progress, [ImportBook(book=book)]
    )
    effects = [each for rule in rules for each in forecast.effects if each.rule == rule.name]
    return replace(check, until=forecast.until, effects=effects, assumed_dice=forecast.assumed_dice)
