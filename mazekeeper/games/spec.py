"""All that makes one game. CONTRIBUTING.md says how to add another."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from importlib.resources import files
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple

from pydantic import BaseModel, Field

from book.adventures import Adventure
from book.narrators.narrator import Narrator
from book.ways import Ways
from common.errors import Unusable
from engine.core.actions import Action, GiveTurn
from engine.core.game import Game, State, Step
from engine.maze import COLOURS
from engine.maze.rival import Skill
from mazekeeper.referee.tracker import Tracker
from mazekeeper.store.house_rules import HouseRules
from mazekeeper.store.settings import Colour
from mazekeeper.store.setup import Setup
from vision.eye import Eye

if TYPE_CHECKING:  # drawing is slow to load, so each game imports it when asked
    from mazekeeper.kit.sheets import Sheets
    from mazekeeper.sim.gestures import Film
    from mazekeeper.sim.seat import Seat


class Request(BaseModel, ABC):
    """What a page may post to /act. It is refused if the game has moved on from its `version`."""

    version: str = Field(max_length=40)

    @abstractmethod
    def action(self) -> Action: ...


class MendTurn(Request):
    do: Literal["turn"]
    colour: Colour

    def action(self) -> Action:
        return GiveTurn(self.colour)


class Standing(NamedTuple):
    """A line for the terminal, about one pawn or none."""

    text: str
    pawn: str | None = None


class GameSpec(ABC, Generic[State]):
    """The class describes a game, and an instance equips one playing of it."""

    house_rules: ClassVar[HouseRules[Any]]
    saved_form: ClassVar[object]  # the type of its state, or a model of it with a `built` method
    requests: ClassVar[tuple[type[Request], ...]] = ()
    colours: ClassVar[Sequence[str]] = COLOURS
    fewest: ClassVar[int] = 1  # players
    needs_camera: ClassVar[bool] = False
    has_ways: ClassVar[bool] = False  # to play, such as a short game
    box: ClassVar[str | None] = None  # whose pictures it is played with, whichever box the book is set for
    demo_players: ClassVar[tuple[str, ...]] = ()
    demo_boxes: ClassVar[tuple[str, ...]] = ()

    game: Game[State]
    tracker: Tracker[State, Any] = Tracker()
    rival: Callable[[State, Mapping[str, Skill]], Sequence[Step]] | None = None

    @abstractmethod
    def __init__(self, setup: Setup) -> None:
        """Raises a ValueError if the house rules make no game."""

    @abstractmethod
    def narrator(self, setup: Setup) -> Narrator[Any]:
        """It is asked for again when the language or the manner changes."""

    @classmethod
    def page_module(cls, name: str) -> str:
        """The JavaScript that shows this game on the page."""
        return (files("mazekeeper") / "web" / "static" / "games" / f"{name}.js").read_text("utf-8")

    @classmethod
    def adventures(cls) -> Sequence[Adventure]:
        """The stories that it can tell, in the order in which they are offered."""
        return ()

    def varied(self, ways: Ways) -> Mapping[str, object]:
        """The house rules that these ways to play change."""
        return {}

    def secret(self, state: State, colour: str) -> str | None:
        """The card that only this player may see."""
        return None

    def eye(self, state: State) -> Eye[Any]:
        """One that gives the tracker its evidence, on a board that lies as in this state."""
        return Eye()

    def standings(self, state: State) -> Iterator[Standing]:
        yield from ()

    def scores(self, state: State) -> Mapping[str, Mapping[str, int]]:
        """For each thing that the players collect, how many each has."""
        return {}

    def company(self, state: State) -> Sequence[str]:
        """The players for another game, where they are chosen and not simply seen."""
        return ()

    def rules(self, language: str) -> Sequence[tuple[str, str]]:
        """Headings and paragraphs, as the kit prints them."""
        return ()

    def kit(self, paper: str, language: str) -> "Sheets":
        raise Unusable("this game has no printed kit.")

    def demo(self, seat: "Seat") -> "Film":
        """The frames of simulated players at a drawn table."""
        raise Unusable("this game has no demo.")
