"""Checking a book whole, with the line of each fault, and making it ready to play."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import ValidationError

from ledger.events.house import BookField, BookType, Noun
from ledger.rules.house.effects import (
    Assignment,
    BookStep,
    Branches,
    Cause,
    RollTable,
    Saying,
    Steps,
    TableRoll,
)
from ledger.rules.house.formulas import RESERVED, Compiler
from ledger.rules.house.grammar import dice_in
from ledger.rules.house.orders import OrderRule, orders_in
from ledger.rules.house.outline import (
    FieldSection,
    Outline,
    RuleSection,
    TableSection,
    Where,
    keys_at,
    line_of,
)
from ledger.rules.house.scope import Formula, Subject
from ledger.rules.house.troops import types_in
from ledger.rules.house.vocabulary import NOUNS, Kind, is_built_in, vocabulary_of
from ledger.values import limits
from ledger.values.errors import Refused, unknown
from ledger.values.fixed import ONE, fixed
from ledger.values.messages import capitalised, listed, say
from ledger.values.model import complaint
from ledger.values.names import folded, slug
from ledger.values.toml import parse_toml
from ledger.values.wording import counted

_ASSIGNMENT = re.compile(r"\s*([\w.]+)\s*([+-]?=)(?!=)\s*(.*?)\s*", re.DOTALL)
_ROLL = re.compile(r"""\s*roll\s+["']?(.+?)["']?\s*""", re.IGNORECASE | re.DOTALL)
_DICE = re.compile(r"\s*[0-9]{0,9}d[0-9]{1,9}\s*", re.IGNORECASE)
_FACES = re.compile(r"\s*([0-9]{1,9})\s*(?:[-\u2013]\s*([0-9]{1,9})\s*)?")
# What the `set` commands take already, besides the names in the vocabulary.
_TAKEN = ("id", "field", "payroll", "colour", "unowned", "border", "no_city", "at", "class")


class Fault(NamedTuple):
    line: int
    text: str


class FaultyBook(Refused):
    field = "book"

    def __init__(self, faults: Sequence[Fault]) -> None:
        self.faults = sorted(faults, key=lambda fault: fault.line)
        count = counted(len(faults), "fault", "faults")
        super().__init__(say("The book has {faults}, so nothing was written.", count))

    def details(self) -> list[str]:
        return [say("Line {line}: {fault}", *fault) for fault in self.faults]


@dataclass(frozen=True)
class Rule:
    cause: Cause
    every: str
    noun: Noun | None
    branches: Branches
    has_dice: bool

    @property
    def is_known(self) -> bool:
        """Whether a player's forecast may play it."""
        return self.cause.is_open and self.noun is not None and self.branches.is_known


@dataclass(frozen=True)
class Book:
    outline: Outline
    fields: Sequence[BookField]
    rules: Sequence[Rule]
    # The names that its formulas compare things with.
    names: frozenset[str]
    orders: Mapping[str, OrderRule]
    types: Mapping[str, BookType]


def _figure(given: Any) -> Any:
    if given is None or isinstance(given, bool | str):
        return given
    return given * ONE if isinstance(given, int) else fixed(given)


def _field(noun: Noun, name: str, section: FieldSection) -> BookField:
    if not re.fullmatch(r"[^\W\d]\w{0,59}", name) or name != folded(name) or _DICE.fullmatch(name):
        raise Refused(
            say('"{name}" cannot name a field.', name),
            say("Use up to 60 small letters, digits and underscores, as in spare_horses."),
        )
    if is_built_in(noun, name) or name in (*RESERVED, *_TAKEN):
        raise Refused(say('"{name}" means something already.', name), say("Choose another name."))
    given = section.start, section.min, section.max
    start, least, most = map(_figure, given)
    if isinstance(start, bool | str):
        if (least, most) != (None, None) or section.merge == "sum":
            raise Refused(say("Only a number has a min, a max or a sum."))
    elif (least is not None and start < least) or (most is not None and start > most):
        raise Refused(say("The start of {name} lies outside its min and max.", name))
    return BookField(
        noun=noun,
        name=name,
        start=start,
        whole=not any(isinstance(each, float) for each in given),
        least=least,
        most=most,
        seen_by=section.seen_by,
        summed=section.merge == "sum",
    )


class Reader:
    """Makes formulas, steps and tables from a book's outline, and notes their faults as it goes."""

    def __init__(self, outline: Outline, text: str = "") -> None:
        self._outline, self._text = outline, text
        self.faults: dict[Fault, None] = {}
        self.names: set[str] = set()
        self.fields: list[BookField] = []
        for noun, sections in outline.fields.items():
            for name, section in sections.items():
                with self.at(("fields", noun, name)):
                    self.fields.append(_field(noun, name, section))
        self._vocabulary = vocabulary_of(self.fields)
        self._tables: dict[tuple[str, Subject], RollTable] = {}
        self._rolling: list[str] = []

    @contextmanager
    def at(self, where: Where, value: str = "") -> Iterator[None]:
        """What is refused in here is a fault at that place, and reading goes on."""
        try:
            yield
        except Refused as refusal:
            if len(self.faults) < limits.BOOK_FAULTS:
                self.faults[Fault(line_of(self._text, where, value), str(refusal))] = None

    def compiler(self, subject: Subject) -> Compiler:
        return Compiler(self._vocabulary, subject, self.names)

    def formula(
        self, where: Where, compiler: Compiler, text: str | None, kind: Kind
    ) -> Formula | None:
        """None if there is no text, or a fault in it."""
        with self.at(where):
            return None if text is None else compiler.formula(text, kind)
        return None

    def steps(
        self, where: Where, compiler: Compiler, effects: Sequence[str], words: str | None = None
    ) -> Steps:
        """`where` is the way to the effects, and `words` the `say` that stands beside them."""
        steps: list[BookStep] = []
        for text in effects:
            with self.at(where, text):
                steps.append(self._effect(compiler, text))
        if words:
            with self.at((*where[:-1], "say")):
                steps.append(self._saying(compiler, words))
        return Steps(steps)

    def _effect(self, compiler: Compiler, text: str) -> BookStep:
        if len(text) > limits.FORMULA_LENGTH:
            raise Refused(say("A formula has at most {limit} characters.", limits.FORMULA_LENGTH))
        if found := _ASSIGNMENT.fullmatch(text):
            return self._assignment(compiler, text.strip(), *found.groups())
        if not (found := _ROLL.fullmatch(text)):
            raise Refused(
                say('"{text}" is no effect.', text),
                say("Write x = ..., x += ..., x -= ... or roll TABLE."),
            )
        table = self.table(found[1], compiler.subject)
        compiler.tables[table.name] += 1
        return TableRoll(table, compiler.tables[table.name])

    def _assignment(
        self, compiler: Compiler, text: str, path: str, sign: Any, value: str
    ) -> BookStep:
        place = compiler.place(path.split("."))
        if not place.term.bounds:
            raise Refused(say("{name} can only be read.", place.name.capitalize()))
        if sign != "=" and place.term.kind != "number":
            raise Refused(
                say("{name} is no number, so give its new value in full.", place.name.capitalize())
            )
        formula = compiler.formula(value, place.term.kind, sign=sign)
        is_known = formula.is_known and place.is_own and place.term.seen_by != "gm"
        return Assignment(text, place, sign, formula, is_known)

    def _saying(self, compiler: Compiler, words: str) -> BookStep:
        dice, pieces = compiler.dice, list(enumerate(re.split(r"\{([^{}]*)}", words)))
        saying = Saying([compiler.formula(it, None) if nth % 2 else it for nth, it in pieces])
        if compiler.dice != dice:
            raise Refused(say("What is said rolls no dice."), say("Roll them in an effect."))
        return saying

    def table(self, name: str, subject: Subject) -> RollTable:
        tables = self._outline.tables
        if not (title := next((each for each in tables if slug(each) == slug(name)), None)):
            advice = say("There are {tables}.", listed(tables)) if tables else ""
            raise unknown(say("table"), name, tables, advice)
        if title in self._rolling:
            raise Refused(say("The table {table} leads back to itself.", title))
        if (title, subject) not in self._tables:
            self._rolling.append(title)
            self._tables[title, subject] = self._table(title, tables[title], subject)
            self._rolling.pop()
        return self._tables[title, subject]

    def _table(self, name: str, section: TableSection, subject: Subject) -> RollTable:
        where, rows = ("tables", name), list[tuple[range, Steps]]()
        for nth, row in enumerate(section.rows):
            steps = self.steps((*where, "rows", nth, "do"), self.compiler(subject), row.do, row.say)
            with self.at((*where, "rows", nth)):
                rows.append((_faces(row.on), steps))
        dice = sides = 0
        with self.at((*where, "dice")):
            if not _DICE.fullmatch(section.dice):
                raise Refused(say('"{dice}" are no dice.', section.dice), say("Write them as 2d6."))
            dice, sides = dice_in(section.dice)
            if len(rows) == len(section.rows):
                _require_cover(name, range(dice, dice * sides + 1), [faces for faces, _ in rows])
        is_known = all(steps.is_known for _, steps in rows)
        weight = 1 + max((steps.weight for _, steps in rows), default=0)
        return RollTable(name, dice, sides, rows, is_known, weight)

    def require_modest(self, where: Where, step: BookStep) -> None:
        with self.at(where):
            if step.weight > limits.BOOK_EFFECTS:
                raise Refused(
                    say("With its tables, it has more than {limit} effects.", limits.BOOK_EFFECTS)
                )

    def rule(self, nth: int, section: RuleSection) -> Rule:
        where, after_a_battle = ("rules", nth), section.every == "battle"
        with self.at((*where, "name")):
            if slug(section.name) in (slug(each.name) for each in self._outline.rules[:nth]):
                raise Refused(say('Two rules are named "{name}".', section.name))
        with self.at((*where, "for")):
            if after_a_battle and section.for_ not in (None, "unit"):
                raise Refused(say("A battle's rule is for each unit that fought."))
        with self.at((*where, "else")):
            if section.else_ and not section.when:
                raise Refused(say("There is no else without a when."))
        noun = "unit" if after_a_battle else section.for_
        compiler = self.compiler(Subject(noun, after_a_battle=after_a_battle))
        branches = Branches(
            self.formula((*where, "when"), compiler, section.when, "truth"),
            self.steps((*where, "do"), compiler, section.do, section.say),
            self.steps((*where, "else"), compiler, section.else_),
        )
        self.require_modest(where, branches)
        cause = Cause("rule", section.name, is_open=section.seen_by == "everyone")
        return Rule(cause, section.every, noun, branches, bool(compiler.dice or compiler.tables))

    def check_unrolled_tables(self) -> None:
        """The GM may roll one by hand, so it must do for some kind of thing."""
        for name in [it for it in self._outline.tables if it not in dict(list(self._tables))]:
            before, tried = self.faults, []
            for noun in NOUNS:
                self.faults = {}
                self.require_modest(("tables", name), TableRoll(self.table(name, Subject(noun)), 1))
                tried.append(self.faults)
                if not self.faults:
                    break
            self.faults = before | min(tried, key=len)


def _faces(text: str) -> range:
    if not ((found := _FACES.fullmatch(text)) and int(found[1]) <= int(found[2] or found[1])):
        raise Refused(say('A row is on one roll or on a span, as 7 or "2-3", not "{text}".', text))
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def _require_cover(table: str, rolls: range, rows: Sequence[range]) -> None:
    wanted = rolls.start
    for faces in sorted(rows, key=lambda each: each.start):
        if faces.start not in rolls or faces[-1] not in rolls:
            raise Refused(
                say("The dice of {table} give only {least} to {most}.", table, rolls[0], rolls[-1])
            )
        if faces.start < wanted:
            raise Refused(say("Two rows of {table} are on {roll}.", table, faces.start))
        if faces.start > wanted:
            break
        wanted = faces.stop
    if wanted in rolls:
        raise Refused(say("No row of {table} is on {roll}.", table, wanted))


def _misshapen(text: str, error: ValidationError) -> Iterator[Fault]:
    found: dict[Where, str] = {}
    for each in error.errors():
        where: Where = each["loc"]
        if each["type"] == "extra_forbidden":
            keys = keys_at(where)
            advice = say("There are {keys}.", listed(keys))
            found[where] = str(unknown(say("key"), str(where[-1]), keys, advice))
        elif where[0] == "fields" and where[3:4] == ("start",):
            found[where[:4]] = say(
                "Start must be true, false, one line of text or a number within {limit:,}.",
                limits.BOOK_NUMBER,
            )
        else:
            where = where[:4] if where[0] == "fields" else where
            key = next(
                step for step in reversed(where) if isinstance(step, str) and step != "[key]"
            )
            told = complaint(each | {"loc": (key.replace("-", "_"),)})
            found.setdefault(where, say("{complaint}.", capitalised(told)))
    for where, fault in list(found.items())[: limits.BOOK_FAULTS]:
        yield Fault(line_of(text, where), fault)


def document_of(text: str) -> dict[str, Any]:
    """A book that was copied from a forum brings its code fence, and blanks that do not break."""
    return parse_toml(re.sub(r"(?m)^```\w*[ \t]*$", "", text.replace("\xa0", " ")), say("The book"))


def _outline_of(text: str) -> Outline:
    if len(text) > limits.BOOK_CHARACTERS:
        raise Refused(say("A book has at most {limit:,} characters.", limits.BOOK_CHARACTERS))
    try:
        return Outline.model_validate(document_of(text))
    except ValidationError as error:
        raise FaultyBook(list(_misshapen(text, error))) from error
    except ValueError as error:
        # Until Python 3.14, only the words of tomllib's error have the line.
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", str(error))
        line = int(place[1]) if place and place[1] else text.count("\n") + 1
        cause = str(error)[: place.start() if place else None]
        fault = say("This is not TOML: {cause}.", cause)
        if re.search("[\u2018-\u201e]", text.split("\n")[line - 1]):
            fault = say("{fault} Only straight quotes can stand around a text.", fault)
        raise FaultyBook([Fault(line, fault)]) from error


@lru_cache(maxsize=16)
def book_of(text: str) -> Book:
    """The book, or a `FaultyBook` with every fault in it."""
    reader = Reader(outline := _outline_of(text), text)
    rules = [reader.rule(nth, section) for nth, section in enumerate(outline.rules)]
    orders, types = orders_in(reader, outline.orders), types_in(reader, outline.types)
    reader.check_unrolled_tables()
    with reader.at(("rules",)):
        if not reader.faults and sum(it.branches.weight for it in rules) > limits.EFFECTS_OF_A_BOOK:
            raise Refused(
                say("The rules have more than {limit:,} effects in all.", limits.EFFECTS_OF_A_BOOK)
            )
    if reader.faults:
        raise FaultyBook(list(reader.faults))
    return Book(outline, reader.fields, rules, frozenset(reader.names), orders, types)
