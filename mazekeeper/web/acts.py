"""What each message to /act does."""

import asyncio
from contextlib import suppress

from aiohttp import web
from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from book.magic_book import Command
from common.errors import Unusable
from mazekeeper.games.spec import Request
from mazekeeper.referee.referee import Status
from mazekeeper.session.inputs import Commanded, Corrected
from mazekeeper.session.session import Session
from mazekeeper.store.settings import remember
from mazekeeper.store.setup import Choices, Options
from mazekeeper.store.typed import Json, fault_in
from mazekeeper.web import messages
from mazekeeper.web.invitations import Invitations
from mazekeeper.web.page_state import News
from mazekeeper.web.pictures import Cameras
from mazekeeper.web.seats import Seats
from mazekeeper.web.speakers import PageSpeakers

COMMANDS = {
    "hint": Command.HINT,
    "pause": Command.PAUSE,
    "sound-check": Command.SOUND_CHECK,
    "undo": Command.UNDO,
    "overrule": Command.OVERRULE,
    "rewind": Command.REWIND,
}
FIXED_AT_A_DEMO = (
    messages.NewGame
    | messages.OpenGame
    | messages.Choose
    | messages.UseCamera
    | messages.PlaceCorners
    | messages.Vary
    | messages.NamePicture
)


class Acts:
    def __init__(
        self, session: Session, news: News, invitations: Invitations, cameras: Cameras, seats: Seats
    ) -> None:
        self._session, self._devices, self._news = session, session.devices, news
        self._invitations, self._cameras = invitations, cameras
        self._seats = seats
        self._speakers = PageSpeakers(session.devices.speaker)

    async def answer(self, request: web.Request) -> web.Response:
        try:
            message = messages.message_in(await request.read())
        except ValidationError as error:
            raise web.HTTPBadRequest(text=fault_in(error)) from None
        version = message.version if isinstance(message, messages.Overturn | Request) else None
        if version is not None and not (self._news.snapshot and version == self._news.snapshot.version):
            raise web.HTTPConflict(
                text="The game has just moved on, so nothing was changed. Have another look."
            )
        if self._paused and (version is not None or message == messages.Ask(do="hint")):
            raise web.HTTPConflict(text="The game is paused, so nothing was changed. Go on with it first.")
        if self._session.fixed and isinstance(message, FIXED_AT_A_DEMO):
            raise web.HTTPConflict(text="The camera and the game cannot be changed here.")
        if request.secure and isinstance(message, messages.AtTheComputer):
            raise web.HTTPConflict(text="That can be done only on the computer itself.")
        if isinstance(message, messages.InvitePhones):
            return web.json_response(to_jsonable_python(await self._invitations.invite(message.address)))
        if remembered := await self._carry_out(message, version):
            with suppress(OSError, Unusable):
                await asyncio.to_thread(remember, **remembered)
        return web.json_response({})

    @property
    def _paused(self) -> bool:
        return bool(self._news.snapshot and self._news.snapshot.status is Status.PAUSED)

    async def _carry_out(self, message: messages.Message | Request, version: str | None) -> Json:
        """Returns the settings to remember."""
        devices, chosen = self._devices, message.model_dump(exclude={"do"}, exclude_none=True)
        match message:
            case messages.PressButton(do="try-pad"):
                devices.try_pad(message.button)
            case messages.PressButton():
                devices.press(message.button)
            case messages.Ask(do="forget-phones"):
                self._seats.clear()
                await self._invitations.forget()
            case messages.Ask(do="forget-chronicle"):
                await asyncio.to_thread(self._session.forget_chronicle)
            case messages.AtTheComputer(do="unseat-phones"):
                self._seats.clear()
            case messages.Vary():
                self._session.planner.choose(Options(ways=message.ways, adventure=message.adventure))
            case messages.NamePicture():
                await asyncio.to_thread(self._session.name_picture, message.picture, message.name)
            case messages.Ask(do="fetch-voices"):
                devices.fetch_voices()
            case messages.Ask() | messages.Overturn():
                devices.tell(Commanded(devices.clock(), COMMANDS[message.do], version))
            case Request():
                devices.tell(Corrected(devices.clock(), message.action(), version, message))
            case messages.AtTheComputer(do="quit"):
                if not self._session.can_quit:
                    raise web.HTTPConflict(
                        text="Mazekeeper stays on here, as it has no screen to start it from."
                    )
                self._news.end()
                self._session.quit()
            case messages.AtTheComputer(do="add-to-menu"):
                await asyncio.to_thread(self._session.add_to_menu)
                self._news.menu_entry = self._session.menu_entry
                self._news.wake()
            case messages.SpeakHere():
                self._speakers.hear(message.page, message.speaks)
            case messages.UseSpeaker():
                await asyncio.to_thread(devices.use_speaker, message.name or None)
                return {"speaker": message.name}
            case messages.NewGame():
                await asyncio.to_thread(self._session.new_game, Options(**chosen))
                return chosen
            case messages.OpenGame():
                await asyncio.to_thread(self._session.open, message.id)
            case messages.Choose():
                await asyncio.to_thread(self._session.choose, Choices(**chosen))
                # Who plays against the book is asked afresh each evening.
                return {name: value for name, value in chosen.items() if name != "rivals"}
            case messages.UseCamera():
                await asyncio.to_thread(self._cameras.use, message.source.strip())
            case messages.PlaceCorners():
                devices.watch.eye.outline = message.corners
                devices.watch.eye.look_again()
                return {"corners": [list(corner) for corner in message.corners]}
        return {}
