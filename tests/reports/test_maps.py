"""The map: its shapes, what a turn draws on it, and what each reader knows."""

import re
import subprocess
import sys
from colorsys import rgb_to_hsv
from functools import partial
from itertools import combinations
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
import resvg_py
import shapely
from PIL import ExifTags, Image, ImageColor

from ledger.maps.colours import PALETTE
from ledger.maps.drawing import png_of
from tests.files.azgaar import saved
from tests.gm import GM

REALMS = Path(__file__).parents[2] / "docs" / "four-realms"


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    gm = GM(tmp_path_factory.mktemp("maps") / "realms.db")
    gm("init --start 1203-01-01 --seed four-realms")
    gm("run", REALMS / "play.txt")
    return gm


def drawn(gm, *flags):
    Path("map.svg").unlink(missing_ok=True)
    gm("map export map.svg", *flags)
    svg = Path("map.svg").read_text(encoding="utf-8")
    ElementTree.fromstring(svg)
    return svg


def points_of(path):
    numbers = [float(each) for each in re.findall(r"-?[0-9.]+", path)]
    return np.cumsum(np.reshape(numbers, (-1, 2)), axis=0)


def shapes_in(svg):
    def ring(text):
        return shapely.Polygon(points_of(text)).buffer(0)

    paths = re.findall(r'<path id="r(\d+)" d="M([^"]*)"', svg)
    return {int(id): shapely.union_all([ring(each) for each in d.split("M")]) for id, d in paths}


def titles(svg):
    return re.findall("<title>(.*?)</title>", svg)


def test_regions_that_touch_are_neighbours_and_any_other_border_is_a_road(played):
    svg = drawn(played)
    with played.open() as campaign:
        regions = campaign.world().regions
    shapes = shapes_in(svg)
    borders = {(a, b) for a, b in combinations(sorted(regions), 2) if b in regions[a].borders}
    touching = {
        (a, b) for a, b in combinations(sorted(shapes), 2) if shapes[a].distance(shapes[b]) < 1.5
    }
    assert touching <= borders
    assert (
        len(borders - touching)
        <= len(re.findall('class="line (road|lane)"', svg))
        < len(borders) / 4
    )


def test_no_road_crosses_a_third_region_and_no_water_lies_inland(played):
    svg = drawn(played)
    shapes, roads = shapes_in(svg), re.findall('class="line road" d="M([^"]*)"', svg)
    assert roads
    for road in (shapely.LineString(points_of(each)) for each in roads):
        ends = [shape for shape in shapes.values() if shape.intersects(road.boundary)]
        others = [shape for shape in shapes.values() if shape not in ends]
        # It may keep to the very edge of a region, which is 100 wide.
        assert (len(ends), [it for it in others if it.buffer(-5).intersects(road)]) == (2, [])
    (land,) = re.findall('id="ridges" d="M([^"]*)"', svg)
    rings = [shapely.Polygon(points_of(each)) for each in land.split("M")]
    assert not any(a.contains(b) for a in rings for b in rings if a is not b)


def test_no_faction_is_given_the_sea_s_blue():
    hues = [rgb_to_hsv(*ImageColor.getrgb(colour))[0] * 360 for colour in PALETTE]
    assert [hue for hue in hues if 175 < hue < 250] == []


def test_shapes_stay_where_they_are_when_a_region_is_added_or_another_is_placed(gm):
    gm("import", REALMS / "scenario.toml")
    before = shapes_in(drawn(gm))
    gm("region add Newland --border Freeport")
    gm("region set Newland at=900,-40")
    after = shapes_in(drawn(gm))
    assert after.pop(max(after)).contains(shapely.Point(900, -40))
    assert max(shape.hausdorff_distance(after[id]) for id, shape in before.items()) < 2
    gm("undo")
    after = shapes_in(drawn(gm))
    assert max(shape.centroid.distance(after[id].centroid) for id, shape in before.items()) < 20
    assert "X,Y" in gm.is_refused("region set Vale at=north")


def test_an_imported_region_has_its_outline(gm):
    gm("import", saved())
    ben = gm("region show Ben")["id"]
    assert shapes_in(drawn(gm))[ben].equals(shapely.box(100, 0, 300, 200))


def test_a_turn_shows_its_marches_retreats_battles_and_conquests(played):
    svg = drawn(played, "--turn", "1205")
    assert {
        "The Risen marched to Old Tarn",
        "The Green Host retreated to Sunmeadow",
        "The Battle of Old Tarn (1205)",
    } <= set(titles(svg))
    assert svg.count('class="taken"') == len(["Old Tarn", "Karskhold"])
    assert drawn(played, "--turn", "1204").count('class="siege"') == len(["Karskhold"])


def test_a_siege_is_shown_to_all(besieging):
    svg = drawn(besieging, "--public")
    assert ("Keep: Karsk, besieged by Valdor" in titles(svg), 'class="siege"' in svg) == (
        True,
        True,
    )


def test_a_blockade_is_known_to_its_fleet_and_its_port(gm):
    gm("import", REALMS / "scenario.toml")
    Path("sheet.txt").write_text(
        "faction: Ilmar\nturn: 1203\ndeclare war: Valdor\nblockade The Swan Fleet: Saltmere"
    )
    gm.play(
        "army move 'The Swan Fleet' 'Amber Sea' \n orders submit sheet.txt \n advance --years 1"
    )
    knows = {
        name: "Ilmar blockades Saltmere" in drawn(gm, "--faction", name)
        for name in ("Ilmar", "Valdor", "Karsk")
    }
    assert knows == {"Ilmar": True, "Valdor": True, "Karsk": False}


def test_every_army_of_a_region_is_shown_and_a_reader_sees_only_what_they_know(gm):
    gm.play("faction add Valdor \n faction add Karsk \n region add Vale --owner Valdor")
    gm.play("region add Far --owner Karsk \n region add Farther --owner Karsk --border Far")
    for name, faction, region in [
        *((f"<Host {n}>", "Valdor", "Vale") for n in range(5)),
        ("Raid", "Karsk", "Vale"),
        ("Secret", "Karsk", "Far"),
    ]:
        gm("unit raise --men 100 --skill 10 --free --faction", faction, name)
        gm("army form", name, "--faction", faction, "--region", region, "--unit", name)
    gm.play("army move Raid Far \n army move Secret Farther \n advance --days 3")
    assert drawn(gm).count('class="force') == 7
    own, public = drawn(gm, "--faction", "Valdor"), drawn(gm, "--public")
    assert (own.count('class="force'), public.count('class="force')) == (6, 0)
    assert "Troops of Karsk: 100 men, last seen on 1203-01-01" in titles(own)
    assert not re.search("Secret|Raid", own + public)


def test_a_picture_goes_behind_the_map_and_is_undone(gm):
    gm("region add Vale --at 100,100")
    Image.new("RGB", (800, 400), (200, 0, 0)).save("mine.png")
    gm.play("map image mine.png \n map export out.png")
    with Image.open("out.png") as out:
        assert out.getpixel((out.width - 5, 5))[:3] == pytest.approx((200, 0, 0), abs=3)
    gm("undo")
    assert "<image" not in drawn(gm)
    Path("text.png").write_text("<svg/>")
    assert "not a whole PNG" in gm.is_refused("map image text.png")
    assert "exists" in gm.is_refused("map export out.png")
    assert ".svg or .png" in gm.is_refused("map export out.gif")


@pytest.mark.parametrize("size", [(1, 30_001), (30_001, 1), (9_000, 9_000)])
def test_a_picture_that_is_too_large_is_refused(gm, size):
    Image.new("1", size).save("mine.png")
    assert "30,000 pixels a side and 80,000,000 in all" in gm.is_refused("map image mine.png")


def test_a_picture_is_turned_as_its_camera_says_and_lies_on_white(gm):
    (exif := Image.Exif())[ExifTags.Base.Orientation] = 6
    Image.new("LA", (800, 400), (0, 0)).save("mine.png", exif=exif)
    gm.play("region add Vale --at 200,400 \n map image mine.png \n map export out.png")
    assert 'viewBox="0 0 400 ' in drawn(gm)
    with Image.open("out.png") as out:
        assert out.getpixel((5, 5))[:3] == (255, 255, 255)


def test_a_png_has_its_words_on_a_machine_with_no_fonts(valdor, monkeypatch):
    monkeypatch.setattr(
        resvg_py, "svg_to_bytes", partial(resvg_py.svg_to_bytes, skip_system_fonts=True)
    )
    valdor.play(
        "region add Ярославль \n army form Host --faction Valdor --region Ярославль --unit Pikes"
    )
    svg = drawn(valdor)
    for words, others in (("Ярославль", "Владислав"), (">500<", ">501<")):
        assert png_of(svg) != png_of(svg.replace(words, others))


def test_reports_have_their_reader_s_map(played):
    html = played("report --turn 1205 --faction Ilmar --format html")["text"]
    assert (
        "The Green Host retreated to Sunmeadow" in titles(html),
        "The Horde marched" in html,
    ) == (True, False)
    written = played("report --turn 1205 --all --output all")
    assert sorted(Path(each).stem for each in written["maps"]) == sorted(
        path.stem for path in Path("all").glob("*.md")
    )
    with Image.open("all/ilmar.png") as picture:
        assert picture.width > 1000


def test_the_geometry_library_is_loaded_only_for_maps(gm):
    gm("import", saved())
    words = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "ledger",
        "--campaign",
        gm.location,
        "status",
    ]
    loaded = subprocess.run(words, capture_output=True, text=True, check=True).stderr
    assert ("pydantic" in loaded, re.findall("shapely|numpy|PIL", loaded)) == (True, [])


def test_every_port_has_an_anchor(played):
    ports = sum(region["port"] for region in played("status")["regions"])
    assert drawn(played, "--public").count('class="port"') == ports > 0
