import pytest

WORKED = "loan add Debt --borrower Karsk --lender Valdor --amount 1200000 --rate 12 --months 12"


@pytest.fixture
def lent(gm):
    gm.play(
        f"faction add Valdor --treasury 2000000 \n faction add Karsk --treasury 100000 \n {WORKED}"
    )
    return gm


def test_the_worked_loan(either):
    either.play(
        f"faction add Valdor --treasury 1200000 \n faction add Karsk --treasury 79423 \n {WORKED}"
    )
    loan = either("loan show Debt")
    assert (loan["balance"], loan["instalment"], loan["arrears"]) == (1_200_000, 106_619, 0)
    assert [each["amount"] for each in loan["schedule"]] == [106_619] * 11 + [106_614]
    assert sum(each["interest"] for each in loan["schedule"]) == 79_423
    either("advance --years 2")
    assert (either.treasury("Valdor"), either.treasury("Karsk")) == (1_279_423, 0)
    loan = either("loan show Debt")
    assert (loan["state"], loan["balance"], loan["schedule"]) == ("repaid", 0, [])


@pytest.mark.parametrize(
    ("amount", "months", "instalments"),
    [(100, 3, [33, 33, 34]), (200, 3, [67, 67, 66]), (2, 3, [1, 1]), (1, 4, [0, 0, 0, 1])],
)
def test_the_last_instalment_settles_the_rest(lent, amount, months, instalments):
    lent(f"loan add Small --borrower Karsk --amount {amount} --rate 0 --months {months}")
    assert [each["amount"] for each in lent("loan show Small")["schedule"]] == instalments


def test_repaying_a_part_shortens_the_loan(lent):
    lent("loan repay Debt --amount 1000000")
    # 200,000 at 1% a month: 2,000 of interest, then 954 on the 95,381 that is left.
    assert [each["amount"] for each in lent("loan show Debt")["schedule"]] == [106_619, 96_335]
    assert "only 200,000" in lent.is_refused("loan repay Debt --amount 200001")


@pytest.mark.parametrize(("how", "paid"), [("repay", 106_619 + 1_105_381), ("forgive", 106_619)])
def test_a_loan_that_is_repaid_or_forgiven_is_never_charged_again(lent, how, paid):
    lent.play(f"advance --months 1 \n loan {how} Debt \n advance --years 2")
    assert (lent.treasury("Valdor"), lent.treasury("Karsk")) == (800_000 + paid, 1_300_000 - paid)
    assert [step["after"] for step in lent("why Debt balance")["steps"]] == [
        1_200_000,
        1_105_381,
        0,
    ]
    lent.is_refused("loan repay Debt")


def test_missed_instalments_wait_as_arrears_and_a_repayment_goes_to_them_first(lent):
    lent.play("faction set Karsk treasury=0 \n advance --months 2")
    loan = lent("loan show Debt")
    assert (loan["balance"], loan["arrears"]) == (1_200_000, 2 * 106_619)
    lent.play("faction credit Karsk 110000 \n loan repay Debt --amount 106619")
    loan = lent("loan show Debt")
    assert (loan["balance"], loan["arrears"], loan["interest_paid"]) == (1_105_381, 106_619, 12_000)
    lent.play("faction credit Karsk 2000000 \n advance --years 1")
    assert lent.treasury("Valdor") == 2_079_423


def test_a_corrected_rate_changes_every_instalment(lent):
    lent.play("advance --months 6 \n tag dear \n correct 4 rate=0")
    assert lent("loan show Debt")["balance"] == 600_000
    assert lent("diff dear main")["loans"][0]["changes"]["instalment"] == [106_619, 100_000]
    lent("undo")
    assert lent("loan show Debt")["instalment"] == 106_619


def test_a_forecast_supposes_commands_and_writes_nothing(lent):
    head = lent("status")["head"]
    plain = lent("forecast")
    assert [each["treasury"] for each in plain["factions"]] == [2_079_423, 1_300_000 - 1_279_423]
    assert plain["missed"] == []
    rash = lent(
        "forecast --months 2",
        *("--with", "faction add Orm"),
        *("--with", "faction pay Karsk Orm 1190000"),
    )
    karsk = rash["factions"][1]
    assert (karsk["runs_out"], karsk["short"]) == ("1203-03-01", 2 * 106_619 - 110_000)
    assert [(each["date"], each["amount"]) for each in rash["missed"]] == [("1203-03-01", 106_619)]
    assert (lent("status")["head"], lent.treasury("Karsk")) == (head, 1_300_000)
    assert "would be refused" in lent.is_refused("forecast --with 'faction debit Karsk 9999999'")
    assert "game command" in lent.is_refused("forecast --with undo")


def test_the_books_of_a_year(lent):
    lent.play("faction debit Karsk 5 --category wine \n advance --to 1204-06-01")
    valdor, karsk = lent("audit books --year 1203")["factions"]
    # Eleven instalments fall in 1203, and leave 105,558.
    assert {each["category"]: (each["received"], each["paid"]) for each in karsk["categories"]} == {
        "opening treasury": (100_000, 0),
        "loans": (1_200_000, 1_200_000 - 105_558),
        "interest": (0, 79_423 - 1_056),
        "wine": (0, 5),
    }
    assert karsk["debts"] == [{"name": "Debt", "other": "Valdor", "owed": 105_558, "arrears": 0}]
    assert valdor["claims"] == [{"name": "Debt", "other": "Karsk", "owed": 105_558, "arrears": 0}]
    (later,) = lent("audit books --year 1204 --faction Karsk")["factions"]
    assert (later["opening"], later["debts"]) == (karsk["closing"], [])
    assert later["closing"] == later["opening"] - 106_614
    assert "1203 to 1204" in lent.is_refused("audit books --year 1205")
