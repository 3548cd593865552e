"""Which of a character's skills are with a weapon."""

import re
import unicodedata

from projections.world import Character

GENERIC = "weapon"
_WORDS = {
    "English": "weapon weapons sword broadsword shortsword longsword greatsword smallsword rapier "
    "saber sabre fencing knife dagger axe mace hammer club flail staff spear pike lance halberd "
    "polearm javelin bow longbow archery crossbow sling gun guns musket pistol rifle firearms",
    "Portuguese": "arma armas espada sabre rapieira esgrima faca adaga machado maca martelo "
    "mangual bastao lanca pique alabarda dardo arco besta funda mosquete pistola",
    "Italian": "armi spada spadone sciabola stocco scherma coltello pugnale ascia mazza martello "
    "mazzafrusto bastone lancia picca giavellotto balestra fionda moschetto fucile",
    "French": "arme armes epee rapiere escrime couteau dague hache masse marteau fleau baton "
    "hallebarde javelot arc arbalete fronde mousquet pistolet fusil",
}
_WEAPONS = {word for words in _WORDS.values() for word in words.split()}


def _is_with_a_weapon(skill: str) -> bool:
    """What is in brackets only narrows a skill: Armoury (sword) is a smith's."""
    plain = unicodedata.normalize("NFKD", skill.partition("(")[0]).encode("ascii", "ignore")
    return not _WEAPONS.isdisjoint(re.findall("[a-z]+", plain.decode()))


def weapon_level(character: Character) -> int:
    """The skill named weapon, or else the best with any weapon. It is 0 with none."""
    levels = (level for skill, level in character.skills.items() if _is_with_a_weapon(skill))
    return character.skills.get(GENERIC, max(levels, default=0))
