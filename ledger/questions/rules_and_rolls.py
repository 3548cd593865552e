"""The house rules, and the rolls to come."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated

from pydantic import Field

from ledger.questions.editions import in_newest_edition
from ledger.questions.house.contents import BookRule, rules_in, show_rules
from ledger.questions.lookout import CoreQuestion, Lookout
from ledger.rules.battles import FightBattle
from ledger.rules.fields import doc
from ledger.rules.game import ComingRoll
from ledger.rules.layout import Layout
from ledger.rules.rolls import battle_rolls, coming_rolls
from ledger.rules.rulebook import Rulebook
from ledger.values.dice import Dice, Say
from ledger.values.errors import unknown
from ledger.values.messages import listed, say
from ledger.values.names import folded, slug
from projections.world import World


@dataclass(frozen=True, kw_only=True)
class RuleSheet:
    name: str
    value: str
    default: str
    ours: bool
    meaning: str
    game: str = ""
    # Its value in the newest edition, if that is another.
    newest: str | None = None


def rule_sheets(world: World) -> list[RuleSheet]:
    rulebook = Rulebook.of(world)
    games = {each.name: game.name for game in reversed(list(rulebook)) for each in game.settings()}
    return [
        RuleSheet(
            name=setting.name,
            value=setting.text(world.house_rules),
            default=setting.default_under(world.house_rules),
            ours=setting.ours,
            meaning=setting.meaning,
            game=games[setting.name],
            newest=in_newest_edition(setting, world),
        )
        for setting in rulebook.settings.values()
    ]


@dataclass(frozen=True, kw_only=True)
class RollSheet:
    key: str
    date: str
    sides: int
    meaning: str
    typed: int | None
    rerolls: int


def roll_sheets(world: World, seed: str, years: int) -> list[RollSheet]:
    """Those of the open battles come first."""
    fights = (FightBattle(name=world.battles[each].name) for each in world.open_battles)
    rolls = [roll for fight in fights for roll in battle_rolls(world, fight)]
    return _sheets(world, [*rolls, *coming_rolls(world, Dice(seed, world.says), years)])


def battle_roll_sheets(world: World, fight: FightBattle) -> list[RollSheet]:
    return _sheets(world, battle_rolls(world, fight))


def _sheets(world: World, rolls: list[ComingRoll]) -> list[RollSheet]:
    return [
        RollSheet(
            key=roll.key,
            date=world.calendar.text(roll.day),
            sides=roll.sides,
            meaning=roll.meaning,
            typed=world.says.get(roll.key, Say()).typed,
            rerolls=world.says.get(roll.key, Say()).rerolls,
        )
        for roll in rolls
    ]


@dataclass(frozen=True, kw_only=True)
class RuleList:
    rules: list[RuleSheet]
    book_rules: list[BookRule]


class ListRules(CoreQuestion[RuleList]):
    """List the settings, game by game, and the rules of the house book."""

    kind = "rule list"
    positional = ("word",)
    labels = {"word": "Words", "changed": "Changed ones only"}

    word: Annotated[Sequence[str], doc("Only those with all these in their name or meaning.")] = ()
    game: Annotated[str | None, doc("Only this game's, or the core's.")] = None
    changed: Annotated[bool, doc("Only those that differ from their default.")] = False
    newest: Annotated[bool, doc("Only those that the newest edition would change.")] = False

    def _is_about(self, *texts: str) -> bool:
        return all(folded(word) in folded(" ".join(texts)) for word in self.word)

    def answer(self, vantage: Lookout) -> RuleList:
        book = None if self.newest else vantage.world.book
        book_rules = [
            rule
            for rule in (rules_in(book.text) if book and self.game is None else ())
            if self._is_about(rule.name, *(text for _, text in rule.parts))
        ]
        return RuleList(rules=self._settings(vantage.world), book_rules=book_rules)

    def _settings(self, world: World) -> list[RuleSheet]:
        sheets = rule_sheets(world)
        games = list(dict.fromkeys(rule.game for rule in sheets))
        if self.game is not None and slug(self.game) not in games:
            raise unknown(
                say("game with settings"),
                self.game,
                games,
                say("Choose {games}.", listed(games, "or")),
            )
        return [
            rule
            for rule in sheets
            if self.game is None or rule.game == slug(self.game)
            if rule.value != rule.default or not self.changed
            if rule.newest or not self.newest
            if self._is_about(rule.game, rule.name, rule.meaning)
        ]

    def lay_out(self, answer: RuleList, out: Layout) -> None:
        for name, of_a_game in groupby(answer.rules, lambda rule: rule.game):
            out.line(name, "strong")
            for rule in of_a_game:
                ours = " (ours)" * rule.ours
                usual = (
                    ours
                    if rule.value == rule.default
                    else say(", in place of {default}{ours}", rule.default, ours)
                )
                out.paragraph(f"  {rule.name} = {rule.value}{usual}")
                out.paragraph(say("      {meaning}.", rule.meaning), "faint")
                if rule.newest:
                    out.paragraph(say("      In the newest edition: {value}", rule.newest))
            out.line()
        if answer.book_rules:
            out.line(say("the house book"), "strong")
            show_rules(out, answer.book_rules)
            out.line()
        if not (answer.rules or answer.book_rules):
            out.line(say("No setting matches. {`rule list`} alone shows them all."))
        elif any(rule.ours for rule in answer.rules):
            out.line("(ours) marks Warledger's own default, where the rules give none.", "faint")


class RollsQuestion(CoreQuestion[list[RollSheet]]):
    listed_as = "rolls"

    def lay_out(self, answer: list[RollSheet], out: Layout) -> None:
        if not answer:
            out.line(say("No roll is foreseen."))
            return
        out.table(
            ("Key", "Date", "Die", "Meaning", "Typed", "Rerolls"),
            ((r.key, r.date, f"d{r.sides}", r.meaning, r.typed, r.rerolls) for r in answer),
        )


class ListRolls(RollsQuestion):
    """List the rolls to come, with their keys and dice."""

    kind = "dice list"

    years: Annotated[int, Field(ge=1, le=100), doc("How far ahead.")] = 1

    def answer(self, vantage: Lookout) -> list[RollSheet]:
        return roll_sheets(vantage.world, vantage.seed, self.years)
