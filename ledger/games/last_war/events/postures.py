"""Events of how an army stands ready: its battle plan, its stance, and whom it obeys."""

from typing import Literal

from ledger.events.audience import Audience
from ledger.events.base import Names
from ledger.events.realm import ArmyEvent
from ledger.values.dice import Roll, aside
from ledger.values.model import Model


class Plan(Model):
    """How an army means to fight."""

    # Troop types by slot, such as "left" or "left reserve". With none, it deploys by size.
    slots: dict[str, str] = {}
    # The men that it asks for in a slot, where it gives a number.
    men: dict[str, int] | None = None
    # For each sector, the enemy's sectors in the order in which it goes for them.
    targets: dict[str, tuple[str, ...]] = {}
    tactic: str | None = None
    takes_prisoners: bool = True
    notes: str | None = None

    def __str__(self) -> str:
        counts = {slot: f"{men} " for slot, men in (self.men or {}).items()}
        settings = [
            *(f"{slot}={counts.get(slot, '')}{troops}" for slot, troops in self.slots.items()),
            *(f"{sector} attacks={' > '.join(order)}" for sector, order in self.targets.items()),
            *([f"tactic={self.tactic}"] if self.tactic else []),
            *([] if self.takes_prisoners else ["prisoners=no"]),
            *([f"notes={self.notes}"] if self.notes else []),
        ]
        return ", ".join(settings) or "default"


class Posture(Model):
    plan: Plan = Plan()
    defending: Literal["city", "field"] | None = None
    # Whether it is in a stalemate that the next turn resumes.
    engaged: bool = False
    blockading: int | None = None
    pirating: int | None = None
    mage: int | None = None
    lent_to: int | None = None
    # Whether it has changed hands, and its new master has yet to spend a move on it.
    handed_over: bool = False


class Postured(ArmyEvent):
    audience = Audience(all="army")

    posture: Posture


class ArmyDeployed(Postured):
    chapter = "In camp"

    def tell(self, names: Names) -> str:
        return f"{names[self.army]} has the battle plan: {self.posture.plan}."


class DefenceTakenUp(Postured):
    chapter = "On the march"
    rule = "a defending army stays put, and trades Offence and Lethality for safety"

    region: int

    def tell(self, names: Names) -> str:
        where = "the city of" if self.posture.defending == "city" else "the field in"
        return f"{names[self.army]} is defending {where} {names[self.region]}."


class BlockadeLaid(Postured):
    audience = Audience(
        all="army",
        victims="port",
        victims_hear="Ships of {faction!n} blockaded the port of {port!n}.",
    )
    chapter = "At sea"
    rule = "a blockade closes a port and cuts its sea routes"

    port: int

    def tell(self, names: Names) -> str:
        return f"{names[self.army]} is blockading the port of {names[self.port]}."


class PiracyBegan(Postured):
    audience = Audience(
        all="army", victims="route", victims_hear="Ships of {faction!n} preyed on {route!n}."
    )
    chapter = "At sea"
    rule = "pirates block a sea route and take its profit"

    route: int

    def tell(self, names: Names) -> str:
        return f"{names[self.army]} is preying on {names[self.route]}."


class ArmyStoodDown(Postured):
    chapter = "On the march"

    duty: str

    def tell(self, names: Names) -> str:
        return f"{names[self.army]} is no longer {self.duty}."


class StalemateHeld(Postured):
    chapter = "On the march"
    rule = "a battle with no result is resumed in the next turn"

    def tell(self, names: Names) -> str:
        return f"{names[self.army]} stays locked in battle until the next turn."


class MageAssigned(Postured):
    chapter = "In camp"

    def tell(self, names: Names) -> str:
        mage = "Nobody" if self.posture.mage is None else names[self.posture.mage]
        return f"{mage} is now the mage of {names[self.army]}."


class ArmyHandedOver(Postured):
    chapter = "On the march"
    rule = "a lent army obeys its borrower, and keeps its lender's pay, tech and race"

    def tell(self, names: Names) -> str:
        if self.posture.lent_to is None:
            return f"{names[self.army]} was returned to {names[self.faction]}."
        return f"{names[self.faction]} lent {names[self.army]} to {names[self.posture.lent_to]}."


class MarchForced(ArmyEvent):
    # What it takes to pass includes the GM's modifiers.
    audience = Audience(outline="army", says="{army!n} {outcome}.")
    chapter = "On the march"
    rule = "a forced march takes a morale test"

    roll: Roll
    passes_up_to: int

    @property
    def passed(self) -> bool:
        return self.roll.value <= self.passes_up_to

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,)

    @property
    def outcome(self) -> str:
        return "forced its march" if self.passed else "refused a forced march"

    def tell(self, names: Names) -> str:
        needed = f"needing {self.passes_up_to} or less{aside(self.roll)}"
        return f"{names[self.army]} {self.outcome}, {needed}."


class ReactionFired(ArmyEvent):
    # The name of another's army is never learnt.
    audience = Audience(outline="army", says="{army!n} set out to meet an invader in {region!n}.")
    chapter = "On the march"
    rule = "a reaction marches to meet an invader"

    invader: int
    region: int

    def tell(self, names: Names) -> str:
        return f"{names[self.army]} set out to meet {names[self.invader]} in {names[self.region]}."
