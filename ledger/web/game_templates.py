"""The games' templates. Each is named by its game and its file: "supply/stores.html"."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import pass_context
from jinja2.runtime import Context
from markupsafe import Markup

from ledger.campaign.games import installed_games
from ledger.rules.rulebook import Rulebook
from ledger.web.declared_words import help_message


@cache
def _files(games: Rulebook) -> dict[str, Path]:
    return {
        f"{game.name}/{path.relative_to(game.templates).as_posix()}": path
        for game in games
        if game.templates
        for path in sorted(game.templates.rglob("*.html"))
    }


def source_of(name: str) -> str | None:
    path = _files(installed_games()).get(name)
    return path.read_text(encoding="utf-8") if path else None


@pass_context
def game_parts(page: Context, slot: str, **values: Any) -> Markup:
    """What each game puts at one place of a core page: its template parts/SLOT.html."""
    names = (name for name in _files(installed_games()) if name.endswith(f"/parts/{slot}.html"))
    parts = map(page.environment.get_template, names)
    return Markup("".join(part.render(page.get_all() | values) for part in parts))


def game_tabs() -> list[tuple[str, str]]:
    pages = (each for game in installed_games() for each in game.pages)
    return [(each.address, help_message(each.tab)) for each in pages if each.tab]
