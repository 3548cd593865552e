"""The campaign that the war room's tests look at. Its figures follow from docs/gm/upkeep.md.

The Pikes are 500 until the Ford on 02-10, 400 that evening, and 450 once their wounded are back.
Morvane has no money, so its Rabble goes from 100 to 80, 64 and 52. Nobody meets the Hidden Lancers.
"""

SCRIPT = """
faction add Valdor --treasury 10000000 --income 1000000
faction add Karsk --treasury 73737373
faction add Morvane
region add Vale --owner Valdor
region add Keep --owner Karsk --border Vale --city 1
region add Farhold --owner Karsk --border Keep --population 4141
unit raise Pikes --faction Valdor --men 500 --skill 12 --kit-price 300 --type "heavy infantry" --free
unit raise Bows --faction Valdor --men 100 --skill 10 --type archers --free
unit raise Raiders --faction Valdor --men 200 --skill 10 --free
unit raise Guard --faction Karsk --men 400 --skill 11 --free
unit raise Wardens --faction Karsk --men 200 --skill 10 --free
unit raise "Hidden Lancers" --faction Karsk --men 6161 --skill 10 --type cavalry --free
unit raise Rabble --faction Morvane --men 100 --skill 10 --type militia --free
character add Drillmaster --faction Valdor --skill weapon=15 --skill leadership=25
character add Sergeant --faction Valdor --skill weapon=15 --skill leadership=25
character add Spymaster --faction Karsk
army form "Shadow Host" --faction Karsk --region Farhold --unit "Hidden Lancers" --commander Spymaster
advance --to 1203-02-10
battle record "The Ford" --loss Pikes=100 --loss Guard=40 --winner Valdor --why "a traitor's doing"
advance --to 1203-03-05
army form Host --faction Valdor --region Keep --unit Bows
siege begin Host
advance --to 1203-03-20
rule set damage-scale 0.1
battle fight "The Meadow" --attacker Raiders --defender Wardens --map meadow.txt
advance --to 1203-04-01
"""
MEADOW = """\
..f...
....h.
......
Raiders: A2
Wardens: F2
"""
TODAY = "1203-04-01"
LINES = SCRIPT.strip().splitlines()
HEAD = len(LINES) + 1
VIEWERS = ("", "public", "Valdor", "Karsk", "Morvane")


def entry_of(start):
    """Entry 1 is the campaign's start, and each line is the next."""
    return next(nth for nth, line in enumerate(LINES, 2) if line.startswith(start))
