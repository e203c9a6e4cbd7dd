"""The page's server, on a thread of its own. It listens on loopback alone until phones are invited."""

import asyncio
import errno
import logging
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from ssl import SSLContext
from typing import Any

from aiohttp import web

from calibration.sources.cameras import PHONE, PHOTOS
from common.errors import Notice, Unusable
from engine.core.events import Stamped
from mazekeeper.desktop.browser import show_in_browser
from mazekeeper.session.inputs import Device
from mazekeeper.session.session import Frontend, Session
from mazekeeper.session.snapshot import Details, Snapshot
from mazekeeper.web import running
from mazekeeper.web.guards import LIMITS, Guards, Handler
from mazekeeper.web.invitations import Invitations
from mazekeeper.web.page_state import News
from mazekeeper.web.routes import Routes

log = logging.getLogger(__name__)
USUAL_PORT = 8765
CRASHED = "Something went wrong in Mazekeeper. Nothing is lost, and the log has the details."


def _unless_reset(events: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Windows fails to accept a connection that the browser has reset meanwhile. That is no fault."""
    if getattr(context.get("exception"), "errno", None) not in (errno.ECONNRESET, errno.ENOTCONN):
        events.default_exception_handler(context)


class PageServer(Frontend):
    def __init__(
        self,
        announce: Callable[[str], None],
        port: int | None,
        browser: bool,
        phones: bool,
        address: str | None,
        copy: running.Running | None = None,
    ) -> None:
        """`announce` is told the page's address. `address` is where phones reach this machine.

        With a `copy`, a second start finds this page.
        """
        self._announce, self._wanted_port, self._browser = announce, port, browser
        self._phones_at_once, self._address = phones, address
        self._guards, self._running = Guards(), copy

    @property
    def url(self) -> str:
        return running.address(self._port, self._guards.token if self._guards.locked else None)

    @property
    def watched(self) -> bool:
        return self._news.watched

    def hear(self, news: Stamped) -> None:
        self._routes.event_log.hear(news)

    def show(self, snapshot: Snapshot, details: Details) -> None:
        self._news.post(snapshot, details)

    @contextmanager
    def opened(self, session: Session) -> Iterator[None]:
        self._supervisor, feed = session.devices.supervisor, session.devices.watch.feed
        # Windows' default loop logs each reset, and stops accepting after one (cpython issue 93821).
        with closing(asyncio.SelectorEventLoop()) as events:
            events.set_exception_handler(_unless_reset)
            self._news = News(events, session.fixed)
            # The terminal shows the address, which changes when phones are invited.
            self._invitations = Invitations(
                self._guards, self._news, self._address, self._listen_for_phones, session.show_again
            )
            self._routes = Routes(session, self._news, self._invitations)
            events.run_until_complete(self._start(phone_camera=bool(feed and feed.name in (PHONE, PHOTOS))))
            self._announce(self.url)
            if self._browser:
                threading.Thread(target=show_in_browser, args=[self.url], daemon=True).start()
            try:
                with (
                    self._supervisor.running(
                        Device.PAGE, lambda stop: events.run_until_complete(self._serve(stop))
                    ),
                    self._running.serving(self._port) if self._running else nullcontext(),
                ):
                    yield
            finally:
                events.run_until_complete(self._runner.cleanup())
                self._routes.cameras.close_previews(idle=0)

    async def _start(self, phone_camera: bool) -> None:
        @web.middleware
        async def guarded(request: web.Request, handler: Handler) -> web.StreamResponse:
            try:
                return await self._guards.check(request, handler)
            except Unusable as error:
                raise web.HTTPUnprocessableEntity(text=str(error)) from None
            except (web.HTTPException, ConnectionError):
                raise
            except Exception as error:
                self._supervisor.note_crash(Device.PAGE, error)
                raise web.HTTPInternalServerError(text=CRASHED) from None

        app = web.Application(
            middlewares=[guarded], client_max_size=max(limit.bytes for limit in LIMITS.values()) + 1
        )
        app.add_routes(self._routes.all())
        app.on_shutdown.append(self._routes.say_goodbye)
        app.on_response_prepare.append(self._guards.add_headers)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        wanted = self._wanted_port
        self._port = await self._listen("127.0.0.1", [USUAL_PORT, 0] if wanted is None else [wanted])
        self._guards.origins |= {f"http://{host}:{self._port}" for host in ("127.0.0.1", "localhost")}
        self._guards.cookie += f"-{self._port}"  # cookies do not tell ports apart
        log.info("the page is on port %d", self._port)
        await self._invitations.welcome_back()
        try:
            if self._phones_at_once or phone_camera:
                await self._invitations.invite()
        except Unusable as error:
            if self._phones_at_once:
                raise
            warnings.warn(str(error), Notice, stacklevel=1)

    async def _serve(self, stop: threading.Event) -> None:
        """Requests are answered for as long as this runs."""
        while not await asyncio.to_thread(stop.wait, 2):
            await asyncio.to_thread(self._routes.cameras.close_previews)

    async def _listen(self, host: str, ports: list[int], **options: Any) -> int:
        for port in ports:
            with suppress(OSError):
                await web.TCPSite(self._runner, host, port, **options).start()
                return int(self._runner.addresses[-1][1])
        raise Unusable(
            f"the page cannot be served on {host}, port {ports[0]}: it is in use, or not this computer's."
        )

    async def _listen_for_phones(self, address: str, context: SSLContext) -> int:
        return await self._listen(address, [min(self._port + 1, 65535), 0], ssl_context=context)
