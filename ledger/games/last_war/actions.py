"""The actions that an order sheet can hold, their verbs and their costs."""

from dataclasses import dataclass

from ledger.games.last_war import order_settings
from ledger.values.errors import Refused
from ledger.values.fixed import Fixed
from ledger.values.settings import HouseRules


@dataclass(frozen=True)
class Action:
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
        return Refused(f"Something is missing. Write: {self.name}{self.form}")


_PATH = " ARMY: REGION > REGION"

_ALL = (
    Action("defend", " ARMY[: field]", "defence, defense, difesa, difendere, difendi"),
    Action("move", _PATH, "march, muovere un esercito, muovere, muovi, spostare, sposta"),
    Action(
        "forced march",
        " ARMY[: REGION > REGION]",
        "force march, forzare marcia, forzare la marcia, forza marcia, marcia forzata",
    ),
    Action(
        "conquer",
        " ARMY",
        "conquer the countryside, conquer countryside, conquistare le campagne, "
        "conquista le campagne, conquistare campagne, conquistare, conquista",
    ),
    Action(
        "besiege",
        " ARMY",
        "siege, assediare passivamente una citta, assediare passivamente, assedio passivo, "
        "assediare, assedia, assedio",
    ),
    Action("assault", " ARMY", "storm, assaltare una citta, assaltare, assalta, assalto"),
    Action(
        "plunder",
        " ARMY",
        "pillage, saccheggiare una regione, saccheggiare regione, saccheggiare, saccheggia, "
        "saccheggio",
    ),
    Action("massacre", " ARMY", "massacro, massacrare, massacra"),
    Action(
        "sack",
        " ARMY",
        "saccheggiare una citta conquistata, saccheggiare una citta, saccheggiare la citta, "
        "saccheggiare citta, saccheggia citta, sacco",
    ),
    Action(
        "burn",
        " ARMY",
        "raze, bruciare una citta conquistata, bruciare una citta, bruciare citta, "
        "bruciare, brucia",
    ),
    Action("slave raid", " ARMY", "slave-raid, raid, raid schiavista"),
    Action(
        "blockade",
        " ARMY[: PORT]",
        "effettuare un blocco portuale, blocco portuale, bloccare, blocca, blocco",
    ),
    Action(
        "piracy",
        " ARMY[: ROUTE]",
        "pirate, pirateggiare una rotta marittima, pirateggiare, pirateggia, pirateria",
    ),
    Action(
        "assign",
        " ARMY: CHARACTER",
        "assign commander, assign a commander, assegnare un esercito, assegnare, assegna",
    ),
    Action("mage", " ARMY: CHARACTER", "assign mage, assegnare mago, mago"),
    Action(
        "reorganise",
        " ARMY: OTHER ARMY[ = UNIT, UNIT]",
        "reorganize, split, merge, organizzare l'esercito, organizzare, organizza, dividere, "
        "dividi, accorpare, accorpa, unire, unisci",
    ),
    Action("lend", _PATH, "prestare, presta, prestito", costs_like="move"),
    Action("return", _PATH, "restituire, restituisci", costs_like="move"),
    Action("react", " ARMY[: REGION, REGION]", "reaction, reazione, reagire", standing=True),
    Action(
        "deploy",
        " ARMY: centre=TYPE, left reserve=TYPE, right attacks=centre, prisoners=no, notes=TEXT",
        "deployment, disporre, disposizione, schierare, schiera, schieramento",
        standing=True,
    ),
    Action("tactic", " ARMY: TACTIC", "tactics, tattica", standing=True),
    Action(
        "declare war",
        ": FACTION[, public]",
        "declare war on, war, dichiarare guerra a, dichiarare guerra, dichiara guerra a, "
        "dichiara guerra, dichiarazione di guerra, guerra",
    ),
    Action(
        "make peace",
        ": FACTION[, cede REGION]...[, tribute 20000 for 3 turns[ from FACTION]]",
        "make peace with, peace, stipulare la pace, pace",
    ),
    Action(
        "ally",
        ": FACTION, THE PUBLIC POST",
        "ally with, alliance, stipulare un'alleanza, allearsi, alleanza",
    ),
    Action("break alliance", ": FACTION", "end alliance, rompere l'alleanza, rompere alleanza"),
    Action("grant passage", ": FACTION", "passage, concedere passaggio, passaggio, benestare"),
    Action("revoke passage", ": FACTION", "revocare passaggio"),
    Action("feed prisoners", ": FOOD", "nutrire i prigionieri, nutrire prigionieri"),
)

BUILDINGS = ("granary", "barracks", "port", "city")

_OF_THE_REALM = (
    Action("raise", " NAME: 2000 TYPE, in REGION[, into ARMY]", "arruolare, arruola"),
    Action("recruit", " UNIT: 500", "reclutare, recluta"),
    Action("repair", " UNIT or ARMY", "riparare, ripara"),
    Action("disband", " UNIT", "congedare, congeda, sciogliere, sciogli"),
    Action("train", " UNIT: CHARACTER", "addestrare, addestra"),
    Action("detach", " UNIT: 500 as NAME", "distaccare, distacca"),
    Action("build", f" REGION: {' | '.join(BUILDINGS)}", "costruire, costruisci"),
    Action("open route", ": PORT > PORT", "aprire rotta, aprire una rotta, apri rotta"),
    Action("send", " FACTION: 50000", "inviare, invia"),
)

ACTIONS = {action.name: action for action in (*_ALL, *_OF_THE_REALM)}
OF_THE_REALM = tuple(action.name for action in _OF_THE_REALM)
# What an army can be told wherever it stands.
ANYWHERE = ("assign", "mage", "reorganise")
MARCHES = ("move", "forced march", "lend", "return")
VERBS = {
    verb: action for action in ACTIONS.values() for verb in (action.name, *action.verbs.split(", "))
}
