"""The page shows a family's room. Every request passes here first."""

import secrets
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from http import HTTPStatus

from aiohttp import web

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]


@dataclass(frozen=True)
class Limit:
    bytes: int
    per_second: float
    burst: int


LIMITS = {
    "/act": Limit(4_000, 10, 40),
    "/card": Limit(200, 10, 40),
    "/frame": Limit(4_000_000, 20, 40),
    "/photo": Limit(40_000_000, 0.5, 4),
    "/ask": Limit(400, 4, 20),
    **dict.fromkeys(("/ask/photo", "/turn-photo"), Limit(40_000_000, 1, 8)),
}
OTHERWISE = Limit(0, 100, 300)
WAY_IN = {
    "http": "To get in, start Mazekeeper again: it opens its page, and the game goes on.",
    "https": "To get in, scan the code on the computer's Set up page.",
}
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data: blob:; "
        "frame-ancestors 'none'; form-action 'none'; base-uri 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def _same(shown: str | None, secret: str | None) -> bool:
    return bool(shown and secret and secrets.compare_digest(shown.encode(errors="replace"), secret.encode()))


class Guards:
    """Phones come over HTTPS, and this computer's own pages and programs over HTTP."""

    def __init__(self) -> None:
        self.origins: set[str] = set()  # under which we are reached, like http://localhost:8765
        self.token: str | None = None  # phones always need it, so without one they are all refused
        self.locked = False  # this computer needs the token too
        self.cookie = "mazekeeper"
        # Given to this computer's pages once they are let in, so that locking never shuts out an open one.
        self._pass = secrets.token_urlsafe(16)
        self._allowances: dict[tuple[str | None, Limit], tuple[float, float]] = {}

    def admits(self, request: web.Request) -> bool:
        if any(
            _same(each, self.token) for each in (request.query.get("token"), request.cookies.get(self.cookie))
        ):
            return True
        has_pass = _same(request.cookies.get(f"{self.cookie}-page"), self._pass)
        return not request.secure and (has_pass or not self.locked)

    async def check(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        origin = f"{request.scheme}://{request.headers.get('Host', '').lower()}"
        if origin not in self.origins:
            raise web.HTTPForbidden(text=f"This page is not served under that name. {WAY_IN[request.scheme]}")
        opening = request.method == "GET" and request.path == "/"
        foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin") and not opening
        if foreign or request.headers.get("Origin", origin) != origin:
            raise web.HTTPForbidden(text="Other sites may not use this page.")
        if not self.admits(request):
            raise web.HTTPForbidden(text=WAY_IN[request.scheme])
        limit = LIMITS.get(request.path, OTHERWISE)
        self._spend(request.remote, limit)
        if request.body_exists and (request.content_length is None or "Content-Encoding" in request.headers):
            raise web.HTTPLengthRequired(text="Send the body plain, with its length.")
        if (size := request.content_length or 0) > limit.bytes:
            raise web.HTTPRequestEntityTooLarge(
                limit.bytes, size, text=f"That is larger than the limit of {limit.bytes:,} bytes."
            )
        return await handler(request)

    async def add_headers(self, request: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(HEADERS)
        if response.status != HTTPStatus.OK:
            return
        rules = "Path=/; HttpOnly; SameSite=Strict" + ("; Secure" if request.secure else "")
        if _same(request.query.get("token"), self.token):
            response.headers.add("Set-Cookie", f"{self.cookie}={self.token}; {rules}")
        if not request.secure and request.path in ("/", "/news"):
            response.headers.add("Set-Cookie", f"{self.cookie}-page={self._pass}; {rules}")

    def _spend(self, client: str | None, limit: Limit) -> None:
        now = time.monotonic()
        left, then = self._allowances.get((client, limit), (limit.burst, now))
        left = min(limit.burst, left + (now - then) * limit.per_second)
        if left < 1:
            raise web.HTTPTooManyRequests(text="That is too much at once. Wait a moment.")
        self._allowances[client, limit] = left - 1, now
