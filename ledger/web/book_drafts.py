"""The house book as it stands in its editor, before it is saved."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from ledger.questions.house.checking import BookCheck
from ledger.rules.house import drafting
from ledger.rules.house.commands import ImportBook
from ledger.values.errors import Refused, blaming
from ledger.values.messages import say
from ledger.web.context import Form, RequestContext, Visit
from ledger.web.declared_words import help_message, plainly
from ledger.web.fields import rows_in, rows_sent
from ledger.web.numbers import plain_digits

_ROW = ("on", "say", "do")


def example_books() -> list[tuple[str, str, str]]:
    """Each with its title, and what its first line says of it."""
    return [
        (name, help_message(plainly(name)), help_message(text.partition("\n")[0].lstrip("# ")))
        for name, text in drafting.examples().items()
    ]


def _text(rows: Mapping[str, list[tuple[str, ...]]]) -> str:
    return rows["book"][-1][0] if rows["book"] else ""


@dataclass(frozen=True)
class BookDraft:
    text: str
    # The boxes of the short forms, each named KIND.KEY.
    form: Form = field(default_factory=Form)
    # What has just changed the text, if not typing: a kind of part, "example" or "file".
    changed_by: str | None = None
    check: BookCheck | None = None
    # Why there is no check, such as that the book is past a limit.
    refusal: Refused | None = None

    @classmethod
    def in_force(cls, context: RequestContext) -> Self:
        found = context.campaign.house_book()
        return cls(found.book if found else "")

    @classmethod
    def sent(cls, visit: Visit) -> Self:
        return cls(_text(rows_in(ImportBook, visit.form)), visit.form)

    @property
    def examples(self) -> list[tuple[str, str, str]]:
        return example_books()

    def typed(self, kind: str) -> Mapping[str, str]:
        """What stands in a short form. One whose part has been added is empty again."""
        boxes = [] if kind == self.changed_by else self.form.items()
        own = {box.partition(".")[2]: it.strip() for box, it in boxes if box.startswith(f"{kind}.")}
        return defaultdict(str, own)

    @property
    def rows(self) -> list[dict[str, str]]:
        """Those of the new table that are filled in."""
        columns = (map(str.strip, self.form.getlist(f"row.{key}")) for key in _ROW)
        rows = [] if self.changed_by == "table" else zip(*columns, strict=False)
        return [dict(zip(_ROW, row, strict=True)) for row in rows if any(row)]

    def _with_part(self, kind: str) -> str:
        if kind == "table":
            return drafting.with_table(self.text, self.typed(kind), self.rows)
        if kind != "field":
            return drafting.with_rule(self.text, self.typed(kind))
        typed = defaultdict(str, self.typed(kind))
        typed |= {key: plain_digits(typed[key], self.form) for key in ("start", "min", "max")}
        return drafting.with_field(self.text, typed)

    def _example(self, context: RequestContext, name: str) -> str:
        kept_elsewhere = "", self.in_force(context).text, *drafting.examples().values()
        if self.text.strip() not in map(str.strip, kept_elsewhere):
            raise Refused(
                say("An example would take the place of what you have typed."),
                say("Save the book, or empty it, first."),
            )
        return drafting.example(name)

    def edited(self, context: RequestContext) -> Self:
        """With the file that was chosen, and whatever the button that was pressed asks for."""
        draft = self
        if context.visit.files:
            text = _text(rows_sent(ImportBook, context.visit))
            draft = replace(self, text=text, changed_by="file")
        if kind := self.form.get("add"):
            with blaming(f"new-{kind}"):
                return replace(draft, text=draft._with_part(kind), changed_by=kind)
        if name := self.form.get("example"):
            with blaming("examples"):
                return replace(draft, text=draft._example(context, name), changed_by="example")
        return draft

    def checked(self, context: RequestContext) -> Self:
        try:
            return replace(self, check=context.campaign.check_book(self.text))
        except Refused as refusal:
            return replace(self, refusal=refusal)
