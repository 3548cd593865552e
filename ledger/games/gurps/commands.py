"""The commands of a hex battle played at the table."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

from pydantic import Field as Bounds

from ledger.games.gurps import actions, attacks
from ledger.games.gurps.actions import Act
from ledger.games.gurps.battle import HEX_BATTLE
from ledger.games.gurps.damage import LOWEST_CLASS
from ledger.games.gurps.events import FigureRuled, Manner
from ledger.games.gurps.field import Battlefield
from ledger.plugin.battles import TableAction, Thrown
from ledger.plugin.commands import BattleRef, Ruling, UnitRef, doc
from ledger.plugin.events import Events
from ledger.plugin.troops import formulas
from ledger.plugin.values import Adjustable, Count, Dice, Refused, Whole
from ledger.plugin.words import say
from ledger.plugin.world import Battle, World

Face = Annotated[Whole, Bounds(ge=1, le=6)]


class _InHexes(TableAction):
    rules = HEX_BATTLE


class HexTurn(_InHexes):
    """Begin the next turn, and roll the action dice."""

    kind = "gurps turn"
    positional = ("battle",)

    battle: Annotated[BattleRef | None, doc("Which battle, if several are open.")] = None
    roll: Thrown = []

    def act(self, world: World, battle: Battle, dice: Dice) -> Events:
        return actions.begin_turn(Battlefield(world, battle, dice))


class _Action(_InHexes):
    positional: ClassVar[tuple[str, ...]] = ("unit",)

    unit: Annotated[UnitRef, doc("The unit that acts.")]
    phase: Annotated[
        Face | None, doc("Act in this phase: early, for dice whose sum exceeds it, or late.")
    ] = None
    spend: Annotated[
        Sequence[Face], doc("Pay with this die. By default, with the cheapest.", "DIE")
    ] = []

    @abstractmethod
    def do(self, act: Act) -> Events: ...

    def act(self, world: World, battle: Battle, dice: Dice) -> Events:
        field = Battlefield(world, battle, dice)
        return self.do(Act.asked(field, field.in_the_field(self.unit), self.phase, self.spend))


class HexMove(_Action):
    """Move a unit by the cheapest way to a hex, or through several."""

    kind = "gurps move"
    positional = ("unit", "hex")
    usual = ("run",)
    labels = {"hex": "Hexes"}

    hex: Annotated[
        Sequence[str],
        Bounds(min_length=1, max_length=100),
        doc("Where it goes, after any hexes on the way."),
    ]
    run: Annotated[bool, doc("One more Speed, for a point of fatigue.")] = False

    def do(self, act: Act) -> Events:
        return actions.move(act, list(map(act.field.ground.hex_named, self.hex)), self.run)


class HexPrepare(_Action):
    """Spend an action to gain Speed for hard ground."""

    kind = "gurps prepare"

    def do(self, act: Act) -> Events:
        return actions.prepare(act)


class HexRest(_Action):
    """Spend an action to lose a point of fatigue."""

    kind = "gurps rest"

    def do(self, act: Act) -> Events:
        return actions.rest(act)


class HexReload(_Action):
    """Spend an action to reload."""

    kind = "gurps reload"

    def do(self, act: Act) -> Events:
        return actions.reload(act)


class _Strike(_Action):
    positional = ("unit", "target")

    target: Annotated[UnitRef, doc("The enemy.")]
    ally: Annotated[Sequence[UnitRef], doc("Once for each unit that joins in.")] = []
    roll: Thrown = []

    def _strike(self, act: Act, manner: Manner) -> Events:
        field = act.field
        allies = dict.fromkeys(map(field.in_the_field, self.ally))
        acts = [act, *(Act.paid(field, ally, act.phase) for ally in allies if ally != act.unit)]
        return attacks.attack(acts, field.in_the_field(self.target), manner)


class HexAttack(_Strike):
    """Attack an adjacent unit, which strikes back.

    The rolls are attack, defence, damage, counter, parry and counter-damage.
    """

    kind = "gurps attack"
    usual = ("ally", "roll")
    labels = {"ally": "Allies"}

    def do(self, act: Act) -> Events:
        return self._strike(act, "melee")


class HexShoot(_Strike):
    """Shoot at a unit in range. The rolls are attack, defence and damage."""

    kind = "gurps shoot"
    usual = ("roll", "at_will")
    labels = {"ally": "Allies"}

    at_will: Annotated[bool, doc("Half the damage, with no reloading.")] = False

    def do(self, act: Act) -> Events:
        return self._strike(act, "fire at will" if self.at_will else "volley")


class HexHold(_InHexes):
    """Keep a unit's dice for a later phase."""

    kind = "gurps hold"
    positional = ("unit",)
    labels = {"until": "Until which phase?"}

    unit: Annotated[UnitRef, doc("The unit that waits.")]
    until: Annotated[
        Annotated[Whole, Bounds(ge=0, le=5)] | None,
        doc("The phase to wait for: by default the next. With 0 the dice lapse."),
    ] = None

    def act(self, world: World, battle: Battle, dice: Dice) -> Events:
        field = Battlefield(world, battle, dice)
        act = Act.asked(field, field.in_the_field(self.unit), None, ())
        return actions.hold(act, act.phase - 1 if self.until is None else self.until)


class HexStrategy(_Action):
    """Spend a general's points. Once the battle is on, give it once for each point moved."""

    kind = "gurps strategy"
    usual = ("attack", "defence", "speed", "movement")

    attack: Annotated[Count, doc("The bonus to Attack, at a point each.")] = 0
    defence: Annotated[Count, doc("The bonus to Defence, at a point each.")] = 0
    speed: Annotated[Count, doc("The bonus to Speed, at a point each.")] = 0
    movement: Annotated[Count, doc("The bonus to Movement, at two points each.")] = 0

    def do(self, act: Act) -> Events:
        return self._assign(act.field, act)

    def _assign(self, field: Battlefield, act: Act | None) -> Events:
        bonuses = self.model_dump(include=set(actions.POINT_COSTS))
        return actions.assign_points(field, field.in_the_field(self.unit), bonuses, act)

    def act(self, world: World, battle: Battle, dice: Dice) -> Events:
        field = Battlefield(world, battle, dice)
        if field.state.turn or self.phase or self.spend:
            return super().act(world, battle, dice)
        return self._assign(field, None)


class HexRuling(_InHexes, Ruling):
    """Rule on how a unit stands on the hexes."""

    kind = "gurps set"
    positional = ("unit",)
    labels = {"standing": "How it stands"}
    assigns = True

    unit: Annotated[UnitRef, doc("The unit.")]
    hex: Annotated[str | None, doc("Where it stands.")] = None
    men: Annotated[Adjustable[Count] | None, doc("How many it has left.")] = None
    fatigue: Annotated[Adjustable[Count] | None, doc("Its points of fatigue.")] = None
    loaded: Annotated[bool | None, doc("Whether it can shoot without reloading.")] = None
    standing: Annotated[
        Literal["fighting", "routed", "out"] | None, doc("Whether it is still in the fight.")
    ] = None

    def act(self, world: World, battle: Battle, dice: Dice) -> Events:
        field, unit = Battlefield(world, battle, dice), world.units.find(self.unit)
        figure = field.figures[unit.id]
        new = self.resolved(figure.model_dump())
        changes = new.model_dump(exclude={"unit"}, exclude_none=True)
        changes["hex"] = field.ground.hex_named(self.hex or figure.hex)
        if "men" in changes:
            if changes["men"] > unit.men:
                raise Refused(
                    say("{unit} came to the battle with {men:,} men.", unit.name, unit.men)
                )
            changes["unit_class"] = formulas.class_of(changes["men"])
        standing = self.standing or figure.standing
        if standing == "fighting" and changes.get("men", figure.men) < LOWEST_CLASS:
            if self.standing:
                raise Refused(
                    say("It takes {lowest_class} men to fight.", LOWEST_CLASS),
                    say("Give {unit} men=N too.", unit.name),
                )
            standing = changes["standing"] = "out"
        if standing != "fighting":
            changes["dice"] = ()
        elif (there := field.taken().get(changes["hex"], unit.id)) != unit.id:
            raise Refused(
                say(
                    "A hex holds one unit, and {there} is in {hex}.",
                    *(field.names[there], changes["hex"]),
                )
            )
        figures = field.changed(unit.id, **changes)
        yield FigureRuled(**field.stamp(unit=unit.id, ruled=new.ruled(), figures=figures))
        yield from actions.routs(field)
