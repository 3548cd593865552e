"""Choosing the campaign's language, or a link's."""

from tests.table.moves import move


@move(1)
def change_the_language(table):
    form = table.page("/players").form(table.chance.choice(("language", "invite")))
    if form.box("faction") and table.seated():
        form.type(faction=table.chance.choice(table.seated()))
    table.press(form.type(language_=table.chance.choice(form.box("language_").options)))
