"""How an order sheet was read, in any game: what its check and its editor show."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ledger.values.errors import Refused
from ledger.values.messages import joined, listed, plural, say
from ledger.values.wording import counted


@dataclass(frozen=True)
class Remark:
    line: int
    text: str
    message: str

    def __str__(self) -> str:
        return say("line {line}: {message}", self.line, self.message) if self.line else self.message


class FaultySheet(Refused):
    def __init__(self, faults: Sequence[Remark], left_out: Sequence[Remark] = ()) -> None:
        lines = list(dict.fromkeys(str(each.line) for each in left_out))
        aside = plural(
            len(lines),
            "Line {lines} is no fault, but was not read as an order.",
            "Lines {lines} are no faults, but were not read as orders.",
            listed(lines),
        )
        super().__init__(
            say(
                "The sheet has {faults}, so it was not taken.",
                counted(len(faults), "fault", "faults"),
            ),
            joined([say("Mend it, and submit it again."), aside if lines else ""]),
        )
        self.faults = faults

    def details(self) -> list[str]:
        return list(map(str, self.faults))


@dataclass(frozen=True, kw_only=True)
class CheckedOrder:
    line: int
    text: str
    cost: float
    # The line as the player wrote it.
    written: str = ""
    price: int = 0
    # The coins in the treasury after it.
    left: int = 0
    # What a levy costs each month, once its men have mustered.
    income_lost: int = 0
    wages: int = 0

    @property
    def upkeep(self) -> str:
        if not (self.income_lost or self.wages):
            return ""
        return say(
            "Each month it will cost {income:,} of income and {wages:,} of wages.",
            *(self.income_lost, self.wages),
        )


@dataclass(frozen=True, kw_only=True)
class SheetCheck:
    ok: bool
    faction: str | None
    turn: int | None
    cost: float
    budget: float
    orders: list[CheckedOrder]
    faults: list[Remark]
    warnings: list[Remark]
    # Quotes, greetings, chat and headings. They are among the warnings too.
    passed_over: list[Remark] = field(default_factory=list)
    price: int = 0
    # The coins that the sheet leaves, if it is known whose it is.
    left: int | None = None
    # Of the faults, the lines that could not be read. Each may be a special action or a remark.
    unread: list[Remark] = field(default_factory=list)


@dataclass(frozen=True)
class Blank:
    label: str
    # What stands in the line before its value, and after it.
    before: str = ""
    # Each value that it can have, with how to show it. With None, the value is typed.
    choices: dict[str, str] | None = None
    after: str = ""
    number: bool = False
    optional: bool = False


@dataclass(frozen=True)
class Offer:
    """Its line is `start`, and then the blanks that are filled in, with `between` between them."""

    action: str
    cost: float
    start: str
    blanks: Sequence[Blank] = ()
    between: str = ""


@dataclass(frozen=True, kw_only=True)
class OfferReceived:
    """What another faction's sheet proposes, with the line that takes it up and that declines."""

    faction: str
    # Such as "peace".
    offered: str
    text: str
    terms: list[str]
    accept: str
    decline: str
    # The same two as their reader spells them, and an acceptance that names no terms.
    accept_line: str
    decline_line: str
    bare_line: str


@dataclass(kw_only=True)
class DraftLine:
    number: int = 0
    # As it was typed, with its bullet and its markup.
    text: str = ""
    orders: list[CheckedOrder] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)
    # Its words that could not be read, and those that it says to the GM.
    unread: str = ""
    remark: str = ""
    # The army whose march it is, if it is nothing else.
    march_of: str = ""


@dataclass(frozen=True, kw_only=True)
class PlannedMarch:
    army: str
    # The ids of the region that it leaves, and of each that it enters.
    regions: list[int]


@dataclass(frozen=True, kw_only=True)
class Addressee:
    """An army, a region or the realm: something that orders are given to."""

    key: str
    group: str
    name: str
    note: str


@dataclass(frozen=True, kw_only=True)
class DraftSheet:
    text: str
    check: SheetCheck
    lines: list[DraftLine]
    # What is said of the sheet as a whole.
    whole: DraftLine
    marches: list[PlannedMarch] = field(default_factory=list)
    subjects: list[Addressee] = field(default_factory=list)
    # The key of the subject that the offers are for.
    subject: str = ""
    offers: list[Offer] = field(default_factory=list)
    # For the GM: whether its faction has a sheet in, whose place it would take.
    replaces: bool = False
    # What begins the line of a march, and that of a special action.
    march_word: str = ""
    special_word: str = ""
    # What begins each line of a sheet's heading, one to a line.
    header_words: str = ""
