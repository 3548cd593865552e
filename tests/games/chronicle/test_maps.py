import pytest

from tests.games.chronicle.table import area, company, front, opening

STARTS = area("Camp", 'start = "attackers"') + area("Town", 'start = "defenders"')


def test_the_usual_fronts_run_through_every_area_between_the_starts(table):
    table.begin(STARTS + area("Bridge") + area("Gate"))
    assert table.now.map[:2] == [
        "Attackers (attacking, initiative 0): Camp [A] > Bridge [D] > Gate [D] > Town [D]",
        "Defenders (defending, initiative 0): Town [D] > Gate [D] > Bridge [D] > Camp [A]",
    ]
    table.has("Pikes", area="Camp")
    table.has("Guard", area="Town")


def test_fields_and_fixed_words_are_read_in_any_case_and_one_name_needs_no_list(table):
    table.begin("""
        [[Area]]
        Name = "Moat"
        Conditions = "Bad-Weather"
        [[front]]
        name = "Sortie"
        side = "Defenders"
        stance = "Attack"
        areas = "moat"
        [company]
        name = "Van"
        troops = "pikes"
    """)
    assert table.now.map[0].startswith("Sortie (attacking")
    table("chronicle initiative --roll attackers=9 --roll sortie=3 \n chronicle order van Advance")
    assert table.test.difficulty == 9 + 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "has no [[area]]"),
        ("[[area]", "not valid TOML"),
        (area("Moat", "dificulty = 3"), 'no field "dificulty"'),
        (area("Moat", "difficulty = -1"), "at least 0"),
        (area("Moat", 'conditions = ["fog"]'), "fog"),
        (area("Moat") + area("moat"), "the area Moat twice"),
        (STARTS + area("Fleet", 'start = "attackers"'), "a start for the attackers twice"),
        (area("Moat") + front("Left", "attackers", "Mote"), 'Did you mean "Moat"'),
        (area("Moat") + front("Left", "attackers", "Moat Moat"), "Left the area Moat twice"),
        (STARTS + front("Left", "defenders", "Camp Town"), "from Town towards Camp"),
        (front("Attackers", "defenders", ""), "the front Attackers twice"),
        (company("Van", "Pikes Guard"), "troops of one side"),
        (company("Van", "Bills"), "troops of one side"),
        (company("Van", ""), "troops of one side"),
        (company("Van", "Pikes", more='front = "Defenders"'), "no front of the attackers"),
        (company("Guard", "Pikes"), "Two companies are named Guard"),
    ],
)
def test_a_faulty_map_is_refused_with_its_cause(table, text, cause):
    assert cause in table.refuses(opening(), map=text)


def test_a_map_saved_on_windows_is_the_same_map(valdor, tmp_path):
    text = area("Pont-à-Mousson") + company("Van", "Pikes")
    (tmp_path / "war.toml").write_bytes(text.replace("\n", "\r\n").encode("utf-16"))
    valdor("unit raise Guard --faction Valdor --men 100 --skill 10 --free")
    assert "> Pont-à-Mousson [D] >" in valdor.reads(opening(more="--map war.toml"))
