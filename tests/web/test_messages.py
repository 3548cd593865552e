from ledger.values.errors import Refused
from ledger.values.messages import clause, listed, say
from ledger.web.messages import help_html, sentence_html
from tests.web.reading import text

LINK = '<a href="/do/battle/end" data-stays>'


def test_a_flag_is_a_label_and_a_command_a_link():
    html = sentence_html(
        Refused(say("It is open."), say("Give {--kit-price N}, or {`battle end`}."))
    )
    assert html.startswith(f"It is open. Give “Kit price”, or {LINK}")


def test_help_names_them_in_the_same_way():
    assert help_html("In {braces}, --men or `battle end`.").startswith(
        f"In {{braces}}, “Men” or {LINK}"
    )


def test_a_name_stays_text_whatever_it_looks_like():
    names = listed(["<b>Pikes</b>", "The --free `battle end`"])
    html = sentence_html(clause(say("{units} fled & hid.", names)))
    assert html == "&lt;b&gt;Pikes&lt;/b&gt; and The --free `battle end` fled &amp; hid"


def test_a_refusal_on_a_page_keeps_its_link_whatever_was_typed(room, valdor):
    page = room(valdor).get("/?timeline=%07").text
    assert '<a href="/do/timeline/list"' in page
    assert "\x07" not in page


def test_a_correction_is_explained_with_both_its_commands_in_full(room, valdor):
    valdor("correct 3 men=450")
    client, unit = room(valdor), valdor.unit("Pikes")["id"]
    for address in (f"/units/{unit}?why=men", "/log"):
        was, now = text(client.get(address).text).split("now reads")[-2:]
        assert "Unit raise Pikes" in was
        assert "men 500" in was
        assert "men 450" in now
        assert "`" not in was + now
