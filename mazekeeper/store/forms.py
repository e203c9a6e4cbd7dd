"""States, events and views as JSON. The samples in tests/saved pin the forms."""

from dataclasses import fields
from operator import not_
from typing import Annotated, Any, Generic

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, RootModel
from pydantic_core import to_jsonable_python

from engine.core.events import Event, Stamped
from engine.core.game import Progress, State
from engine.core.views import View
from engine.maze import CELLS, Arrow, Bar, Cell, Maze, Tile
from engine.maze.board import Board, ExtraWalk, TileOrder, Turn
from engine.maze.game import MazeState
from mazekeeper.store.typed import Json

SAVED_AS = {"progress": "tale", "closed_arrow": "closed"}  # fields whose keys are older than their names
FORMAT_1 = ConfigDict(alias_generator=lambda name: SAVED_AS.get(name, name), from_attributes=True)


def event_json(event: Event) -> Json:
    absent = {f.name for f in fields(event) if f.default is None and getattr(event, f.name) is None}
    return {"event": event.kind, **to_jsonable_python(event, exclude=absent)}


def stamped_json(news: Stamped) -> Json:
    return {"event": news.event.kind, "t": news.t} | event_json(news.event)


def view_json(view: View) -> Json:
    """The fields of a sliding maze's `board` were released at the top, so they stand there too."""
    shown: Json = to_jsonable_python(view)
    return shown | (shown.get("board") or {})


class Saved(BaseModel):
    model_config = FORMAT_1


class SavedMaze(Saved):
    tiles: str  # row by row and then the spare: `0:ES 8:NS ...`
    pawns: dict[str, Cell]
    closed_arrow: Arrow | None
    close_both_ends: bool
    bar: Bar | None = Field(None, exclude_if=not_)

    @staticmethod
    def of(maze: object) -> object:
        if not isinstance(maze, Maze):
            return maze
        tiles = " ".join(
            f"{tile.id}:{tile.sides}" for tile in (*map(maze.tiles.__getitem__, CELLS), maze.spare)
        )
        return vars(maze) | {"tiles": tiles}

    def built(self) -> Maze:
        *tiles, spare = (
            Tile(int(number), sides) for number, sides in (w.split(":") for w in self.tiles.split())
        )
        parts: Json = {"tiles": dict(zip(CELLS, tiles, strict=True)), "spare": spare}
        return Maze(**vars(self) | parts)


class SavedTurn(Saved):
    player: str
    arrow: Arrow
    before: Annotated[SavedMaze, BeforeValidator(SavedMaze.of)]
    open: bool
    extra: bool


class SavedWalk(Saved):
    player: str
    origin: Cell = Field(alias="from")


class SavedBoard(Saved):
    maze: Annotated[SavedMaze, BeforeValidator(SavedMaze.of)]
    seats: tuple[str, ...]
    homes: dict[str, Cell]
    next: str
    turn: SavedTurn | None
    shifts: int
    proven: Annotated[frozenset[str], PlainSerializer(sorted)]
    resting: Annotated[frozenset[str], PlainSerializer(sorted)]
    extra_walk: SavedWalk | None
    extra_turn: bool
    order: dict[str, Cell | None]
    tile_order: TileOrder | None = Field(None, exclude_if=not_)
    told: bool = Field(False, exclude_if=not_)

    def built(self) -> Board:
        turn = self.turn and Turn(
            self.turn.player, self.turn.arrow, self.turn.before.built(), self.turn.open, self.turn.extra
        )
        walk = self.extra_walk and ExtraWalk(**vars(self.extra_walk))
        parts: Json = {"maze": self.maze.built(), "turn": turn, "extra_walk": walk}
        return Board(**vars(self) | parts)


class SavedMazeState(Saved, Generic[Progress]):
    board: SavedBoard | None
    progress: Progress
    winner: str | None

    def built(self) -> MazeState[Progress]:
        return MazeState(self.board.built() if self.board else None, self.progress, winner=self.winner)


class SavedForm(Generic[State]):
    """How one game's state is saved: field by field, unless `form` is a model with a `built` method."""

    def __init__(self, form: Any) -> None:
        class Root(RootModel[form]):
            model_config = FORMAT_1

        self._root: Any = Root

    def dump(self, state: State) -> Json:
        saved: Json = self._root.model_validate(state, by_name=True).model_dump(mode="json", by_alias=True)
        return saved

    def load(self, saved: Json) -> State:
        """Raises a ValueError."""
        form = self._root.model_validate(saved).root
        state: State = form.built() if isinstance(form, BaseModel) else form  # type: ignore[attr-defined]
        return state
