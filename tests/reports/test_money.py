"""A report's money."""

from tests.reports.reading import prose, rows, sections


def test_income_is_told_by_source_with_why_one_stopped(war):
    war.turn(Valdor="move Host: Ford > Moor|conquer Host")
    assert rows(sections(war, "Karsk")["Income by source"]) == [
        {"Source": "Region Moor", "Received": 12 * 60_000, "Next payday": 0, "Why less": "lost"}
    ]
    assert rows(sections(war, "Valdor")["Income by source"]) == [
        {"Source": "Region Moor", "Received": 0, "Next payday": 60_000}
    ]


def test_each_party_reads_its_loans_and_contracts_and_nobody_else_does(peace):
    peace.play("""
        loan add Bond --borrower Karsk --lender Valdor --amount 1200000 --rate 12 --months 12
        contract add Tribute --from Karsk --to Valdor --amount 5000000000
        advance --months 1
    """)
    for faction, sign in (("Karsk", 1), ("Valdor", -1)):
        told = sections(peace, faction)
        # The first instalment is 106,619, of which 1% of the loan is interest.
        assert [
            (r["Name"], r["Balance"], r["Arrears"]) for r in rows(told["Debts and claims"])
        ] == [
            ("Bond", 1_200_000 - 94_619, 0),
            ("Tribute", None, 5_000_000_000),
        ]
        (books,) = rows(told["The treasury"])
        assert (books["Loans"], books["Interest"]) == (sign * 1_105_381, sign * -12_000)
        assert (books["Before"], books["After"]) == (10**9, peace.treasury(faction))
    for outsider in ("--faction Ilmar", "--public"):
        text = peace.reads(f"report --turn 1203 {outsider}")
        assert [word for word in ("Bond", "Tribute", "Loans", "short") if word in text] == []


def test_the_first_shortfall_of_the_year_is_foretold_to_its_faction_alone(peace):
    # Twenty thousand men of Skill 10 cost 200,000 a month.
    peace.play("rule set wage 1 \n faction debit Valdor 999300000")
    warning = "Valdor is 100,000 short for the payday of 1203-05-01"
    assert warning in prose(sections(peace, "Valdor")["The treasury"])
    assert "every payday of the coming year can be met" in prose(
        sections(peace, "Karsk")["The treasury"]
    )
