from pathlib import Path

import pytest

NOTHING = "Nothing has changed."


@pytest.fixture
def published(valdor):
    """Entry 5 is Karsk's unit, 6 the battle and 7 an advance to 1203-01-21."""
    valdor.play("""
        faction add Karsk --treasury 5000000
        unit raise Axes --faction Karsk --men 300 --skill 10 --free
        battle record Ford --loss Pikes=100 --winner Valdor
        advance --days 20
        report --faction Valdor --publish january
    """)
    return valdor


def test_what_was_played_afterwards_is_no_erratum(published):
    published.play("""
        unit recruit Pikes --men 10
        advance --months 2
    """)
    assert published.reads("report --errata january").endswith(f"For Valdor. {NOTHING}\n")


def test_a_corrected_figure_is_told_as_it_was_and_as_it_is(published):
    published("advance --months 2")
    published("correct 3 men=450 --why typo")
    text = published.reads("report --errata january")
    assert text.startswith("# Errata to The campaign: January 1203\n\nFor Valdor.")
    assert "| Pikes | Men | 500 | 450 |" in text
    assert "typo" not in text
    assert NOTHING in published.reads("report --errata january --at january")
    published("undo")
    assert NOTHING in published.reads("report --errata january")


def test_a_correction_of_anothers_secret_changes_nothing(published):
    published("correct 5 men=250")
    assert NOTHING in published.reads("report --errata january")
    assert "| Axes | Men | 300 | 250 |" in published.reads(
        "report --errata january --faction Karsk"
    )


def test_a_dropped_battle_is_withdrawn_and_an_inserted_one_is_new(published):
    published("correct 6 --drop --refight")
    published("correct 1203-01-10 --insert", "battle record Bridge --loss Pikes=7")
    text = published.reads("report --errata january")
    assert "## Ford\n\nThis section is withdrawn." in text
    assert "## Bridge\n\nThis section is new." in text


def test_a_corrected_name_is_one_row(published):
    published("correct 3 name=Spears")
    text = published.reads("report --errata january")
    assert "| Spears | Unit | Pikes | Spears |" in text
    assert "listed" not in text


def test_a_report_whose_days_were_rewound_is_withdrawn(published):
    published.play("""
        advance --months 2
        report --public --publish march
        rewind 1203-02-10
    """)
    assert "whole report is withdrawn" in published.reads("report --errata march")


def test_errata_come_in_every_markup_and_for_every_reader(published):
    published("correct 3 men=450")
    (message,) = published("report --errata january --format discord")["messages"]
    assert "450" in message
    published("report --errata january --all --output errata --format bbcode")
    changed = {path.stem: NOTHING not in path.read_text() for path in Path("errata").iterdir()}
    assert changed == {"gm": True, "valdor": True, "karsk": False, "public": False}


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("januray", 'Did you mean "january"?'),
        ("plain", "not that of a report"),
        ("january --month 1203-01", "cover what the report did"),
        ("january --publish again", "not published"),
    ],
)
def test_what_has_no_errata_is_refused(published, flags, cause):
    published("tag plain")
    assert cause in published.is_refused(f"report --errata {flags}")


def test_errata_begin_with_what_was_corrected_and_what_it_cost(published):
    published.play(
        "advance --months 2 \n report --faction Valdor --from 1203-01-01 --publish spring"
    )
    paid = 100_000_000 - published.treasury()
    published("correct 3 men=600 --keep-outcomes")
    more = 100_000_000 - published.treasury() - paid
    parts = published.reads("report --errata spring").split("\n\n")
    assert parts[2:6] == [
        "## What was corrected",
        "Pikes began with 600 men, not 500.",
        "## What it means for you",
        parts[5],
    ]
    assert parts[5].startswith(f"You have paid {more:,} more in wages. That leaves you")


def test_only_the_changed_words_are_marked_and_anothers_secret_stays_one(published):
    published.play("faction pay Karsk Valdor 700 \n report --faction Valdor --publish paid")
    published("correct 5 men=250")
    published("correct", published.events("FactionPaid")[0]["entry"], "amount=900")
    text = published.reads("report --errata paid")
    assert "## What was corrected\n\nKarsk paid Valdor ~~700.~~ **900.**\n" in text
    assert "You have received 200 more in payments." in text
    assert "Axes" not in text
    for form, marked in (
        ("html", "<ins>900.</ins>"),
        ("bbcode", "[b]900.[/b]"),
        ("discord", "**900.**"),
    ):
        assert marked in published.reads("report --errata paid --format", form)
