"""A small world in the form of Azgaar's Full JSON, with square cells 100 wide.

A letter is a province, a dot unclaimed land, and a wave water. A and B are Aster's, and C is Borea's.
"""

import json
from pathlib import Path

LAND = ("~AABB~~", "~AABB~~", "~CC..~~", "~CC..~.")
TROOPS = (
    ("foot", 1, "melee"),
    ("horse", 2, "mounted"),
    ("guns", 8, "machinery"),
    ("fleet", 100, "naval"),
)


def regiment(name, cell, troops, fleet=0, **place):
    x, y = cell % 7 * 100 + 50, cell // 7 * 100 + 50
    return {
        "name": name,
        "cell": cell,
        "x": x,
        "y": y,
        "bx": x,
        "by": y,
        "n": fleet,
        "u": troops,
    } | place


def cells_of(land):
    width, height = len(land[0]), len(land)
    for row, letters in enumerate(land):
        for column, letter in enumerate(letters):
            corner, province = (
                row * (width + 1) + column,
                max(0, ord(letter) - 64) * (letter != "~"),
            )
            beside = ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1))
            yield {
                "v": [corner, corner + 1, corner + width + 2, corner + width + 1],
                "c": [r * width + c for r, c in beside if 0 <= r < height and 0 <= c < width],
                "p": [column * 100 + 50, row * 100 + 50],
                "h": {"~": 5, "C": 80}.get(letter, 30),
                "biome": 6 if letter == "B" else 4,
                "pop": 0 if letter == "~" else 10,
                "province": province,
                "state": (0, 1, 1, 2)[province],
            }


def world():
    asters = [
        regiment("1st", 1, {"foot": 12_000, "horse": 50, "guns": 1}),
        regiment("Fleet", 4, {"fleet": 3}, fleet=1, x=540, bx=540),
    ]
    boreas = [regiment("1st", 15, {"foot": 700}, x=350, y=250)]
    return {
        "info": {"width": 700, "height": 400},
        "settings": {
            "populationRate": 1000,
            "options": {"military": [{"name": n, "crew": c, "type": t} for n, c, t in TROOPS]},
        },
        "pack": {
            "cells": list(cells_of(LAND)),
            "vertices": [{"p": [x * 100, y * 100]} for y in range(5) for x in range(8)],
            "states": [
                {"name": "Neutrals", "diplomacy": [["A war", "long ago"]]},
                {"name": "Aster", "color": "#112233", "military": asters, "diplomacy": ["x", "x", "Enemy", "Ally"]},
                {"name": "Borea", "military": boreas, "diplomacy": ["x", "Enemy", "x", "Ally"]},
                {"i": 3, "removed": True},
            ],
            "provinces": [0, *({"name": n, "state": s, "burg": b} for n, s, b in (("Ben", 1, 1), ("Wood", 1, 0), ("Ben", 2, 0)))],
            "burgs": [0, {"name": "Port Ben", "cell": 1, "x": 150, "y": 50, "population": 20, "port": 1}],
        },
    }  # fmt: skip


def saved(document=None, name="world.json"):
    Path(name).write_text(json.dumps(document or world()), encoding="utf-8")
    return name
