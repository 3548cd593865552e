"""A book's rules as their reader may know them."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.rules import house
from ledger.rules.layout import Layout
from ledger.values.messages import joined, say

_CLOCKS = {
    "month": say("Every month"),
    "year": say("Every year"),
    "battle": say("After every battle, for each unit that fought"),
}


@dataclass(frozen=True, kw_only=True)
class BookRule:
    """A rule of the house book, in the book's own words."""

    name: str
    every: str
    for_: str | None
    when: str | None
    do: list[str]
    else_: list[str]
    say: str | None
    seen_by: str
    rolls_dice: bool

    @property
    def occasion(self) -> str:
        clock = _CLOCKS[self.every]
        if self.every == "battle" or not self.for_:
            return clock
        return say("{clock}, for each {noun}", clock, self.for_)

    @property
    def parts(self) -> list[tuple[str, str]]:
        """Its formulas and its words, each after its label."""
        parts = (
            (say("When"), self.when),
            (say("Do"), joined(self.do, "; ")),
            (say("Say"), self.say),
            (say("Else"), joined(self.else_, "; ")),
        )
        return [(label, text) for label, text in parts if text]


def rules_in(text: str, *, secrets: bool = True) -> list[BookRule]:
    book = house.reading.book_of(text)
    return [
        BookRule(**typed.model_dump(), rolls_dice=rule.has_dice)
        for typed, rule in zip(book.outline.rules, book.rules, strict=True)
        if secrets or rule.cause.is_open
    ]


def show_rules(out: Layout, rules: Sequence[BookRule]) -> None:
    for rule in rules:
        secret = say(" (secret)") if rule.seen_by == "gm" else ""
        out.paragraph(say("  {name}{secret}: {occasion}", rule.name, secret, rule.occasion))
        for label, text in rule.parts:
            out.paragraph(say("      {label}: {text}", label, text), "faint")
