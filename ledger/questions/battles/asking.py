"""The questions of a battle, which are the same in every game."""

from typing import Annotated

from ledger.questions.battles.accounts import BattleStory, story_of
from ledger.questions.battles.odds import BattleOdds, odds_of, rehearsal_of
from ledger.questions.event_lines import show_situation
from ledger.questions.lookout import CoreQuestion, Lookout
from ledger.questions.rules_and_rolls import RollSheet, RollsQuestion, battle_roll_sheets
from ledger.rules import battles
from ledger.rules.fields import Declared, doc
from ledger.rules.layout import Layout
from ledger.rules.references import (
    BattleRef,
)
from ledger.values.messages import say
from ledger.values.model import validated
from ledger.values.wording import percent


class _Sides(Declared):
    positional = ("name",)

    attacker: battles.Attackers = ()
    defender: battles.Defenders = ()
    system: battles.System = battles.USUAL_SYSTEM
    map: battles.MapText = None
    general: battles.Generals = ()


class ForecastBattle(_Sides, CoreQuestion[BattleOdds]):
    """Fight a battle many times with other dice, and give the odds. It writes nothing.

    With no units, it gives the odds of the open battle from where it stands.
    """

    kind = "battle forecast"
    usual = ("attacker", "defender", "system", "map")
    labels = {
        "attacker": "Attackers",
        "defender": "Defenders",
        "general": "Generals",
        "runs": "How many trials?",
    }

    name: Annotated[BattleRef | None, doc("The open battle, if there are several.")] = None
    runs: Annotated[int, doc("How often to fight it.")] = 1_000

    def answer(self, vantage: Lookout) -> BattleOdds:
        fields = self.model_dump(exclude={"runs"}) | {"name": "A rehearsal"}
        rehearsal = rehearsal_of(
            vantage.world_to_play(), validated(battles.BeginBattle, fields), self.name
        )
        return odds_of(rehearsal, self.runs, vantage.workers, vantage.engine.progress)

    def lay_out(self, answer: BattleOdds, out: Layout) -> None:
        sides = {
            "Attackers": (answer.attacker_wins, answer.attacker_losses),
            "Defenders": (answer.defender_wins, answer.defender_losses),
        }
        out.table(
            ("Side", "Men", "Wins", "Mean loss", "Least", "Low", "Median", "High", "Most"),
            (
                (side, s.men, percent(wins), s.mean, s.least, s.low, s.median, s.high, s.most)
                for side, (wins, s) in sides.items()
            ),
        )
        out.line(
            say(
                "Draws: {draws}, of {runs:,} runs by the {system} rules.",
                *(percent(answer.draws), answer.runs, answer.system),
            )
        )
        out.line(say("Eight runs in ten lose between Low and High."), "faint")


class ListBattleKeys(_Sides, RollsQuestion):
    """List the keys of the dice that a battle may roll, with nothing of how they fall.

    Give it as for `battle fight`. With no units, it is the open battle of that name.
    """

    kind = "battle keys"
    usual = ("attacker", "defender", "system", "map")
    labels = {"attacker": "Attackers", "defender": "Defenders", "general": "Generals"}

    name: Annotated[str, doc("The battle's name.")]

    def answer(self, vantage: Lookout) -> list[RollSheet]:
        return battle_roll_sheets(vantage.world, validated(battles.FightBattle, self.model_dump()))


class ShowBattle(CoreQuestion[BattleStory]):
    """Show a battle: by default, the latest."""

    kind = "battle show"
    positional = ("name",)

    name: Annotated[BattleRef | None, doc("The battle.")] = None
    id: Annotated[int | None, doc("The battle with this id.")] = None
    rolls: Annotated[bool, doc("Replay it blow by blow, with every roll.")] = False

    def answer(self, vantage: Lookout) -> BattleStory:
        return story_of(vantage.engine, vantage.point, self.id or self.name)

    def lay_out(self, answer: BattleStory, out: Layout) -> None:
        how = (
            say("by the {system} rules", answer.system)
            if answer.system
            else say("entered as a result")
        )
        out.line(say("{name}, on {date}, {how}", answer.name, answer.date, how), "strong")
        out.events(answer.events, details=self.rolls, rolls=self.rolls)
        if answer.situation:
            show_situation(out, answer.situation)
        if answer.rolls and not self.rolls:
            out.line(say("Add {--rolls} for every blow."), "faint")
