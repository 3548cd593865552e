def test_the_statement_and_why_say_what_each_source_paid_and_why_one_stopped(gm):
    gm.play("""
        rule set city-yield 0
        faction add Valdor --treasury 90000000
        faction add Karsk --income 5
        region add Keep --owner Karsk --city 3 --income 700
        region add Moor --owner Karsk --income 20
        advance --months 1
        unit raise Pikes --faction Valdor --men 10000 --skill 10
        army form Host --faction Valdor --region Keep --unit Pikes
        siege begin Host
        region set Moor owner=Valdor
        advance --months 2
    """)
    records = gm("audit statement Karsk")["records"]
    assert [(each["source"], each["amount"], each["balance"]) for each in records] == [
        *[(None, 5, 5), ("region Keep", 700, 705), ("region Moor", 20, 725)],
        *[(None, 5, 730), ("region Keep (besieged)", 0, 730), ("region Moor (lost)", 0, 730)],
        *[(None, 5, 735), ("region Keep (besieged)", 0, 735)],
    ]
    assert [step["arithmetic"] for step in gm("why Karsk treasury")["steps"][1:3]] == [
        "income 5 + region Keep 700 + region Moor 20 = 725",
        "income 5 + region Keep (besieged) 0 + region Moor (lost) 0 = 5",
    ]
