"""Events of the house book: its coming in, and what its rules, tables and orders do."""

from abc import abstractmethod
from typing import ClassVar, Literal, TypeAlias

from ledger.events.audience import EVERYONE, GM_ONLY, OWN_FACTION, Audience
from ledger.events.base import Event, Line, Names, Payment, UnitEvent
from ledger.events.campaign import CampaignEvent
from ledger.events.profiles import worded
from ledger.values.dice import Roll, aside
from ledger.values.fixed import ONE, Fixed, plain, shown
from ledger.values.ids import Id
from ledger.values.messages import joined, listed, say, template
from ledger.values.model import Model
from ledger.values.terms import field_term
from ledger.values.wording import counted, men

Noun = Literal["unit", "faction", "region", "army", "character"]
SeenBy = Literal["gm", "owner", "everyone"]
Sign = Literal["=", "+=", "-="]
OrderNoun = Literal["faction", "region", "army", "unit"]
Whose = Literal["own", "foreign", "any"]
# Every number is in millionths, whole or not, so an event can be read without its book.
Figure: TypeAlias = bool | Fixed | str
Means = Literal["rule", "table", "order", "hand", "book", "merge", "split"]

_BY: dict[Means, str] = {
    "rule": template('{change}, by the rule "{source}"{rolls}.'),
    "table": template('{change}, by the table "{source}"{rolls}.'),
    "order": template('{change}, by the order "{source}"{rolls}.'),
    "hand": template("{change}, by the GM's word{rolls}."),
    "book": template("{change}, to fit the new house book."),
    "merge": template("{change}, as it took in {source}."),
    "split": template("{change}, as {source} was split."),
}


def as_output(figure: Figure) -> bool | float | str:
    """As JSON and SQL have it."""
    return figure if isinstance(figure, bool | str) else plain(figure)


def as_text(figure: Figure) -> str:
    return worded(figure) if isinstance(figure, bool | str) else shown(figure)


class BookField(Model):
    """A value that the book gives to every thing of one kind."""

    noun: Noun
    name: str
    start: Figure
    whole: bool
    least: Fixed | None = None
    most: Fixed | None = None
    seen_by: SeenBy
    # Whether units that merge add it up, rather than average it.
    summed: bool = False


class BookType(Model):
    """A kind of troops that the book adds."""

    name: str
    # The built-in type that it behaves as.
    like: str
    counts_as: int = 1
    # The names of the factions that may raise it by order.
    raised_by: tuple[str, ...] = ()
    price: int | None = None
    upkeep: int | None = None


class BookOrder(Model):
    """An order that the book adds, as far as it takes to read one from a sheet."""

    name: str
    words: tuple[str, ...]
    noun: OrderNoun
    whose: Whose
    actions: Fixed
    # The formula, as it was typed.
    price: str | None = None

    @property
    def names_a_thing(self) -> bool:
        """If not, it is about the faction that gives it."""
        return (self.noun, self.whose) != ("faction", "own")

    @property
    def is_veiled(self) -> bool:
        """Whether even the existence of what it names may be a secret."""
        return self.noun in ("army", "unit") and self.whose != "own"


class BookImported(CampaignEvent):
    audience = GM_ONLY
    chapter = say("Rulings")

    # As it was typed. Its formulas are read from this, and only when deciding.
    text: str
    fields: tuple[BookField, ...]
    # The things that bore the names in it on this day, by the folded name.
    named: dict[str, tuple[Id, ...]]
    rules: tuple[str, ...]
    minds_battles: bool
    # The earlier book's fields whose values end here, each as NOUN.NAME.
    dropped: tuple[str, ...] = ()
    orders: tuple[BookOrder, ...] = ()
    types: tuple[BookType, ...] = ()
    # The earlier book's types that this one lacks, and that units still have.
    kept_types: tuple[BookType, ...] = ()

    def tell(self, names: Names) -> str:
        parts = (
            counted(len(self.fields), "field", "fields"),
            counted(len(self.rules), "rule", "rules"),
        )
        more = (
            *[counted(len(self.orders), "order", "orders")] * bool(self.orders),
            *[counted(len(self.types), "troop type", "troop types")] * bool(self.types),
        )
        came = say("A house book came into force, with {parts}.", listed((*parts, *more)))
        if kept := [each.name for each in self.kept_types]:
            stay = say(
                "Units of {types} keep their values, and no order raises more.", listed(kept)
            )
            came = joined([came, stay])
        gone = say("The values of {fields} end here.", listed(self.dropped))
        return joined([came, gone]) if self.dropped else came


class Effect(Event):
    """One change that a formula made, or that a field went through."""

    audience = Audience(all="told_all", outline="told_the_change", says=template("{change}."))
    rule = say("the house book")
    chapter: ClassVar[str | None] = say("In camp")

    means: Means
    # The name of the rule, the table or the order; or of the other unit, in a merge or a split.
    source: str = ""
    # Whether the thing's owner may know the cause.
    is_open: bool = False
    formula: str | None = None
    # The formula's arithmetic, with that day's numbers in it.
    figures: str | None = None
    rolls: tuple[Roll, ...] | None = None

    @abstractmethod
    def change(self, names: Names) -> str:
        """What changed, as a sentence without its full stop."""

    def dice(self) -> tuple[Roll, ...]:
        return self.rolls or ()

    def working(self, field: str) -> str | None:
        return self.figures and say("{formula}: {figures}", self.formula, self.figures)

    def tell(self, names: Names) -> str:
        rolls = aside(*self.dice())
        return self.say(_BY[self.means], names, change=self.change(names), rolls=rolls)


class ValueChanged(Effect):
    """The base of every effect but a payment."""

    thing: Id
    # Whose the thing is.
    faction: Id | None = None
    field: str
    seen_by: SeenBy = "owner"
    sign: Sign = "="
    before: Figure
    after: Figure

    @property
    def told_all(self) -> int | None:
        return self.faction if self.is_open and self.seen_by != "gm" else None

    @property
    def told_the_change(self) -> int | str | None:
        return {"gm": None, "owner": self.faction, "everyone": EVERYONE}[self.seen_by]

    def subjects(self) -> tuple[int, ...]:
        return (self.thing,) if self.faction in (None, self.thing) else (self.thing, self.faction)

    def matter(self) -> tuple[object, ...]:
        return (*super().matter(), self.source, self.field)

    @property
    def field_name(self) -> str:
        """As a sentence has it. The book's fields and a character's skills are the GM's words."""
        spelt = self.field.removeprefix("skills.").replace("_", " ")
        is_own = isinstance(self, FieldChanged) or self.field.startswith("skills.")
        return spelt if is_own else field_term(spelt)

    def _moved(self, thing: str) -> str:
        field = self.field_name
        before, after = as_text(self.before), as_text(self.after)
        if isinstance(self.after, bool | str) or self.before == self.after:
            return say("The {field} of {thing} became {after}", field, thing, after)
        return say(
            "The {field} of {thing} went from {before} to {after}", field, thing, before, after
        )


class FieldChanged(ValueChanged):
    """Of one of the book's own fields."""

    def change(self, names: Names) -> str:
        return self._moved(names[self.thing])


class FieldBegan(FieldChanged):
    """A thing meets a field for the first time."""

    detail = True
    chapter = None

    def tell(self, names: Names) -> str:
        return self.say("{thing} began with {field} {start}.", names, start=as_text(self.after))


class UnitChanged(ValueChanged, UnitEvent):
    """Of a unit's built-in values."""

    faction: Id

    @property
    def men_gained(self) -> int:
        """Negative for men who left the roll."""
        is_a_count = self.field in ("men", "wounded")
        return (int(self.after) - int(self.before)) // ONE if is_a_count else 0

    def change(self, names: Names) -> str:
        if self.field != "men":
            return self._moved(names[self.unit])
        if self.men_gained < 0:
            return self.say("{unit} lost {men}", names, men=men(-self.men_gained))
        return self.say("{unit} gained {men}", names, men=men(self.men_gained))


class RealmChanged(ValueChanged):
    """Of the built-in values of a region, a faction or a character."""

    def change(self, names: Names) -> str:
        return self._moved(names[self.thing])


class CoinsMoved(Effect, Payment):
    heading = say("house rules")
    chapter = None

    @property
    def told_all(self) -> int | None:
        return self.faction if self.is_open else None

    @property
    def told_the_change(self) -> int:
        return self.faction

    def lines(self) -> list[Line]:
        # A faction reads its own books, and a secret rule's name is not for it.
        category = self.source if self.is_open and self.source else self.heading
        return [Line(self.faction, self.amount, self.heading, category)]

    def change(self, names: Names) -> str:
        if self.amount < 0:
            return self.say("{faction} paid {coins:,}", names, coins=-self.amount)
        return self.say("{faction} received {amount:,}", names)


class BookOrderGiven(Payment):
    """One of the book's orders is paid for. What it does comes straight after."""

    audience = OWN_FACTION
    rule = Effect.rule
    heading = say("house orders")
    chapter = say("In camp")

    order: str
    # What it names, if it names anything.
    thing: Id | None = None
    # The price's formula, with that day's numbers in it.
    figures: str | None = None

    def working(self, field: str) -> str | None:
        return self.figures

    def tell(self, names: Names) -> str:
        named = (
            self.order
            if self.thing in (None, self.faction)
            else f"{self.order} {names[self.thing or 0]}"
        )
        if self.amount:
            return say(
                '{faction} paid {coins:,} for "{order}".', names[self.faction], -self.amount, named
            )
        return say('{faction} gave the order "{order}".', names[self.faction], named)


class BookSaid(Event):
    """The `say` of a rule, a row or an order, with its places filled."""

    audience = Audience(all="told")
    rule = Effect.rule
    chapter = say("In camp")

    text: str
    # Neither is there for a rule that runs once.
    thing: Id | None = None
    faction: Id | None = None
    # Who gave the order, if the words hold nothing that is hidden from them.
    actor: Id | None = None
    to_everyone: bool = False

    @property
    def told(self) -> tuple[int | None, ...] | str:
        return EVERYONE if self.to_everyone else (self.faction, self.actor)

    def subjects(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(filter(None, (self.thing, self.faction))))

    def tell(self, names: Names) -> str:
        return self.text


class _Aside(Event):
    """What only the GM learns of a rule."""

    audience = GM_ONLY
    rule = Effect.rule

    source: str
    thing: Id | None = None

    def subjects(self) -> tuple[int, ...]:
        return (self.thing,) if self.thing else ()

    def where(self, names: Names) -> str:
        return self.say("{source}, for {thing}", names) if self.thing else self.source


class BookRolled(_Aside):
    """Dice that changed no value themselves: a test's, a table's, or those of `dice roll`."""

    rolls: tuple[Roll, ...]
    # What a formula that is nothing but dice came to.
    total: Fixed | None = None

    def dice(self) -> tuple[Roll, ...]:
        return self.rolls

    def tell(self, names: Names) -> str:
        rolls = joined(map(str, self.rolls), "; ")
        if self.total is None:
            return say("{where}: {rolls}.", self.where(names), rolls)
        return say(
            "{source} came to {total}{rolls}.", self.source, shown(self.total), aside(*self.rolls)
        )


class EffectSkipped(_Aside):
    alarming = True

    formula: str
    fault: Literal["division by zero", "too large"]

    def tell(self, names: Names) -> str:
        if self.fault == "too large":
            return say(
                "{where}: {formula} makes a number that is too large, so it was skipped.",
                self.where(names),
                self.formula,
            )
        return say(
            "{where}: {formula} divides by zero, so it was skipped.",
            self.where(names),
            self.formula,
        )


class NothingApplied(_Aside):
    def tell(self, names: Names) -> str:
        return self.say("{source} changed nothing.", names)


class _Marker(Event):
    """Marks a place among the events, and is in no thing's history."""

    audience = GM_ONLY
    rule = Effect.rule
    detail = True

    def subjects(self) -> tuple[int, ...]:
        return ()


class HandRuleBegan(_Marker):
    """Opens what the GM does by hand, and counts it, so that the same words get new dice."""

    key: str

    def tell(self, names: Names) -> str:
        return self.say("The keys of its dice begin with {key}.", names)


class BattleRulesBegan(_Marker):
    def tell(self, names: Names) -> str:
        return say("The house book has its say on what was fought.")


class BattleRulesEnded(_Marker):
    def tell(self, names: Names) -> str:
        return say("The house book has no more to say on what was fought.")
