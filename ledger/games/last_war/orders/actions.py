"""The actions that an order sheet can hold, their verbs and their costs."""

from dataclasses import dataclass

from ledger.games.last_war import order_settings
from ledger.plugin.orders import BookOrder
from ledger.plugin.values import Fixed, HouseRules, Refused
from ledger.plugin.words import say


@dataclass(frozen=True)
class OrderKind:
    name: str
    # What follows the verb, as `orders template` shows it.
    form: str
    # Other verbs for it, English and then Italian, without accents.
    verbs: str
    # Whether it is in force from the turn's start, wherever it stands on the sheet.
    standing: bool = False
    # The action whose cost it has, if not its own.
    costs_like: str | None = None

    @property
    def of_army(self) -> bool:
        return self.form.startswith(" ARMY")

    def cost(self, rules: HouseRules) -> Fixed:
        setting = order_settings.COSTS.get(self.costs_like or self.name)
        return setting(rules) if setting else 0

    def incomplete(self) -> Refused:
        return Refused(
            say("Something is missing."), say("Write: {name}{form}", self.name, self.form)
        )


_PATH = " ARMY: [REGION > ]GOAL"

_ALL = (
    OrderKind("defend", " ARMY[: field]", "defence, defense, difesa, difendere, difendi"),
    OrderKind("move", _PATH, "march, muovere un esercito, muovere, muovi, spostare, sposta"),
    OrderKind(
        "forced march",
        " ARMY[: GOAL]",
        "force march, forzare marcia, forzare la marcia, forza marcia, marcia forzata",
    ),
    OrderKind(
        "conquer",
        " ARMY",
        "conquer the countryside, conquer countryside, conquistare le campagne, "
        "conquista le campagne, conquistare campagne, conquistare, conquista",
    ),
    OrderKind(
        "besiege",
        " ARMY",
        "siege, assediare passivamente una citta, assediare passivamente, assedio passivo, "
        "assediare, assedia, assedio",
    ),
    OrderKind("assault", " ARMY", "storm, assaltare una citta, assaltare, assalta, assalto"),
    OrderKind(
        "plunder",
        " ARMY",
        "pillage, saccheggiare una regione, saccheggiare regione, saccheggiare, saccheggia, "
        "saccheggio",
    ),
    OrderKind("massacre", " ARMY", "massacro, massacrare, massacra"),
    OrderKind(
        "sack",
        " ARMY",
        "saccheggiare una citta conquistata, saccheggiare una citta, saccheggiare la citta, "
        "saccheggiare citta, saccheggia citta, sacco",
    ),
    OrderKind(
        "burn",
        " ARMY",
        "raze, bruciare una citta conquistata, bruciare una citta, bruciare citta, "
        "bruciare, brucia",
    ),
    OrderKind("slave raid", " ARMY", "slave-raid, raid, raid schiavista"),
    OrderKind(
        "blockade",
        " ARMY[: PORT]",
        "effettuare un blocco portuale, blocco portuale, bloccare, blocca, blocco",
    ),
    OrderKind(
        "piracy",
        " ARMY[: ROUTE]",
        "pirate, pirateggiare una rotta marittima, pirateggiare, pirateggia, pirateria",
    ),
    OrderKind(
        "assign",
        " ARMY: CHARACTER",
        "assign commander, assign a commander, assegnare un esercito, assegnare, assegna",
    ),
    OrderKind("mage", " ARMY: CHARACTER", "assign mage, assegnare mago, mago"),
    OrderKind(
        "reorganise",
        " ARMY: OTHER ARMY[ = UNIT, UNIT]",
        "reorganize, split, merge, organizzare l'esercito, organizzare, organizza, dividere, "
        "dividi, accorpare, accorpa, unire, unisci",
    ),
    OrderKind("lend", _PATH, "prestare, presta, prestito", costs_like="move"),
    OrderKind("return", _PATH, "restituire, restituisci", costs_like="move"),
    OrderKind("react", " ARMY[: REGION, REGION]", "reaction, reazione, reagire", standing=True),
    OrderKind(
        "deploy",
        " ARMY: centre=TYPE, left reserve=TYPE, right attacks=centre, prisoners=no, notes=TEXT",
        "deployment, disporre, disposizione, schierare, schiera, schieramento",
        standing=True,
    ),
    OrderKind("tactic", " ARMY: TACTIC", "tactics, tattica", standing=True),
    OrderKind(
        "declare war",
        ": FACTION[, public]",
        "declare war on, war, dichiarare guerra a, dichiarare guerra, dichiara guerra a, "
        "dichiara guerra, dichiarazione di guerra, guerra",
    ),
    OrderKind(
        "make peace",
        ": FACTION[, cede REGION]...[, tribute 20000 for 3 turns from FACTION]",
        "make peace with, peace, stipulare la pace, pace",
    ),
    OrderKind(
        "ally",
        ": FACTION, THE PUBLIC POST",
        "ally with, alliance, stipulare un'alleanza, allearsi, alleanza",
    ),
    OrderKind("break alliance", ": FACTION", "end alliance, rompere l'alleanza, rompere alleanza"),
    OrderKind("grant passage", ": FACTION", "passage, concedere passaggio, passaggio, benestare"),
    OrderKind("revoke passage", ": FACTION", "revocare passaggio"),
    OrderKind("feed prisoners", ": FOOD", "nutrire i prigionieri, nutrire prigionieri"),
)

BUILDINGS = ("granary", "barracks", "port", "city")

_OF_THE_REALM = (
    OrderKind("raise", " NAME: 2000 TYPE, in REGION[, into ARMY]", "arruolare, arruola"),
    OrderKind("recruit", " UNIT: 500", "reclutare, recluta"),
    OrderKind("repair", " UNIT or ARMY", "riparare, ripara"),
    OrderKind("disband", " UNIT", "congedare, congeda, sciogliere, sciogli"),
    OrderKind("train", " UNIT: CHARACTER", "addestrare, addestra"),
    OrderKind("detach", " UNIT: 500 as NAME", "distaccare, distacca"),
    OrderKind("build", say(" REGION: {buildings}", " | ".join(BUILDINGS)), "costruire, costruisci"),
    OrderKind("open route", ": PORT > PORT", "aprire rotta, aprire una rotta, apri rotta"),
    OrderKind("send", " FACTION: 50000", "inviare, invia"),
)

# An acceptance is carried out as the action whose cost it has.
_ANSWERS = (
    OrderKind(
        "accept peace",
        ": FACTION",
        "accept peace with, accept peace from, accettare la pace, accettare pace, accetta pace",
        costs_like="make peace",
    ),
    OrderKind(
        "accept alliance",
        ": FACTION",
        "accept alliance with, accettare l'alleanza, accettare alleanza, accetta alleanza",
        costs_like="ally",
    ),
    OrderKind("decline peace", ": FACTION", "rifiutare la pace, rifiutare pace, rifiuta pace"),
    OrderKind(
        "decline alliance",
        ": FACTION",
        "rifiutare l'alleanza, rifiutare alleanza, rifiuta alleanza",
    ),
)
ANSWERS = tuple(action.name for action in _ANSWERS)

# It has no verb, since a sentence may hold the word: only "special:" gives it.
SPECIAL = "special"
_SPECIAL = OrderKind(SPECIAL, ": ANYTHING ELSE, FOR THE GM TO JUDGE", "")

ACTIONS = {action.name: action for action in (*_ALL, *_ANSWERS, *_OF_THE_REALM, _SPECIAL)}
OF_THE_REALM = tuple(action.name for action in _OF_THE_REALM)
# What an army can be told wherever it stands.
ANYWHERE = ("assign", "mage", "reorganise")
MARCHES = ("move", "forced march", "lend", "return")
VERBS = {
    verb: action
    for action in ACTIONS.values()
    if action is not _SPECIAL
    for verb in (action.name, *action.verbs.split(", "))
}
STANDING = tuple(action.name for action in ACTIONS.values() if action.standing)
# The action of every order that the house book adds.
OF_THE_BOOK = "house"


def book_action(order: BookOrder) -> OrderKind:
    form = f" {order.noun.upper()}" if order.names_a_thing else ""
    return OrderKind(order.name, form, ", ".join(order.words))
