from ledger.values.wording import figure, percent


def test_halves_go_up_but_never_to_a_whole_number():
    shown = {0.925: "0.93", 0.924999: "0.92", -0.925: "-0.93", 1234.5: "1,234.5", 100.0: "100"}
    shown |= {11.996: "11.99", 0.999: "0.99", -0.001: "0", 1e300: f"{int(1e300):,}"}
    assert {value: figure(value) for value in shown} == shown
    assert (figure(0.925, None), percent(0.9375), percent(0.29)) == ("0.925", "93.8%", "29.0%")


def test_a_figure_is_the_same_in_a_listing_and_in_a_report(gm):
    gm.play("""
        faction add Valdor
        unit raise Pikes --faction Valdor --men 100 --skill 11.996 --free
        unit set Pikes condition=0.927
    """)
    for words in ("status", "report"):
        text = gm.reads(words)
        assert ("0.93" in text, "11.99" in text, "0.92 " in text) == (True, True, False), words
