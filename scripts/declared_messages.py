"""The messages that forms make from declarations, which Babel cannot find in any source."""

import inspect
from collections.abc import Iterator
from pathlib import Path

from ledger.campaign import Campaign
from ledger.campaign.declarations import questions_and_actions
from ledger.campaign.games import installed_games
from ledger.rules.command import Command
from ledger.rules.fields import Declared
from ledger.rules.question import Answerable
from ledger.scheduler.plans import SchedulePlan
from ledger.web import book_drafts, places
from ledger.web import declared_words as words


def _of_its_boxes(model: type[Declared]) -> Iterator[str]:
    for each in model.parameters().values():
        yield words.box_label(each.name, each.label)
        yield words.help_message(each.description)
        if each.is_pair:
            yield from words.pair_headings(each)
        else:
            yield from (words.choice_label(each, choice) for choice in each.choices)


def _names_of(kind: str) -> list[str]:
    group = kind.partition(" ")[0] if " " in kind else places.LONE_COMMANDS
    return [words.command_name(kind), words.verb_of(kind), words.group_name(group)]


def _of_a_declaration(model: type[Declared]) -> Iterator[str]:
    yield from (*_names_of(model.kind), words.title_of(model))
    has_form = places.every_place()[model.kind].address == places.form_address(model.kind)
    if has_form or issubclass(model, Command):
        yield from (words.about_of(model), *_of_its_boxes(model))
    if not issubclass(model, Answerable):
        # The log names a flag by its own word, whatever its box is called.
        yield from map(words.field_label, model.parameters())


def declared_messages() -> Iterator[tuple[str, Path]]:
    """Each with the file that declares it."""
    models = Campaign.commands() | questions_and_actions()
    for model in models.values():
        yield from ((each, Path(inspect.getfile(model))) for each in _of_a_declaration(model))
    for each in _of_its_boxes(SchedulePlan):
        yield each, Path(inspect.getfile(SchedulePlan))
    for tool in sorted(places.every_place().keys() - models.keys()):
        yield from ((each, Path(places.__file__)) for each in _names_of(tool))
    for _, *texts in book_drafts.example_books():
        yield from ((each, Path(book_drafts.__file__)) for each in texts)
    for game in installed_games():
        texts = [each.meaning for each in game.settings()] + [it.tab or "" for it in game.pages]
        yield from ((words.help_message(it), Path(inspect.getfile(type(game)))) for it in texts)
