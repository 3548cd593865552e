"""The map as a picture."""

from __future__ import annotations

import base64
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Unpack

from ledger import files, maps, rules, stories
from ledger.campaign.base import File
from ledger.campaign.commands import Commands
from ledger.engine.points import Where
from ledger.engine.receipts import How, Receipt
from ledger.events.maps import MapPictureSet
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.paths import whole_file
from projections.visibility import GM, Viewer


class Maps(Commands):
    def colours(self, at: Where = None) -> dict[str, str]:
        """Each faction's colour, by its name."""
        return maps.colours.colours_of(self._engine.world(at))

    def has_map(self, at: Where = None) -> bool:
        """Whether there are regions, and few enough to draw."""
        return maps.scene.can_be_drawn(self._engine.world(at))

    def regions_of(self, thing: int, viewer: Viewer = GM, at: Where = None) -> list[int]:
        """Where the map shows a region, faction, army, unit or battle, as far as a reader knows."""
        return maps.scene.regions_of(self._engine, self._engine.point(at), viewer, thing)

    def map_svg(
        self,
        viewer: Viewer = GM,
        at: Where = None,
        *,
        turn: int | None = None,
        link: Callable[[str, int], str] | None = None,
    ) -> str:
        """The map as a reader knows it, with the marches of a turn or else since the last began.

        For a page, `link` gives the address of a "region", "army", "battle" or "picture" by id.
        """
        engine = self._engine
        spans = stories.spans.Spans(engine, engine.point(at))
        span = spans.this_year() if turn is None else spans.turn(turn)
        draw = partial(maps.drawing.svg_of, engine, span.after, span.end, viewer, link)
        addresses = link and tuple(
            link(noun, 0) for noun in ("region", "army", "battle", "picture")
        )
        return engine.once_for_players(("map", span, viewer, addresses), draw)

    def export_map(
        self, file: File, viewer: Viewer = GM, at: Where = None, *, turn: int | None = None
    ) -> None:
        """Write the map to a new .svg or .png file."""
        path = Path(file)
        if (kind := path.suffix.lower()) not in (".svg", ".png"):
            raise Refused(say("A map is written as .svg or .png, and {path} is neither.", path))
        with whole_file(path) as unfinished:
            svg = self.map_svg(viewer, at, turn=turn)
            unfinished.write_bytes(maps.drawing.png_of(svg) if kind == ".png" else svg.encode())

    def set_map_picture(self, file: File | None, **how: Unpack[How]) -> Receipt:
        """Put a picture behind the map, or with None take it away."""
        if file is None:
            return self.execute(rules.realm.maps.SetMapPicture(), **how)
        data = files.text.read_bytes(Path(file))
        return self.execute(maps.pictures.picture_command(data, Path(file)), **how)

    def map_picture(self, checksum: int) -> bytes | None:
        """A picture that has been behind the map, as a JPEG, by the id that `map_svg` links to."""
        for logged in self._engine.reader.of_types(self._engine.point(), [MapPictureSet]):
            if (jpeg := vars(logged.event)["jpeg"]) and zlib.crc32(jpeg.encode()) == checksum:
                return base64.b64decode(jpeg)
        return None
