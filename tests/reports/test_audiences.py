"""An event of every type is filled with unique names and numbers, and told to every reader."""

from random import Random
from types import NoneType, UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

import pytest
from pydantic import BaseModel

from ledger.campaign.games import installed_games
from ledger.events.realm import Land
from ledger.values.calendar import Calendar, gregorian
from ledger.values.dice import Roll
from ledger.values.ids import Id
from projections.visibility import GM, PUBLIC, Viewer, seen, seen_happening
from projections.world import Army, Battle, Character, Faction, Region, Unit, World

EVENTS = list(installed_games().events)
# Every event happens to the keeper, in a battle with the foe and in the foe's region.
KEEPER, FOE, BYSTANDER, UNIT, ARMY, CHARACTER, REGION, BATTLE, ROUTE = range(1, 10)
FIELDS_OF = {
    KEEPER: "faction",
    FOE: "other captor owner former_owner winner factions lent_to ceded payer",
    UNIT: "unit units into first striker target targets allies piece troops tense attackers defenders",
    ARMY: "army invader who thing about parties",
    CHARACTER: "character commander trainers player mage",
    REGION: "region port ports seas borders",
    BATTLE: "battle",
    ROUTE: "route",
}
IDS = {field: thing for thing, fields in FIELDS_OF.items() for field in fields.split()}
IDS_BY_TYPE = {
    "UnitTransferred.left": FOE,
    "ArmyMoved.left": REGION,
    "MaharTurnBegan.recovered": UNIT,
    **{f"{kind}.other": UNIT for kind in ("UnitSplit", "UnitDetached", "UnitAbsorbed")},
}
SECRET_NAMES = {UNIT: "Unit731", ARMY: "Army592", CHARACTER: "Hero408", ROUTE: "Route266"}
# What docs/gm/reports.md lets everyone know.
PUBLIC_FIELDS = {
    "CampaignStarted.name",
    "FactionColoured.colour",
    "RegionPlaced.spot",
    "HouseRuleSet.setting",
    "HouseRuleSet.before",
    "HouseRuleSet.value",
    "BattleRecorded.name",
    "AllianceMade.terms",
    "RegionFreed.cause",
    "RegionRavaged.act",
    "RegionAdded.name",
}
# A house book may make a field or a saying public. Then it is no secret.
NOT_MADE_PUBLIC = {("seen_by",): ("gm", "owner"), ("to_everyone",): (False,)}
# What holds a modifier of the GM's, or is made from one.
GMS_FIELDS = {"weights", "passes_up_to", "hit", "kill", "values", "modifier", "key"}
# An order, and what bears on it.
ORDERS = {"CompanyOrdered", "PointsAssigned", "HostDrawnUp", "ArmyDeployed", "OrdersSubmitted"}


def stage():
    world = World()
    for id, name in ((KEEPER, "Keeper"), (FOE, "Foe"), (BYSTANDER, "Bystander")):
        world.enrol(world.factions, Faction(id=id, name=name, income=0))
    own = {"faction": KEEPER}
    world.enrol(world.units, Unit(id=UNIT, name="", type="", mount=0, **own))
    world.enrol(world.armies, Army(id=ARMY, name="", region=REGION, commander=None, **own))
    world.enrol(world.characters, Character(id=CHARACTER, name="", skills={}, **own))
    world.enrol(world.battles, Battle(id=BATTLE, name="Ford", day=0, factions=(KEEPER, FOE)))
    land = Land.model_construct()
    world.enrol(world.regions, Region(id=REGION, name="", land=land, owner=FOE, holder=FOE))
    world.names |= SECRET_NAMES | {REGION: "Vale"}
    return world


class Planter:
    """Makes an event from its field types alone, and notes which field holds each marker."""

    def __init__(self, model, seed):
        self.kind, self.chance, self.markers = model.kind, Random(seed), {}
        self.event = self.value(model, ())

    def value(self, shape, path):
        origin, parts = get_origin(shape), get_args(shape)
        if path[-1:] in NOT_MADE_PUBLIC:
            return self.chance.choice(NOT_MADE_PUBLIC[path[-1:]])
        if origin is Annotated:
            return self.value(parts[0], path)
        if origin in (Union, UnionType):
            return self.value(next(part for part in parts if part is not NoneType), path)
        if origin is Literal:
            return self.chance.choice(parts)
        if origin is tuple:
            return tuple(self.value(part, path) for part in parts if part is not ...)
        if origin is dict:
            key = UNIT if parts[0] == Id else self.value(parts[0], path)
            return {key: self.value(parts[1], path)}
        if shape is Calendar:
            return gregorian()
        if issubclass(shape, BaseModel):
            fields = shape.model_fields.items()
            values = {name: self.value(field.annotation, (*path, name)) for name, field in fields}
            return shape.model_construct(**values | ({"typed": True} if shape is Roll else {}))
        return self.chance.random() < 0.5 if shape is bool else self.planted(shape, path)

    def planted(self, shape, path):
        thing = IDS_BY_TYPE.get(f"{self.kind}.{path[0]}") or IDS.get(path[-1])
        if shape is int and thing:
            return thing
        number = self.chance.randrange(10**8, 10**9)
        self.markers[str(number)] = path
        return number if shape in (int, float) else f"text{number}"

    def told_to(self, viewer):
        then = seen_happening(viewer, stage(), self.event, lambda: None)
        later = seen(viewer, stage(), self.event)
        return f"{then.text if then else ''}{later or ''}".replace(",", "")

    def fields_in(self, text):
        return {path for marker, path in self.markers.items() if marker in text}


def leaks(model):
    for seed in range(8):
        planter = Planter(model, seed)
        for stranger in (PUBLIC, Viewer(BYSTANDER)):
            text = planter.told_to(stranger)
            yield from (name for name in SECRET_NAMES.values() if name in text)
            fields = {f"{model.kind}.{path[0]}" for path in planter.fields_in(text)}
            yield from fields - PUBLIC_FIELDS
        foes, own = planter.told_to(Viewer(FOE)), planter.told_to(Viewer(KEEPER))
        if SECRET_NAMES[ARMY] in foes or (foes and model.kind in ORDERS):
            yield foes
        for text in (foes, own):
            yield from ["typed"] * ("typed" in text)
            last_war = ".last_war." in model.__module__
            paths = planter.fields_in(text)
            yield from (p for p in paths if set(p) & (GMS_FIELDS if last_war else {"key"}))


@pytest.mark.parametrize("model", EVENTS, ids=lambda model: model.kind)
def test_every_event_declares_its_audience_and_keeps_its_secrets(model):
    audience, event = model.audience, Planter(model, 0).event
    parts = audience.all, audience.outline, audience.when, audience.victims, audience.onlookers
    named = set(" ".join(parts).split())
    assert [field for field in named - {"everyone"} if not hasattr(event, field)] == []
    assert bool(audience.outline or audience.onlookers) == bool(audience.says)
    assert bool(audience.victims) == bool(audience.victims_hear)
    assert seen(GM, stage(), event)
    assert list(leaks(model)) == []


def test_the_search_finds_each_kind_of_secret_once_everyone_is_told_all(monkeypatch):
    models = {model.kind: model for model in EVENTS}
    everything = models["HouseRuleSet"].audience
    for kind in ("FateRolled", "CompanyOrdered", "WagesPaid"):
        monkeypatch.setattr(models[kind], "audience", everything)
    assert {"Army592", ("weights",)} <= set(leaks(models["FateRolled"]))
    assert "CompanyOrdered.causes" in set(leaks(models["CompanyOrdered"]))
    assert {"Unit731", "WagesPaid.amount"} <= set(leaks(models["WagesPaid"]))
    monkeypatch.setattr("ledger.events.base.veiled", lambda event: event)
    assert {"typed", ("roll", "key")} <= set(leaks(models["RevoltRolled"]))


def told_of_the_last_battle(gm, faction):
    with gm.open() as campaign:
        reader = campaign.viewer(faction)
        battle = campaign.battles(reader)[-1]
        return "\n".join(each.text for each in campaign.battle_replay(battle.id, reader).frames)


def test_a_winner_learns_neither_the_name_of_the_beaten_army_nor_the_odds_of_its_fate(besieging):
    besieging.play("""
        unit raise Few --faction Karsk --men 60 --skill 3
        army form Whisper --faction Karsk --region Keep --unit Few
        unit raise Host --faction Valdor --men 300 --skill 18
        rule set shaken-break 1
        rule set mauled-break 1
        rule set tech 1000
        rule set army-safe 1000
        battle fight Ford --attacker Host --defender Few --system last-war
    """)
    assert "The fate of Whisper, at " in told_of_the_last_battle(besieging, None)
    assert "The fate of Whisper: away." in told_of_the_last_battle(besieging, "Karsk")
    assert "Whisper" not in told_of_the_last_battle(besieging, "Valdor")


def test_in_a_chronicle_war_each_side_reads_only_its_own_orders(valdor):
    valdor.play("""
        faction add Karsk
        unit raise Axes --faction Karsk --men 500 --skill 12
        battle fight Ford --attacker Pikes --defender Axes --system chronicle
    """)
    orders = {
        reader: [line for line in told_of_the_last_battle(valdor, reader).split("\n") if "was told to" in line]
        for reader in (None, "Valdor", "Karsk")
    }  # fmt: skip
    assert orders["Valdor"]
    assert set(orders["Valdor"]).isdisjoint(orders["Karsk"])
    assert sorted(orders["Valdor"] + orders["Karsk"]) == sorted(orders[None])
