"""Where each module of an earlier release is now, so that its old import path keeps working."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from pkgutil import resolve_name
from types import ModuleType

# A package stands for all that is in it. MODULE:NAME is a name that did not move with its module.
MOVED = {
    "ledger.campaign.keeping": "ledger.campaign.lifecycle",
    "ledger.campaign.keeping:Keeping": "ledger.campaign.lifecycle:Lifecycle",
    "ledger.campaign.looking": "ledger.campaign.queries",
    "ledger.campaign.looking:Looking": "ledger.campaign.queries:Queries",
    "ledger.campaign.playing": "ledger.campaign.commands",
    "ledger.campaign.playing:Playing": "ledger.campaign.commands:Commands",
    "ledger.campaign.publishing": "ledger.campaign.reports",
    "ledger.campaign.publishing:Publishing": "ledger.campaign.reports:Reports",
    "ledger.campaign.scheduling": "ledger.campaign.schedules",
    "ledger.campaign.scheduling:Scheduling": "ledger.campaign.schedules:Schedules",
    "ledger.campaign.travelling": "ledger.campaign.time_travel",
    "ledger.campaign.travelling:Travelling": "ledger.campaign.time_travel:TimeTravel",
    "ledger.campaign.warring": "ledger.campaign.battles",
    "ledger.campaign.warring:Warring": "ledger.campaign.battles:Battles",
    "ledger.campaign.watching": "ledger.campaign.reader_views",
    "ledger.campaign.watching:Watching": "ledger.campaign.reader_views:ReaderViews",
    "ledger.cli.auditing": "ledger.cli.audits",
    "ledger.cli.chronicle": "ledger.cli.declared",
    "ledger.cli.correcting": "ledger.cli.corrections",
    "ledger.cli.gurps": "ledger.cli.declared",
    "ledger.cli.keeping": "ledger.cli.backups",
    "ledger.cli.looking": "ledger.cli.queries",
    "ledger.cli.mahar": "ledger.cli.declared",
    "ledger.cli.replaying": "ledger.cli.replays",
    "ledger.cli.rulings": "ledger.cli.states",
    "ledger.cli.serving": "ledger.cli.serve",
    "ledger.cli.sieges": "ledger.cli.states",
    "ledger.cli.starting": "ledger.cli.start",
    "ledger.cli.steps": "ledger.cli.declared",
    "ledger.cli.table_rules": "ledger.cli.rules_and_dice",
    "ledger.engine.pen": "ledger.engine.writer",
    "ledger.engine.pen:Pen": "ledger.engine.writer:EntryWriter",
    "ledger.events.catalogue": "projections.games",
    "ledger.events.chronicle": "ledger.games.chronicle.map_events",
    "ledger.events.conquests": "ledger.games.last_war.events.conquests",
    "ledger.events.empire": "ledger.games.empire.events",
    "ledger.events.epic_clashes": "ledger.games.chronicle.board_events",
    "ledger.events.field_battles": "ledger.games.last_war.events.field_battles",
    "ledger.events.field_battles:CharacterFated": "ledger.events.fates:CharacterFated",
    "ledger.events.field_battles:LeaderFate": "ledger.events.fates:LeaderFate",
    "ledger.events.field_battles:MenLost": "ledger.events.fates:MenLost",
    "ledger.events.hex_battles": "ledger.games.gurps.events",
    "ledger.events.mahar": "ledger.games.mahar.events",
    "ledger.events.orders": "ledger.games.last_war.events.orders",
    "ledger.events.postures": "ledger.games.last_war.events.postures",
    "ledger.events.sheets": "ledger.events.profiles",
    "ledger.events.sieges": "ledger.games.last_war.events.sieges",
    "ledger.events.states": "ledger.games.last_war.events.states",
    "ledger.reports.empire": "ledger.games.empire.views",
    "ledger.reports.order_sheets": "ledger.games.last_war.views.order_sheets",
    "ledger.reports.sheets": "ledger.reports.status",
    "ledger.reports.state_sheets": "ledger.games.last_war.views.states",
    "ledger.reports.table_sheets": "ledger.reports.rules_and_rolls",
    "ledger.reports.telling": "ledger.reports.sentences",
    "ledger.reports.turns": "ledger.games.last_war.views.turns",
    "ledger.rules.chronicle": "ledger.games.chronicle",
    "ledger.rules.chronicle.sheet": "ledger.games.chronicle.profile",
    "ledger.rules.chronicle.sheet:TroopSheet": ("ledger.games.chronicle.profile:ChronicleProfile"),
    "ledger.rules.chronicle.system": "ledger.games.chronicle.game",
    "ledger.rules.empire": "ledger.games.empire",
    "ledger.rules.empire.sheet": "ledger.games.empire.profile",
    "ledger.rules.empire.sheet:EmpireSheet": "ledger.games.empire.profile:EmpireProfile",
    "ledger.rules.empire.system": "ledger.games.empire.game",
    "ledger.rules.gurps": "ledger.games.gurps",
    "ledger.rules.gurps.battle:Missiles": "ledger.games.gurps.profile:Missiles",
    "ledger.rules.gurps.system": "ledger.games.gurps.game",
    "ledger.rules.last_war": "ledger.games.last_war",
    "ledger.rules.last_war.checking": "ledger.games.last_war.order_checks",
    "ledger.rules.last_war.grounds": "ledger.games.last_war.order_conditions",
    "ledger.rules.last_war.obeying": "ledger.games.last_war.order_execution",
    "ledger.rules.last_war.odds": "ledger.games.last_war.siege_odds",
    "ledger.rules.last_war.pasting": "ledger.games.last_war.pasted_text",
    "ledger.rules.last_war.reading": "ledger.games.last_war.order_reading",
    "ledger.rules.last_war.submitting": "ledger.games.last_war.order_commands",
    "ledger.rules.last_war.system": "ledger.games.last_war.game",
    "ledger.rules.last_war.ways": "ledger.games.last_war.movement",
    "ledger.rules.mahar": "ledger.games.mahar",
    "ledger.rules.mahar.sheet": "ledger.games.mahar.profile",
    "ledger.rules.mahar.sheet:MaharSheet": "ledger.games.mahar.profile:MaharProfile",
    "ledger.rules.mahar.system": "ledger.games.mahar.game",
    "ledger.rules.realm.system": "ledger.rules.core",
    "ledger.rules.registry": "ledger.rules.core",
    "ledger.rules.sheets": "ledger.rules.profiles",
    "ledger.rules.sheets:Sheet": "ledger.rules.profiles:Profile",
    "ledger.rules.system": "ledger.rules.game",
    "ledger.rules.upkeep.sheet": "ledger.rules.upkeep.formulas",
    "ledger.rules.upkeep.system": "ledger.rules.core",
    "ledger.web.forms": "ledger.web.routes.released_forms",
    "ledger.web.gm_pages": "ledger.web.routes.log",
    "ledger.web.pages": "ledger.web.routes.overview",
    "ledger.web.desk": "ledger.web.context",
    "ledger.web.desk:Desk": "ledger.web.context:ServedCampaign",
    "ledger.web.desk:Look": "ledger.web.context:RequestContext",
    "ledger.scheduler.service": "ledger.campaign.worker",
    "projections.battlefields": "ledger.games",
    "projections.battlefields.chronicle": "ledger.games.chronicle.projection",
    "projections.battlefields.empire": "ledger.games.empire.projection",
    "projections.battlefields.hexes": "ledger.games.gurps.projection",
    "projections.battlefields.mahar": "ledger.games.mahar.projection",
    "projections.battlefields.states": "projections.game_state",
    "projections.battlefields.states:Board": "ledger.games.chronicle.state:Board",
    "projections.battlefields.states:EmpireTable": "ledger.games.empire.state:EmpireTable",
    "projections.battlefields.states:HexField": "ledger.games.gurps.state:HexField",
    "projections.battlefields.states:MaharField": "ledger.games.mahar.state:MaharField",
    "projections.battlefields.states:WarMap": "ledger.games.chronicle.state:WarMap",
    "projections.freezing": "projections.snapshots",
    "projections.last_war": "ledger.games.last_war.projections",
    "projections.last_war.state": "ledger.games.last_war.state",
    "projections.sheets": "projections.profiles",
}


def _new_path(module: str) -> str | None:
    package, inner = module, ""
    while package and package not in MOVED:
        package, dot, last = package.rpartition(".")
        inner = f"{dot}{last}{inner}"
    return MOVED[package] + inner if package else None


def _has_own_lines(module: str) -> bool:
    return any(old.startswith((f"{module}:", f"{module}.")) for old in MOVED)


class _OldPaths:
    """Finds and loads a module by its old path."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        new = _new_path(name)
        return ModuleSpec(name, self, is_package=True) if new and find_spec(new) else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, old: ModuleType) -> None:
        new = import_module(_new_path(old.__name__) or "")

        def find(name: str) -> object:
            if f"{old.__name__}:{name}" in MOVED:
                return resolve_name(MOVED[f"{old.__name__}:{name}"])
            if f"{old.__name__}.{name}" in MOVED:
                return import_module(f"{old.__name__}.{name}")
            return getattr(new, name)

        if _has_own_lines(old.__name__):
            vars(old)["__getattr__"] = find
        else:
            # It moved whole, so both paths lead to the very same module.
            sys.modules[old.__name__] = new


def keep_old_paths() -> None:
    # First, or a module of a moved package would be found there and run a second time.
    sys.meta_path.insert(0, _OldPaths())
