"""The Audits page's questions, and charts."""

from tests.web.reading import link, part, rows, text


def test_each_usual_question_runs_and_is_there_to_change(client):
    page = client.get("/query").text

    def asked(title):
        html = client.get(link(page, title + r"\?")).text
        assert "<svg" in part(html, "chart")
        assert "SELECT" in part(html, "sql")
        return rows(html, "answer")

    assert asked("Who lost most to desertion") == [["Morvane", "48"]]
    # The Pikes felled the Guard's 40 at the Ford, and have had three paydays.
    cost = 600_000 + 2 * 540_000
    assert ["Pikes", f"{cost // 40:,}", "40", f"{cost:,}"] in asked("What did each kill cost")
    assert ["Pikes", f"{cost:,}", f"{cost:,}"] in asked("What has each unit cost")
    assert ["Valdor", "income", "3,000,000"] in asked("Where did the money come from")
    assert asked("How have the treasuries fared")[0] == ["1203-01", "Valdor", "10,000,000"]
    lost = rows(client.get(link(page, "Men lost, by cause")).text, "answer")
    assert ["Morvane", "deserted", "48", "48", "0", "0"] in lost


def test_an_answer_is_charted_when_asked_and_its_words_stay_text(client):
    html = client.get("/query", params={"sql": 'SELECT \'<b>x</b>\' AS "<i>", 3 AS "<u>"'}).text
    assert 'id="chart"' not in html
    chart = part(client.get(link(html, "Chart it")).text, "chart")
    assert "<b>x</b>" in text(chart)
    assert not any(tag in chart for tag in ("<b>", "<i>", "<u>"))


def test_a_figure_s_reason_has_its_chart_and_an_army_its_morale_and_wear(client, war, ids):
    assert "<svg" in part(client.get(f"/units/{ids['Pikes']}?why=condition").text, "reason")
    assert "<svg" not in part(client.get(f"/units/{ids['Pikes']}?why=name").text, "reason")
    army = war("query \"SELECT id FROM armies WHERE name = 'Host'\"")["rows"][0][0]
    assert part(client.get(f"/armies/{army}").text, "trends").count("<svg") == 2
