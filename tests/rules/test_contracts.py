import pytest

from ledger.values import limits


@pytest.fixture
def two(gm):
    gm.play("faction add Valdor --treasury 1000 \n faction add Karsk --treasury 0")
    return gm


def treasuries(gm, *more):
    return [each["treasury"] for each in gm("status", *more)["factions"]]


def contract(gm, *more):
    return gm("contract list", *more)["contracts"][0]


def test_a_payment_is_one_entry_with_a_line_on_both_sides(two):
    entry = two("faction pay Valdor Karsk 300 --category ransom --why 'for the duke'")["entry"]
    lines = two(
        "query",
        f"SELECT faction, amount, category, other, why FROM treasury_lines WHERE entry = {entry}",
    )
    assert lines["rows"] == [
        ["Valdor", -300, "ransom", "Karsk", "for the duke"],
        ["Karsk", 300, "ransom", "Valdor", "for the duke"],
    ]
    assert treasuries(two) == [700, 300]
    assert [step["after"] for step in two("why Karsk treasury")["steps"]] == [0, 300]


def test_the_category_and_the_reason_reach_the_statement_and_the_export(two, tmp_path):
    two("faction credit Valdor 50 --category plunder --why 'the abbey'")
    two("faction debit Valdor 20 --category bribes")
    records = two("audit statement Valdor")["records"]
    assert [(r["category"], r["amount"], r["balance"], r["why"]) for r in records] == [
        ("opening treasury", 1000, 1000, None),
        ("plunder", 50, 1050, "the abbey"),
        ("bribes", -20, 1030, None),
    ]
    two("export books.csv --what treasury")
    for text in (two.reads("audit statement Valdor"), (tmp_path / "books.csv").read_text()):
        assert "plunder" in text
        assert "the abbey" in text


@pytest.mark.parametrize(
    ("flags", "dates"),
    [
        ("--times 2", ["1203-02-01", "1203-03-01"]),
        ("--every 5", ["1203-02-01", "1203-07-01", "1203-12-01"]),
        ("--first 1203-04-01 --times 1", ["1203-04-01"]),
        ("--first 1203-04-02 --times 1", ["1203-05-01"]),
        ("--first 1203-01-01 --times 1", ["1203-02-01"]),
    ],
)
def test_when_a_contract_falls(two, flags, dates):
    two(f"contract add Tribute --from Valdor --to Karsk --amount 100 {flags}")
    two("advance --years 1")
    assert [event["date"] for event in two.events("ContractPaid")] == dates
    assert treasuries(two) == [1000 - 100 * len(dates), 100 * len(dates)]


def test_a_month_without_a_payday_does_not_count(new_location, gm):
    gm.location = new_location()
    gm.play("""
        init --start 1203-01-01 --no-payday March
        faction add Valdor
        contract add Subsidy --to Valdor --amount 7 --every 2 --times 2
        loan add Debt --borrower Valdor --amount 1100 --rate 11 --months 1
        advance --years 1
    """)
    assert [event["date"] for event in gm.events("ContractPaid")] == ["1203-02-01", "1203-05-01"]
    # 11% over 11 paydays.
    assert gm("loan show Debt")["instalment"] == 1111


def test_what_cannot_be_paid_whole_becomes_arrears_and_goes_first_next_time(two):
    two.play("""
        contract add Rent --from Valdor --amount 300
        contract add Tribute --from Valdor --to Karsk --amount 800
    """)
    (missed,) = [event for event in two("advance --months 1")["events"] if event["alarming"]]
    assert "800 in arrears" in missed["text"]
    assert treasuries(two) == [700, 0]
    two.play("faction credit Valdor 200 \n advance --months 1")
    # The old tribute took 800 of the 900, though the rent is the older contract.
    assert treasuries(two) == [100, 800]
    assert [each["arrears"] for each in two("contract list")["contracts"]] == [300, 800]
    assert [step["after"] for step in two("why Tribute arrears")["steps"]] == [0, 800, 0, 800]


@pytest.mark.parametrize(("wages_first", "men", "arrears"), [("no", 8, 0), ("yes", 10, 1000)])
def test_contracts_go_before_wages_unless_a_house_rule_says_not(two, wages_first, men, arrears):
    two.play(f"""
        rule set wages-first {wages_first}
        faction set Valdor treasury=0 income=10500
        unit raise Scouts --faction Valdor --men 10 --skill 10
        contract add Tribute --from Valdor --to Karsk --amount 1000
        advance --months 1
    """)
    two.has("Scouts", men=men)
    assert contract(two)["arrears"] == arrears


def test_long_arrears_are_paid_from_the_oldest_and_all_count_towards_a_shortfall(two):
    two.play("contract add Tribute --from Karsk --to Valdor --amount 400 \n advance --months 5")
    two("faction credit Karsk 900")
    # Five instalments are overdue, and a sixth falls due.
    assert f"Karsk is {6 * 400 - 900:,} short" in two.reads("status")
    two("advance --months 1")
    assert (treasuries(two), contract(two)["arrears"]) == ([1800, 100], 4 * 400)


def test_contracts_count_towards_the_limit_of_one_advance(two, monkeypatch):
    monkeypatch.setattr(limits, "WAGES_IN_ONE_ADVANCE", 11)
    two("contract add Tribute --from Valdor --amount 1")
    assert "12 payments" in two.is_refused("advance --years 1")


def test_the_clock_can_stop_before_a_contract_is_missed(two):
    two("contract add Tribute --from Valdor --to Karsk --amount 400")
    two("advance --years 1 --stop-on-shortfall")
    assert two.date() == "1203-03-31"
    assert "Valdor is 200 short" in two.reads("status")


def test_an_ended_contract_is_never_charged_again_and_frees_its_name(two):
    two.play("""
        contract add Tribute --from Valdor --to Karsk --amount 600
        advance --months 2
    """)
    assert "600 written off" in two("contract end Tribute")["events"][0]["text"]
    two.play("faction credit Valdor 5000 \n advance --years 1")
    assert treasuries(two) == [5400, 600]
    assert "was ended" in two.is_refused("contract end", "Tribute")
    two("contract add Tribute --to Karsk --amount 1")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("faction pay Valdor Karsk -5", "1"),
        ("faction pay Valdor Karsk 0", "1"),
        ("faction pay Valdor Valdor 5", "two parties"),
        ("faction pay Valdor Karsk 1001", "1,000"),
        ("contract add X --from Valdor --to valdor --amount 5", "two parties"),
        ("contract add X --amount 5", "--from"),
        ("contract add X --to Valdor --amount -5", "1"),
        ("contract add X --to Valdor --amount 5 --every 0", "1"),
        ("contract add X --to Valdor --amount 5 --every 1201", "1,200"),
        ("contract add X --to Valdor --amount 5 --times 0", "1"),
        ("contract add X --to Valdor --amount 5 --first 1202-12-31", "in the past"),
        ("contract add X --to Valdr --amount 5", "Valdor"),
        ("loan add X --borrower Karsk --lender Valdor --amount 1001 --rate 1 --months 1", "1,000"),
        (
            "loan add X --borrower Karsk --lender Karsk --amount 1 --rate 1 --months 1",
            "two parties",
        ),
        ("loan add X --borrower Karsk --amount 5 --rate -1 --months 1", "0"),
        ("loan add X --borrower Karsk --amount 5 --rate 1 --months 0", "1"),
    ],
)
def test_bad_input_is_refused(two, line, words):
    assert words in two.is_refused(line)


def test_a_contract_is_corrected_rewound_and_compared(either):
    either.play("faction add Valdor --treasury 1000 \n faction add Karsk")
    made = either("contract add Tribute --from Valdor --to Karsk --amount 400")["entry"]
    either.play("advance --months 3 \n tag typo")
    assert contract(either)["arrears"] == 400
    either(f"correct {made} amount=40")
    assert treasuries(either) == [880, 120]
    (changed,) = either("diff typo main")["contracts"]
    assert changed["changes"] == {"amount": [400, 40], "arrears": [400, 0]}
    either("rewind 1203-02-15")
    assert (treasuries(either), contract(either)["next_due"]) == ([960, 40], "1203-03-01")
    assert either("verify")["ok"]


def test_a_scenario_has_contracts_loans_and_unpaid_rebels(gm, tmp_path):
    (tmp_path / "war.toml").write_text("""
        [[faction]]
        name = "Valdor"
        treasury = 1000
        [[faction]]
        name = "Rebels"
        payroll = false
        [[unit]]
        name = "Mob"
        faction = "Rebels"
        men = 50
        skill = 8
        [[unit]]
        name = "Ghosts"
        faction = "Valdor"
        men = 50
        skill = 8
        payroll = false
        [[contracts]]
        name = "Danegeld"
        from = "Valdor"
        to = "Rebels"
        amount = 100
        first = 1203-03-01
        [[loan]]
        name = "Debt"
        borrower = "Valdor"
        amount = 600
        rate = 0
        months = 6
    """)
    gm.play("import war.toml \n advance --months 2")
    assert treasuries(gm) == [1000 + 600 - 2 * 100 - 100, 100]
    assert [unit["men"] for unit in gm("status")["units"]] == [50, 50]
