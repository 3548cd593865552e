"""The book's words, used once."""

from tests.house.books import CAMP, WORKED


def test_many_things_change_in_one_entry_with_no_book(company):
    company.play("faction add Karsk \n unit raise Guard --faction Karsk --men 100 --skill 9 --free")
    company("""rule apply "men -= 2%" --for unit --when "faction.name = 'Valdor'" """)
    assert [company.value(unit, "men") for unit in ("Pikes", "Bows", "Guard")] == [392, 245, 100]
    company("undo")
    assert [company.value(unit, "men") for unit in ("Pikes", "Bows")] == [400, 250]


def test_a_roll_is_recorded_and_the_next_has_other_dice(company):
    for _ in range(2):
        company("dice roll 3d6+100")
    rolls = [each["data"] for each in company.events("BookRolled")]
    assert len({each["rolls"][0]["key"] for each in rolls}) == 2
    assert all(each["total"] == (sum(each["rolls"][0]["faces"]) + 100) * 10**6 for each in rolls)


def test_physical_dice_are_typed_in(company):
    company.imports(WORKED + CAMP)
    assert "3d6 came to 11" in company.reads("dice roll 3d6 --roll 3d6=11")
    assert "does not fit" in company.is_refused("dice roll 3d6 --roll 3d6=19")
    told = company.reads("rule roll Camp --on Pikes --roll camp=2 --roll die-1=17")
    assert "Camp fever took hold in Pikes." in told
    company.has("Pikes", men=383)


def test_what_cannot_be_done_by_hand_is_refused(company):
    company.imports(WORKED + CAMP)
    assert 'no faction value "supplies"' in company.is_refused("rule roll Camp --on Valdor")
    assert 'mean "men"' in company.is_refused("rule apply", "mem -= 1")
    assert "no dice" in company.is_refused("dice roll 7")
    company.play("faction add Karsk \n unit raise Guard --faction Karsk --men 100 --skill 9 --free")
    company("battle begin Ford --attacker Pikes --defender Guard --system mahar")
    assert "Pikes is in a battle" in company.is_refused("rule apply", "men -= 1")
