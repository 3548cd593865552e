from pathlib import Path

import pytest

from ledger.games.last_war.battle.plans import SLOTS, men_for_slots, slots_for
from ledger.games.last_war.events.postures import Plan

PLAIN = ["declare war: Karsk", "move Host: Ford > Moor > Keep", "besiege Host"]
HEAD = "faction: Valdor\nturn: 1203\n"


def read(table, text):
    check = table.campaign.check_orders(table.write(text))
    assert check.faults == []
    return [order.text for order in check.orders]


@pytest.mark.parametrize(
    "text",
    [
        HEAD + "1. declare war: Karsk\n2) move Host: Ford > Moor > Keep\n(3) besiege Host",
        HEAD + "- declare war: Karsk\n• move Host: Ford, Moor, Keep\nc) besiege Host",
        "FACTION: VALDOR\nTURN: 1203\nDECLARE WAR: KARSK\nMove host: ford>moor>keep\nBesiege HOST.",
        f"\n\n{HEAD}\n  \nOrders:\n\tdeclare war on Karsk\n\nmove Host to Ford -> Moor → Keep\n# so\nsiege\xa0Host\n",
        "[b]Faction:[/b] Valdor\n[B]Turn[/B]: 1203\n[list=1][*][color=#f00]declare war: Karsk[/color][*]move [i]Host[/i]: Ford &gt; Moor &gt; Keep\n[*][s]assault Host[/s] besiege Host[/list]",
        f"```\n{HEAD}**declare war**: Karsk\n\x1b[31mmove Host\x1b[0m: Ford > Moor > Keep\n~~burn Host~~\nbesiege Host\n```",
        "Fazione: Valdor\nTurno: 1203\nDichiarare guerra a Karsk\nMuovere un esercito (0,5): Host: Ford > Moor > Keep\nAssediare passivamente una città Host (2)",
    ],
    ids=["numbers", "bullets", "case", "blanks", "BBCode", "Markdown", "Italian"],
)
def test_what_is_pasted_from_a_forum_reads_like_the_plain_sheet(peace, text):
    assert read(peace, text) == PLAIN


def test_every_action_of_the_original_is_read_by_its_italian_name_at_its_cost(peace):
    actions = {
        "Difesa Host": ("defend", 1),
        "Muovere un esercito Host: Ford": ("move", 0.5),
        "Forzare marcia Host": ("forced march", 0.5),
        "Conquistare le campagne Host": ("conquer", 1),
        "Assediare passivamente una citta' Host": ("besiege", 2),
        "Assaltare una città Host": ("assault", 1),
        "Saccheggiare una regione Host": ("plunder", 1),
        "Massacro Host": ("massacre", 1),
        "Saccheggiare una città conquistata Host": ("sack", 0.5),
        "Bruciare una città conquistata Host": ("burn", 0.5),
        "Raid schiavista Host": ("slave raid", 1),
        "Effettuare un blocco portuale Host": ("blockade", 1),
        "Pirateggiare una rotta marittima Host": ("piracy", 1),
        "Assegnare un esercito Host: Clerk": ("assign", 0),
        "Organizzare l\u2019esercito Host: Van = Pikes": ("reorganise", 0),
        "Stipulare un'alleanza: Ilmar, il patto": ("ally:", 1),
    }
    orders = peace.check("|".join(actions)).orders
    found = [
        (order.text.partition(" Host")[0].partition(" Ilmar")[0], order.cost) for order in orders
    ]
    assert found == list(actions.values())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_any_usual_encoding_and_line_end(peace, encoding, newline):
    peace.muster("Armée d'Été", "Valdor", "Vale")
    text = f"{HEAD}defend armée d\u2019été\n".replace("\n", newline)
    Path("sheet.txt").write_bytes(text.encode(encoding))
    assert [o.text for o in peace.campaign.check_orders("sheet.txt").orders] == [
        "defend Armée d'Été"
    ]


def test_names_may_hold_what_otherwise_parts_an_order(peace):
    peace.muster("Host: 2nd, Guard [elite]", "Valdor", "Vale")
    order = "move Host: 2nd, Guard [elite]: Ford"
    assert read(peace, HEAD + order) == [order]


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("beseige Host", ["besiege"]),
        ("move Hots: Ford", ['"Hots"', "Host"]),
        ("move Host: Frod", ['"Frod"', "Ford"]),
        ("move Host: Ford > Sea", ["Sea is a sea", "barred"]),
        ("move Host: Vale > Ford", ["List only the regions that it enters"]),
        ("move Host", ["Write: move ARMY: [REGION > ]GOAL"]),
        ("tactic Host: ofensive", ["offensive"]),
        ("declare war: Valdor", ["Name another faction"]),
        ("feed prisoners: 1.5", ["whole number"]),
    ],
)
def test_a_fault_has_its_line_and_a_suggestion(peace, order, words):
    (fault,) = peace.check(f"|{order}").faults
    assert (fault.line, fault.text) == (4, order)
    assert [word for word in words if word not in fault.message] == []


def test_every_fault_is_listed_but_a_misspelt_march_brings_no_false_ones(war):
    faults = war.check("mov Host: Ford|move Host: Ford > Mor|conquer Host|ally: Ilmar").faults
    assert [fault.line for fault in faults] == [3, 4, 6]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", 'needs the line "faction: NAME"'),
        ("faction: Valdor\ndefend Host", 'needs the line "turn: 1203"'),
        ("faction: Valdr\nturn: 1203", "Valdor"),
        (HEAD + "faction: Karsk", "one faction and one turn"),
    ],
)
def test_a_sheet_names_one_faction_and_one_turn(peace, text, message):
    assert message in peace.campaign.check_orders(peace.write(text)).faults[0].message


def test_a_player_who_writes_attack_is_told_how_to(peace):
    assert '"move" it there' in str(peace.faults("attack Host"))


@pytest.mark.parametrize(
    "quote",
    [
        '[quote="Karsk"]\ndeclare war: Karsk\nmove Host: Ford\n[/quote]',
        "[QUOTE=Karsk, post: 5][quote]declare war: Karsk[/quote]\nmove Host: Ford[/QUOTE]",
        "> declare war: Karsk\n>move Host: Ford",
        "&gt; 1. declare war: Karsk\n[b]> > move Host: Ford[/b]",
    ],
)
def test_quoted_orders_are_left_out_and_the_check_says_so(peace, quote):
    sheet = peace.write(f"{HEAD}{quote}\n-> defend Host")
    check = peace.campaign.check_orders(sheet)
    assert [order.text for order in check.orders] == ["defend Host"]
    assert [each.message.endswith("is quoted, and was left out.") for each in check.warnings] == [
        True
    ] * 2
    assert len(peace("orders submit", sheet)["warnings"]) == 2
    assert peace.campaign.turn_status().sheets[0].orders == ["defend Host"]


@pytest.mark.parametrize("opening", ["[quote]", ">>> as you said"])
def test_a_quote_that_is_never_closed_takes_the_rest_of_the_sheet(peace, opening):
    assert read(peace, f"{HEAD}defend Host\n{opening}\ndeclare war: Karsk") == ["defend Host"]


def test_a_quoted_header_does_not_say_whose_sheet_it_is(peace):
    assert read(peace, f"[quote]faction: Karsk[/quote]\n{HEAD}defend Host") == ["defend Host"]


def test_in_the_first_edition_a_number_in_a_plan_must_fit_an_even_spread(peace):
    peace.rule("edition", 1)
    peace.muster("Bows", "Valdor", "Vale", men=3_000, kind="archers")
    # One troop type fills all three sectors.
    assert peace.check("deploy Bows: centre=1.000 archers").orders[0].text.endswith("=archers")
    assert "would have 1,000 archers, not 500" in peace.faults("deploy Bows: centre=500 archers")
    assert "not 500" in peace.is_refused('army deploy Bows "centre=500 archers"')


def test_a_number_in_a_plan_cannot_be_more_than_the_army_has_by_then(peace):
    peace.muster("Bows", "Valdor", "Vale", men=3_000, kind="archers")
    assert peace.faults("deploy Bows: centre=500 archers, left=2,500 archers") == ""
    assert "3,000 in all" in peace.faults("deploy Bows: centre=501 archers, left=2500 archers")
    assert "3,000 in all" in peace.is_refused('army deploy Bows "centre=3001 archers"')
    peace.enlist("Bows", "More", men=600, kind="archers")
    assert "600 in all" in peace.faults("split Bows: Van = More|deploy Van: left=700 archers")


@pytest.mark.parametrize(
    ("men", "have", "placed"),
    [
        ({"centre": 500}, 3_000, {"centre": 500, "left": 1_250, "right": 1_250}),
        ({"centre": 3_000}, 3_000, {"centre": 3_000}),
        ({"centre": 3_000, "left": 1_000}, 2_000, {"centre": 1_500, "left": 500}),
        (dict.fromkeys(SLOTS, 100), 3_000, dict.fromkeys(SLOTS, 100)),
    ],
    ids=["the rest fill the line", "all in one", "too few", "the rest sit out"],
)
def test_a_slot_gets_the_men_that_the_plan_gives_it(men, have, placed):
    plan, by_type = Plan(slots=dict.fromkeys(men, "archers"), men=men), {"archers": have}
    assert men_for_slots(plan, slots_for(plan, by_type), by_type) == placed


def test_blank_lines_have_a_limit_too(peace):
    assert "100,000 lines" in peace.is_refused("orders check", peace.write(HEAD + "\n" * 100_000))
