"""A name that a correction mends keeps its first key, and so its dice."""

from collections import Counter
from collections.abc import Iterator

from ledger.events.campaign import KeyKept
from ledger.rules.command import Command, Events
from ledger.values.names import slug
from projections.fold import folding
from projections.world import World


def _slugs(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield slug(value)
    elif isinstance(value, dict | list | tuple):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _slugs(each)


def with_first_keys(new: Command, old: Command, before: World, old_end: World) -> Command:
    """`new` amends `old`. `before` is the world that it meets. `old_end` has what `old` made."""
    # The words that it no longer says. Any that a key is made of was a name.
    mended = set(Counter(_slugs(old.model_dump())) - Counter(_slugs(new.model_dump())))
    made = set(new.ids()) - before.names.keys()
    keys = {id: key for id, key in (old.first_keys or {}).items() if id in made}
    for register in old_end.registers() if mended else ():
        for id in made & register.keys() - keys.keys():
            # A battle's begins with its date.
            key = register[id].first_name
            for first in mended & {key, key.partition("/")[2]}:
                keys[id] = first
    return new.model_copy(update={"first_keys": keys or None})


def changes_only_its_name(new: Command, old: Command) -> bool:
    rest = {"name", "first_keys", "tell"}
    return new.model_dump(exclude=rest) == old.model_dump(exclude=rest)


def keeping_first_keys(world: World, command: Command) -> Events:
    """They come before the command's own events, whose dice need them."""
    keys = (command.first_keys or {}).items()
    return folding(world, (KeyKept(day=world.day, thing=id, key=key) for id, key in keys))
