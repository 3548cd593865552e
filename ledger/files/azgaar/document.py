"""The parts of the Full JSON export that matter here. An id is a place in its list."""

import re
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import (
    AliasChoices,
    AliasPath,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    ValidationError,
    model_validator,
)

from ledger.files.json import parse_json
from ledger.files.text import read_text
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.messages import say
from ledger.values.model import complaints

_WHICH = say(
    "In Azgaar's Fantasy Map Generator choose Export, and under Export To JSON choose Full."
)
_SEA_LEVEL = 20
_KINDS_OF_TROOPS = 100
_MOST = dict.fromkeys(("cells", "provinces", "burgs", "features"), limits.CELLS_OF_A_WORLD) | {
    "vertices": 3 * limits.CELLS_OF_A_WORLD,
    "states": limits.STATES_OF_A_WORLD,
    "regiments": limits.REGIMENTS_OF_A_WORLD,
    "kinds of troops": _KINDS_OF_TROOPS,
}


def _whole_letters(text: object) -> object:
    """The generator can cut a letter in half, which Pydantic would refuse."""
    return re.sub("[\ud800-\udfff]", "\ufffd", text) if isinstance(text, str) else text or ""


Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Amount = Annotated[float, Field(ge=0, le=1e9)]
Point = tuple[Coordinate, Coordinate]
Side = Annotated[float, Field(ge=10, lt=100_000)]
Text = Annotated[str, BeforeValidator(_whole_letters)]
_T = TypeVar("_T")
_List = Annotated[list[_T], Field(fail_fast=True)]
Ids = Annotated[_List[NonNegativeInt], Field(max_length=200)]


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class _Row(_Part):
    """One that was deleted may have nothing but its id."""

    name: Text = ""
    removed: bool = False


class Cell(_Part):
    v: Annotated[Ids, Field(min_length=3)]
    c: Ids
    p: Point
    h: float
    f: int = 0
    biome: int = 0
    pop: Amount = 0
    state: int = 0
    province: int = 0

    @property
    def is_land(self) -> bool:
        return self.h >= _SEA_LEVEL


class Vertex(_Part):
    p: Point


class Burg(_Row):
    cell: int = -1
    x: Coordinate = 0
    y: Coordinate = 0
    population: Amount = 0
    port: int | None = None


class Province(_Row):
    state: int = 0
    burg: int | None = None


class AzgaarRegiment(_Row):
    cell: int = -1
    x: Coordinate
    y: Coordinate
    # Its base. A regiment that was dragged away from there still names the base's cell.
    bx: Coordinate | None = None
    by: Coordinate | None = None
    n: bool = False
    u: dict[Text, Amount] = {}


class AzgaarState(_Row):
    color: str = ""
    diplomacy: list[object] = []
    military: _List[AzgaarRegiment] = []


class Feature(_Row):
    type: str = ""


class Pack(_Part):
    cells: Annotated[_List[Cell], Field(min_length=1)]
    vertices: _List[Vertex]
    states: _List[AzgaarState]
    provinces: _List[Province | int] = []
    burgs: _List[Burg | int] = []
    features: _List[Feature | int] = []

    @model_validator(mode="after")
    def _cells_refer_to_what_is_there(self) -> Self:
        for number, cell in enumerate(self.cells):
            if max(cell.v) >= len(self.vertices) or max(cell.c, default=0) >= len(self.cells):
                raise ValueError(
                    say("cell {number} names a corner or a neighbour that is not there", number)
                )
        return self


class AzgaarTroops(_Part):
    name: Text
    crew: Amount = 1
    type: str = "melee"


class AzgaarSettings(_Part):
    people_per_point: Amount = Field(1000, alias="populationRate")
    urbanization: Amount = 1
    troops: _List[AzgaarTroops] = Field(
        [],
        max_length=_KINDS_OF_TROOPS,
        validation_alias=AliasChoices(
            AliasPath("options", "military"), AliasPath("options", "map", "military", "units")
        ),
    )


class Info(_Part):
    width: Side | None = None
    height: Side | None = None


class AzgaarWorld(_Part):
    info: Info
    settings: AzgaarSettings
    pack: Pack
    # Points that lie all round the map, at one distance from its edge.
    boundary: _List[Point] = Field([], validation_alias=AliasPath("grid", "boundary"))

    @cached_property
    def size(self) -> tuple[float, float]:
        """An export from before May 2024 does not give it."""
        if self.info.width and self.info.height:
            return self.info.width, self.info.height
        xs, ys = zip(*self.boundary or (cell.p for cell in self.pack.cells), strict=True)
        return min(xs) + max(xs), min(ys) + max(ys)


def require_at_most(limit: int, count: int, things: str) -> None:
    if count > limit:
        raise Refused(say("This map has more than the limit of {limit:,} {things}.", limit, things))


def _with_a_pack(document: Any) -> Any:
    """The oldest Full exports have its parts under `cells`, and its vertices beside that."""
    if "pack" in document or "vertices" not in document:
        return document
    return document | {"pack": document["cells"] | {"vertices": document["vertices"]}}


def _require_few(pack: Any) -> None:
    """Before any is read, since each takes many times its room in the file."""
    states = (each for each in pack.get("states", ()) if isinstance(each, dict))
    counts = {part: len(pack.get(part, ())) for part in _MOST}
    forces = [state.get("military") or () for state in states]
    counts["regiments"] = sum(map(len, forces))
    kinds = (len(each.get("u", ())) for force in forces for each in force)
    counts["kinds of troops"] = max(kinds, default=0)
    for part, limit in _MOST.items():
        require_at_most(limit, counts[part], part)


def _document_of(text: str, path: Path) -> AzgaarWorld:
    not_a_map = say("{path} is not a map that Warledger reads. {which}", path, _WHICH)
    try:
        fields = _with_a_pack(parse_json(text, path))
        _require_few(pack := fields.get("pack", {}))
    except ValueError as error:
        raise Refused(say("{path} is not whole JSON: {error}.", path, error), _WHICH) from error
    except (LookupError, TypeError, AttributeError) as error:
        raise Refused(not_a_map) from error
    if "info" not in fields:
        raise Refused(not_a_map)
    if not pack.keys() >= {"cells", "vertices"}:
        raise Refused(say("{path} is a Minimal or a Cells export.", path), _WHICH)
    try:
        return AzgaarWorld.model_validate(fields)
    except ValidationError as error:
        raise Refused(
            say("{path} cannot be used: {complaints}.", path, complaints(error)[:300]), _WHICH
        ) from error


def read_document(path: Path) -> tuple[AzgaarWorld, str]:
    """With its text, by which a key knows it."""
    if path.suffix.lower() != ".json":
        raise Refused(
            say("{path} is the generator's own save, which has no outlines.", path), _WHICH
        )
    text = read_text(path)
    return _document_of(text, path), text
