"""A book's TOML as models, before any formula in it is read."""

import re
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict, Field, StrictBool, StrictInt

from ledger.events.house import Noun, OrderNoun, SeenBy, Whose
from ledger.values import limits
from ledger.values.model import Model
from ledger.values.names import Name, Note, folded

Number = Annotated[
    StrictInt | Annotated[float, Field(strict=True)],
    Field(ge=-limits.BOOK_NUMBER, le=limits.BOOK_NUMBER),
]
Word = BeforeValidator(lambda word: folded(word) if isinstance(word, str) else word)
# One may stand without its brackets.
OneOrMore = BeforeValidator(lambda given: [given] if isinstance(given, str) else given)
Effects = Annotated[list[str], OneOrMore, Field(max_length=limits.BOOK_EFFECTS)]
Coins = Annotated[StrictInt, Field(ge=0, le=limits.COINS)]
# A number may stand without its quotes.
Text = Annotated[str, BeforeValidator(lambda it: str(it) if type(it) in (int, float, bool) else it)]


class BookSection(Model):
    model_config = ConfigDict(alias_generator=lambda name: name.rstrip("_").replace("_", "-"))


class FieldSection(BookSection):
    start: StrictBool | Number | Note | Literal[""] = 0
    min: Number | None = None
    max: Number | None = None
    seen_by: Annotated[SeenBy, Word] = "owner"
    merge: Annotated[Literal["average", "sum"], Word] = "average"


class RuleSection(BookSection):
    name: Name
    every: Annotated[Literal["month", "year", "battle"], Word]
    for_: Annotated[Noun | None, Word] = None
    when: Text | None = None
    do: Effects = []
    else_: Effects = []
    say: Note | None = None
    seen_by: Annotated[Literal["gm", "everyone"], Word] = "gm"


class RowSection(BookSection):
    on: Text
    do: Effects = []
    say: Note | None = None


class TableSection(BookSection):
    dice: str
    rows: Annotated[list[RowSection], Field(max_length=limits.BOOK_SIDES)]


class OrderSection(BookSection):
    words: Annotated[list[str], OneOrMore, Field(max_length=limits.ORDER_WORDS)] = []
    for_: Annotated[OrderNoun, Word] = "faction"
    whose: Annotated[Whose, Word] = "own"
    actions: Annotated[float, Field(strict=True, ge=0, le=limits.LEVEL)] = 1
    price: Text | None = None
    when: Text | None = None
    do: Effects = []
    say: Note | None = None


class TypeSection(BookSection):
    like: Annotated[str, Word] = "light infantry"
    counts_as: Annotated[StrictInt, Field(ge=1, le=limits.COUNTS_AS)] = 1
    raised_by: Annotated[list[Name], OneOrMore] = []
    price: Coins | None = None
    upkeep: Coins | None = None


class Outline(BookSection):
    fields: dict[
        Noun, Annotated[dict[str, FieldSection], Field(max_length=limits.BOOK_FIELDS)]
    ] = {}
    rules: Annotated[list[RuleSection], Field(max_length=limits.BOOK_RULES)] = []
    tables: Annotated[dict[Name, TableSection], Field(max_length=limits.BOOK_TABLES)] = {}
    orders: Annotated[dict[Name, OrderSection], Field(max_length=limits.BOOK_ORDERS)] = {}
    types: Annotated[dict[Name, TypeSection], Field(max_length=limits.BOOK_TYPES)] = {}


# The way to a value in the TOML: its keys, and its places in lists.
Where = tuple[str | int, ...]


def keys_at(where: Where) -> list[str]:
    """The keys that may stand beside the last step of this way."""
    sections: dict[object, type[BookSection]] = {"fields": FieldSection, "rules": RuleSection}
    sections |= {"orders": OrderSection, "types": TypeSection}
    sections["tables"] = RowSection if "rows" in where[2:-1] else TableSection
    section = sections.get(where[0], Outline) if where[1:] else Outline
    return [field.alias or name for name, field in section.model_fields.items()]


def line_of(text: str, where: Where, value: str = "") -> int:
    """tomllib keeps no lines, so each step of the way is looked for after the one before it."""
    # Comments may hold any word. Blanking them keeps every place.
    text = re.sub(r"(?m)^[ \t]*#.*", lambda comment: " " * len(comment[0]), text)
    at = 0

    def after(pattern: str, nth: int = 0) -> int:
        found = [each.start() for each in re.compile(pattern, re.MULTILINE).finditer(text, at)]
        return found[nth] if nth < len(found) else at

    for depth, step in enumerate(where):
        if isinstance(step, str):
            # A section's name stands in a header, and a key before an equals sign.
            name = rf"""["']?{re.escape(step)}["']?"""
            header = r"^[ \t]*\[+[ \t]*" + r"[ \t]*\.[ \t]*".join(
                rf"""["']?{re.escape(str(each))}["']?""" for each in where[: depth + 1]
            )
            at = after(rf"{header}[ \t]*[.\]]|(?<![\w-]){name}[ \t]*=" if depth else header)
        elif where[depth - 1] in ("rules", "rows"):
            at = after(r"^[ \t]*\[\[[ \t]*rules" if depth == 1 else r"(?<![\w-])on[ \t]*=", step)
    return text.count("\n", 0, after(re.escape(value)) if value else at) + 1
