"""Sieges, states, sea routes and the GM's standing rulings."""

from typing import Annotated

from ledger.games.last_war.views import states
from ledger.plugin.commands import FactionRef, RegionRef, doc
from ledger.plugin.questions import Layout, Question, Vantage
from ledger.plugin.words import command_line, figure, in_context, percent, say


class ShowSiegeOdds(Question[states.SiegeOdds]):
    """Show the weights of a siege's next roll."""

    kind = "siege odds"
    positional = ("region",)

    region: Annotated[RegionRef, doc("The region whose city is besieged.")]

    def answer(self, vantage: Vantage) -> states.SiegeOdds:
        return states.siege_odds_of(vantage.world, vantage.world.regions.ever(self.region))

    def lay_out(self, odds: states.SiegeOdds, out: Layout) -> None:
        title = odds.region, odds.besieger, odds.turn
        out.line(say("{region}, besieged by {faction}: turn {turn}", *title), "strong")
        if odds.attackers < odds.needed:
            out.line(
                say(
                    "There is no roll: it takes {needed:,} men to cut the city off, "
                    "and {attackers:,} are outside.",
                    *(odds.needed, odds.attackers),
                )
            )
            return
        holds = percent(odds.chance_to_hold), odds.resist, odds.resist + odds.surrender
        out.pairs(
            {
                say("Men"): say("{out:,} outside, {in:,} inside", odds.attackers, odds.defenders),
                in_context("of a city under siege", "Resist"): say(
                    "{resist} ({resist_from})", odds.resist, figure(odds.resist_from)
                ),
                in_context("of a city under siege", "Surrender"): say(
                    "{surrender} ({surrender_from})", odds.surrender, figure(odds.surrender_from)
                ),
                in_context("of a city under siege", "Holds"): say(
                    "{chance} of the time: {most} or less on a d{sides}", *holds
                ),
                say("Famine"): say("{food:,} food short", odds.famine)
                if odds.famine
                else say("none"),
                say("Roll's key"): odds.key,
            }
        )


class ShowState(Question[states.StateSheet]):
    """Show a state's standing, its wars and its revenue."""

    kind = "state show"
    positional = ("faction",)

    faction: Annotated[FactionRef, doc("The faction.")]

    def answer(self, vantage: Vantage) -> states.StateSheet:
        return states.state_sheet(vantage.world, vantage.world.factions.ever(self.faction))

    def lay_out(self, sheet: states.StateSheet, out: Layout) -> None:
        out.line(sheet.name, "strong")
        out.fields(sheet, leave_out=("id", "name"))


class ListRoutes(Question[list[states.RouteSheet]]):
    """List the sea routes."""

    kind = "route list"
    listed_as = "routes"

    def answer(self, vantage: Vantage) -> list[states.RouteSheet]:
        return states.route_sheets(vantage.world)

    def lay_out(self, routes: list[states.RouteSheet], out: Layout) -> None:
        if not routes:
            out.line(say("There are no sea routes. {add} opens one.", command_line("route add")))
            return
        out.table(
            (
                say("Route"),
                say("Faction"),
                say("Ports"),
                say("Seas"),
                say("Profit"),
                say("Blockaded"),
                say("Pirated by"),
            ),
            (
                (r.name, r.faction, r.ports, r.seas, r.profit, r.blockaded, r.pirated_by)
                for r in routes
            ),
        )


class ListRulings(Question[list[states.RulingSheet]]):
    """List the modifiers and verdicts that are in force."""

    kind = "ruling list"
    listed_as = "rulings"

    def answer(self, vantage: Vantage) -> list[states.RulingSheet]:
        return states.ruling_sheets(vantage.world)

    def lay_out(self, rulings: list[states.RulingSheet], out: Layout) -> None:
        if rulings:
            out.table(
                (in_context("column of what a ruling is about", "On"), say("Ruling")),
                ((each.name, each.ruling) for each in rulings),
            )
        else:
            out.line(say("No modifier or verdict is in force."))
