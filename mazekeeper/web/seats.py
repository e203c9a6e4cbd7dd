"""Who may see a secret card: the computer's own screen, or the one phone that has taken that colour."""

from aiohttp import web
from pydantic import BaseModel, Field, ValidationError

from engine.maze import COLOURS
from mazekeeper.store.settings import Colour
from mazekeeper.store.typed import fault_in
from mazekeeper.web.page_state import News


class Peek(BaseModel):
    colour: Colour
    phone: str = Field(min_length=16, max_length=64)  # a secret that the browser has made up, and keeps


class Seats:
    def __init__(self, news: News) -> None:
        self._news = news
        self._phones: dict[str, str] = {}  # by colour

    @property
    def dealt(self) -> bool:
        """Whether anybody holds a card."""
        details = self._news.details
        return bool(details and any(map(details.secret, COLOURS)))

    def clear(self) -> None:
        self._phones.clear()

    def _take(self, peek: Peek) -> None:
        if any((colour == peek.colour) != (phone == peek.phone) for colour, phone in self._phones.items()):
            raise web.HTTPConflict(
                text="Each phone keeps one colour. They can be handed out afresh on Set up."
            )
        self._phones[peek.colour] = peek.phone

    async def card(self, request: web.Request) -> web.Response:
        try:
            peek = Peek.model_validate_json(await request.read())
        except ValidationError as error:
            raise web.HTTPBadRequest(text=fault_in(error)) from None
        snapshot, details = self._news.snapshot, self._news.details
        if not (snapshot and details) or peek.colour in (snapshot.choices.rivals or {}):
            return web.json_response({"card": None})
        if request.secure:
            self._take(peek)
        return web.json_response({"card": details.secret(peek.colour)})
