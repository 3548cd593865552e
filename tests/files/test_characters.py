import pytest

from tests.files.saving import imported, refusal

TABLE = "name,faction,leadership,riding\nInês,Valdor,12,13\n"


def skills(gm, name="Inês"):
    return gm("character show", name)["skills"]


@pytest.mark.parametrize(
    "content",
    [
        TABLE,
        "Personagem;Facção;Liderança;Equitação;Idade\nInês;Valdor;12,0;13;40\n",
        "Personaggio;Fazione;Abilità\nInês;Valdor;comando 12, cavalcare 13\n",
        'name,faction,skills\nInês,Valdor,"Leadership-12; riding: 13"\n',
        "name,faction,leadership,riding,strategy\nInês,Valdor,12,13,-\n",
    ],
)
def test_skills_come_from_columns_or_from_a_list(gm, content):
    assert imported(gm, content)["kind"] == "characters"
    assert skills(gm) == {"leadership": 12, "riding": 13}


def test_any_column_of_numbers_is_a_skill_and_the_rest_are_named(gm):
    content = "character,faction,Tactics,motto,pay\nInês,Valdor,14,Onward,$50\nTom,Valdor,-,\n"
    assert imported(gm, content)["ignored_columns"] == ["motto", "pay"]
    assert (skills(gm), skills(gm, "Tom")) == ({"tactics": 14}, {})


def test_skills_change_only_with_update(gm):
    imported(gm, TABLE)
    assert imported(gm, TABLE.replace("12", "15"))["left_alone"] == ["Inês"]
    assert skills(gm)["leadership"] == 12
    assert imported(gm, TABLE.replace("12", "15"), "--update")["updated"] == ["Inês"]
    assert skills(gm) == {"leadership": 15, "riding": 13}


def test_update_does_not_pass_over_a_change_of_side_in_silence(gm):
    imported(gm, TABLE)
    assert "Inês serves Valdor" in refusal(gm, TABLE.replace("Valdor", "Karsk"), "--update")


def test_an_imported_skill_can_be_corrected(gm):
    gm(f"correct {imported(gm, TABLE)['entry']} Inês.riding=9")
    assert skills(gm) == {"leadership": 12, "riding": 9}


def test_a_name_that_two_factions_use_is_told_apart(gm):
    answer = imported(gm, TABLE + "Inês,Karsk,9,8\n")
    assert answer["told_apart"] == ["Inês (Valdor)", "Inês (Karsk)"]
    assert skills(gm, "Inês (Karsk)") == {"leadership": 9, "riding": 8}


def test_a_number_that_is_part_of_a_name_is_no_skill(gm):
    content = "Title,Nth,faction,leadership\nKing,3,Valdor,12\n"
    imported(gm, content, "--column Title=name --column Nth=name")
    assert skills(gm, "King 3") == {"leadership": 12}
