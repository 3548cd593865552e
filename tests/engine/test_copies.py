"""A copy of a world is as a snapshot of it, and shares nothing that can change."""

from dataclasses import fields, is_dataclass

from pydantic import BaseModel

from projections.snapshots import copy_of, freeze


def changeable(value):
    """The identity of each list, dict and record in it that a projection could change."""
    if isinstance(value, BaseModel):
        parts = [getattr(value, name) for name in type(value).model_fields]
    elif is_dataclass(value):
        parts = [getattr(value, each.name) for each in fields(value)]
    elif isinstance(value, dict | list | tuple | set):
        parts = value.values() if isinstance(value, dict) else value
    else:
        return set()
    is_frozen = isinstance(value, BaseModel | tuple) or type(value).__hash__
    return {each for part in parts for each in changeable(part)} | (
        set() if is_frozen else {id(value)}
    )


def test_a_copy_of_a_war_with_a_siege_and_an_open_battle(besieging):
    besieging.play("""
        state war Valdor Karsk
        unit raise Guard --faction Karsk --men 500 --skill 10
        battle begin Sally --attacker Guard --defender Pikes
    """)
    with besieging.open() as campaign:
        world = campaign.world()
    copy = copy_of(world)
    assert (freeze(copy), copy.games) == (freeze(world), world.games)
    assert changeable(copy).isdisjoint(changeable(world))
    assert copy.units.find("guard") is copy.units[max(copy.units)]
