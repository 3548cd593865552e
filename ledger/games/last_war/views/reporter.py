"""Last War's own part of a report."""

from collections.abc import Iterator, Sequence

from ledger.games import last_war
from ledger.games.last_war.events.orders import OrderSkipped
from ledger.games.last_war.events.postures import ArmyDeployed
from ledger.games.last_war.events.specials import AnswerGiven
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.views.battle_accounts import BattleAccounts
from ledger.games.last_war.views.order_outcomes import Outcomes
from ledger.games.last_war.views.retelling import retold
from ledger.games.last_war.war.battle_names import as_message
from ledger.plugin.events import ArmyEvent, Event
from ledger.plugin.reports import Part, Reporter, Sentence
from ledger.plugin.words import counted, field_term, joined, listed, say, template
from ledger.plugin.world import Faction, Telling, Viewer, World

_ABOVE = template("{field} is {points:,} above the ordinary")
_BELOW = template("{field} is {points:,} below the ordinary")
_WITH_THE_SHEET = (OrderSkipped, ArmyDeployed, AnswerGiven)


def _stations(world: World) -> dict[int, bool]:
    """The ports that are blockaded, as True, and the routes that are preyed on."""
    postures = LastWar.of(world).postures.values()
    ports = {each.blockading: True for each in postures if each.blockading}
    return ports | {each.pirating: False for each in postures if each.pirating}


class LastWarReporter(Reporter):
    def __init__(self, world: World, reader: Viewer) -> None:
        self._reader, self._stations = reader, _stations(world)
        self._accounts, self._outcomes = BattleAccounts(reader), Outcomes(reader)

    def sentences(
        self, world: World, event: Event, told: Telling | None, sentence: Sentence | None
    ) -> Iterator[Sentence]:
        if sentence and told and told.whole:
            sentence.text = retold(world, event, sentence.text)
        self._accounts.follow(world, event)
        self._outcomes.follow(world, event, told, sentence)
        # These are told with their sheet alone.
        ordered = self._outcomes.is_resolving and isinstance(event, _WITH_THE_SHEET)
        if sentence and not ordered:
            yield sentence
        if isinstance(event, ArmyEvent):
            yield from self._relief(world)

    def _relief(self, world: World) -> Iterator[Sentence]:
        """A fleet that sails away leaves its station with no event of its own."""
        before, self._stations = self._stations, _stations(world)
        for thing in (each for each in before if each not in self._stations):
            name = world.names[thing]
            if before[thing]:
                port, text = world.regions[thing], say("The blockade of {name} was lifted.", name)
                sentence = Sentence(text=text, chapter=say("At sea"), region=thing)
                concerned = {port.owner, port.holder} - {None}
            else:
                sentence = Sentence(
                    text=say("Pirates no longer prey on {name}.", name), chapter=say("At sea")
                )
                concerned = {LastWar.of(world).routes[thing].faction}
            if self._reader.is_gm or self._reader.faction in concerned:
                yield sentence

    def battle_name(self, world: World, stored: str) -> str:
        return as_message(world, stored)

    def account(self, battle: int) -> Sequence[str]:
        return self._accounts.of(battle)

    def parts(self, world: World) -> Iterator[Part]:
        yield from self._outcomes.parts(world)
        war, faction = LastWar.of(world), world.factions.get(self._reader.faction or 0)
        in_play = self._outcomes.any_turn or war.states or war.ties or war.sheets or war.postures
        if not (faction and in_play):
            return
        yield Part(title=say("The realm"), paragraphs=list(_standing(world, faction)), closing=True)
        if world.regions and not (war.state(faction.id).npc or faction.id in war.sheets):
            yield Part(
                title=say("Your sheet for {year}", world.year),
                paragraphs=[say("Copy it, write your orders under it, and hand it in.")],
                verbatim=last_war.views.order_sheets.template_for(world, faction).text,
                closing=True,
            )


def _standing(world: World, faction: Faction) -> Iterator[str]:
    sheet = last_war.views.states.state_sheet(world, faction)
    ties = {
        template("{faction} is at war with {others}."): sheet.at_war_with,
        template("{faction} is allied with {others}."): sheet.allies,
        template("{faction} has a casus belli against {others}."): sheet.casus_belli,
        template("{faction} grants passage to {others}."): sheet.grants_passage_to,
        template("{faction} holds captive {characters}."): sheet.captives,
    }
    peace = [] if sheet.at_war_with else [say("{faction} is at peace.", sheet.name)]
    told = (say(tie, sheet.name, listed(others)) for tie, others in ties.items() if others)
    yield joined([*peace, *told])
    name = {"stability": sheet.stability, "honour": sheet.honour, "standing": sheet.standing}
    if unusual := [
        say(_ABOVE if points > 0 else _BELOW, field_term(what), abs(points))
        for what, points in name.items()
        if points
    ]:
        yield say("Its {figures}.", listed(unusual))
    held = {
        counted(sheet.slaves, "slave", "slaves"): sheet.slaves,
        counted(sheet.prisoners, "prisoner", "prisoners"): sheet.prisoners,
    }
    if bonded := list(filter(held.get, held)):
        yield say("It keeps {bonded}.", listed(bonded))
