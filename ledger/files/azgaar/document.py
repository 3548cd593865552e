"""The parts of the Full JSON export that matter here. An id is a place in its list."""

from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeInt,
    ValidationError,
    model_validator,
)

from ledger.files.text import read_text
from ledger.values import limits
from ledger.values.errors import Refused
from ledger.values.model import complaints

_WHICH = "In Azgaar's Fantasy Map Generator choose Export, and under Export To JSON choose Full."
_SEA_LEVEL = 20
Coordinate = Annotated[float, Field(ge=-1e6, le=1e6)]
Amount = Annotated[float, Field(ge=0, le=1e9)]
Ids = Annotated[list[NonNegativeInt], Field(max_length=200)]


class _Part(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, defer_build=True)


class _Row(_Part):
    """One that was deleted may have nothing but its id."""

    name: Annotated[str, BeforeValidator(lambda name: name or "")] = ""
    removed: bool = False


class Cell(_Part):
    v: Annotated[Ids, Field(min_length=3)]
    c: Ids
    p: tuple[Coordinate, Coordinate]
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
    p: tuple[Coordinate, Coordinate]


class Burg(_Row):
    cell: int = -1
    x: Coordinate = 0
    y: Coordinate = 0
    population: Amount = 0
    port: int | None = None


class Province(_Row):
    state: int = 0
    burg: int | None = None


class Regiment(_Row):
    cell: int = -1
    x: Coordinate
    y: Coordinate
    # Its base. A regiment that was dragged away from there still names the base's cell.
    bx: Coordinate | None = None
    by: Coordinate | None = None
    n: bool = False
    u: dict[str, Amount] = {}


class State(_Row):
    color: str = ""
    diplomacy: list[object] = []
    military: list[Regiment] = []


class Feature(_Row):
    type: str = ""


class Pack(_Part):
    cells: Annotated[list[Cell], Field(min_length=1, max_length=limits.CELLS_OF_A_WORLD)]
    vertices: Annotated[list[Vertex], Field(max_length=3 * limits.CELLS_OF_A_WORLD)]
    states: Annotated[list[State], Field(max_length=limits.REGIONS_DRAWN)]
    provinces: list[Province | int] = []
    burgs: list[Burg | int] = []
    features: list[Feature | int] = []

    @model_validator(mode="after")
    def _cells_refer_to_what_is_there(self) -> Self:
        for number, cell in enumerate(self.cells):
            if max(cell.v) >= len(self.vertices) or max(cell.c, default=0) >= len(self.cells):
                raise ValueError(f"cell {number} names a corner or a neighbour that is not there")
        return self


class Troops(_Part):
    name: str
    crew: Amount = 1
    type: str = "melee"


class Options(_Part):
    military: list[Troops] = []


class Settings(_Part):
    people_per_point: Amount = Field(1000, alias="populationRate")
    urbanization: Amount = 1
    options: Options = Options()


class Info(_Part):
    width: Annotated[float, Field(ge=10, lt=100_000)]
    height: Annotated[float, Field(ge=10, lt=100_000)]


class Document(_Part):
    info: Info
    settings: Settings
    pack: Pack


def read_document(path: Path) -> tuple[Document, str]:
    """With its text, by which a key knows it."""
    if path.suffix.lower() != ".json":
        raise Refused(f"{path} is the generator's own save, which has no outlines. {_WHICH}")
    text = read_text(path)
    try:
        return Document.model_validate_json(text), text
    except ValidationError as error:
        faults = error.errors(include_input=False)
        missing = {fault["loc"] for fault in faults if fault["type"] == "missing"}
        if ("info",) in missing:
            raise Refused(f"{path} is not a map that Warledger reads. {_WHICH}") from error
        if missing & {("pack",), ("pack", "cells"), ("pack", "vertices")}:
            raise Refused(f"{path} is a Minimal or a Cells export. {_WHICH}") from error
        raise Refused(f"{path} cannot be used: {complaints(error)[:300]}. {_WHICH}") from error
