"""The JSON routes."""

import pytest

from tests.web.war import HEAD, TODAY, VIEWERS

RECRUIT = {"command": "unit recruit", "fields": {"unit": "Pikes", "men": 50}}


def test_openapi_describes_every_route_with_its_token_and_its_refusal(client):
    paths = client.get("/openapi.json").json()["paths"]
    reads = (
        "pulse",
        "status",
        "milestones",
        "units/{unit}",
        "battles/{battle}",
        "timelines",
        "diff",
        "questions",
        "questions/{words}",
    )
    assert {path: sorted(methods) for path, methods in paths.items()} == {
        **{f"/api/{name}": ["get"] for name in reads},
        **{f"/api/{name}": ["post"] for name in ("head", "corrections", "merges", "letters/read")},
        **{
            f"/api/{name}": ["get", "post"] for name in ("commands", "actions", "orders", "letters")
        },
    }
    for route in (route for methods in paths.values() for route in methods.values()):
        assert route["description"]
        assert route["security"]
        assert set(route["responses"]) == {"200", "4XX"}
        assert "$ref" in route["responses"]["200"]["content"]["application/json"]["schema"]


def test_the_status_has_the_keys_of_the_command_line(client, war):
    served, printed = client.get("/api/status?at=1203-02-10").json(), war("status --at 1203-02-10")
    for key in ("date", "factions", "units", "armies"):
        assert served[key] == printed[key]


def test_the_status_has_the_fields_that_a_game_adds(client):
    status = client.get("/api/status").json()
    assert {each["name"]: each["besieged_by"] for each in status["regions"]}["Keep"] == "Valdor"
    assert [(it["name"], it["mage"]) for it in status["armies"] if it["besieging"]] == [
        ("Host", None)
    ]


@pytest.mark.parametrize("viewer", VIEWERS)
def test_every_reading_route_answers_each_viewer_with_its_share(client, ids, viewer):
    def get(path, **more):
        return client.get(f"/api/{path}", params={"as": viewer, **more})

    open_to = {"": ["Valdor", "Karsk", "Morvane"], "public": []}.get(viewer, [viewer])
    assert [each["name"] for each in get("status").json()["factions"]] == open_to
    assert get("pulse").json()["pulse"] == HEAD
    kinds = {mark["kind"] for mark in get("milestones").json()["marks"]}
    assert kinds == {"battle", "siege"} | ({"missed payday"} if "Morvane" in open_to else set())
    pikes = get(f"units/{ids['Pikes']}").json()
    assert bool(pikes.get("sheet")) == ("Valdor" in open_to)
    assert bool(pikes.get("met")) == (viewer == "Karsk")
    meadow = get(f"battles/{ids['The Meadow']}").json()
    assert bool(meadow["terrain"]) == (viewer in ("", "Valdor", "Karsk"))
    assert any(frame["rolls"] for frame in meadow["frames"]) == (not viewer)
    for answer in (get("timelines"), get("diff", a="main", b="20")):
        assert answer.status_code == (400 if viewer else 200)


def test_a_career_has_the_figures_of_each_month(client, ids):
    career = client.get(f"/api/units/{ids['Pikes']}").json()
    assert career["sheet"]["class"] == 100
    assert career["months"] == ["1203-01", "1203-02", "1203-03", "1203-04"]
    assert career["series"] == {
        "men": [500, 450, 450, 450],
        "morale": [6, 6, 6, 6],
        "condition": [1, 0.95, 0.95, 0.95],
        "wages": [0, 600_000, 540_000, 540_000],
    }


def test_a_unit_that_changed_sides_is_charted_from_that_day(client, war, ids):
    war.play("advance --days 3\nunit set Pikes faction=Karsk\nadvance --months 1")
    career = client.get(f"/api/units/{ids['Pikes']}?as=Karsk").json()
    assert career["months"] == ["1203-04", "1203-05"]
    assert (career["series"]["men"], career["series"]["wages"]) == ([450, 450], [0, 540_000])


def test_a_command_is_rehearsed_given_and_not_repeated(client, war):
    assert client.post("/api/commands", json=RECRUIT | {"dry_run": True}).json()["entry"] is None
    first, again = (client.post("/api/commands", json=RECRUIT | {"key": "k"}).json() for _ in "12")
    assert (first["entry"], first["repeated"]) == (HEAD + 1, False)
    assert (again["entry"], again["repeated"]) == (HEAD + 1, True)
    assert [(each["type"], each["date"]) for each in first["events"]] == [("MenRecruited", TODAY)]
    assert client.get("/api/pulse").json()["pulse"] == HEAD + 1
    war.has("Pikes", men=500)


def test_the_head_moves(client, war):
    for request, date in (
        ({"move": "undo"}, "1203-03-20"),
        ({"move": "redo"}, TODAY),
        ({"move": "rewind", "point": "1203-02-02"}, "1203-02-02"),
    ):
        assert client.post("/api/head", json=request).json()["date"] == war.date() == date
    client.post("/api/head", json={"move": "fork", "name": "peace", "point": "1203-01-09"})
    assert client.get("/api/status?timeline=peace").json()["date"] == "1203-01-09"
    assert [t["name"] for t in client.get("/api/timelines").json()["timelines"]] == [
        "main",
        "peace",
    ]
    (rabble,) = client.get("/api/diff?a=main&b=peace").json()["units"]
    assert rabble["changes"]["men"] == [80, 100]


def test_a_correction_is_previewed_and_made(client, war):
    request = {"entry": 8, "changes": [["men", "600"]]}
    preview = client.post("/api/corrections", json=request | {"dry_run": True}).json()
    assert preview["remarks"]["differences"]["units"][0]["changes"]["men"] == [450, 550]
    war.has("Pikes", men=450)
    client.post("/api/corrections", json=request)
    war.has("Pikes", men=550)


def test_a_refusal_is_json_and_writes_nothing(client, war):
    for path, request, status in (
        ("commands", RECRUIT | {"if_head": HEAD - 1}, 409),
        ("commands", {"command": "unit enchant"}, 404),
        ("commands", {"command": "unit recruit", "fields": {"unit": "Pikes", "men": -1}}, 400),
        ("commands", [], 400),
        ("commands?as=Valdor", RECRUIT, 400),
        ("head", {"move": "redo"}, 400),
        ("corrections", {"entry": 1, "drop": True}, 400),
    ):
        answer = client.post(f"/api/{path}", json=request)
        assert (answer.status_code, answer.json()["ok"]) == (status, False), request
    assert war("verify")["entries"] == HEAD


def test_every_command_is_listed_with_its_schema(client):
    listed = {each["command"]: each for each in client.get("/api/commands").json()["commands"]}
    assert {"unit raise", "gurps attack", "orders submit", "advance"} <= set(listed)
    assert {"init", "correction", "import"}.isdisjoint(listed)
    assert listed["unit recruit"]["arguments"] == ["unit"]
    unit = listed["unit recruit"]["schema"]["properties"]["unit"]
    assert (unit["x-refers-to"], unit["description"]) == ("unit", "The unit.")
