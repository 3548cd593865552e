"""Sentences and commands, for a reader who has never seen the command line."""

import re

from markupsafe import Markup, escape

from ledger.web.places import every_place, form_address

_OF_THE_TERMINAL = re.compile(
    r"`([^`]+)`|(?<![^\s(])--([a-z]+(?:-[a-z]+)*)\b(?: [A-Z]{3,}\b(?!=))?"
)
_WORD = re.compile(r""""[^"]*"|'(?:[^']|'"'"')*'|\S+""")


def label_of(field: str) -> str:
    return field.replace("_", " ").replace("-", " ").strip().capitalize()


def _command_in(words: list[str]) -> str | None:
    places = every_place()
    return next((found for n in (2, 1) if (found := " ".join(words[:n])) in places), None)


def _in_the_browser(found: re.Match[str]) -> Markup:
    if found[2]:
        return Markup("“{}”").format(label_of(found[2]))
    if command := _command_in(found[1].removeprefix("warledger ").split()):
        title = every_place()[command].title
        return Markup('<a href="{}" data-stays>“{}”</a>').format(form_address(command), title)
    return Markup("<code>{}</code>").format(found[1])


def spoken(sentence: object) -> Markup:
    """A flag becomes the label of its field, and a command a link to where it is done."""
    text, parts, end = str(sentence), list[str](), 0
    for found in _OF_THE_TERMINAL.finditer(text):
        parts += (escape(text[end : found.start()]), _in_the_browser(found))
        end = found.end()
    return Markup().join([*parts, text[end:]])


def worded(command: str) -> Markup:
    """A command as the log spells it, with labels for its flags."""
    if (change := command.removeprefix("correct: ")) != command:
        return Markup("<b>Correct:</b> {}").format(retold(change))
    words = _WORD.findall(command)
    kind = _command_in(words) or "".join(words[:1])
    parts = [Markup("<b>{}</b>").format(label_of(kind))]
    for word in words[len(kind.split()) :]:
        if re.fullmatch("--[a-z-]+", word):
            parts.append(Markup('<span class="faint">{}</span>').format(label_of(word).lower()))
        else:
            parts.append(escape(word[1:-1] if word[0] == word[-1] == '"' else word))
    return Markup(" ").join(parts)


def retold(change: str) -> Markup:
    """What a correction says that it changed. Its commands stand between backticks."""
    parts = enumerate(change.split("`"))
    return Markup().join(worded(part) if nth % 2 else part for nth, part in parts)
