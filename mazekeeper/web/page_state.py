"""What the pages are told. The loop posts here and moves on; each page takes only the newest."""

import asyncio
import json
import sys
import time
from collections.abc import AsyncGenerator, Mapping, Sequence
from contextlib import suppress

from pydantic_core import to_jsonable_python

from engine.core.events import Event
from engine.core.value import Value
from mazekeeper.games import GAMES
from mazekeeper.session.snapshot import Details, Snapshot
from mazekeeper.store.forms import event_json, view_json
from mazekeeper.store.own_words import language_names
from mazekeeper.store.typed import Json
from mazekeeper.web.addresses import Address

HEARTBEAT = 2.0  # seconds; a page that hears nothing for longer knows that it is cut off
LINGERS = 120.0  # seconds for which a page that has gone may be reloading, or a phone asleep
LOGGED = 30  # entries
ENDED = b"event: ended\ndata:\n\n"


class Invitation(Value):
    url: str
    code: str  # a picture to scan, as a data URL


class Phones(Value):
    token: str
    book: Invitation
    camera: Invitation
    address: str  # the one in the codes
    addresses: Sequence[Address]  # all that can be chosen


class Logged(Value):
    turn: int
    news: Event


class PageState(Snapshot):
    """The JSON of /state and /news."""

    doing: str  # the status, in the words in which it was released
    fixed: bool
    phones: Phones | None  # while they are listened for
    phones_known: bool  # there is a token to forget
    phone_here: bool  # one has its page open
    can_quit: bool
    menu_entry: bool | None  # whether Mazekeeper is in the desktop's menu, where it can be
    system: str  # the computer's, as `sys.platform` names it
    languages: Mapping[str, str]
    games: Sequence[str]
    log: Sequence[Logged]  # the latest


class News:
    def __init__(self, events: asyncio.AbstractEventLoop, fixed: bool) -> None:
        self.snapshot: Snapshot | None = None
        self.details: Details | None = None
        self.phones: Phones | None = None
        self.phones_known = False
        self.menu_entry: bool | None = None
        self.can_quit = self._ended = False
        self._awaited_until = 0.0
        self._languages = language_names()
        self.loop, self._fixed = events, fixed
        self._pages: dict[asyncio.Event, bool] = {}  # and whether each is a phone's

    @property
    def pages(self) -> int:
        return len(self._pages)

    @property
    def watched(self) -> bool:
        return bool(self._pages) or time.monotonic() < self._awaited_until

    @property
    def _phone_here(self) -> bool:
        return any(self._pages.values())

    def post(self, snapshot: Snapshot, details: Details) -> None:
        self.snapshot, self.details = snapshot, details
        self.loop.call_soon_threadsafe(self.wake)

    def state(self) -> Json:
        if not (snapshot := self.snapshot):
            return {}
        doing = snapshot.status.replace("-", " ")
        state = PageState(
            **vars(snapshot),
            doing=doing,
            fixed=self._fixed,
            phones=self.phones,
            phones_known=self.phones_known,
            phone_here=self._phone_here,
            can_quit=self.can_quit,
            menu_entry=self.menu_entry,
            system=sys.platform,
            languages=self._languages,
            games=GAMES,
            log=(),
        )
        events = {name: event_json(part) for name, part in vars(state).items() if isinstance(part, Event)}
        parts = {
            "view": view_json(state.view),
            "log": self.details.logbook.as_json(LOGGED) if self.details else [],
        }
        return {**to_jsonable_python(state, exclude={"view"}), **events, **parts}

    def wake(self) -> None:
        for page in self._pages:
            page.set()

    def end(self) -> None:
        """Tell every page that the program is ending, which it cannot tell from being cut off."""
        self._ended = True
        self.wake()

    async def stream(self, phone: bool = False) -> AsyncGenerator[bytes, None]:
        """Server-sent events for one browser, whose tabs share them."""
        woken = asyncio.Event()
        self._pages[woken] = phone
        self.wake()
        try:
            yield b"retry: 500\n\n"
            sent = None
            while not self._ended:
                woken.clear()
                now = self.snapshot, self.phones, self.phones_known, self._phone_here, self.menu_entry
                if not self.snapshot:  # "alive" would tell a page that its state from before a restart holds
                    yield b": starting\n\n"
                elif now != sent:
                    yield f"data: {json.dumps(self.state())}\n\n".encode()
                else:
                    yield b"event: alive\ndata:\n\n"
                sent = now
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT):  # `wait_for` can swallow a cancellation
                        await woken.wait()
            yield ENDED
        finally:
            self._awaited_until = time.monotonic() + LINGERS
            del self._pages[woken]
            self.wake()
