"""Standard spelling as a reader of each language is shown it, and can type it back.

What is stored is the English. This is the inverse of the readers beside it.
"""

import re
from collections.abc import Callable
from functools import partial

from ledger.games.last_war.orders.actions import ACTIONS, MARCHES, SPECIAL
from ledger.games.last_war.vocabulary import STANDARD, Vocabulary, vocabularies
from ledger.plugin.orders import book_orders
from ledger.plugin.troops import formulas
from ledger.plugin.words import by_language
from ledger.plugin.world import World

_VERB = re.compile(f"({'|'.join(ACTIONS)})(?=[ :]|$)")
_SECTOR = "(?:centre|left|right)"
_FIELD = rf"{_SECTOR}(?: reserve| attacks)?|tactic|prisoners|notes"
_TERMS = (
    r", (?P<small>cede) ",
    r", (?P<small>tribute) (?P<number>[0-9]+) (?P<small_>for) [0-9]+ (?P<turns>turns?) "
    r"(?P<small__>from) ",
    r", (?P<small>without terms)$",
)
_COUNT = (r": (?P<number>[0-9]+)$",)
# By action, where the words and numbers stand among its names. A group is named for the method
# of `_Writer` that writes it.
_DETAILS = {
    **dict.fromkeys(MARCHES, (r", (?P<small>towards) ",)),
    **dict.fromkeys(("make peace", "accept peace"), _TERMS),
    **dict.fromkeys(("recruit", "send", "feed prisoners"), _COUNT),
    **dict.fromkeys(("build", "tactic"), (r": (?P<term>[^:]+)$",)),
    "defend": (r": (?P<small>field)$",),
    "declare war": (r", (?P<small>public)$",),
    "deploy": (rf": (?P<plan>(?:{_FIELD})=.*)", r": (?P<small>default)$"),
    "detach": (r"^.+?: (?P<number>[0-9]+) (?P<small>as) ",),
    "raise": (r"^.+?: (?P<number>[0-9]+) (?P<term>[^,]+), (?P<small>in) ", r", (?P<small>into) "),
}


class _Writer:
    """What a language has no word for stays in English, which is always read."""

    def __init__(self, vocabulary: Vocabulary, world: World | None) -> None:
        self._vocabulary, self._world = vocabulary, world

    def _word(self, table: str, key: str) -> str:
        return self._vocabulary.table(table).get(key, [key])[0]

    def verb(self, action: str) -> str:
        return self.small(action) if action == SPECIAL else self._word("spellings", action)

    def small(self, word: str) -> str:
        return self._vocabulary.table("small").get(word.replace(" ", "_"), [word])[0]

    def turns(self, word: str) -> str:
        return self.small("turns" if word.endswith("s") else "turn")

    def number(self, digits: str) -> str:
        return f"{int(digits):,}".replace(",", self._vocabulary.data["thousands_mark"])

    def term(self, term: str) -> str:
        """A troop type of the house book takes its name away from the game's own."""
        word = self._word("terms", term)
        return term if self._world and formulas.book_type(word, self._world.house_rules) else word

    def field(self, field: str) -> str:
        words = [self._word("plan", word) for word in field.split()]
        is_a_reserve = field.endswith(" reserve")
        return self.small("reserves").format(words[0]) if is_a_reserve else " ".join(words)

    def _setting(self, found: re.Match[str]) -> str:
        field, men, value = found.groups()
        if field.endswith(" attacks"):
            value = " > ".join(map(self.field, value.split(" > ")))
        else:
            value = self.term(value)
        return f"{self.field(field)}={self.number(men) + ' ' if men else ''}{value}"

    def plan(self, plan: str) -> str:
        settings, *notes = re.split("(?:^|(?<=, ))notes=", plan, maxsplit=1)
        written = re.sub(rf"({_FIELD})=(?:([0-9]+) )?([^,]*)", self._setting, settings)
        return f"{self.small('notes')}=".join([written, *notes])

    def _groups(self, found: re.Match[str]) -> str:
        text = found[0]
        for name in reversed(found.groupdict()):
            start, end = (at - found.start() for at in found.span(name))
            text = text[:start] + getattr(self, name.rstrip("_"))(found[name]) + text[end:]
        return text

    def order(self, text: str) -> str:
        if not (verb := _VERB.match(text)):
            return text
        rest = text[verb.end() :]
        for detail in _DETAILS.get(verb[1], ()):
            rest = re.sub(detail, self._groups, rest)
        return self.verb(verb[1]) + rest

    def form(self, text: str) -> str:
        """Capitals stand for names, and all else is a word of the spelling."""

        def written(found: re.Match[str]) -> str:
            word = found[0]
            if word[0].isupper():
                return self._word("places", word)
            if word.isdigit():
                return self.number(word)
            ways = (self.small, self.field, self.term)
            return next((it for way in ways if (it := way(word)) != word), word)

        return re.sub(rf"[A-Z]+(?: (?:or )?[A-Z]+)*|{_FIELD}|\w+", written, text)


def _everywhere(write: Callable[[_Writer, str], str], text: str, world: World | None = None) -> str:
    others = (each for each in vocabularies().values() if each.code != STANDARD)
    return by_language(text, *([it.code, write(_Writer(it, world), text)] for it in others))


def order_line(text: str, world: World | None = None) -> str:
    """An order of the house book has only the words that the book gives it."""
    if world and any(f"{text} ".startswith(f"{name} ") for name in book_orders(world)):
        return text
    return _everywhere(_Writer.order, text, world)


def form_line(action: str, form: str) -> str:
    """How an order is spelt, such as "recruit UNIT: 500". `action` may be the house book's."""
    return _everywhere(lambda writer, _: writer.verb(action) + writer.form(form), action + form)


def term(word: str, world: World | None = None) -> str:
    """A troop type, a tactic or a building."""
    return _everywhere(_Writer.term, word, world)


def header_line(header: str, value: object) -> str:
    """Such as "turn: 1203"."""
    return _everywhere(lambda writer, _: f"{writer.small(header)}: {value}", f"{header}: {value}")


# The words between an order's names, such as ", cede ", and the parts of a battle plan.
connective = partial(_everywhere, _Writer.form)
