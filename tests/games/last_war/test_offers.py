"""An offer reaches the other side, and an acceptance holds for the terms that were seen."""

import pytest

OFFER = "make peace: Karsk, cede Moor, tribute 900 for 2 turns from Karsk"
ACCEPTED = "accept peace: Valdor, cede Moor, tribute 900 for 2 turns from Karsk"


@pytest.mark.parametrize(
    "line",
    [
        "accept peace: Valdor",
        "We accept the peace of Valdor.",
        "Accettiamo la pace con Valdor",
        ACCEPTED,
    ],
)
def test_an_acceptance_is_read_with_the_terms_that_stand(war, line):
    war.submit(Valdor=OFFER)
    check = war.check(line, "Karsk")
    assert ([each.text for each in check.orders], check.warnings) == ([ACCEPTED], [])


def test_an_accepted_peace_binds_on_its_terms(war):
    story = war.turn(Valdor=OFFER, Karsk="accept peace: Valdor")
    assert (story.skipped, story.of("OfferLapsed")) == ([], [])
    assert (war.state().at_war_with, war.region("Moor").owner) == ([], "Valdor")


@pytest.mark.parametrize("first", ["make peace: Karsk", "make peace: Karsk, cede Hills"])
def test_an_offer_that_changes_after_it_is_accepted_binds_nobody(war, first):
    war.submit(Valdor=first, Karsk="accept peace: Valdor")
    story = war.turn(Valdor=OFFER)
    assert "Valdor made no offer on these terms in the end" in story.skipped
    assert (war.state().at_war_with, war.region("Moor").owner) == (["Karsk"], "Karsk")


def test_a_correction_of_the_offer_does_not_carry_its_acceptance_along(war):
    offer = war("orders submit", war.sheet("make peace: Karsk"))["entry"]
    war.submit(Karsk="accept peace: Valdor")
    war("correct", offer, f"1={OFFER}")
    assert len(war.turn().skipped) == 2


@pytest.mark.parametrize(("post", "allies"), [("the Pact", ["Ilmar"]), ("the Yoke", [])])
def test_an_alliance_is_accepted_for_its_post_alone(peace, post, allies):
    peace.submit(Valdor="ally: Ilmar, the Pact")
    assert peace.check("accept alliance: Valdor", "Ilmar").cost == 1
    peace.submit(Ilmar="accept alliance: Valdor")
    peace.turn(Valdor=f"ally: Ilmar, {post}")
    assert peace.state().allies == allies


def test_there_must_be_one_offer_to_accept(war):
    assert "Valdor has made you no such offer" in war.faults("accept peace: Valdor", "Karsk")
    war.submit(Valdor=f"{OFFER}|make peace: Karsk, cede Hills")
    assert "more than one" in war.faults("accept peace: Valdor", "Karsk")
    assert war.turn(Karsk=ACCEPTED).of("PeaceMade")


def test_an_offer_that_is_declined_is_in_both_reports_and_no_other(war):
    war.turn(Valdor=OFFER, Karsk="decline peace: Valdor")
    told = {
        name: war.reads("report --turn 1203 --faction", name)
        for name in ("Valdor", "Karsk", "Ilmar")
    }
    assert "Karsk declined it." in told["Valdor"]
    assert (
        "Valdor offered Karsk peace, and it was not taken up. Karsk cedes Moor. "
        "Karsk pays a tribute of 900 a turn, for 2 turns."
    ) in told["Karsk"]
    assert "offered" not in told["Ilmar"]


@pytest.mark.parametrize(
    "line",
    [
        "make peace: Karsk, tribute 900 for 2 turns",
        "make peace: Karsk, cede Moor, cede Ford, tribute 900 for 2 turns",
        "Make peace with Karsk, with a tribute of 900 for 2 turns",
    ],
)
def test_a_tribute_must_say_who_pays(war, line):
    assert "who pays" in war.faults(line)


def test_the_peace_form_asks_who_pays(war):
    draft = war.campaign.draft_orders("", faction="Valdor", subject="realm")
    (form,) = (each for each in draft.offers if each.action == "make peace")
    assert (form.blanks[-1].before, list(form.blanks[-1].choices)) == (
        " from ",
        ["Valdor", "Karsk"],
    )


def test_an_ultimatum_can_be_accepted_before_its_war_begins(peace):
    story = peace.turn(Valdor=f"declare war: Karsk|{OFFER}", Karsk="accept peace: Valdor")
    assert (story.skipped, peace.region("Moor").owner) == ([], "Valdor")
