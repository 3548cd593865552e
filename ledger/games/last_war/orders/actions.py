"""The actions that an order sheet can hold, their forms and their costs."""

from dataclasses import dataclass

from ledger.games import last_war
from ledger.games.last_war import order_settings
from ledger.plugin.orders import BookOrder
from ledger.plugin.values import Fixed, HouseRules, Refused
from ledger.plugin.words import say


@dataclass(frozen=True)
class OrderKind:
    name: str
    # What follows the verb, as `orders template` shows it.
    form: str
    # Whether it is in force from the turn's start, wherever it stands on the sheet.
    standing: bool = False
    # The action whose cost it has, if not its own.
    costs_like: str | None = None
    # Those of an order of the house book. The game's own are in its vocabularies.
    verbs: tuple[str, ...] = ()

    @property
    def of_army(self) -> bool:
        return self.form.startswith(" ARMY")

    def cost(self, rules: HouseRules) -> Fixed:
        setting = order_settings.COSTS.get(self.costs_like or self.name)
        return setting(rules) if setting else 0

    @property
    def spelling(self) -> str:
        return last_war.reading.writing.form_line(self.name, self.form)

    def incomplete(self) -> Refused:
        return Refused(say("Something is missing."), say("Write: {form}", self.spelling))


_PATH = " ARMY: [REGION > ]GOAL"

_ALL = (
    OrderKind("defend", " ARMY[: field]"),
    OrderKind("move", _PATH),
    OrderKind("forced march", " ARMY[: GOAL]"),
    OrderKind("conquer", " ARMY"),
    OrderKind("besiege", " ARMY"),
    OrderKind("assault", " ARMY"),
    OrderKind("plunder", " ARMY"),
    OrderKind("massacre", " ARMY"),
    OrderKind("sack", " ARMY"),
    OrderKind("burn", " ARMY"),
    OrderKind("slave raid", " ARMY"),
    OrderKind("blockade", " ARMY[: PORT]"),
    OrderKind("piracy", " ARMY[: ROUTE]"),
    OrderKind("assign", " ARMY: CHARACTER"),
    OrderKind("mage", " ARMY: CHARACTER"),
    OrderKind("reorganise", " ARMY: OTHER ARMY[ = UNIT, UNIT]"),
    OrderKind("lend", _PATH, costs_like="move"),
    OrderKind("return", _PATH, costs_like="move"),
    OrderKind("react", " ARMY[: REGION, REGION]", standing=True),
    OrderKind(
        "deploy",
        " ARMY: centre=TYPE, left reserve=TYPE, right attacks=centre, prisoners=no, notes=TEXT",
        standing=True,
    ),
    OrderKind("tactic", " ARMY: TACTIC", standing=True),
    OrderKind("declare war", ": FACTION[, public]"),
    OrderKind(
        "make peace", ": FACTION[, cede REGION]...[, tribute 20000 for 3 turns from FACTION]"
    ),
    OrderKind("ally", ": FACTION, THE PUBLIC POST"),
    OrderKind("break alliance", ": FACTION"),
    OrderKind("grant passage", ": FACTION"),
    OrderKind("revoke passage", ": FACTION"),
    OrderKind("feed prisoners", ": FOOD"),
)

BUILDINGS = ("granary", "barracks", "port", "city")

_OF_THE_REALM = (
    OrderKind("raise", " NAME: 2000 TYPE, in REGION[, into ARMY]"),
    OrderKind("recruit", " UNIT: 500"),
    OrderKind("repair", " UNIT or ARMY"),
    OrderKind("disband", " UNIT"),
    OrderKind("train", " UNIT: CHARACTER"),
    OrderKind("detach", " UNIT: 500 as NAME"),
    OrderKind("build", " REGION: " + " | ".join(BUILDINGS)),
    OrderKind("open route", ": PORT > PORT"),
    OrderKind("send", " FACTION: 50000"),
)

# An acceptance is carried out as the action whose cost it has.
_ANSWERS = (
    OrderKind("accept peace", ": FACTION", costs_like="make peace"),
    OrderKind("accept alliance", ": FACTION", costs_like="ally"),
    OrderKind("decline peace", ": FACTION"),
    OrderKind("decline alliance", ": FACTION"),
)
ANSWERS = tuple(action.name for action in _ANSWERS)

# It has no verb, since a sentence may hold the word: only "special:" gives it.
SPECIAL = "special"
_SPECIAL = OrderKind(SPECIAL, ": ANYTHING ELSE, FOR THE GM TO JUDGE")

ACTIONS = {action.name: action for action in (*_ALL, *_ANSWERS, *_OF_THE_REALM, _SPECIAL)}
OF_THE_REALM = tuple(action.name for action in _OF_THE_REALM)
# What an army can be told wherever it stands.
ANYWHERE = ("assign", "mage", "reorganise")
MARCHES = ("move", "forced march", "lend", "return")
STANDING = tuple(action.name for action in ACTIONS.values() if action.standing)
# The action of every order that the house book adds.
OF_THE_BOOK = "house"


def book_action(order: BookOrder) -> OrderKind:
    form = f" {order.noun.upper()}" if order.names_a_thing else ""
    return OrderKind(order.name, form, verbs=order.words)
