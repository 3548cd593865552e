"""Finding a question, an action or a game command by its words. Each is loaded when it is named."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from importlib import import_module
from typing import Any

from ledger.campaign.games import installed_games
from ledger.rules.fields import Declared
from ledger.rules.rulebook import Rulebook
from ledger.values.stored import declared_in

# The modules that declare the core's questions and actions, with the first words of those.
_HOMES = {
    "questions.things": "status faction character unit region army",
    "questions.log.asking": "log entry replay timeline",
    "questions.past.asking": "history why",
    "questions.money.asking": "forecast contract loan audit",
    "questions.battles.asking": "battle",
    "questions.comparing.asking": "diff",
    "questions.rules_and_rolls": "rule dice",
    "questions.house.asking": "rule",
    "sql.asking": "query audit",
    "scheduler.asking": "schedule",
    "campaign.asking": "agenda report verify players",
    "campaign.actions.time_travel": "undo redo rewind tag timeline",
    "campaign.actions.correcting": "correct timeline",
    "campaign.actions.languages": "language",
    "campaign.actions.letters": "letter",
    "campaign.actions.players": "players",
    "campaign.actions.schedules": "schedule",
}


def declared_at(homes: Mapping[str, str], first_word: str | None) -> Iterator[type[Declared]]:
    """All that these modules declare, or at least what begins with one word."""
    for home, words in homes.items():
        if first_word in (None, *words.split()):
            yield from declared_in(Declared, import_module(f"ledger.{home}"))


def questions_and_actions(first_word: str | None = None) -> dict[str, type[Declared]]:
    models = (*declared_at(_HOMES, first_word), *installed_games().questions(first_word))
    return {model.kind: model for model in models}


@lru_cache(maxsize=2)
def _of_sort(sort: type, games: Rulebook) -> dict[str, Any]:
    return {words: it for words, it in questions_and_actions().items() if issubclass(it, sort)}


def every_declared(sort: type) -> dict[str, Any]:
    """The questions, or the actions, by their words."""
    return dict(_of_sort(sort, installed_games()))


def declared(words: str) -> type[Declared] | None:
    found = questions_and_actions(words.partition(" ")[0]).get(words)
    return found or installed_games().offered(words)
