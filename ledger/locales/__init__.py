"""The languages. Each has a gettext catalog here, and one in the folder of any game."""

import re
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from pydantic import AfterValidator

from ledger.values.languages import ENGLISH
from ledger.values.messages import listed, say
from ledger.values.on_demand import modules_of

if TYPE_CHECKING:
    from ledger.locales import catalogs, templates
else:
    __getattr__ = modules_of(__name__)

CORE = Path(__file__).parent


@cache
def codes() -> tuple[str, ...]:
    return ENGLISH.code, *sorted(path.stem for path in CORE.glob("*.po"))


def code_in(tag: str) -> str | None:
    """Of the language that a tag such as "pt-BR" asks for, if Warledger has it."""
    code = re.split("[-_;]", tag, maxsplit=1)[0].strip().lower()
    return code if code in codes() else None


def _known(tag: str) -> str:
    if code := code_in(tag):
        return code
    raise ValueError(say('must be {choices}, not "{given}"', listed(codes(), "or"), tag[:60]))


LanguageCode = Annotated[str, AfterValidator(_known)]
