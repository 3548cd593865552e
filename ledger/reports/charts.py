"""Charts as SVG that needs no script, drawn by pygal."""

import sys
from collections.abc import Mapping, Sequence

import pygal
from markupsafe import Markup
from pygal.style import Style

from ledger.values.fixed import divide_up
from projections.world import World

# pygal hooks every import for its map plugins, in a form that Python 3.11 warns of each time.
sys.meta_path[:] = [hook for hook in sys.meta_path if type(hook).__module__ != "pygal"]

# Okabe and Ito's colours, which stay apart for colour-blind readers.
PALETTE = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#7a5195", "#6b6b6b")
_LABELS = 5
_LEGEND_COLUMNS = 4


def _figure(value: float) -> str:
    return f"{value:,.2f}".rstrip("0").rstrip(".")


def chart_svg(
    labels: Sequence[str],
    series: Mapping[str, Sequence[float | None]],
    *,
    bars: bool = False,
    width: int = 720,
    height: int = 240,
) -> Markup:
    """pygal builds a tree of elements, so names in it are escaped."""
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
    options = {"style": style, "js": [], "width": width, "value_formatter": _figure, "margin": 12}
    options |= {"show_legend": len(series) > 1, "legend_at_bottom": True, "truncate_legend": 24}
    options |= {"disable_xml_declaration": True, "max_scale": 6}
    options["legend_at_bottom_columns"] = _LEGEND_COLUMNS
    # pygal leaves no room for half of the last label, and too little for a legend below.
    legend_rows = divide_up(len(series), _LEGEND_COLUMNS) if len(series) > 1 else 0
    options |= {"margin_right": 44, "margin_bottom": 12 + 14 * legend_rows}
    if bars:
        chart = pygal.HorizontalBar(height=90 + 30 * len(labels), truncate_label=24, **options)
        labels, series = labels[::-1], {name: values[::-1] for name, values in series.items()}
    else:
        chart = pygal.Line(
            height=height, show_dots=len(labels) < 30, include_x_axis=True, **options
        )
        chart.config(show_minor_x_labels=False, truncate_label=-1)
        chart.x_labels_major_every = max(1, divide_up(len(labels) * 720, _LABELS * width))
    chart.x_labels = labels
    for name, values in series.items():
        chart.add(name, list(values))
    tree = chart.render_tree()
    for parent in list(tree.iter()):
        for script in [child for child in parent if child.tag == "script"]:
            parent.remove(script)
    return Markup(pygal.etree.etree.tostring(tree, encoding="unicode"))


def colours_of(world: World) -> dict[str, str]:
    """By the factions' names."""
    factions = enumerate(world.factions.present())
    return {each.name: each.colour or PALETTE[nth % len(PALETTE)] for nth, each in factions}
