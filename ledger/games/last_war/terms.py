"""Last War's codes, as a reader is shown them."""

from ledger.plugin.words import glossary_of, say

glossary_of(
    "field",
    "stability, honour, standing, rumours, tech, naval tech, npc, temper, slaves, prisoners, "
    "prisoner food, grudge, grudges, at war with, allies, casus belli, grants passage to, "
    "captives, revenues, orders, mage, besieging, garrison, besieged by, famine, city income, "
    "ravaged, unrest, superiority, offence, lethality, survival, fate, walls, gates, tactic, notes",
)
glossary_of("what a ring on the map marks", "siege")
glossary_of("field", "ruling, ports, profit, blockaded, pirated by")
glossary_of(
    "what counts in a siege",
    "base, city, mountains, granary, barracks, port, defending, numbers, time, famine",
)
glossary_of("temper", "timid, steady, warlike, none")
glossary_of("source of income", "region, sea route, piracy on, slaves")
glossary_of("why a source pays less", "besieged, occupied, ravaged, blockaded, pirated")

SOURCES = glossary_of("sources of income", "regions, sea routes, piracy, slaves")
TACTICS = glossary_of("tactic", "balanced, offensive, defensive, enveloping")
SLOTS = glossary_of("sector", "centre, left, right, centre reserve, left reserve, right reserve")
FATES = glossary_of("fate of the beaten", "safe, wounded, captured, dead, away, deserted")
DEFEATS = {"retreat": say("a retreat"), "rout": say("a rout"), "disaster": say("a disaster")}
