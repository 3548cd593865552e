"""Sheets as players write them."""

import subprocess
import sys

import pytest

from ledger import commands

HEAD = "faction: Valdor\nturn: 1203\n"


@pytest.fixture
def realm(war):
    """Valdor has Host in Vale, and the Old Guard and the Old Fleet, on Moor and at sea."""
    war.muster("The Old Guard", "Valdor", "Moor", men=3_000, kind="archers")
    war.muster("The Old Fleet", "Valdor", "Sea", kind="ships")
    war.enlist("The Old Guard", "Lancieri del Rè", kind="cavalry")
    war("region set Vale population=20")
    return war


def orders(check):
    return [order.text for order in check.orders]


SENTENCES = {
    "We march the Host to Ford.": "move Host: Ford",
    "To Moor, through Ford, march with the Host": "move Host: Ford > Moor",
    "The Host is marching from Vale to Moor via Ford": "move Host: Ford > Moor",
    "Sposto a Ford l'Host": "move Host: Ford",
    "L\u2019Host si muovera' verso Moor passando per Ford": "move Host: Ford > Moor",
    "Advance to Keep (0.5 actions)": "move The Old Guard: Keep",
    "Send the Old G. to Keep": "move The Old Guard: Keep",
    "Host: go to Ford by forced march": "forced march Host: Ford",
    "Old Guard marches on Keep and besieges the city": "move The Old Guard: Keep|besiege The Old Guard",
    "Marcia su Keep, poi assalta la citta": "move The Old Guard: Keep|assault The Old Guard",
    "Move Host to Ford and the Old Guard to Keep": "move Host: Ford|move The Old Guard: Keep",
    "Host and Old Guard hold": "defend Host|defend The Old Guard",
    "Host - hold and defend!": "defend Host",
    "Difendiamo Vale in campo aperto": "defend Host: field",
    "Saccheggiamo la regione di Moor": "plunder The Old Guard",
    "Take the countryside of Moor": "conquer The Old Guard",
    "Blockade the port of Haven": "blockade The Old Fleet: Haven",
    "The Host reacts in Ford and Ruin": "react Host: Ford, Ruin",
    "Put the Clerk in command of the Old Guard": "assign The Old Guard: Clerk",
    "Nomino Seer come mago dell'Host": "mage Host: Seer",
    "Host adopts the offensive tactic": "tactic Host: offensive",
    "Deploy the Old Guard with 2k archers in the centre": "deploy The Old Guard: centre=2000 archers",
    'Split the lancieri del re as "Van"': "reorganise The Old Guard: Van = Lancieri del Rè",
    "Dichiariamo pubblicamente guerra a Ilmar": "declare war: Ilmar, public",
    "We offer Ilmar an alliance: the Wood Pact": "ally: Ilmar, the Wood Pact",
    "Grant Ilmar passage": "grant passage: Ilmar",
    "Raise 2,000 archers in Vale": "raise Vale Archers: 2000 archers, in Vale",
    "Arruolo 1.000 fanti pesanti a Vale chiamati Scudi di Ferro, nell'Host": (
        "raise Scudi di Ferro: 1000 heavy infantry, in Vale, into Host"
    ),
    "arruolare Archi: 500 arcieri, a Vale": "raise Archi: 500 archers, in Vale",
    "Riparare l'Host": "repair Host",
    "Congedo i Pikes": "disband Pikes",
    "Distacco 500 uomini dai Pikes come Scorta": "detach Pikes: 500 as Scorta",
    "Costruiamo un granaio a Ford": "build Ford: granary",
    "Invio 50mila monete a Ilmar": "send Ilmar: 50000",
    "Make peace with Karsk and pay a tribute of 900 a turn for 2 turns": (
        "make peace: Karsk, tribute 900 for 2 turns from Valdor"
    ),
    "Pace con Karsk, cedo Ford": "make peace: Karsk, cede Ford",
    "Hi GM, please move the Host to Ford. Thanks!": "move Host: Ford",
    "Hi Anna, move the Host to Ford, thanks": "move Host: Ford",
    "Host: Vale → Ford": "move Host: Ford",
    "Host -> Ford -> Moor": "move Host: Ford > Moor",
    "Old Guard holds, Host → Ford, then defend": "defend The Old Guard|move Host: Ford|defend Host",
    "Host|Vale → Ford": "move Host: Ford",
    "Tutti fermi": "defend Host|defend The Old Guard|defend The Old Fleet",
    "Host stays where it is": "defend Host",
    "L'Host resta ferma": "defend Host",
    "The fleet holds position": "defend The Old Fleet",
    "All armies hold.": "defend Host|defend The Old Guard|defend The Old Fleet",
    "Tutte le flotte restano ferme": "defend The Old Fleet",
    "Host goes to Ford, and everyone else holds position": (
        "move Host: Ford|defend The Old Guard|defend The Old Fleet"
    ),
    "Send 1.5k to Ilmar": "send Ilmar: 1500",
    "send Ilmar: 1.25 million": "send Ilmar: 1250000",
    "Invio 1,5 milioni di monete a Ilmar": "send Ilmar: 1500000",
}


def test_a_sentence_reads_as_its_order_and_that_order_as_itself(realm):
    for sentence, meant in SENTENCES.items():
        check = realm.check(sentence)
        assert (orders(check), check.faults) == (meant.split("|"), []), sentence
        assert orders(realm.check(meant)) == meant.split("|")


def test_what_is_negated_conditional_or_strange_is_a_fault_and_orders_nothing(realm):
    for sentence in (
        *("Don't move the Host to Ford", "Non assediare Keep", "Never plunder Moor"),
        *("If Karsk attacks, the Host defends", "Host defends unless there is peace"),
        *("Difendo Vale se Karsk attacca", "Maybe march to Keep", "March to Keep?"),
        *(
            "Move Host to Ford or Wood",
            "Move Host to Ford. But not yet.",
            "ally with Ilmar, if they pay",
        ),
        *(
            "detach Pikes: 50 as Van if there is war",
            "We are at war with Ilmar",
            "Fortify the border",
        ),
        *(
            "Ilmar declares war on Karsk",
            "Host to Ford",
            "Crush Karsk",
            "Assualt now",
            "March north",
        ),
        *("Move Host to Ford slowly", "3. Do something clever", "Send 1.5 coins to Ilmar"),
        *("Defnd the capital.", "We increase taxes by 10%.", "Manda le spie al nord."),
        *("Recrutar 500 homens", "I'll send the map later", "Same as last turn", "50000"),
        *("We accept.", "Thanks, we accept", "Host holds. We accept.", "Keep my orders"),
        *("Increase Taxes", "Hi GM, Mobilise.", "Sorry, delay that", "Note: we increase taxes"),
        *("March to Keep? Thanks", "send Ilmar: 1.500k", "Host and the fleet hold"),
        *("detach Pikes: 50 as Van (cancelled)", "ally: Ilmar, the pact (next turn)"),
        *("ally: Ilmar, the pact - cancelled", "Vale → Ford"),
    ):
        check = realm.check(sentence)
        assert (orders(check), [fault.line for fault in check.faults]) == ([], [3]), sentence


@pytest.mark.parametrize(
    ("sheet", "faulty"),
    [
        ("If Karsk attacks:|- defend Host|- send Ilmar: 5||defend The Old Guard", [3, 4, 5]),
        ("Se Karsk attacca||Difendere Vale", [3, 5]),
        ("send Ilmar: 5|(only if they agree)|defend Host", [3, 4]),
        ("send Ilmar: 5|If Karsk attacks, defend Vale|defend The Old Guard", [4]),
        ("send Ilmar: 5|If anything is unclear just ask", []),
        ("Backup plan:|send Ilmar: 5||defend Host", [3, 4]),
    ],
)
def test_a_condition_on_a_line_of_its_own_reaches_the_orders_that_it_governs(realm, sheet, faulty):
    assert [fault.line for fault in realm.check(sheet).faults] == faulty


def test_what_could_mean_two_things_is_a_fault_that_names_both(realm):
    realm.muster("Rear", "Valdor", "Vale")
    for sentence, meanings in {
        "March to Wood": ["move Host: Wood", "move Rear: Wood"],
        "The Old defends": ["defend The Old Guard", "defend The Old Fleet"],
        "Take the city of Keep with the Host": ["assault Host", "besiege Host"],
        "Raid Moor": ["plunder The Old Guard", "slave raid The Old Guard"],
        "Merge Host and Rear": ["reorganise Host: Rear", "reorganise Rear: Host"],
        "Centro: arcieri": ["Host", "The Old Guard"],
    }.items():
        (fault,) = realm.check(sentence).faults
        assert [each for each in meanings if each not in fault.message] == [], sentence


def test_greetings_and_signatures_are_passed_over_and_listed(realm):
    chat = [
        "Hello everyone, hope you had a good week!",
        "Sorry for the delay.",
        "Long live Valdor!",
    ]
    chat += ["Good luck, Karsk", "A presto", "Marco", "Aldric, Lord of Vale"]
    check = realm.check("|".join(["defend Host", *chat[:-2], *(f"- {each}" for each in chat[-2:])]))
    assert (orders(check), check.faults) == (["defend Host"], [])
    assert [each.text for each in check.passed_over] == chat
    assert 'Line 4: "Hello everyone' in realm.reads("orders check sheet.txt")


@pytest.mark.parametrize(
    "head",
    [
        "Hello! Valdor's orders for 1203",
        "Ordini del Regno di Valdor - turno 1203",
        "VALDOR\nYear 1203",
        "Stato: Regno di Valdor\nTurno: 1203",
    ],
)
def test_a_sheet_may_say_in_passing_whose_it_is(peace, head):
    check = peace.campaign.check_orders(peace.write(f"{head}\ndefend Host"))
    assert (check.faction, check.turn, orders(check), check.ok) == (
        "Valdor",
        1203,
        ["defend Host"],
        True,
    )


def test_a_header_in_passing_cannot_slip_another_factions_orders_in(peace):
    assert "one faction and one turn" in peace.faults("defend Host|Orders for Karsk:")


def test_a_block_under_an_armys_name_is_its_plan_and_its_orders(realm):
    check = realm.check(
        "Old Guard:||Centro: 2.000 arcieri|Ala Destra: 1000 cavalleria|Riserva Ala Sinistra: 1000 arcieri"
        "|Riserva Centro: nessuna|Tattica: Offensiva.|Saccheggiare|Note: al tramonto; niente prigionieri"
        "||Host|Tactic: defensive"
    )
    assert check.faults == []
    assert orders(check) == [
        "deploy The Old Guard: centre=2000 archers, right=1000 cavalry, left reserve=1000 archers, "
        "tactic=offensive, prisoners=no, notes=al tramonto; niente prigionieri",
        "plunder The Old Guard",
        "tactic Host: defensive",
    ]
    assert "3,000 in all" in realm.faults("The Old Guard|Centro: 3500 arcieri")
    assert "line 4" in realm.faults("The Old Guard|Centro: 3000 elefanti")


def test_a_note_by_itself_leaves_the_slots_as_they_were(realm):
    realm('army deploy "The Old Guard" left=cavalry prisoners=no')
    assert orders(realm.check("The Old Guard|Note: at dawn")) == [
        "deploy The Old Guard: left=cavalry, prisoners=no, notes=at dawn"
    ]


@pytest.mark.parametrize(("skill", "at_sea"), [("generale", False), ("capitano", True)])
def test_a_skill_in_italian_makes_a_fit_commander(war, skill, at_sea):
    war(f"character add Duca --faction Valdor --skill {skill}=1 --skill mago=1")
    war.muster("Van", "Valdor", "Sea" if at_sea else "Ford", kind="ships" if at_sea else "archers")
    war.muster("Foe", "Karsk", "Sea" if at_sea else "Ford", kind="ships" if at_sea else "archers")
    story = war.turn(Valdor="assign Van: Duca|mage Van: Duca")
    assert story.skipped == []
    # The default tech, in millionths: an unfit commander would use half of it.
    assert max(host.tech for host in story.of("HostDrawnUp")) == 12_000_000


@pytest.mark.parametrize(
    ("sheet", "warning"),
    [
        ("move The Old Guard: Keep|assault The Old Guard|assign The Old Guard: Clerk", "too late"),
        ("react Host: Ford, Far", "cannot march to Far,"),
        ("react The Old Fleet: Ford", "cannot march to Ford"),
        ("tactic Host: offensive|tactic Host: defensive", "takes its place"),
        ("revoke passage: Ilmar", "has no passage"),
        ("repair Host", "Nothing is worn"),
        (
            "assign The Old Guard: Clerk|move The Old Guard: Keep|react Host: Ford|grant passage: Ilmar",
            "",
        ),
    ],
)
def test_a_check_warns_of_an_order_that_will_have_no_effect(realm, sheet, warning):
    check = realm.check(sheet)
    assert check.ok
    assert [warning in each.message for each in check.warnings] == [True] * bool(warning)


def test_a_reaction_with_no_region_in_reach_is_warned_of(war):
    war.do(commands.MoveArmy(army="Host", region="Far"))
    assert "cannot fire" in war.check("react Host").warnings[0].message


def test_neither_status_nor_a_sheet_in_standard_spelling_loads_the_grammar(peace):
    script = (
        "import sys; from ledger.cli.main import run\n"
        "for words in ('orders submit sheet.txt', 'status', 'orders check loose.txt'):\n"
        f"    run(['--campaign', {peace.location!r}, *words.split()])\n"
        "    print('lark' in sys.modules, file=sys.stderr)"
    )
    peace.sheet("defend Host")
    peace.write(HEAD + "We defend Vale", "loose.txt")
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stderr.splitlines() == ["False", "False", "True"]


def test_the_numbers_of_a_block_are_those_that_fight(realm):
    realm.put("Horde", "Ford")
    block = "Old Guard|Centro: 500 arcieri|Ala Destra: 2500 arcieri|Ala Sinistra: 1000 cavalleria"
    host = realm.preview(Valdor=f"{block}|Muovere a Ford").host("attackers")
    assert {each.name: each.men for each in host.slots} == {
        "centre": 500,
        "left": 1_000,
        "right": 2_500,
    }


def test_a_count_after_a_name_that_ends_in_a_digit_is_not_its_thousands(realm):
    realm.enlist("Host", "Guard 2")
    for line, men in (("recruit Guard 2 150", 150), ("recruit Guard 2: 1 150", 1_150)):
        assert orders(realm.check(line)) == [f"recruit Guard 2: {men}"]
