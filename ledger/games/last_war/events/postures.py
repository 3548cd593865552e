"""Events of how an army stands ready: its battle plan, its stance, and whom it obeys."""

from typing import Literal

from ledger.games.last_war.terms import SLOTS, TACTICS
from ledger.plugin.events import ArmyEvent, Audience, Names
from ledger.plugin.values import Id, Model, Roll, aside
from ledger.plugin.words import coded, field_term, figure, in_context, joined, say, template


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

    def told(self) -> str:
        """For a reader. In English it is as it would be typed."""
        counts = {slot: str(men) for slot, men in (self.men or {}).items()}
        settings = {
            SLOTS[slot]: joined([counts.get(slot, ""), coded("type", troops)])
            for slot, troops in self.slots.items()
        }
        for sector, order in self.targets.items():
            settings[say("{sector} attacks", SLOTS[sector])] = joined(
                (SLOTS[each] for each in order), " > "
            )
        settings[field_term("tactic")] = TACTICS[self.tactic or ""]
        settings[field_term("prisoners")] = "" if self.takes_prisoners else figure(False)
        settings[field_term("notes")] = self.notes or ""
        pairs = (joined(each, "=") for each in settings.items() if each[1])
        return joined(pairs, ", ") or in_context("battle plan", "default")

    def __str__(self) -> str:
        return f"{self.told()}"


class Posture(Model):
    plan: Plan = Plan()
    defending: Literal["city", "field"] | None = None
    # Whether it is in a stalemate that the next turn resumes.
    engaged: bool = False
    blockading: Id | None = None
    pirating: Id | None = None
    mage: Id | None = None
    lent_to: Id | None = None
    # Whether it has changed hands, and its new master has yet to spend a move on it.
    handed_over: bool = False


class Postured(ArmyEvent):
    audience = Audience(all="army")

    posture: Posture


class ArmyDeployed(Postured):
    chapter = say("In camp")

    def tell(self, names: Names) -> str:
        return self.say("{army} has the battle plan: {plan}.", names, plan=self.posture.plan.told())


class DefenceTakenUp(Postured):
    chapter = say("On the march")
    rule = say("a defending army stays put, and trades Offence and Lethality for safety")

    region: Id

    def tell(self, names: Names) -> str:
        if self.posture.defending == "city":
            return self.say("{army} is defending the city of {region}.", names)
        return self.say("{army} is defending the field in {region}.", names)


class BlockadeLaid(Postured):
    audience = Audience(
        all="army",
        victims="port",
        victims_hear=template("Ships of {faction!n} blockaded the port of {port!n}."),
    )
    chapter = say("At sea")
    rule = say("a blockade closes a port and cuts its sea routes")

    port: Id

    def tell(self, names: Names) -> str:
        return self.say("{army} is blockading the port of {port}.", names)


class PiracyBegan(Postured):
    audience = Audience(
        all="army",
        victims="route",
        victims_hear=template("Ships of {faction!n} preyed on {route!n}."),
    )
    chapter = say("At sea")
    rule = say("pirates block a sea route and take its profit")

    route: Id

    def tell(self, names: Names) -> str:
        return self.say("{army} is preying on {route}.", names)


_STOOD_DOWN = {
    "defending": template("{army} is no longer defending."),
    "on blockade": template("{army} is no longer on blockade."),
    "preying on trade": template("{army} is no longer preying on trade."),
    "locked in battle": template("{army} is no longer locked in battle."),
    "waiting for its new master's orders": template(
        "{army} is no longer waiting for its new master's orders."
    ),
}


class ArmyStoodDown(Postured):
    chapter = say("On the march")

    duty: str

    def tell(self, names: Names) -> str:
        if self.duty in _STOOD_DOWN:
            return self.say(_STOOD_DOWN[self.duty], names)
        return self.say("{army} is no longer {duty}.", names)


class StalemateHeld(Postured):
    chapter = say("On the march")
    rule = say("a battle with no result is resumed in the next turn")

    def tell(self, names: Names) -> str:
        return self.say("{army} stays locked in battle until the next turn.", names)


class MageAssigned(Postured):
    chapter = say("In camp")

    def tell(self, names: Names) -> str:
        if self.posture.mage is None:
            return self.say("Nobody is now the mage of {army}.", names)
        return self.say("{mage} is now the mage of {army}.", names, mage=names[self.posture.mage])


class ArmyHandedOver(Postured):
    chapter = say("On the march")
    rule = say("a lent army obeys its borrower, and keeps its lender's pay, tech and race")

    def tell(self, names: Names) -> str:
        if self.posture.lent_to is None:
            return self.say("{army} was returned to {faction}.", names)
        return self.say(
            "{faction} lent {army} to {lent_to}.", names, lent_to=names[self.posture.lent_to]
        )


class MarchForced(ArmyEvent):
    # What it takes to pass includes the GM's modifiers.
    audience = Audience(outline="army", says=template("{outcome}."))
    chapter = say("On the march")
    rule = say("a forced march takes a morale test")

    roll: Roll
    passes_up_to: int

    @property
    def passed(self) -> bool:
        return self.roll.value <= self.passes_up_to

    def dice(self) -> tuple[Roll, ...]:
        return (self.roll,)

    def outcome(self, names: Names) -> str:
        if self.passed:
            return self.say("{army} forced its march", names)
        return self.say("{army} refused a forced march", names)

    def tell(self, names: Names) -> str:
        return self.say(
            "{outcome}, needing {passes_up_to} or less{aside}.",
            names,
            outcome=self.outcome(names),
            aside=aside(self.roll),
        )


class ReactionFired(ArmyEvent):
    # The name of another's army is never learnt.
    audience = Audience(
        outline="army", says=template("{army!n} set out to meet an invader in {region!n}.")
    )
    chapter = say("On the march")
    rule = say("a reaction marches to meet an invader")

    invader: Id
    region: Id

    def tell(self, names: Names) -> str:
        return self.say("{army} set out to meet {invader} in {region}.", names)
