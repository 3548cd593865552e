"""Numbers as spreadsheets write them, and those that could mean two things."""

import pytest

from tests.files.saving import imported, refusal


def row(men="100", skill="12", price="0", weapon="0", condition="1"):
    cells = ";".join((men, skill, price, weapon, condition))
    return f"name;faction;men;skill;kit_price;weapon;condition\nPikes;Valdor;{cells}\n"


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ({"men": "1,000", "skill": "11.5"}, {"men": 1000, "skill": 11.5}),
        ({"men": "1.000", "skill": "11,5"}, {"men": 1000, "skill": 11.5}),
        ({"men": "1.500"}, {"men": 1500}),
        ({"men": "1,500", "skill": "11,5"}, {"men": 1500, "skill": 11.5}),
        ({"men": "1 000", "price": "2\u202f500"}, {"men": 1000, "kit_price": 2500}),
        ({"men": "1'000"}, {"men": 1000}),
        ({"men": "1.2E+03"}, {"men": 1200}),
        ({"men": "1000.0"}, {"men": 1000}),
        ({"men": "\uff12\uff10\uff10"}, {"men": 200}),
        ({"price": "$1,200.00"}, {"kit_price": 1200}),
        ({"price": "R$ 1.200,00"}, {"kit_price": 1200}),
        ({"price": "120 €"}, {"kit_price": 120}),
        ({"price": "$ -", "weapon": "-"}, {"kit_price": 0, "weapon": 0}),
        ({"weapon": "\u20131"}, {"weapon": -1}),
        ({"weapon": "+2"}, {"weapon": 2}),
        ({"condition": "87,5 %"}, {"condition": 0.875}),
    ],
)
def test_marks_and_signs(gm, cells, values):
    imported(gm, row(**cells))
    gm.has("Pikes", **values)


@pytest.mark.parametrize(
    ("cells", "doubt"),
    [
        ({"men": "1.000"}, 'men "1.000" could be 1 or 1000'),
        ({"men": "12.000", "skill": "11.5"}, 'men "12.000" could be 12 or 12000'),
        ({"men": "10,000", "skill": "11,5"}, 'men "10,000" could be 10000 or 10'),
        ({"price": "2.000", "skill": "11.5"}, 'kit-price "2.000" could be 2 or 2000'),
    ],
)
def test_thousands_never_shrink_to_units_unasked(gm, cells, doubt):
    message = refusal(gm, row(**cells))
    assert f"line 2: {doubt}" in message
    assert "--decimal" in message


@pytest.mark.parametrize(("mark", "men"), [("comma", 10_000), ("point", 10)])
def test_the_flag_settles_it(gm, mark, men):
    imported(gm, row(men="10.000"), f"--decimal {mark}")
    gm.has("Pikes", men=men)


@pytest.mark.parametrize(
    "cells",
    [{"men": "100.5"}, {"men": "about 100"}, {"skill": "nan"}, {"condition": "9e999999999%"}],
)
def test_what_is_no_such_number_is_a_bad_row(gm, cells):
    (field,) = cells
    assert f"line 2: {field.capitalize()} must be" in refusal(gm, row(**cells))


def test_an_unquoted_thousands_comma_does_not_shift_the_row_into_an_empty_column(gm):
    content = "name,faction,men,skill,notes\nBows,Valdor,300,12,\nPikes,Valdor,10,100,12,\n"
    assert "line 3: It has more cells" in refusal(gm, content)
