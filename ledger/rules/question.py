"""What all questions have in common. Their flags, routes, pages and help are made from this."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from typing import Annotated, Any, ClassVar, Generic, Literal, Protocol, TypeVar

from ledger.events.base import Event
from ledger.rules.fields import Declared, doc
from ledger.rules.layout import Layout
from ledger.values.calendar import Day
from ledger.values.languages import Language
from projections.narration import Happening
from projections.visibility import Viewer
from projections.world import World

A = TypeVar("A")
V_contra = TypeVar("V_contra", contravariant=True)

Everything = Annotated[bool, doc("Show every line, however many there are.")]


class Vantage(Protocol):
    """The campaign as a question sees it: up to one point, and for one reader."""

    @property
    def viewer(self) -> Viewer:
        """Who asks. It is the GM, unless the question is `for_readers`."""

    @property
    def world(self) -> World:
        """The world at that point. It is shared, and must not be changed."""

    @property
    def first_day(self) -> Day:
        """The day on which the campaign began."""

    @property
    def seed(self) -> str:
        """For `Dice`. No answer may give it away."""

    @property
    def language(self) -> Language:
        """For an answer that is a whole file. Any other is worded when it is shown."""

    def events(self, *types: type[Event]) -> Iterator[tuple[int, Event]]:
        """Those of some types, oldest first, each after its position in the log."""

    def told(self, positions: range) -> Iterator[Happening]:
        """The events at some positions of one entry, in the names of their day."""

    def deadline(self) -> object | None:
        """When this turn's orders are due, as data that reads as a sentence. The past has none."""


class Answerable(Declared, Generic[V_contra, A]):
    """What someone wants to know. `kind` and the fields are spelt as on the command line."""

    # Whether a player may ask it. Its answer must then hold only what `vantage.viewer` may know.
    for_readers: ClassVar[bool] = False
    # Whether it is asked of a point, and so takes --at.
    dated: ClassVar[bool] = True
    # For an answer that is a list: its key in JSON.
    listed_as: ClassVar[str | None] = None
    # Whether it also warns of a schedule that is due and not run.
    minds_schedules: ClassVar[bool] = False

    def __class_getitem__(cls, types: object) -> Any:
        """They are for type checkers. Pydantic would make a class of each, at every start."""
        return cls

    @abstractmethod
    def answer(self, vantage: V_contra) -> A:
        """The answer as data, or a refusal. It writes nothing."""

    @abstractmethod
    def lay_out(self, answer: A, out: Layout, /) -> None:
        """The answer for a person to read."""

    def given(self, *fields: str) -> Any:
        """The value of whichever field of a group in `one_of` has one."""
        return next(it for name in fields if (it := getattr(self, name)) is not None)

    def document(self, answer: A) -> object:
        """The answer for a program: a dataclass, a model or a dictionary."""
        return {self.listed_as: answer} if self.listed_as else answer

    def warnings(self, answer: A) -> Iterable[str]:
        """What is said beside the answer."""
        return ()

    def finds_fault(self, answer: A, /) -> bool:
        """Whether it is a check that has failed, so that the command line exits with 1."""
        return False

    def printed_as(self) -> Literal["text", "verbatim", "json"]:
        """Nothing is wrapped in, or added to, what is "verbatim", such as CSV."""
        return "text"


class Question(Answerable[Vantage, A]):
    """A game's question, whose answer is an `A`."""
