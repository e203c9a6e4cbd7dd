"""What each address of the page does."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import aclosing, suppress
from importlib.resources import files
from importlib.resources.abc import Traversable

from aiohttp import web
from pydantic import ValidationError
from pydantic_core import to_jsonable_python

from book.lines import Line
from book.sound.waves import as_wav
from calibration.sources.pictures import jpeg
from engine.core.value import Value
from mazekeeper.checkup.running import check_up
from mazekeeper.games import GAMES, spec_named
from mazekeeper.session.session import Session
from mazekeeper.store.forms import view_json
from mazekeeper.store.library import path_of
from mazekeeper.store.typed import fault_in
from mazekeeper.web.acts import Acts
from mazekeeper.web.asking import QUESTION, Asking
from mazekeeper.web.event_log import EventLog
from mazekeeper.web.invitations import Invitations
from mazekeeper.web.page_state import News
from mazekeeper.web.pictures import Cameras, photo_read
from mazekeeper.web.seats import Seats

TYPES = {
    "html": "text/html",
    "css": "text/css",
    "js": "text/javascript",
    "svg": "image/svg+xml",
    "woff2": "font/woff2",
}
MOST_PAGES = 32
STALLED = 10  # seconds before a page that takes nothing is dropped
FRAME = 0.11  # seconds from one frame to the next
FAREWELL = b"event: forgotten\ndata:\n\n"


class Checked(Value):
    """A finding, with only the mend for this system."""

    check: str
    ok: bool
    found: str
    mend: str | None


def _files_in(folder: Traversable, path: str = "") -> Iterator[tuple[str, Traversable]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _files_in(entry, f"{path}{entry.name}/")
        elif entry.name.rpartition(".")[2] in TYPES:
            yield path + entry.name, entry


def _picture(data: bytes | None) -> web.Response:
    return web.Response(body=data, content_type="image/jpeg") if data else web.Response(status=204)


class Routes:
    def __init__(self, session: Session, news: News, invitations: Invitations) -> None:
        self._session, self._devices, self._news = session, session.devices, news
        self._invitations = invitations
        self.cameras = Cameras(session.devices)
        self.event_log = EventLog(news.loop, invitations)
        self._seats, self._asking = Seats(news), Asking()
        self._acts = Acts(session, news, invitations, self.cameras, self._seats)
        self._reading, self._checking = asyncio.Lock(), asyncio.Lock()
        self._frame_due = 0.0
        news.menu_entry, news.can_quit = session.menu_entry, session.can_quit
        self._files = dict(_files_in(files("mazekeeper.web") / "static"))
        self._files |= {name: files("mazekeeper.art") / name for name in ("pictures.svg", "maps.svg")}
        # So that the browser asks for them all at once, and not for each import in turn.
        self._modules = ",".join(
            f"</static/{name}>;rel=modulepreload"
            for name in self._files
            if name.endswith(".js") and not name.startswith(("words/de", "words/fr"))
        )

    def all(self) -> list[web.RouteDef]:
        return [
            web.get("/", self.file),
            web.get("/static/{name:.+}", self.file),
            web.get("/state", self.state),
            web.get("/news", self.news, allow_head=False),
            web.get("/events", self.event_log.answer, allow_head=False),
            web.get("/export{suffix:\\.(jsonl|gif|html)}", self.export),
            web.get("/games", self.games),
            web.get("/history", self.history),
            web.get("/rules", self.rules),
            web.get("/kit-{paper:a4|letter}.pdf", self.kit),
            web.get("/report.zip", self.report),
            web.get("/aim", self.aim),
            web.get("/flat.jpg", self.flat),
            web.get("/camera.jpg", self.camera),
            web.get("/piece/{colour}.jpg", self.piece),
            web.get("/picture/{name}.jpg", self.picture),
            web.get(r"/voice/{number:\d{1,9}}.wav", self.voice),
            web.get("/speakers", self.speakers),
            web.post("/checkup", self.checkup),
            web.post("/act", self._acts.answer),
            web.post("/card", self._seats.card),
            web.post("/frame", self.frame),
            web.post("/photo", self.photo),
            web.post("/turn-photo", self.turn_photo),
            web.post("/ask/photo", self.hold_photo),
            web.post("/ask", self.ask),
        ]

    async def file(self, request: web.Request) -> web.Response:
        name = request.match_info.get("name", "index.html")
        if name.endswith(".woff2") and name in self._files:
            return web.Response(body=self._files[name].read_bytes(), content_type=TYPES["woff2"])
        if name in self._files:
            text = self._files[name].read_text("utf-8")
        elif (
            game := name.removeprefix("games/").removesuffix(".js")
        ) in GAMES and name == f"games/{game}.js":
            text = spec_named(game).page_module(game)
        else:
            raise web.HTTPNotFound
        if name == "index.html" and (snapshot := self._news.snapshot):
            language = (
                snapshot.choices.language if f"words/{snapshot.choices.language}.js" in self._files else "en"
            )
            text = text.replace('lang="en"', f'lang="{language}"', 1)
        headers = {"Link": self._modules} if name == "index.html" else None
        return web.Response(text=text, content_type=TYPES[name.rpartition(".")[2]], headers=headers)

    async def state(self, _: web.Request) -> web.Response:
        return web.json_response(self._news.state())

    async def news(self, request: web.Request) -> web.StreamResponse:
        if self._news.pages >= MOST_PAGES:
            raise web.HTTPServiceUnavailable(text="Too many pages are open.")
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        with suppress(ConnectionError, TimeoutError):
            await response.prepare(request)
            async with aclosing(self._news.stream(phone=request.secure)) as news:
                async for message in news:
                    cut_off = self._invitations.has_cut_off(request)
                    async with asyncio.timeout(STALLED):
                        await response.write(FAREWELL if cut_off else message)
                    if cut_off:
                        break
        return response

    async def say_goodbye(self, _: web.Application) -> None:
        self._news.end()
        self.event_log.end()

    def _need_shelf(self) -> None:
        if self._session.fixed:
            raise web.HTTPConflict(text="There is no shelf of games here.")

    async def games(self, _: web.Request) -> web.Response:
        self._need_shelf()
        return web.json_response(to_jsonable_python(await asyncio.to_thread(self._session.shelf)))

    async def history(self, request: web.Request) -> web.Response:
        """Of this game, or of another `game`."""
        if "game" in request.query:
            self._need_shelf()
            history = await asyncio.to_thread(self._session.history_of, request.query["game"])
        elif details := self._news.details:
            history = await asyncio.to_thread(details.history)
        else:
            raise web.HTTPServiceUnavailable
        parts = {"saved": history.shelved, "names": history.script.names, "forms": history.script.forms}
        turns, log = list(map(view_json, history.turns)), history.logbook.as_json()
        return web.json_response({"turns": turns, "log": log, **to_jsonable_python(parts)})

    async def export(self, request: web.Request) -> web.Response:
        from mazekeeper.api.exporting import FORMS  # Pillow is slow to load
        from mazekeeper.api.recap import Recap

        self._need_shelf()
        path, suffix = path_of(request.query.get("game", "")), request.match_info["suffix"]
        async with self._reading:
            data = await asyncio.to_thread(lambda: FORMS[suffix](Recap(path)))
        return web.Response(body=data, headers={"Content-Disposition": "attachment"})

    async def rules(self, _: web.Request) -> web.Response:
        return web.json_response(
            await asyncio.to_thread(details.rules) if (details := self._news.details) else []
        )

    async def kit(self, request: web.Request) -> web.Response:
        if not (details := self._news.details):
            raise web.HTTPServiceUnavailable
        async with self._reading:
            pdf = await asyncio.to_thread(details.kit, request.match_info["paper"])
        return web.Response(body=pdf, content_type="application/pdf")

    async def report(self, request: web.Request) -> web.Response:
        if request.secure and self._seats.dealt:
            raise web.HTTPForbidden(text="A report holds everyone's cards, so save it at the computer.")
        data = await asyncio.to_thread(details.report) if (details := self._news.details) else None
        return web.Response(body=data, content_type="application/zip") if data else web.Response(status=204)

    async def aim(self, request: web.Request) -> web.Response:
        if "set-up" in request.query:
            self._devices.on_set_up()
        return web.json_response(to_jsonable_python(await asyncio.to_thread(self.cameras.aim)))

    async def flat(self, _: web.Request) -> web.Response:
        return _picture(await asyncio.to_thread(self.cameras.flat))

    async def camera(self, request: web.Request) -> web.Response:
        return _picture(await asyncio.to_thread(self.cameras.preview, request.query.get("name")))

    async def piece(self, request: web.Request) -> web.Response:
        details = self._news.details
        return _picture(details.portraits.get(request.match_info["colour"]) if details else None)

    async def picture(self, request: web.Request) -> web.Response:
        """As the box was taught it."""
        lessons = await asyncio.to_thread(details.lessons) if (details := self._news.details) else {}
        patch = lessons.get(request.match_info["name"])
        return _picture(None if patch is None else jpeg(patch, 95))

    async def voice(self, request: web.Request) -> web.Response:
        captions = {line.number: line for line in self._news.snapshot.captions} if self._news.snapshot else {}
        if line := captions.get(int(request.match_info["number"])):
            sound = await asyncio.to_thread(
                self._devices.speaker.whole_line, Line(line.speaker, line.text, sound=line.sound)
            )
            return web.Response(body=as_wav(sound), content_type="audio/wav")
        return web.Response(status=204)

    async def speakers(self, _: web.Request) -> web.Response:
        return web.json_response(await asyncio.to_thread(self._devices.speakers))

    async def checkup(self, _: web.Request) -> web.Response:
        async with self._checking:
            findings = await asyncio.to_thread(check_up, self._devices)
        checked = [Checked(each.check, each.ok, each.found, each.mend) for each in findings]
        return web.json_response(to_jsonable_python(checked))

    async def frame(self, request: web.Request) -> web.Response:
        """Answers when the next is due. A hidden tab cannot keep time, as browsers slow its timers."""
        await asyncio.to_thread(self.cameras.phone_frame, await request.read())
        await asyncio.sleep(self._frame_due - time.monotonic())
        self._frame_due = time.monotonic() + FRAME
        return web.Response(status=204)

    async def _looked_at(self, work: Callable[[bytes], object], request: web.Request) -> web.Response:
        async with self._reading:  # one at a time, for the sake of memory
            return web.json_response(
                to_jsonable_python(await asyncio.to_thread(work, await request.read()) or {})
            )

    async def photo(self, request: web.Request) -> web.Response:
        return await self._looked_at(photo_read, request)

    async def turn_photo(self, request: web.Request) -> web.Response:
        return await self._looked_at(self.cameras.next_photo, request)

    async def hold_photo(self, request: web.Request) -> web.Response:
        return await self._looked_at(self._asking.hold, request)

    async def ask(self, request: web.Request) -> web.Response:
        try:
            return await self._looked_at(
                lambda body: self._asking.answer(QUESTION.validate_json(body)), request
            )
        except ValidationError as error:
            raise web.HTTPBadRequest(text=fault_in(error)) from None
