"""The core and the installed games as one, and how a command is played by them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, reduce
from operator import or_
from typing import Any

from ledger import locales, rules
from ledger.rules.command import Command, Events
from ledger.rules.game import Game, View
from ledger.values.dice import Dice
from ledger.values.errors import Refused, unknown
from ledger.values.languages import ENGLISH, Language
from ledger.values.messages import in_context, listed, say
from ledger.values.names import slug
from ledger.values.on_demand import LOADING
from ledger.values.settings import Setting
from ledger.values.stored import Catalogue, Stored
from projections.fold import folding
from projections.games import Games
from projections.world import World


class Rulebook(Games[Game]):
    """Whatever the games give, by name. Each part is gathered when it is first asked for.

    `packages` has the package and version of each game that is not built in. Nothing is known of
    such a game beforehand, so with any of them all the games are loaded and checked at once.
    """

    def __init__(self, games: Sequence[Game], packages: Mapping[str, str]) -> None:
        super().__init__(games, on_demand=not packages)
        self._packages, self._unread = packages, iter(games)
        self.commands: Catalogue[Command] = Catalogue(more=self._read_next)
        _once_each("name", [(game.name, game) for game in games])
        while packages and self._read_next():
            pass

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (list(self), self._packages)

    @classmethod
    def of(cls, world: World) -> Rulebook:
        assert isinstance(world.games, cls)
        return world.games

    def _read_next(self) -> bool:
        with LOADING:
            if game := next(self._unread, None):
                self.commands.add(game.commands())
        return game is not None

    @cached_property
    def _package_by_type(self) -> dict[str, str]:
        return {
            model.kind: self._packages[game.name]
            for game in self
            if game.name in self._packages
            for models in (game.events(), game.commands())
            for model in models
        }

    def packages_of(self, stored: Iterable[Stored]) -> list[str]:
        """The packages, other than Warledger, that it takes to read these."""
        known = self._package_by_type
        return sorted({known[each.kind] for each in stored if each.kind in known}) if known else []

    def offered(self, words: str) -> type[Command] | None:
        """The command with these words, if a GM may give it."""
        model = self.commands.get(words)
        return model if model and not model.internal else None

    def questions(self, first_word: str | None = None) -> list[type[rules.question.Question[Any]]]:
        """With a first word, no built-in game that has no such group is loaded."""
        games = (g for g in self if first_word in (None, *g.groups) or g.name in self._packages)
        named = [(model.kind, model) for game in games for model in game.questions()]
        return list(_once_each("question", named).values())

    @cached_property
    def groups(self) -> dict[str, str]:
        """The help of each group of commands. The first game to name a group describes it."""
        return {word: text for game in reversed(list(self)) for word, text in game.groups.items()}

    @cached_property
    def settings(self) -> dict[str, Setting[Any]]:
        return _once_each("setting", [(each.name, each) for g in self for each in g.settings()])

    @cached_property
    def views(self) -> dict[str, View]:
        return _once_each("view", [named for game in self for named in game.views().items()])

    @cached_property
    def profiles(self) -> dict[str, type[rules.profiles.Profile]]:
        return {game.name: profile for game in self if (profile := game.profile())}

    @cached_property
    def keeping(self) -> rules.outcomes.Keeping:
        return reduce(or_, (game.keeping() for game in self))

    @cached_property
    def order_sheets(self) -> rules.order_sheets.OrderSheets:
        for sheets in filter(None, (game.order_sheets() for game in self)):
            return sheets
        raise Refused(say("No installed game takes order sheets."))

    @property
    def ring(self) -> str:
        return next(
            (game.ring for game in self if game.ring),
            in_context("what a ring on the map marks", "threat"),
        )

    def language(self, code: str | None) -> Language:
        """With every game's catalog. One that Warledger has no longer is English."""
        if code is None or code == ENGLISH.code or code not in locales.codes():
            return ENGLISH
        folders = locales.CORE, *(game.locales for game in self if game.locales)
        with LOADING:
            return locales.catalogs.language_of(code, folders)

    def title_of(self, name: str) -> str:
        """Of a game, or of a group of commands."""
        titles = {game.name: game.title for game in self}
        return titles.get(name) or name.replace("-", " ").title()

    def _game(self, name: str) -> Game:
        games = {game.name: game for game in list(self)[1:]}
        if slug(name) not in games:
            raise unknown(say("game"), name, games, say("Choose {games}.", listed(games, "or")))
        return games[slug(name)]

    def profile_in(self, game: str) -> type[rules.profiles.Profile]:
        if profile := self._game(game).profile():
            return profile
        raise Refused(say("The {game} rules keep no profile of a unit.", game))

    def battle_rules(self, game: str | None) -> rules.fighting.BattleRules:
        if battles := self._game(game or "").battles():
            return battles
        raise Refused(say("The {game} rules fight no battles.", game))

    def table_of(self, game: str | None) -> rules.fighting.AtTheTable:
        if table := self.battle_rules(game).table:
            return table
        raise Refused(
            say("A {game} battle has no steps to play.", game),
            say("{`battle fight`} fights it whole."),
        )


def _once_each(what: str, named: Sequence[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, thing in named:
        if found.setdefault(name, thing) is not thing:
            raise Refused(
                say('Two games have the {what} "{name}".', what, name),
                say("Rename one, or uninstall it."),
            )
    return found


def play(world: World, command: Command, seed: str) -> Events:
    """Decide a bound command, folding each event into the world as it comes."""
    games = world.games if command.has_consequences else ()
    return play_out(world, command.telling(None).decide, games, seed, command.tell)


def play_out(
    world: World,
    decide: Callable[[World, Dice], Events],
    games: Iterable[Game],
    seed: str,
    words: str | None,
) -> Events:
    """Fold a decision's events into the world, and then what these games make follow from it."""
    dice = Dice(seed, world.says)
    treasuries = {faction.id: faction.treasury for faction in world.factions.values()}
    events = decide(world, dice)
    if words:
        events = rules.narrating.followed_by(words, world, events)
    if world.open_battles:
        events = rules.engagement.sparing_open_battles(world, events)
    yield from folding(world, events)
    yield from folding(world, rules.clock.consequences(world, world.day, dice, games))
    rules.upkeep.treasuries.require_countable_treasuries(world, treasuries)
