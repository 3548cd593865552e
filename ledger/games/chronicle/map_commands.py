"""The commands of a Chronicle war on its map."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, Literal

from ledger.games.chronicle import clashes, epics, orders
from ledger.games.chronicle.battle import CHRONICLE_BATTLE
from ledger.games.chronicle.board import Epic
from ledger.games.chronicle.map_events import CompanyRuled, Troop
from ledger.games.chronicle.war import War, named
from ledger.plugin.battles import TableAction, Thrown
from ledger.plugin.commands import BattleRef, CharacterRef, Ruling, doc
from ledger.plugin.events import Events
from ledger.plugin.values import Adjustable, Count, Dice, Refused
from ledger.plugin.words import listed, say
from ledger.plugin.world import Battle, World


class InChronicle(TableAction):
    rules = CHRONICLE_BATTLE
    # The consequences of an epic clash are rolled right after its last step.
    passes_dice_on = True

    battle: Annotated[BattleRef | None, doc("Which battle, if several are open.")] = None
    roll: Thrown = []


class _OnTheMap(InChronicle):
    @abstractmethod
    def do(self, war: War) -> Events: ...

    def act(self, world: World, battle: Battle, dice: Dice) -> Events:
        return self.do(War(world, battle, dice))


class ChronicleInitiative(_OnTheMap):
    """Roll initiative: the fronts' before the first turn, or the characters' on the board."""

    kind = "chronicle initiative"

    def do(self, war: War) -> Events:
        if war.state.board:
            return epics.first_round(Epic(war.world, war.battle, war.dice))
        if war.state.turn:
            raise Refused(say("The fronts keep the initiative that they rolled."))
        return orders.begin_turn(war)


class ChronicleOrder(_OnTheMap):
    """Give a company its order for the turn. The roll is order."""

    kind = "chronicle order"
    positional = ("company", "order")
    usual = ("roll",)

    company: Annotated[str, doc("The company.")]
    order: Annotated[orders.Verb, doc("What it is to do.")]
    front: Annotated[str | None, doc("The front to switch to.")] = None
    situation: Annotated[Sequence[orders.Declared], doc("Something that bears on the order.")] = []

    def do(self, war: War) -> Events:
        name = war.company_named(self.company)
        orders.require_turn(war, name)
        return orders.give_order(war, name, self.order, self.front, self.situation)


class _AtAnArea(_OnTheMap):
    positional = ("area",)

    area: Annotated[str | None, doc("Where, if several clashes are due.")] = None

    def due(self, war: War) -> str:
        orders.require_the_map(war)
        due = war.clashes_due()
        if waiting := war.next_to_act():
            raise Refused(
                say("Clashes come after the turn's orders, and {waiting} has had none.", waiting)
            )
        area = named(say("area"), self.area, war.state.areas) if self.area else next(iter(due), "")
        if not due:
            raise Refused(say("No clash is due."))
        if area not in due:
            raise Refused(say("No clash is due at {area}, only at {due}.", area, listed(due)))
        return area


class ChronicleClash(_AtAnArea):
    """Fight this turn's quick clash. Damage that is not shared out goes to the weakest."""

    kind = "chronicle clash"
    usual = ("roll",)

    damage: Annotated[
        Sequence[tuple[str, Count]],
        doc("A share of a company's PA. Put it in quotes.", "STRIKER>TARGET=N"),
    ] = []
    toll: Annotated[
        Sequence[tuple[CharacterRef, clashes.Toll]],
        doc(
            "What the clash costs a leader: fatigue, which is the default, injury or wound.",
            "CHARACTER=TOLL",
        ),
    ] = []

    def do(self, war: War) -> Events:
        area = self.due(war)
        here, shares = {name: war.companies[name] for name in war.fighting(area=area)}, {}
        for pair, damage in self.damage:
            if ">" not in pair:
                raise Refused(say('Write {--damage} "STRIKER>TARGET=N", with the quotes.'))
            one, other = (
                named(say("company at {area} named", area), n.strip(), here)
                for n in pair.partition(">")[::2]
            )
            if here[one].side == here[other].side:
                raise Refused(say("{one} and {other} are on the same side.", one, other))
            shares[one, other] = damage
        tolls = {war.world.characters.find(who).id: toll for who, toll in self.toll}
        present = [leader for name in here for leader in war.leaders_of(name)]
        for absent in (who for who in tolls if who not in present):
            raise Refused(say("{absent} is not in the clash at {area}.", war.names[absent], area))
        return clashes.quick_clash(war, area, shares, tolls)


class ChronicleEpic(_AtAnArea):
    """Fight this turn's clash on the board instead."""

    kind = "chronicle epic"

    player: Annotated[
        CharacterRef | None,
        doc("Who burns a Destiny point. With none, it is the narrator's choice."),
    ] = None

    def do(self, war: War) -> Events:
        player = None if self.player is None else war.world.characters.find(self.player).id
        return epics.begin(war, self.due(war), player)


class ChronicleRuling(_OnTheMap, Ruling):
    """Rule on how a company stands."""

    kind = "chronicle set"
    positional = ("company",)
    assigns = True
    usual = ("area", "damage", "standing")
    labels = {"standing": "How it stands"}

    company: Annotated[str, doc("The company.")]
    area: Annotated[str | None, doc("Where it is.")] = None
    damage: Annotated[Adjustable[Count] | None, doc("The damage that it has taken.")] = None
    standing: Annotated[
        Literal["fighting", "gone"] | None, doc("Whether it is still in the war.")
    ] = None

    def do(self, war: War) -> Events:
        name = war.company_named(self.company)
        was = war.companies[name]
        new = self.resolved({"damage": was.damage})
        ruled = new.model_copy(update={"battle": None, "roll": []}).ruled()
        changes = new.model_dump(include={"damage", "standing"}, exclude_none=True)
        if war.state.board:
            raise Refused(say("The epic clash at {area} comes first.", war.state.board.area))
        if was.standing == "destroyed":
            raise Refused(say("{name} is destroyed.", name), say("{`undo`} goes back."))
        figures: dict[int, Troop] = {}
        if "damage" in changes and changes["damage"] >= war.hit_points(name):
            changes["standing"] = "destroyed"
            for unit in war.troops(name):
                figures |= war.changed(unit, destroyed=True)
        on_its_front = dict.fromkeys(war.state.fronts[was.front].areas)
        changes["area"] = named(say("area on its front named"), self.area or was.area, on_its_front)
        companies = war.company(name, **changes)
        yield CompanyRuled(**war.stamp(ruled=ruled, companies=companies, figures=figures))
        for area in dict.fromkeys((was.area, changes["area"])):
            yield from clashes.settle(war, area)
