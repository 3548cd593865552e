"""The book against corrections, merges and kept outcomes."""

from tests.house.books import CAMP, WORKED, rule

GLORY = "[fields.unit.glory]\nstart = 0"


def test_a_mended_book_plays_the_years_again_with_the_same_dice(company):
    book = WORKED + CAMP + rule("roll Camp", name="Life")
    mended = company.file(book.replace("2%", "1%"), "mended.toml")
    company("rule import", mended)
    company("advance --years 3")
    played_right = company.world()
    company.play("undo \n undo")
    entry = company.imports(book)["entry"]
    company("advance --years 3")
    assert company.world() != played_right
    company("correct", entry, "--book", mended)
    assert company.world() == played_right


def test_a_correction_carries_through_the_rules(company):
    raised = company.events("UnitRaised")[0]["entry"]
    company.imports(WORKED)
    company.play("unit set Pikes supplies+=1 \n advance --months 1")
    company("correct", raised, "men=800")
    assert company.values("Pikes", "men supplies") == (784, 3)


def test_with_kept_outcomes_the_clocks_rules_run_again_and_a_battles_stand(company):
    raised = company.events("UnitRaised")[0]["entry"]
    yearly = rule("men -= 10%", name="Age", every="year")
    company.imports(GLORY + yearly + rule("glory += men", every="battle"))
    company.play("battle record Ford --loss Pikes=0 \n advance --months 2")
    company("correct", raised, "men=800", "--keep-outcomes")
    assert company.values("Pikes", "men glory") == (720, 400)
    company("correct", company.events("UnitRaised")[0]["entry"], "men=900", "--refight")
    assert company.values("Pikes", "men glory") == (810, 900)


def test_a_book_put_in_before_a_kept_battle_has_no_say_on_it(company):
    entry = company.imports(GLORY)["entry"]
    company("battle record Ford --loss Pikes=0")
    mended = company.file(GLORY + rule("glory += 1", every="battle"))
    company("correct", entry, "--book", mended, "--keep-outcomes")
    company("advance --days 1")
    assert company.value("Pikes", "glory") == 0


def test_a_ruling_on_a_field_is_corrected_and_named_when_it_swallows(worked):
    first = worked("unit set Pikes supplies=3")["entry"]
    worked("unit set Pikes supplies=5")
    assert "supplies" in worked.reads("correct", first, "supplies=4")
    assert [step["after"] for step in worked("why Pikes supplies")["steps"]] == [2, 4, 5]


def test_a_what_ifs_book_and_rolls_are_merged(company):
    company.play("timeline fork b \n timeline switch b")
    company("unit raise New --faction Valdor --men 100 --skill 9 --free")
    company.imports(WORKED + CAMP + rule("men -= 1", when='name = "New"'))
    company("rule roll Camp --on New --roll camp=12")
    company.play("timeline switch main \n unit raise Other --faction Valdor --men 50 --skill 9")
    company.play("timeline merge b \n advance --months 1")
    assert company.values("New", "men supplies") == (97, 3)
    assert company.values("Other", "men supplies") == (49, 2)
