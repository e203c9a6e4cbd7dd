"""What the specs of the games on a map share."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

from pydantic import Field

from book.narrators.maps import in_language
from engine.core.actions import Action
from engine.maps.game import MapGame
from engine.maps.state import SIX_COLOURS, Choose, MapState, PutPawn, SetCount
from mazekeeper.art.boards import PrintedBoard
from mazekeeper.games.spec import GameSpec, MendTurn, Request, Standing
from mazekeeper.store.settings import Colour
from vision.maps.eye import MapEye

if TYPE_CHECKING:
    from mazekeeper.sim.gestures import Film
    from mazekeeper.sim.seat import Seat

MOST_OPTIONS = 9  # that the terminal spells out


class Answer(Request):
    do: Literal["answer"]
    keys: str = Field(max_length=2)

    def action(self) -> Action:
        return Choose(self.keys)


class MendSpace(Request):
    do: Literal["space"]
    pawn: str = Field(max_length=20)
    space: str = Field(max_length=20)

    def action(self) -> Action:
        return PutPawn(self.pawn, self.space)


class MendStock(Request):
    do: Literal["stock"]
    colour: Colour
    what: str = Field(max_length=20)
    count: int = Field(ge=0, le=60)

    def action(self) -> Action:
        return SetCount(self.colour, self.what, self.count)


class MapSpec(GameSpec[MapState[Any]]):
    requests = (Answer, MendSpace, MendStock, MendTurn)
    colours = SIX_COLOURS
    game: MapGame[Any]

    def eye(self, state: MapState[Any]) -> MapEye:
        return MapEye(PrintedBoard(self.game.chart).reader())

    def company(self, state: MapState[Any]) -> Sequence[str]:
        return state.players if len(state.players) >= self.fewest else ()

    def scores(self, state: MapState[Any]) -> Mapping[str, Mapping[str, int]]:
        return self.game.view(state).counts

    def standings(self, state: MapState[Any]) -> Iterator[Standing]:
        view = self.game.view(state)
        options = view.prompt.options
        if view.winner is None and view.prompt.player:
            yield Standing(f"Round {view.round}: over to {view.prompt.player}")
        for pawn in view.pawns or view.players:
            had = "".join(f", {what} {of[pawn]}" for what, of in view.counts.items() if pawn in of)
            yield Standing(view.pawns.get(pawn, "") + had, pawn)
        for option in options[:MOST_OPTIONS]:
            what = in_language(option.card, "en") if option.card else option.subject
            yield Standing(f"{option.keys:>2}  {option.verb} {what}")
        if options[MOST_OPTIONS:]:
            yield Standing("or " + " ".join(option.keys for option in options[MOST_OPTIONS:]))

    def demo(self, seat: "Seat") -> "Film":
        from mazekeeper.sim.map_demo import MapDemo

        return MapDemo(seat, self.game, self.kit("a4", "en")).film()
