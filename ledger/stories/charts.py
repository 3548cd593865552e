"""Charts as SVG that needs no script, drawn by pygal."""

from collections.abc import Mapping, Sequence
from hashlib import sha256
from string import ascii_lowercase

import pygal
from markupsafe import Markup
from pygal.style import Style

from ledger.maps.colours import PALETTE
from ledger.values.fixed import divide_up
from ledger.values.languages import Language
from ledger.values.wording import figure

_LABELS = 5
_LEGEND_COLUMNS = 4


def chart_svg(
    language: Language,
    labels: Sequence[str],
    series: Mapping[str, Sequence[float | None]],
    *,
    bars: bool = False,
    width: int = 720,
    height: int = 240,
) -> Markup:
    """pygal builds a tree of elements, so names in it are escaped."""
    labels = list(map(language.word, labels))
    lines = [(language.word(name), list(values)) for name, values in series.items()]
    given = language.code, labels, series, bars, width, height
    style = Style(
        background="transparent",
        plot_background="transparent",
        foreground="#333",
        foreground_subtle="#bbb",
        colors=("#b9c2cc", PALETTE[0]) if bars and len(series) == 2 else PALETTE,
        font_family="system-ui, sans-serif",
        opacity=1,
        stroke_width=2.5,
        stroke_opacity=1,
        guide_stroke_color="#ddd",
        major_guide_stroke_color="#ccc",
        **dict.fromkeys(("label_font_size", "major_label_font_size", "legend_font_size"), 13),
    )
    options = {"style": style, "js": [], "width": width, "margin": 12}
    options["value_formatter"] = lambda value: language.word(figure(value))
    options |= {"show_legend": len(series) > 1, "legend_at_bottom": True, "truncate_legend": 24}
    options |= {"disable_xml_declaration": True, "max_scale": 6}
    options["legend_at_bottom_columns"] = _LEGEND_COLUMNS
    # pygal leaves no room for half of the last label, and too little for a legend below.
    legend_rows = divide_up(len(series), _LEGEND_COLUMNS) if len(series) > 1 else 0
    options |= {"margin_right": 44, "margin_bottom": 12 + 14 * legend_rows}
    if bars:
        chart = pygal.HorizontalBar(height=90 + 30 * len(labels), truncate_label=24, **options)
        labels, lines = labels[::-1], [(name, values[::-1]) for name, values in lines]
    else:
        chart = pygal.Line(
            height=height, show_dots=len(labels) < 30, include_x_axis=True, **options
        )
        chart.config(show_minor_x_labels=False, truncate_label=-1)
        chart.x_labels_major_every = max(1, divide_up(len(labels) * 720, _LABELS * width))
    # Its id scopes its style. A random one would make no two drawings of a page alike.
    digest = sha256(repr(given).encode()).digest()
    chart.uuid = "".join(ascii_lowercase[byte % 26] for byte in digest[:12])
    chart.x_labels = labels
    for name, values in lines:
        chart.add(name, values)
    tree = chart.render_tree()
    for parent in list(tree.iter()):
        # A comment has today's date.
        for unwanted in [
            each for each in parent if each.tag in ("script", pygal.etree.etree.Comment)
        ]:
            parent.remove(unwanted)
    # It would be the tooltip of the whole chart, and says only "Pygal".
    for title in tree.findall("title"):
        tree.remove(title)
    return Markup(pygal.etree.etree.tostring(tree, encoding="unicode"))
