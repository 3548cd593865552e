def test_conflicts_come_as_data_and_outcomes_can_be_kept(room, valdor):
    valdor.play("battle record Ford --loss Pikes=200 \n unit split Pikes --men 150 --name Watch")
    client, request = room(valdor), {"entry": 3, "changes": [["men", "100"]]}
    refusal = client.post("/api/corrections", json=request)
    assert refusal.status_code == 400
    assert [each["entry"] for each in refusal.json()["conflicts"]] == [4, 5]
    flags = {"keep_outcomes": True, "drop_conflicts": True}
    remarks = client.post("/api/corrections", json=request | flags).json()["remarks"]
    assert (remarks["dropped"], remarks["cuts"][0]["kept"]) == ([5], 100)


def test_a_command_is_inserted_and_another_entry_changed(room, valdor):
    credit = {"command": "faction credit", "fields": {"faction": "Valdor", "amount": 5}}
    request = {"entry": "1203-01-01", "insert": credit, "also_amend": {"3": [["men", "60"]]}}
    room(valdor).post("/api/corrections", json=request)
    assert (valdor.treasury(), valdor.unit("Pikes")["men"]) == (100_000_005, 60)


def test_a_timeline_is_merged_and_archived(room, valdor):
    valdor.play("timeline fork plan \n --timeline plan unit recruit Pikes --men 7")
    client = room(valdor)
    assert client.post("/api/merges", json={"source": "plan"}).json()["remarks"]["brought"] == [5]
    valdor.has("Pikes", men=507)
    client.post("/api/head", json={"move": "archive", "name": "plan"})
    for query, names in (("", ["main"]), ("?archived=true", ["main", "plan"])):
        listed = client.get(f"/api/timelines{query}").json()["timelines"]
        assert [each["name"] for each in listed] == names
