"""Orders in each language: what is written is read, and what is shown can be typed back."""

from dataclasses import replace

import pytest

from ledger.campaign.games import installed_games
from ledger.games.last_war.orders.actions import ACTIONS
from ledger.games.last_war.vocabulary import meanings, vocabularies
from ledger.models import Coverage
from tests.languages.pseudo import english_in, pseudo_language, words_in


@pytest.fixture
def realm(war):
    """Valdor has Host in Vale, the Old Guard on Moor and the Old Fleet at sea, and two offers."""
    war.muster("Old Guard", "Valdor", "Moor", men=3_000, kind="archers")
    war.muster("Old Fleet", "Valdor", "Sea", kind="ships")
    war.enlist("Old Guard", "Lances", kind="cavalry")
    war("region set Vale population=40")
    war.submit(Karsk="make peace: Valdor, cede Moor", Ilmar="ally: Valdor, the pact, as agreed")
    return war


def orders(check):
    return [order.text for order in check.orders]


def worded(code, text):
    return installed_games().language(code).word(text)


# Each order's standard spelling in English, Italian and Portuguese.
SPELLINGS = [
    row.split(" | ")
    for row in """
defend Host: field | difendere Host: campo | defender Host: campo
move Host: Ford > Moor | muovere Host: Ford > Moor | mover Host: Ford > Moor
move Host: Ford > Moor > Keep, towards Far | muovere Host: Ford > Moor > Keep, verso Far | mover Host: Ford > Moor > Keep, rumo a Far
forced march Host: Ford | marcia forzata Host: Ford | marcha forçada Host: Ford
conquer Old Guard | conquistare Old Guard | conquistar Old Guard
besiege Host: Keep | assediare Host: Keep | sitiar Host: Keep
assault Host | assaltare Host | assaltar Host
plunder Host | saccheggiare Host | pilhar Host
massacre Host | massacrare Host | massacrar Host
sack Host | sacco Host | saquear a cidade Host
burn Host | bruciare Host | queimar Host
slave raid Host | raid schiavista Host | escravizar Host
blockade Old Fleet: Haven | bloccare Old Fleet: Haven | bloquear Old Fleet: Haven
piracy Old Fleet | pirateggiare Old Fleet | piratear Old Fleet
assign Host: Clerk | assegnare Host: Clerk | designar Host: Clerk
mage Host: Seer | mago Host: Seer | mago Host: Seer
reorganise Old Guard: Van = Lances | organizzare Old Guard: Van = Lances | reorganizar Old Guard: Van = Lances
lend Host: Wood | prestare Host: Wood | emprestar Host: Wood
return Host: Wood | restituire Host: Wood | devolver Host: Wood
react Host: Ford, Vale | reagire Host: Ford, Vale | reagir Host: Ford, Vale
deploy Old Guard: centre=2000 archers, left reserve=cavalry, right attacks=centre > left, tactic=enveloping, prisoners=no, notes=left=as 1000 | schierare Old Guard: centro=2.000 arcieri, riserva sinistra=cavalleria, destra attacca=centro > sinistra, tattica=avvolgente, prigionieri=no, note=left=as 1000 | posicionar Old Guard: centro=2.000 arqueiros, reserva esquerda=cavalaria, direita ataca=centro > esquerda, tática=envolvente, prisioneiros=não, notas=left=as 1000
deploy Host: default | schierare Host: predefinito | posicionar Host: padrão
tactic Host: defensive | tattica Host: difensiva | tática Host: defensiva
declare war: Ilmar, public | dichiarare guerra: Ilmar, pubblica | declarar guerra: Ilmar, pública
make peace: Karsk, cede Ford, tribute 7500 for 1 turn from Karsk | stipulare la pace: Karsk, cedere Ford, tributo 7.500 per 1 turno da Karsk | fazer a paz: Karsk, ceder Ford, tributo 7.500 por 1 turno pago por Karsk
ally: Ilmar, cede 1000, public | alleanza: Ilmar, cede 1000, public | aliança: Ilmar, cede 1000, public
break alliance: Ilmar | rompere l'alleanza: Ilmar | romper aliança: Ilmar
grant passage: Ilmar | concedere passaggio: Ilmar | conceder passagem: Ilmar
revoke passage: Ilmar | revocare passaggio: Ilmar | revogar passagem: Ilmar
feed prisoners: 1200 | nutrire i prigionieri: 1.200 | alimentar prisioneiros: 1.200
accept peace: Karsk, without terms | accettare la pace: Karsk, senza condizioni | aceitar a paz: Karsk, sem condições
accept peace: Karsk, tribute 900 for 2 turns from Valdor | accettare la pace: Karsk, tributo 900 per 2 turni da Valdor | aceitar a paz: Karsk, tributo 900 por 2 turnos pago por Valdor
accept alliance: Ilmar, the pact, as agreed | accettare l'alleanza: Ilmar, the pact, as agreed | aceitar a aliança: Ilmar, the pact, as agreed
decline peace: Karsk | rifiutare la pace: Karsk | recusar a paz: Karsk
decline alliance: Ilmar | rifiutare l'alleanza: Ilmar | recusar a aliança: Ilmar
raise Men in 1000: 1500 heavy infantry, in Vale, into Host | arruolare Men in 1000: 1.500 fanti pesanti, a Vale, in Host | alistar Men in 1000: 1.500 infantaria pesada, em Vale, em Host
recruit Pikes: 1500 | reclutare Pikes: 1.500 | recrutar Pikes: 1.500
repair Host | riparare Host | reparar Host
disband Lances | congedare Lances | dispensar Lances
train Pikes: Marshal | addestrare Pikes: Marshal | treinar Pikes: Marshal
detach Pikes: 7500 as Bold as Brass | distaccare Pikes: 7.500 come Bold as Brass | destacar Pikes: 7.500 como Bold as Brass
build Vale: city | costruire Vale: città | construir Vale: cidade
open route: Vale > Haven | aprire rotta: Vale > Haven | abrir rota: Vale > Haven
send Ilmar: 1250000 | inviare Ilmar: 1.250.000 | enviar Ilmar: 1.250.000
special: send 1000 spies | speciale: send 1000 spies | especial: send 1000 spies
""".strip().split("\n")
]


def test_every_order_is_shown_in_each_language_and_read_back_as_itself(realm):
    assert all(any(row[0].startswith(action) for row in SPELLINGS) for action in ACTIONS)
    for row in SPELLINGS:
        for code, line in zip(("en", "it", "pt"), row, strict=True):
            (text,) = orders(realm.check(line))
            assert (text, worded(code, text)) == (row[0], line)


SENTENCES = {
    "Declaramos guerra a Ilmar": "declare war: Ilmar",
    "Declaramos publicamente guerra contra Ilmar.": "declare war: Ilmar, public",
    "O Host marcha para Keep passando por Ford e sitia a cidade": "move Host: Ford > Moor > Keep|besiege Host",
    "O Host vai para Keep via Moor": "move Host: Ford > Moor > Keep",
    "Mover o Host de Vale para Ford": "move Host: Ford",
    "O Host se desloca até Ford em marcha forçada": "forced march Host: Ford",
    "A Old Guard avança para a cidade de Keep, depois assalta a cidade": "move Old Guard: Keep|assault Old Guard",
    "O Old Guard conquista Moor": "conquer Old Guard",
    "O Host defende no campo": "defend Host: field",
    "O Host vai para Ford e os demais ficam parados": "move Host: Ford|defend Old Guard|defend Old Fleet",
    "Saqueamos a região de Moor": "plunder Old Guard",
    "O Host saqueia a cidade e queima a cidade": "sack Host|burn Host",
    "A Old Guard massacra a população e captura escravos": "massacre Old Guard|slave raid Old Guard",
    "A frota bloqueia o porto de Haven": "blockade Old Fleet: Haven",
    "A frota pirateia": "piracy Old Fleet",
    "Nomeamos Clerk comandante da Old Guard": "assign Old Guard: Clerk",
    "Nomeio Seer como mago do Host": "mage Host: Seer",
    "Juntar a Old Guard ao Host": "reorganise Old Guard: Host",
    "Emprestamos o Host a Ilmar em Wood": "lend Host: Wood",
    "Devolvemos o Host em Wood": "return Host: Wood",
    "O Host reage em Ford e Ruin": "react Host: Ford, Ruin",
    "Posicionamos a Old Guard com 2 mil arqueiros no centro": "deploy Old Guard: centre=2000 archers",
    "O Host adota a tática ofensiva": "tactic Host: offensive",
    "Old Guard|Ala esquerda: 1.000 cavalaria|Reserva do centro: arqueiros|Obs: sem prisioneiros": (
        "deploy Old Guard: left=1000 cavalry, centre reserve=archers, prisoners=no, notes=sem prisioneiros"
    ),
    "Fazemos a paz com Karsk e pagamos um tributo de 900 por turno por 2 turnos": (
        "make peace: Karsk, tribute 900 for 2 turns from Valdor"
    ),
    "Paz com Karsk, e Karsk paga um tributo de 900 durante 2 turnos": (
        "make peace: Karsk, tribute 900 for 2 turns from Karsk"
    ),
    "Make peace with Karsk, and Karsk pays a tribute of 900 for 2 turns": (
        "make peace: Karsk, tribute 900 for 2 turns from Karsk"
    ),
    "Propomos paz a Karsk, cedendo Ford": "make peace: Karsk, cede Ford",
    "Aceitamos a paz de Karsk": "accept peace: Karsk, cede Moor",
    "Recusamos a proposta de aliança de Ilmar": "decline alliance: Ilmar",
    "Propomos uma aliança a Ilmar: o Pacto do Bosque": "ally: Ilmar, o Pacto do Bosque",
    "Rompemos a aliança com Ilmar": "break alliance: Ilmar",
    "Concedemos passagem a Ilmar e revogamos a passagem de Karsk": "grant passage: Ilmar|revoke passage: Karsk",
    "Alimentamos os prisioneiros com 3 de comida": "feed prisoners: 3",
    "Recrutar 1.500 homens para Pikes": "recruit Pikes: 1500",
    "Recrutamos 1.000 arqueiros em Vale chamados Flechas do Rei, para o Host": (
        "raise Flechas do Rei: 1000 archers, in Vale, into Host"
    ),
    "Reparamos o Host e dispensamos os Lances": "repair Host|disband Lances",
    "Marshal treina os Pikes": "train Pikes: Marshal",
    "Destacamos 500 homens dos Pikes como Escolta": "detach Pikes: 500 as Escolta",
    "Construímos um celeiro em Ford": "build Ford: granary",
    "Abrimos uma rota de Vale para Haven": "open route: Vale > Haven",
    "Olá, pessoal! Enviamos 1,5 milhão de moedas a Ilmar. Obrigado": "send Ilmar: 1500000",
    "Ordem 2: ação especial: um espião": "special: um espião",
}


def test_a_sentence_in_portuguese_reads_as_its_orders(realm):
    read = {sentence: "|".join(orders(realm.check(sentence))) for sentence in SENTENCES}
    assert read == SENTENCES


def test_a_doubt_in_any_language_that_knows_the_whole_line_orders_nothing(realm):
    for sheet in (
        *("O Host não marcha para Ford", "O Host marcha para Ford ou Wood"),
        *("Se Karsk atacar, o Host defende", "Talvez enviar 5 a Ilmar", "Karsk declara guerra"),
        *("aliança Ilmar, caso paguem", "enviar Ilmar: 5|(cancelado)"),
        *("Planos para o próximo turno:|enviar Ilmar: 5", "O Host marcha to Ford"),
        # Portuguese would march by Ford to Moor, and massacre in Moor.
        *("Host entra a Ford o Moor", "Old Guard massacre no Moor", "o conquista Moor"),
    ):
        check = realm.check(sheet)
        assert (orders(check), bool(check.faults)) == ([], True), sheet
    assert "which unit" in realm.faults("Recrutar 500 homens")


def test_a_fourth_language_is_only_data_and_readings_that_differ_are_a_fault(realm, monkeypatch):
    tables = {"verbs": {"defend": "wachten", "plunder": "massacre"}, "kinds": {}}
    data = {**vocabularies()["pt"].data, **tables, "conjugations": [["(.+?)(?:en)?", "- t en"]]}
    monkeypatch.setitem(vocabularies(), "xx", replace(vocabularies()["pt"], code="xx", data=data))
    assert orders(realm.check("Host wacht")) == ["defend Host"]
    assert 'could mean "massacre Host" or "plunder Host"' in realm.faults("Host massacre")


@pytest.mark.parametrize("table", ["spellings", "plan", "terms", "senses", "multiples"])
def test_no_word_of_the_standard_spelling_has_two_meanings(table):
    assert meanings(table)


@pytest.mark.parametrize(
    "head",
    ["Ordens de Valdor para 1203", "Facção: Valdor\nAno: 1203", "Reino de Valdor, turno 1203"],
)
def test_a_header_in_portuguese_is_read(peace, head):
    check = peace.campaign.check_orders(peace.write(f"{head}\ndefender Host"))
    assert (check.faction, check.turn, check.ok) == ("Valdor", 1203, True)


@pytest.mark.parametrize(
    ("code", "head", "march"),
    [
        ("en", "faction: Valdor\nturn: 1204\n", "move Host: Far"),
        ("it", "fazione: Valdor\nturno: 1204\n", "muovere Host: Far"),
        ("pt", "facção: Valdor\nturno: 1204\n", "mover Host: Far"),
    ],
)
def test_a_blank_sheet_reads_back_and_its_notes_are_no_remarks(war, code, head, march):
    war.turn(Valdor="move Host: Far")
    blank = war.reads(f"orders template Valdor --language {code}").strip()
    assert blank.startswith(head)
    assert blank.endswith(march)
    assert ("50000" if code == "en" else "50.000") in blank
    assert blank in war.reads(f"report --faction Valdor --format markdown --language {code}")
    war("orders submit", war.write(f"{blank}\n# Mine"))
    (sheet,) = war("turn status")["sheets"]
    assert (sheet["orders"], sheet["remarks"]) == (["move Host: Hills > Waste > Far"], ["Mine"])


def test_a_line_that_is_held_back_keeps_its_fault_for_a_reader_of_any_language(war):
    war("orders submit --partial", war.sheet("defender Host|recrutar:"))
    war("verify")
    for code, form in (("en", "recruit UNIT: 500"), ("it", "reclutare UNITÀ: 500")):
        assert form in war.reads(f"report --faction Valdor --format markdown --language {code}")


def _line_of(offer):
    """As the page makes it, with every blank filled in."""
    values = [
        "1.000" if blank.number and not blank.after else "2" if blank.number else "Van"
        for blank in offer.blanks
    ]
    values = [
        list(b.choices)[-1] if b.choices else v for b, v in zip(offer.blanks, values, strict=True)
    ]
    return lambda code: (
        worded(code, offer.start)
        + offer.between.join(
            "".join(worded(code, part) for part in (blank.before, value, blank.after))
            for blank, value in zip(offer.blanks, values, strict=True)
        )
    )


def test_the_helper_forms_write_the_same_orders_in_each_language(realm):
    def draft(text="", subject=""):
        return realm.campaign.draft_orders(text, faction="Valdor", subject=subject)

    subjects = ("army:Old Guard", "region:Vale", "realm", "special")
    for line in (_line_of(offer) for each in subjects for offer in draft(subject=each).offers):
        english = orders(draft(line("en")).check)
        assert len(english) == 1, line("en")
        for code in ("it", "pt"):
            assert line(code) != line("en")
            assert orders(draft(line(code)).check) == english, line(code)


FAULTY = """
Ciao!|> zzz|Host|move Host: Far|assault Host|assign Host: Clerk|defend Zzz|repair Zzz|Zzz Host
send Ilmar: 0|build Vale: zzz|tactic Host: zzz|deploy Host: zzz=zzz|deploy Host: centre=archers
deploy Old Guard: centre=9000 archers|blockade Old Fleet: Vale|make peace: Karsk, tribute 5 for 2 turns
declare war: Ilmar, zzz|ally: Ilmar|accept peace: Ilmar|Raid Moor|Recrutar 500 homens|recruit
reorganise Old Guard: Van|defend Old Guard|raise Van: 500 archers, in Vale|make peace: Karsk, cede Ford
Se zzz:|defend Host
"""


def test_no_english_is_left_in_a_check_a_blank_sheet_or_the_outcomes_of_orders(realm):
    sheet = realm.sheet(FAULTY.strip().replace("\n", "|"))
    italian = vocabularies()["it"].data
    typed = words_in(
        " ".join(
            str(list(italian[it].values()))
            for it in ("spellings", "places", "small", "plan", "terms")
        )
    )
    typed |= words_in("Valdor Karsk Ilmar Host Old Guard Fleet Van Pikes Lances Men Clerk Marshal")
    typed |= words_in("Vale Ford Moor Keep Far Haven Ruin Wood Sea Hills Horde zzz ciao se")
    with pseudo_language() as language:
        check = realm.campaign.check_orders(sheet)
        said = [each.message for each in (*check.faults, *check.warnings)]
        assert len(said) > 20
        said += [text for each in check.orders for text in (each.text, each.upkeep)]
        said += realm.reads("orders template Valdor --language it").split("\n")
        realm.turn(
            Valdor="react Old Fleet|tactic Host: offensive|plunder Old Guard|special: zzz|make peace: Karsk"
        )
        story = realm.campaign.story(Coverage(faction="Valdor"))
        (outcomes,) = (each for each in story.sections if each.title == "Your orders for 1203")
        assert english_in(map(language.word, [*said, *outcomes.paragraphs]), typed) == set()
