"""A battle plan as the original writes it: a line for each slot, under the army's name."""

from dataclasses import dataclass, field

from ledger.games.last_war.battle import plans
from ledger.games.last_war.events.orders import Order
from ledger.games.last_war.reading.pasted_text import PastedLine
from ledger.games.last_war.reading.sheet_so_far import SheetSoFar
from ledger.games.last_war.reading.writing import connective
from ledger.games.last_war.state import LastWar
from ledger.games.last_war.vocabulary import plain_words, small_words
from ledger.plugin.values import Refused
from ledger.plugin.words import say
from ledger.plugin.world import Thing

_EMPTY = ("", "-", "/", "0")


def plan_line(text: str) -> tuple[str, str] | None:
    """The field and the value of a line such as "Ala Destra: 3000 arcieri"."""
    for mark in (":", "=", " - ", " \u2013 "):
        name, found, value = text.partition(mark)
        if found and plans.is_field(name):
            return plans.field_named(name), value.strip()
    return None


def _spares_nobody(notes: str) -> bool:
    """Only a clause that says just that. Any other is for the GM to weigh."""
    clauses = plain_words(notes).translate(str.maketrans(".!,", ";;;")).split(";")
    conditional = small_words("conditions") & set(plain_words(notes).replace(",", " ").split())
    return not conditional and any(it.strip() in small_words("no_prisoners") for it in clauses)


@dataclass
class PlanBlock:
    sheet: SheetSoFar
    army: Thing
    first: PastedLine
    given: dict[str, str] = field(default_factory=dict)

    def add(self, name: str, value: str) -> None:
        if name == "notes" and name in self.given:
            value = f"{self.given[name]} {value}"
        elif name in self.given:
            raise Refused(
                say("The {name} of {army} is given twice.", connective(name), self.army.name),
                say("Keep one."),
            )
        if plain_words(value) in (*_EMPTY, *small_words("empty")):
            return
        given = self.given | {name: value if name == "notes" else value.rstrip(".,;")}
        rules = self.sheet.rules
        plans.plan_from(given.items(), rules)
        self.given = given

    def order(self) -> Order:
        """With no slot in it, the block leaves the army's slots as they are."""
        world, given, army = self.sheet.world, dict(self.given), self.army
        if _spares_nobody(given.get("notes", "")):
            given.setdefault("prisoners", "no")
        plans.require_men_for(list(given.items()), self.sheet.units[army.id], self.sheet.rules)
        plan = plans.plan_from(given.items(), self.sheet.rules)
        if list(given) == ["tactic"]:
            text = f"tactic {army.name}: {plan.tactic}"
            return Order(action="tactic", text=text, army=army.id, words=plan.tactic)
        if not plan.slots:
            old = self.sheet.plans.get(army.id) or LastWar.of(world).posture(army.id).plan
            kept: dict[str, object] = {"slots": old.slots, "men": old.men}
            kept |= {} if plan.targets else {"targets": old.targets}
            kept |= {} if "prisoners" in given else {"takes_prisoners": old.takes_prisoners}
            plan = plan.model_copy(update=kept)
        return Order(action="deploy", text=f"deploy {army.name}: {plan}", army=army.id, plan=plan)
