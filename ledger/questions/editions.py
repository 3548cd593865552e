"""What the newest edition would change in a campaign of an older one."""

from typing import Any

from ledger.rules.rulebook import Rulebook
from ledger.values.messages import say
from ledger.values.settings import EDITION, NEWEST_EDITION, NEWEST_RULES, Setting
from projections.world import World


def in_newest_edition(setting: Setting[Any], world: World) -> str | None:
    """Its value there, if that is another. A house rule stays as it is."""
    newest = setting.text({**world.house_rules, **NEWEST_RULES})
    return None if newest == setting.text(world.house_rules) else newest


def edition_news(world: World) -> list[str]:
    settings = Rulebook.of(world).settings
    changes = [
        say("  {setting}: {meaning}.", each.name, each.meaning)
        for each in settings.values()
        if each.name != EDITION and in_newest_edition(each, world)
    ]
    if not changes:
        return []
    return [
        say(
            "This campaign keeps edition {own} of the rules. Edition {newest} would change:",
            *(settings[EDITION].text(world.house_rules), NEWEST_EDITION),
        ),
        *changes,
        say(
            "{`rule list --newest`} shows the values. To take them up from today, "
            "set the rule {setting} to {newest} with {`rule set`}. The past stays as it is.",
            *(EDITION, NEWEST_EDITION),
        ),
    ]
