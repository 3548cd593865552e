"""The GM's own picture, made small enough to keep in the log."""

import base64
import io
import warnings
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageOps

from ledger.rules.realm.maps import SetMapPicture
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.names import printable

_LONGEST_SIDE = 3000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def _opened(data: bytes) -> Image.Image:
    """Its size is known before its pixels are unpacked."""
    picture = Image.open(io.BytesIO(data), formats=_FORMATS)
    most = limits.WEBP_PIXELS if picture.format == "WEBP" else limits.PICTURE_PIXELS
    if picture.width * picture.height > most or max(picture.size) > limits.PICTURE_SIDE:
        raise Image.DecompressionBombError
    return picture


def _on_paper(picture: Image.Image) -> Image.Image:
    """Only two copies at a time, since one may take 320 MB."""
    ImageOps.exif_transpose(picture, in_place=True)
    with closing(picture):
        inked = picture.convert("RGBA")
    paper = Image.new("RGB", inked.size, "white")
    paper.paste(inked, mask=inked)
    return paper


def picture_command(data: bytes, path: Path) -> SetMapPicture:
    """It is encoded afresh, so players get its pixels and nothing else of the file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            paper = _on_paper(_opened(data))
    except Image.DecompressionBombError as error:
        raise Refused(
            say("{path} is too large.", path),
            say(
                "A picture has at most {limit:,} pixels a side and {pixels:,} in "
                "all, or {webp:,} as WebP.",
                *(limits.PICTURE_SIDE, limits.PICTURE_PIXELS, limits.WEBP_PIXELS),
            ),
        ) from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refused(
            say("{path} is not a whole PNG, JPEG, WebP, GIF or BMP picture.", path)
        ) from error
    (width, height), saved = paper.size, io.BytesIO()
    paper.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    paper.save(saved, "JPEG", quality=80)
    jpeg = base64.b64encode(saved.getvalue()).decode()
    return SetMapPicture(source=printable(path.name), jpeg=jpeg, width=width, height=height)
