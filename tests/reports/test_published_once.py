"""A player's report and map are worked out once, for that reader and that publication."""

import pytest

from ledger.commands import AddRegion
from ledger.models import Coverage


@pytest.fixture
def table(besieging):
    with besieging.open() as campaign:
        tokens = (campaign.invite(name).remarks["token"] for name in ("Valdor", "Karsk"))
        yield campaign, *map(campaign.seat_of, list(tokens))


def seen_by(campaign, seat, prefix=""):
    with campaign.as_published(seat) as viewer:
        story = campaign.story(Coverage(faction=viewer.faction))
        return story, campaign.map_svg(viewer, link=lambda noun, id: f"{prefix}/{noun}/{id}")


def test_the_same_reader_gets_the_same_and_another_their_own(table):
    campaign, valdor, karsk = table
    story, drawing = seen_by(campaign, valdor)
    again = seen_by(campaign, valdor)
    assert (again[0] is story, again[1] is drawing) == (True, True)
    assert (story.reader, seen_by(campaign, karsk)[0].reader) == ("Valdor", "Karsk")
    assert seen_by(campaign, karsk)[1] != drawing
    assert "/elsewhere/army/" in seen_by(campaign, valdor, "/elsewhere")[1]
    with campaign.speaking("it"):
        assert seen_by(campaign, valdor)[1] is not drawing


def test_a_publication_on_the_same_day_is_shown_and_nothing_before_it(table):
    campaign, valdor, _ = table
    seen_by(campaign, valdor)
    campaign.execute(AddRegion(name="Newmarch", owner="Valdor"))
    assert ["Newmarch" in str(each) for each in seen_by(campaign, valdor)] == [False, False]
    campaign.publish_to_players()
    assert ["Newmarch" in str(each) for each in seen_by(campaign, valdor)] == [True, True]
