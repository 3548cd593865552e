"""What formulas come to, and what is refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger.commands import ApplyRule
from ledger.errors import Refused
from ledger.rules.house.reading import FaultyBook, book_of
from tests.house.books import CAMP, WORKED, rule

FIELDS = """
[fields.unit.whole]
start = 0
[fields.unit.part]
start = 0.0
[fields.unit.wet]
start = true
[fields.unit.motto]
start = "Hold"
"""
SUMS = [
    ("whole = 29 * 0.02 * 50", "whole", 29),
    ("whole = 7 / 2", "whole", 3),
    ("whole = -7 / 2", "whole", -3),
    ("whole = round(5 / 2) + floor(-1 / 2)", "whole", 2),
    ("whole = min(men, 3, 9) + max(1, 2) * 10", "whole", 23),
    ("whole = sum(faction.units, men) + count(faction.units, men > 300)", "whole", 651),
    ("whole = 1 + army.commander.leadership + region.owner.treasury", "whole", 1),
    ("whole = year * 100 + month", "whole", 120311),
    ("part = 1 / 3", "part", 0.333333),
    ("men -= if(wet, 2%, 1%)", "men", 392),
    ("men -= max(1%, 10) + 1%", "men", 386),
    ("men += men * 1%", "men", 404),
    ("morale += 50", "morale", 10),
    ("wet = type in ('Light Infantry', 'ships') and not army", "wet", True),
    ("wet = faction != 'valdor' or motto not in ('hold')", "wet", False),
    ("motto = if(attack >= 10, 'On', motto)", "motto", "On"),
]


def test_what_formulas_come_to(company):
    company.imports(FIELDS)
    for effect, field, value in SUMS:
        company("rule apply", effect, "--when", "name = 'Pikes'")
        assert company.value("Pikes", field) == value, effect
        company("undo")


def test_through_a_missing_link_an_effect_does_nothing(company):
    before = company.world()
    assert "changed nothing" in company.reads("rule apply", "region.food += 5")
    assert company.world() == before


def test_links_lead_to_the_map_and_its_people(company):
    company.play("""
        region add Vale --owner Valdor --city 2 --food 10
        character add Ada --faction Valdor --skill leadership=14
        army form Host --faction Valdor --region Vale --unit Pikes --commander Ada
    """)
    effects = "region.food -= army.commander.leadership / 2", "army.commander.skills.lore += 3"
    company("rule apply", *effects, "owner.income = region.city * 100", "--when", "army")
    assert (company.value("Vale", "food"), company.value("Ada", "lore")) == (3, 3)
    assert company("why Valdor income")["steps"][-1]["after"] == 200


def faults(text):
    with pytest.raises(FaultyBook) as refusal:
        book_of(text)
    return refusal.value.faults


def line_with(text, words):
    return next(nth for nth, line in enumerate(text.splitlines(), 1) if words in line)


@pytest.mark.parametrize(
    ("right", "wrong", "told"),
    [
        ("supplies -= 1", "suplies -= 1", 'Did you mean "supplies"'),
        ("region.city = 0", "region.citty = 0", 'Did you mean "city"'),
        ("morale -= 1", "attack -= 1", "can only be read"),
        ("morale -= 1", "morale - 1", "is no effect"),
        ("men -= 2%", "men -= (2%", "ends too soon"),
        ("men -= 2%", "men -= name", "text where a number is needed"),
        ("men -= 2%", "men -= name.__class__", "Nothing can follow"),
        ("men -= 2%", "men -= won", 'no unit value "won"'),
        ("men -= 2%", "men -= 101d6", "1 to 100 dice"),
        ("men -= 2%", "men -= " + "-" * 50 + "1", "nests at most"),
        ("men -= 2%", "men -= " + "9" * 16, "A number is at most"),
        ("supplies = 0", r"name = '\u001b'", "control character"),
        ("men -= 2%", "roll Kamp", 'Did you mean "Camp"'),
        ("men -= 3d6", "roll Camp", "leads back to itself"),
        ("{name} went", "{nmae} went", 'Did you mean "name"'),
        ('name = "Winter"', 'name = "hunger"', "Two rules are named"),
        ("else = [", "els = [", 'Did you mean "else"'),
        ("max = 6", "max = 'six'", "Max"),
        ("faction.grain]", "faction.income]", "means something already"),
        ("start = 10", "start = = 10", "not TOML"),
        ('on = "4-10"', 'on = "4 to 10"', "one roll or on a span"),
    ],
)
def test_a_fault_has_its_line_and_the_nearest_name(right, wrong, told):
    text = (WORKED + CAMP).replace(right, wrong)
    assert [each.line for each in faults(text) if told in each.text] == [line_with(text, wrong)]


@pytest.mark.parametrize(
    ("rows", "told"),
    [
        ("5-10", "No row of Camp is on 4"),
        ("3-10", "Two rows of Camp are on 3"),
        ("4-13", "only 2 to 12"),
    ],
)
def test_a_tables_rows_cover_its_dice_exactly(rows, told):
    (fault,) = faults(WORKED + CAMP.replace("4-10", rows))
    assert told in fault.text


def test_a_book_is_checked_whole(company):
    text = WORKED.replace("supplies -= 1", "food -= 1").replace("men -= 2%", "mem -= 2%")
    refusal = company.is_refused("rule import", company.file(text))
    assert "2 faults" in refusal
    assert f"Line {line_with(text, 'food')}:" in refusal
    assert f"Line {line_with(text, 'mem')}:" in refusal


def test_tables_that_multiply_each_others_rolls_are_refused():
    tables = "".join(
        f'[tables.T{n}]\ndice = "d2"\nrows = [{{on = "1-2", do = {[f"roll T{n + 1}"] * 3 * (n < 40)}}}]\n'
        for n in range(41)
    )
    assert "more than 200 effects" in faults(tables + rule("roll T0"))[0].text


PIECES = [
    "men",
    "faction",
    ".",
    "grain",
    "units",
    "name",
    "2",
    "0",
    "1.5",
    "3%",
    "d6",
    "+",
    "-",
    "*",
    "/",
    "(",
    ")",
    ",",
    "=",
    "<",
    "in",
    "not",
    "and",
    "if",
    "sum",
    "min",
    "'a'",
    '"',
    "é",
]


def test_any_words_are_played_or_refused(worked):
    outcomes = set()

    @settings(max_examples=250)
    @given(
        st.lists(st.sampled_from(PIECES), min_size=1, max_size=7).map(" ".join)
        | st.text(max_size=8)
    )
    def check(formula):
        try:
            command = ApplyRule.from_text({}, [("effect", f"supplies += {formula}")])
            campaign.execute(command, dry_run=True)
            outcomes.add("played")
        except Refused:
            outcomes.add("refused")

    with worked.open() as campaign:
        check()
    assert outcomes == {"played", "refused"}
