"""Sentences that keep their template and their values, so that the edge can word them anew.

Each is a `str` that reads as its English, which is what programs, JSON and the terminal are given.
A `Language` words one for any other reader. Slicing one, or putting it in an f-string, leaves only
the English: build a larger message from it instead.
"""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache
from numbers import Number
from string import Formatter
from typing import Any, Literal, Self


class Phrase(str):
    """English, and the parts that it was made of."""

    __slots__ = ("parts",)
    parts: tuple[Any, ...]

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Message(Phrase):
    """A whole template and its values. Made by `say` or `plural`."""

    __slots__ = ()


class Plural(Message):
    """A message whose template depends on a count."""

    __slots__ = ()


class Term(Phrase):
    """A word or two, with the context that tells a translator which meaning it has."""

    __slots__ = ()


class Listed(Phrase):
    __slots__ = ()


class Joined(Phrase):
    __slots__ = ()


class Clause(Phrase):
    __slots__ = ()


class Capitalised(Phrase):
    __slots__ = ()


class Moment(Phrase):
    """A time in the real world."""

    __slots__ = ()


class Numeral(str):
    """A number in English digits, whose point and commas are a language's to change."""

    __slots__ = ()


class Flag(Phrase):
    """An option that a sentence names. The browser shows its field's label."""

    __slots__ = ()


class CommandLine(Phrase):
    """A command that a sentence names. The browser links to where it is done."""

    __slots__ = ()


class WholeCommand(Phrase):
    """A command as it was given. The browser spells it out, with labels for its flags."""

    __slots__ = ()


class ByLanguage(Phrase):
    """Text that is typed back, which its reader's grammar must spell and no catalog may."""

    __slots__ = ()


class Glossary(dict[str, str]):
    """The words for some codes, each of which is its own English. Any other stays as it is."""

    def __init__(self, *terms: str) -> None:
        super().__init__(zip(terms, terms, strict=True))

    def __missing__(self, code: str) -> str:
        return code


def _made(kind: type[Phrase], english: str, *parts: object) -> str:
    phrase = kind(english)
    phrase.parts = parts
    return phrase


def typed_place(name: str) -> str | None:
    """The value of a place that fills itself, as {--attacker UNIT} and {`battle begin`} do."""
    if name.startswith("--"):
        return flag(*name[2:].split())
    return command_line(name.strip("`")) if name.startswith("`") else None


@cache
def places(template: str) -> tuple[str, ...]:
    """The names of the places that need a value, in the order in which the template has them."""
    names = (name for _, name, _, _ in Formatter().parse(template))
    return tuple(dict.fromkeys(name for name in names if name and not typed_place(name)))


@cache
def _filler(template: str, like: str = "") -> Callable[..., str]:
    """Fills a template from values in order, which is much quicker than from their names."""
    order, pieces = places(like or template), []
    for text, name, spec, _ in Formatter().parse(template):
        pieces.append(text.replace("{", "{{").replace("}", "}}"))
        if name:
            pieces.append(typed_place(name) or f"{{{order.index(name)}:{spec}}}")
    return "".join(pieces).format


def say(template: str, *values: object) -> str:
    """A message. The template is a literal, and the values fill its named places in order.

    say("{unit} was paid {coins:,}.", names[self.unit], self.amount)
    say("Give {--losses}, or end it with {`battle end`}.")
    """
    message = Message(_filler(template)(*values))
    message.parts = template, *values
    return message


def plural(count: int, one: str, many: str, *values: object) -> str:
    """A message that depends on a count. The values fill the places of `many`.

    plural(days, "{unit} rests a day.", "{unit} rests {days:,} days.", unit.name, days)
    """
    english = _filler(one if count == 1 else many, many)(*values)
    return _made(Plural, english, count, one, many, *values)


def filled(template: str, /, **known: object) -> str:
    """A message from one of several templates, each of which takes only the values it names."""
    return say(template, *(known[place] for place in places(template)))


def plural_forms(one: str, many: str) -> tuple[str, str]:
    """Marks words that are counted somewhere else, so that Babel finds them."""
    return one, many


def template(text: str) -> str:
    """Marks a template that is given to `say` somewhere else, so that Babel finds it."""
    return text


def in_context(context: str, word: str) -> str:
    """`in_context("sector", "left")`. A word that no catalog has in that context stays as it is."""
    return _made(Term, word, context, word)


def glossary_of(context: str, words: str) -> Glossary:
    """Marks several terms at once, which a comma and a space part."""
    return Glossary(*(in_context(context, word) for word in words.split(", ")))


def respelt(phrase: str, english: str) -> str:
    """The same phrase, which reads as a code where only its English is given."""
    return _made(type(phrase), english, *phrase.parts) if isinstance(phrase, Phrase) else english


def listed(items: Iterable[str], last: Literal["and", "or"] = "and") -> str:
    """Such as "a, b and c", or "none"."""
    *leading, final = every = list(items) or [say("none")]
    english = f"{', '.join(leading)} {last} {final}" if leading else final
    return _made(Listed, english, every, last)


def joined(texts: Iterable[str], between: str = " ") -> str:
    """One after another, such as whole sentences. Those that are empty are left out."""
    every = list(filter(None, texts))
    return _made(Joined, between.join(every), every, between)


def clause(sentence: str) -> str:
    """Without its full stop, to stand inside another sentence."""
    return _made(Clause, sentence.removesuffix("."), sentence)


def capitalised(text: str) -> str:
    """With a capital first letter, to open a sentence."""
    return _made(Capitalised, text[:1].upper() + text[1:], text)


def moment(stamp: str, with_weekday: bool = False) -> str:
    """Of an ISO time with its offset."""
    time = datetime.fromisoformat(stamp)
    pattern = "%A " * with_weekday + "%Y-%m-%d %H:%M" + ":%S" * bool(time.second)
    return _made(Moment, f"{time:{pattern}} {time.tzname()}", stamp, with_weekday)


def by_language(english: str, *others: list[str]) -> str:
    """Each of the others is a language's code, and the text in that language."""
    return _made(ByLanguage, english, english, *others)


def message_of(value: object) -> str:
    """As `str`, but it keeps a message whole, even one that an exception was raised with."""
    match value, getattr(value, "args", ()):
        case (str() as message, _) | (_, [Phrase() as message]):
            return message
    return str(value)


def mentions(text: object, value: str) -> bool:
    """Whether something is among a message's values. Plain text has none."""
    text = text if isinstance(text, list) else message_of(text)
    parts = text.parts if isinstance(text, Phrase) else text if isinstance(text, list) else ()
    return any(part == value or mentions(part, value) for part in parts)


def flag(name: str, placeholder: str = "") -> str:
    """`flag("attacker", "UNIT")` reads --attacker UNIT."""
    return _made(Flag, f"--{name} {placeholder}".rstrip(), name, placeholder)


def command_line(typed: str) -> str:
    """`command_line("battle begin")` reads so, between backticks."""
    return _made(CommandLine, f"`{typed}`", typed)


def whole_command(spelt: str) -> str:
    return _made(WholeCommand, f"`{spelt}`", spelt)


# What makes each kind of phrase again from its parts.
MAKERS: dict[type[str], Callable[..., str]] = {
    Message: say,
    Plural: plural,
    Term: in_context,
    Listed: listed,
    Joined: joined,
    Clause: clause,
    Capitalised: capitalised,
    Moment: moment,
    ByLanguage: by_language,
    Flag: flag,
    CommandLine: command_line,
    WholeCommand: whole_command,
}


def revalued(value: Any, change: Callable[[str], str]) -> Any:
    """The same message, with each text among its values changed."""
    if isinstance(value, Number | Numeral):
        return value
    if isinstance(value, list):
        return [revalued(each, change) for each in value]
    if isinstance(text := message_of(value), Phrase):
        return MAKERS[type(text)](*revalued(list(text.parts), change))
    return change(text)
