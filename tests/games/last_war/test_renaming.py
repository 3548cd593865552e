from ledger import commands


def test_a_renamed_army_keeps_its_orders_its_dice_and_its_past(peace):
    peace.submit(Valdor="forced march Host: Ford")
    keys = [roll.key for roll in peace.campaign.coming_rolls()]
    peace("army rename Host Vanguard")
    assert [roll.key for roll in peace.campaign.coming_rolls()] == keys
    assert "forced-march/1203/host" in keys
    peace.do(commands.Advance(years=1))
    assert peace.where("Vanguard") == "Ford"
    history = peace.reads("history Vanguard")
    assert "Pikes joined Host." in history
    assert "Vanguard moved from Vale to Ford." in history
    assert "army rename Host Vanguard" in peace.reads("log")


def test_a_sheet_written_before_the_renaming_still_finds_the_army(peace):
    peace("army rename Host Vanguard")
    assert [order.text for order in peace.check("move Host: Ford").orders] == [
        "move Vanguard: Ford"
    ]


def test_the_name_is_its_own_factions_secret_and_must_be_free(peace):
    assert "exists already" in peace.is_refused("army rename Host horde")
    peace("army rename Host Vanguard")
    assert "Host was renamed Vanguard." in peace.reads("report --faction Valdor")
    assert "Vanguard" not in peace.reads("report --faction Karsk")


def test_a_renaming_is_corrected_and_undone(peace):
    entry = peace("army rename Host Vangaurd")["entry"]
    peace("army move Vangaurd Ford")
    peace("correct", entry, "new=Vanguard")
    assert peace.where("Vanguard") == "Ford"
    peace.play("undo \n undo \n undo")
    assert peace.where("Host") == "Vale"
