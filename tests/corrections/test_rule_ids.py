"""Invariant 22: no correction or merge can point a command at another thing."""

import pytest

PEACE = "make peace: {}, tribute 20000 for 9 turns from {}"
FIRST, SECOND = "Tribute of 1203 from Karsk to Valdor", "Tribute of 1204 from Ilmar to Valdor"


def make_peace(war, other):
    war.turn(Valdor=PEACE.format(other, other), **{other: PEACE.format("Valdor", other)})


def states(war):
    return {each["name"]: each["state"] for each in war("contract list")["contracts"]}


@pytest.fixture
def tributes(war):
    war("state war Valdor Ilmar")
    war("timeline fork before")
    make_peace(war, "Karsk")
    make_peace(war, "Ilmar")
    return war


def first_sheet(war):
    return war.events("OrdersSubmitted")[0]["entry"]


def test_ending_a_tribute_that_no_longer_comes_to_be_is_a_conflict(tributes):
    tributes("contract end", FIRST)
    refusal = tributes.is_refused("correct", first_sheet(tributes), "--drop")
    assert f'There is no contract "{FIRST}"' in " ".join(refusal.split())
    tributes("correct", first_sheet(tributes), "--drop", "--drop-conflicts")
    assert states(tributes) == {SECOND: "active"}


def test_a_later_tribute_is_still_the_one_that_is_ended(tributes):
    tributes("contract end", SECOND)
    tributes("correct", first_sheet(tributes), "--drop")
    assert states(tributes) == {SECOND: "ended"}


def test_and_after_its_payers_name_is_mended(tributes):
    tributes("contract end", SECOND)
    ilmar = tributes.events("FactionAdded")[2]["entry"]
    tributes("correct", ilmar, "name=Ilmaren")
    assert states(tributes) == {FIRST: "active", SECOND.replace("Ilmar", "Ilmaren"): "ended"}


def test_a_merge_that_brings_an_earlier_tribute_ends_the_same_one(war):
    war.play("state war Valdor Ilmar \n timeline fork b")
    make_peace(war, "Karsk")
    war.play("timeline switch b \n advance --years 1")
    make_peace(war, "Ilmar")
    war("contract end", SECOND)
    war.play("timeline switch main \n timeline merge b")
    assert states(war) == {FIRST: "active", SECOND: "ended"}


RAIDS = '''
class Raided(plugin.Event):
    audience = plugin.Audience()

    raider: {id}
    first: {count}

    def subjects(self):
        return (self.raider,)

    def tell(self, names):
        return f"{{names[self.raider]}} raided with {{self.first}} men first."


plugin.stands(Raided, gist="raider first")


class Raid(plugin.Command):
    """Raid."""

    kind = "supply raid"
    positional = ("unit",)

    unit: Annotated[plugin.UnitRef, doc("The unit.")]
    first: Annotated[int, doc("Men.")]

    def decide(self, world, dice):
        yield Raided(day=world.day, raider=self.unit, first=self.first)


Supply.events = lambda self: [StockChanged, WentHungry, Raided]
Supply.commands = lambda self: [StockUnit, Raid]
'''


def raid_on_a_what_if(gm, games, **types):
    """Both sides give out the id 2, which is also the count."""
    games.install()
    source = games.folder / "warledger_supply.py"
    source.write_text(source.read_text() + RAIDS.format(**types))
    gm.play("""
        faction add Valdor
        timeline fork b
        unit raise Guard --faction Valdor --men 50 --skill 9 --free
        --timeline b unit raise Riders --faction Valdor --men 50 --skill 9 --free
        --timeline b supply raid Riders --first 2
    """)


def raids(gm):
    return [each["text"] for each in gm.events("Raided")]


def test_an_outside_games_typed_event_comes_through_a_merge_once(gm, games):
    raid_on_a_what_if(gm, games, id="plugin.Id", count="plugin.Count")
    gm("timeline merge b --keep-outcomes")
    assert raids(gm) == ["Riders raided with 2 men first."]


@pytest.mark.parametrize("plain", ["int", "int | None", 'Annotated[int, doc("Who.")]'])
def test_with_plain_ints_it_is_right_or_refused_with_the_step_to_take(gm, games, plain):
    raid_on_a_what_if(gm, games, id=plain, count="int")
    refusal = " ".join(gm.is_refused("timeline merge b --keep-outcomes --drop-conflicts").split())
    assert "whether Raided.raider is an id" in refusal
    assert "`plugin.Id`" in refusal
    gm("timeline merge b --refight")
    assert raids(gm) == ["Riders raided with 2 men first."]
