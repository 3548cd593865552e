"""Write the manual's reference pages from the code's own declarations: `scripts/reference`."""

import inspect
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import Any

from ledger import Campaign
from ledger.campaign.games import installed_games
from ledger.cli.at_once import HELP, HELP_WIDTH
from ledger.cli.declared import help_of
from ledger.cli.main import root_command
from ledger.events.audience import EVERYONE
from ledger.values.settings import EDITION, NEWEST_EDITION, NEWEST_RULES
from ledger.values.wording import figure

DOCS = Path(__file__).parents[1] / "docs"
MARK = "<!-- scripts/reference writes all that follows. -->"
PUBLIC_MODULES = ("commands", "errors", "models", "event_types", "plugin")
_SHARED_FLAGS = {"--json", "--why", "--tell", "--dry-run", "--key", "--at"}


def every_command(command: Any = None, words: tuple[str, ...] = ()) -> Iterator[tuple[str, Any]]:
    command = command or root_command()
    if not hasattr(command, "commands"):
        yield " ".join(words), command
    for name, inner in getattr(command, "commands", {}).items():
        yield from every_command(inner, (*words, name))


def _first_paragraph(text: str | None) -> str:
    return " ".join(inspect.cleandoc(text or "").partition("\n\n")[0].split())


def _spelling(parameter: Any) -> str:
    if not parameter.opts[0].startswith("--"):
        return str(parameter.metavar)
    value = "" if parameter.is_flag else f" {parameter.metavar or parameter.opts[0][2:].upper()}"
    return f"{parameter.opts[0]}{value}{'...' * parameter.multiple}"


def _meaning(parameter: Any) -> str:
    default = parameter.default
    stated = "" if default in (None, False) else f" By default, {figure(default, None)}."
    return (parameter.help or "") + stated * ("By default" not in (parameter.help or ""))


def _command_entry(words: str, command: Any) -> Iterator[str]:
    own = [each for each in command.params if each.opts[0] not in _SHARED_FLAGS]
    usage = " ".join([words, *(_spelling(p) for p in own if p.required or p.opts[0][0] != "-")])
    about = command.help.partition("\n\nThe fields are:")[0]
    yield from (f"### `{usage}`", "", " ".join(about.split()), "")
    rows = [(_spelling(each), _meaning(each)) for each in own if each.help]
    if (model := Campaign.commands().get(words)) and model.assigns:
        shown_elsewhere = (*model.positional, "tell")
        fields = (p for name, p in model.parameters().items() if name not in shown_elsewhere)
        rows += ((f"{field.flag}=", help_of(field)) for field in fields)
    yield from (f"- `{spelling}`: {meaning}" for spelling, meaning in rows)
    yield from [""] * bool(rows)


def commands() -> Iterator[str]:
    yield from ("## Single commands", "")
    group = ""
    for words, command in sorted(every_command(), key=lambda each: " " in each[0]):
        if (first := words.rpartition(" ")[0]) != group:
            group = first
            yield from (f"## {group}", "", root_command().commands[group].help, "")
        yield from _command_entry(words, command)


def _who(fields: str) -> str:
    return fields if fields == EVERYONE else ", ".join(f"`{each}`" for each in fields.split())


def events() -> Iterator[str]:
    for game in installed_games():
        yield from (
            f"## {game.name}",
            "",
            "| Types | Told all | Told what it did to them | Told an outline |",
            "|---|---|---|---|",
        )
        alike: dict[str, list[str]] = {}
        for model in game.events():
            told = model.audience
            outline = _who(told.outline) if told.outline or not told.onlookers else ""
            onlookers = f"whoever is at {_who(told.onlookers)}" if told.onlookers else ""
            cells = (
                _who(told.all),
                _who(told.victims),
                "; ".join(filter(None, (outline, onlookers))),
            )
            alike.setdefault(" | ".join(cells), []).append(f"`{model.kind}`")
        for cells_of_a_row, kinds in alike.items():
            yield f"| {', '.join(kinds)} | {cells_of_a_row} |"
        yield ""


def settings() -> Iterator[str]:
    listed = set[str]()
    for game in installed_games():
        yield from (f"## {game.name}", "", "| Setting | Default | Meaning |", "|---|---|---|")
        for each in (each for each in game.settings() if each.name not in listed):
            default = each.text(NEWEST_RULES) + " (ours)" * each.ours
            yield f"| `{each.name}` | {default} | {each.meaning} |"
            listed.add(each.name)
        yield ""
    yield from ("## The older defaults", "")
    yield from ("| Setting | Up to edition | Default |", "|---|---|---|")
    for older in range(NEWEST_EDITION - 1, 0, -1):
        for each in installed_games().settings.values():
            if str(older + 1) in each.by_edition:
                yield f"| `{each.name}` | {older} | {each.default_under({EDITION: str(older)})} |"
    yield ""


def views() -> Iterator[str]:
    yield from ("| View | Columns |", "|---|---|")
    yield from (f"| `{name}` | {', '.join(each)} |" for name, each in Campaign.views().items())
    yield ""


def _signature(call: Any) -> str:
    signature = inspect.signature(call)
    kept = [
        p.replace(annotation=p.empty) for p in signature.parameters.values() if p.name != "self"
    ]
    text = re.sub(r"<function (\w+) at \w+>", r"\1", str(inspect.Signature(kept)))
    returned = inspect.formatannotation(signature.return_annotation).strip("'")
    returned = re.sub(r"\b\w+\.", "", returned)
    return text.replace("Viewer(faction=None, is_gm=True)", "GM") + f" -> {returned}"


def api() -> Iterator[str]:
    for part in Campaign.__mro__[1:-1]:
        yield from (f"## {_first_paragraph(inspect.getmodule(part).__doc__).rstrip('.')}", "")
        for name, member in vars(part).items():
            if not name.startswith("_"):
                call = "" if isinstance(member, property) else _signature(getattr(Campaign, name))
                yield f"- `{name}{call}`: {_first_paragraph(getattr(Campaign, name).__doc__)}"
        yield ""
    for name in PUBLIC_MODULES:
        module = import_module(f"ledger.{name}")
        yield from (f"## `ledger.{name}`", "", _first_paragraph(module.__doc__), "")
        yield from (", ".join(f"`{each}`" for each in module.__all__), "")


def _root_help() -> str:
    root = root_command()
    with root.make_context(
        "warledger", [], resilient_parsing=True, terminal_width=HELP_WIDTH - 2
    ) as context:
        return f"{root.get_help(context)}\n"


def pages() -> dict[Path, str]:
    """Each page as it should be: its own opening, and then what is made for it."""
    made = {
        "gm/commands.md": commands,
        "gm/settings.md": settings,
        "gm/views.md": views,
        "programmer/events.md": events,
        "programmer/python-reference.md": api,
    }
    openings = {name: (DOCS / name).read_text(encoding="utf-8").partition(MARK)[0] for name in made}
    return {
        DOCS / name: openings[name] + "\n".join([MARK, "", *lines()])
        for name, lines in made.items()
    } | {HELP: _root_help()}


if __name__ == "__main__":
    for page, text in pages().items():
        page.write_text(text, encoding="utf-8", newline="\n")
