"""Each language has every message, with the places of its source. `scripts/messages` updates them."""

import pytest
from babel.messages.catalog import Message

from ledger import locales
from ledger.locales.catalogs import is_sound, read_catalog
from scripts.messages import extracted, parted


@pytest.mark.parametrize("code", locales.codes()[1:])
def test_every_message_is_translated_with_the_places_of_its_source(code):
    for folder, wanted in extracted().items():
        catalog = read_catalog(folder / f"{code}.po")
        assert "model-written" in catalog.header_comment
        sound = {(it.context, it.id) for it in catalog if it.id and is_sound(it) and not it.fuzzy}
        assert sound == set(map(parted, wanted)), folder


@pytest.mark.parametrize(
    "translation", ["", "{men} uomini", "{uomini:,}", "{men:,} {more}", "{men:,"]
)
def test_a_translation_that_is_missing_or_has_other_places_is_found(translation):
    assert is_sound(Message("{men:,} men", "{men:,} uomini"))
    assert not is_sound(Message("{men:,} men", translation))
