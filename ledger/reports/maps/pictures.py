"""The GM's own picture, made small enough to keep in the log."""

import base64
import io
import warnings
from pathlib import Path

from PIL import Image, ImageOps

from ledger.rules.realm.maps import SetMapPicture
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.names import printable

_LONGEST_SIDE = 3000
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP")


def picture_command(data: bytes, path: Path) -> SetMapPicture:
    """It is encoded afresh, so players get its pixels and nothing else of the file."""
    try:
        with warnings.catch_warnings(action="ignore"):
            opened = Image.open(io.BytesIO(data), formats=_FORMATS)
            if opened.width * opened.height > limits.PICTURE_PIXELS:
                raise Image.DecompressionBombError
            picture = ImageOps.exif_transpose(opened).convert("RGBA")
    except Image.DecompressionBombError as error:
        raise Refused(f"{path} has more than {limits.PICTURE_PIXELS:,} pixels.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise Refused(f"{path} is not a whole PNG, JPEG, WebP, GIF or BMP picture.") from error
    width, height = picture.size
    picture.thumbnail((_LONGEST_SIDE, _LONGEST_SIDE))
    paper, saved = Image.new("RGB", picture.size, "white"), io.BytesIO()
    paper.paste(picture, mask=picture)
    paper.save(saved, "JPEG", quality=80)
    jpeg = base64.b64encode(saved.getvalue()).decode()
    return SetMapPicture(source=printable(path.name), jpeg=jpeg, width=width, height=height)
