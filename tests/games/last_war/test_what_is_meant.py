"""An order that was not meant is not carried out, and one that was meant is not passed over."""

import pytest

from ledger import commands

HEAD = "faction: Valdor\nturn: 1203\n"


def read(table, text, head=HEAD):
    check = table.campaign.check_orders(table.write(head + text))
    return [order.text for order in check.orders], [fault.line for fault in check.faults]


def taken_in_part(table, text):
    table.do(commands.SubmitOrders(sheet=HEAD + text, partial=True))
    return table.campaign.turn_status().sheets[0].orders


def test_an_earlier_mail_is_quoted(peace):
    for divider in (
        "-----Original Message-----\nFrom: Anna",
        "---------- Forwarded message ---------",
        "-----Messaggio originale-----",
        "________________________________\nFrom: Anna\nSent: Monday\nTo: GM",
        "On Mon, 4 Jan 2027 at 10:12, Anna <anna@example.org> wrote:",
        "On Mon, 4 Jan 2027 at 10:12, Anna <\nanna@example.org> wrote:",
        "Il giorno 4 gen 2027, Anna ha scritto:",
        "-- \nAnna, engineer",
    ):
        text = f"defend Host\n\n{divider}\n\nturn: 1202\nsend Karsk: 50000"
        assert read(peace, text) == (["defend Host"], []), divider


def test_what_only_looks_like_an_earlier_mail_is_still_the_players(peace):
    reply_below = "On 4 Jan, Anna wrote:\n> send Karsk: 5\n\ndefend Host"
    assert read(peace, reply_below) == (["defend Host"], [])
    assert read(peace, "------\ndefend Host") == (["defend Host"], [])
    own_heading = "From: anna@example.org\nTo: GM\nSubject: my turn\n\n"
    assert read(peace, HEAD + "defend Host", own_heading) == (["defend Host"], [])
    assert read(peace, "From: Vale\nTo: Ford\nsend Ilmar: 5") == (["send Ilmar: 5"], [3, 4])


def test_what_stands_under_another_time_is_a_fault_even_in_part(peace):
    for heading in (
        *("Plans for next turn:", "Last turn's orders:", "NEXT YEAR", "Prossimo turno:", "1204:"),
        *("Orders for 1204", "Ordini del turno scorso", "Cancelled:", "## Next turn", "Ideas"),
        *("[spoiler=Old orders]", "What Valdor will do next turn:"),
    ):
        text = (
            f"defend Host\n\n{heading}\nsend Karsk: 5\n\nsend Karsk: 6\nThis turn:\nsend Ilmar: 7"
        )
        orders, faults = read(peace, text)
        assert (orders, faults[-2:]) == (["defend Host", "send Ilmar: 7"], [6, 8]), heading
        assert taken_in_part(peace, text) == orders


def test_headings_and_comments_that_unsay_nothing(peace):
    for text in (
        "Here are my orders:\nDiplomacy:\nsend Ilmar: 7",
        "# Next turn:\n# send Karsk: 5\nsend Ilmar: 7",
        "# I shall attack next turn\nsend Ilmar: 7",
        "Orders for this turn:\nsend Ilmar: 7",
    ):
        assert read(peace, text) == (["send Ilmar: 7"], []), text


def test_an_order_that_is_taken_back_is_a_fault_even_in_part(peace):
    for words in ("(cancelled)", "Scratch that.", "Annullato", "Sorry, no", "(next turn)", "(hm)"):
        text = f"send Ilmar: 7\nsend Karsk: 5\n{words}\ndefend Host"
        assert read(peace, text) == (["send Ilmar: 7", "defend Host"], [4, 5]), words
        assert taken_in_part(peace, text) == ["send Ilmar: 7", "defend Host"]
    text = "send Ilmar: 7\nsend Karsk: 5\nIgnore all of the above\ndefend Host"
    assert read(peace, text) == (["defend Host"], [3, 4, 5])


def test_what_follows_a_march_that_is_taken_back_waits_with_it(peace):
    text = "send Ilmar: 7\nmove Host: Ford\n(cancelled)\ndefend Host"
    assert taken_in_part(peace, text) == ["send Ilmar: 7"]


def test_a_name_is_a_signature_only_where_it_plainly_is_one(peace):
    for foot in (
        *(
            "Thanks!\nMarco",
            "Best regards,\n\nMarco Rossi\nSent from my iPhone",
            "Cheers, Anna (Valdor)",
        ),
        *("— Marco", "--\nMarco", "King Aldric of Valdor", "Marshal", "Grazie mille! Marco"),
    ):
        assert read(peace, f"defend Host\n{foot}") == (["defend Host"], []), foot
    assert read(peace, "- defend Host\n- Mobilise") == (["defend Host"], [4])
    assert read(peace, "Ciao\nMobilitare") == ([], [4])
    assert read(peace, "defend Host\nThanks\nCrush Karsk") == (["defend Host"], [5])


def test_the_ways_of_forums(peace):
    text = (
        "Order One: declare war on Karsk\nOrder 2: move Host to Ford\n||defend Host||\n"
        "Action #4 - send Ilmar: 1.5k\nFifth order:\n>!grant passage: Ilmar!<"
    )
    assert read(peace, text) == (
        [
            *("declare war: Karsk", "move Host: Ford", "defend Host"),
            *("send Ilmar: 1500", "grant passage: Ilmar"),
        ],
        [],
    )


def test_a_faction_may_be_named_only_among_courtesies(peace):
    head = "Hi GM! Here are Valdor's orders for 1203, sorry for the delay.\n"
    assert read(peace, "defend Host", head) == (["defend Host"], [])


def test_everyone_else_is_whoever_has_no_order_above_or_below(peace):
    peace.muster("Van", "Valdor", "Vale")
    peace.muster("Rear", "Valdor", "Vale")
    text = "move Van: Ford\ntactic Rear: defensive\nEveryone else holds\nmove Host: Ford"
    assert read(peace, text) == (
        ["move Van: Ford", "tactic Rear: defensive", "defend Rear", "move Host: Ford"],
        [],
    )


@pytest.fixture
def numbered(peace):
    """Armies as a generated world names them."""
    for name in ("2nd (Vale) Regiment", "3rd (Wood) Regiment"):
        peace.muster(name, "Valdor", "Vale")
    for name in ("1st Fleet of Valdor", "2nd Fleet of Valdor"):
        peace.muster(name, "Valdor", "Sea", kind="ships")
    return peace


def test_an_army_is_known_by_its_number_and_its_kind(numbered):
    for name, army in {
        "the 2nd Regiment": "2nd (Vale) Regiment",
        "Second Vale Regiment": "2nd (Vale) Regiment",
        "2nd Fleet": "2nd Fleet of Valdor",
        "la prima flotta": "1st Fleet of Valdor",
        "il terzo reggimento": "3rd (Wood) Regiment",
        "3° reggimento": "3rd (Wood) Regiment",
        "1) 3º reggimento": "3rd (Wood) Regiment",
    }.items():
        assert read(numbered, f"{name} resta ferma") == ([f"defend {army}"], []), name
    for name in ("the 1st Regiment", "la terza flotta", "the 2nd", "4° reggimento", "Prima"):
        assert read(numbered, f"{name} resta ferma") == ([], [3]), name


def test_a_fault_blames_the_wrong_word_and_suggests_its_kind(numbered):
    numbered.muster("The Green Host", "Valdor", "Vale")
    numbered.muster("Forde Guard", "Valdor", "Vale")
    for line, (word, suggestion) in {
        "move Green Host: Frod": ("Frod", "Ford"),
        "move 2nd Regiment: Fordd": ("Fordd", "Ford"),
        "Costruiamo una caserma a Wod": ("Wod", None),
        "Costruiamo una caserma a Woodd": ("Woodd", "Wood"),
        "una caserma a Valee": ("Valee", "Vale"),
        "Build a barraks in Vale": ("barraks", "barracks"),
        "Defnd Vale": ("Defnd", "defend"),
        "move Gren Host: Ford": ("Gren Host", "The Green Host"),
    }.items():
        (fault,) = numbered.check(line).faults
        assert f'"{word}"' in fault.message, line
        assert fault.message.endswith(f'mean "{suggestion}"?' if suggestion else "#."), line
