"""Every event of this run, numbered, for programs that must miss none."""

import asyncio
import json
import re
import time
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress

from aiohttp import web

from engine.core.events import Stamped
from mazekeeper.store.forms import stamped_json
from mazekeeper.web.invitations import Invitations
from mazekeeper.web.page_state import HEARTBEAT

KEPT = 100_000  # events, at least: some hundred games
MOST_READERS = 32
STALLED = 10  # seconds before a reader that takes nothing is dropped
AT_A_TIME = 200


class EventLog:
    def __init__(self, events: asyncio.AbstractEventLoop, invitations: Invitations) -> None:
        self._events, self._invitations = events, invitations
        # Ids follow each other, from the clock at the start, so that one of an earlier run is never mistaken.
        self._origin = self._first = time.time_ns() // 1000
        self._messages: list[bytes] = []
        self._readers: set[asyncio.Event] = set()
        self._ended = False

    @property
    def _next(self) -> int:
        return self._first + len(self._messages)

    def hear(self, news: Stamped) -> None:
        """From the game's thread."""
        self._events.call_soon_threadsafe(self._add, json.dumps(stamped_json(news)))

    def _add(self, event: str) -> None:
        self._messages.append(f"id: {self._next}\ndata: {event}\n\n".encode())
        if len(self._messages) >= 2 * KEPT:
            self._first, self._messages = self._first + KEPT, self._messages[KEPT:]
        self._wake()

    def _wake(self) -> None:
        for reader in self._readers:
            reader.set()

    def end(self) -> None:
        """Each reader is sent the rest."""
        self._ended = True
        self._wake()

    def _wanted(self, request: web.Request) -> int:
        last = (request.headers.get("Last-Event-ID") or request.query.get("after") or "0").strip()
        if last == "now":
            return self._next
        if not re.fullmatch(r"[0-9]{1,20}", last):
            raise web.HTTPBadRequest(text='Expected the id of the last event that you have, or "now".')
        if not self._origin - 1 <= int(last) < self._next:
            return self._first
        if int(last) + 1 < self._first:
            raise web.HTTPGone(text=f"Only the last {KEPT:,} events are kept.")
        return int(last) + 1

    async def _from(self, wanted: int) -> AsyncGenerator[bytes, None]:
        self._readers.add(woken := asyncio.Event())
        try:
            yield b"retry: 500\n\n"
            while wanted >= self._first and not (self._ended and wanted == self._next):
                woken.clear()
                due = self._messages[wanted - self._first : wanted - self._first + AT_A_TIME]
                wanted += len(due)
                yield b"".join(due) or b": alive\n\n"
                if wanted == self._next and not self._ended:
                    with suppress(TimeoutError):
                        async with asyncio.timeout(HEARTBEAT):
                            await woken.wait()
        finally:
            self._readers.discard(woken)

    async def answer(self, request: web.Request) -> web.StreamResponse:
        if len(self._readers) >= MOST_READERS:
            raise web.HTTPServiceUnavailable(text="Too many programs are reading the events.")
        wanted, response = (
            self._wanted(request),
            web.StreamResponse(headers={"Content-Type": "text/event-stream"}),
        )
        with suppress(ConnectionError, TimeoutError):
            await response.prepare(request)
            async with aclosing(self._from(wanted)) as messages:
                async for message in messages:
                    if self._invitations.has_cut_off(request):
                        break
                    async with asyncio.timeout(STALLED):
                        await response.write(message)
        return response
