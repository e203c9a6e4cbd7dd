"""Pictures from a camera on the network. Only the host that was named is ever asked for them."""

import hashlib
import re
import socket
import ssl
import threading
import time
from base64 import b64encode
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from http.client import HTTPException, HTTPResponse
from typing import Any
from urllib import request
from urllib.error import HTTPError
from urllib.parse import quote, urlsplit

import cv2
import numpy as np

from calibration.sources.addresses import Address
from calibration.sources.sharing import CLOSEST_FRAMES, Absent
from common.arrays import Picture
from common.errors import Unusable

TIMEOUT = 5.0  # seconds
SNAPSHOT_EVERY = 0.1  # seconds
MOST_BYTES = 30_000_000  # of one picture
PORTS = {"http": (80, 8080, 4747), "https": (443, 8080)}  # the usual one, IP Webcam's and DroidCam's
APP_PATHS = "/video", "/mjpegfeed", "/stream", "/stream.mjpg", "/?action=stream", "/shot.jpg"
JPEG_START, JPEG_END = b"\xff\xd8", re.compile(rb"\xff\xd9\0*(\r?\n|--[ -~]*\r?\n)\Z")

MALFORMED = "A stream's address starts with http:// or rtsp://, as in http://192.168.1.23:8080/video."
NO_ANSWER = (
    "Nothing answers there. Check the address, and that the camera's app is running on the same network."
)
BUSY = "Its app serves one viewer at a time. Close the other, which may be a tab of your browser."
NO_STREAM = (
    "Something answers there, but with no pictures. Use the address that the camera gives for its video."
)
NO_LOGIN = "It wants a user name and a password. Put them in its address, as in {}://name:password@{}"
WRONG_LOGIN = "It does not accept this user name and password."


class Denied(Unusable):
    """A camera may lock out whoever tries a wrong password often."""


@dataclass(frozen=True)
class Stream:
    address: Address

    @property
    def claims(self) -> frozenset[object]:
        return frozenset([self.address])

    def pictures(self, stop: threading.Event) -> Generator[Picture, None, None]:
        address, came = self.address, False
        try:
            for picture in _played(address) if address.scheme.startswith("rtsp") else _fetched(address, stop):
                came = True
                yield picture
            if not came and address.scheme == "rtsp" and _rtsp_wants_a_login(address):
                raise _denied(address)
        except (OSError, HTTPException, UnicodeError):
            raise Absent(NO_ANSWER) from None
        raise Absent(NO_ANSWER) if came or address.scheme == "rtsps" else Unusable(NO_STREAM)


def _denied(address: Address) -> Denied:
    return Denied(WRONG_LOGIN if address.login else NO_LOGIN.format(address.scheme, address.host))


def _played(address: Address) -> Iterator[Picture]:
    """Through FFmpeg, which does not tell why it fails."""
    login = ":".join(quote(part, "") for part in address.login) + "@" if address.login else ""
    limit = int(TIMEOUT * 1000)  # time-outs count only when given to the constructor
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, limit, cv2.CAP_PROP_READ_TIMEOUT_MSEC, limit]
    capture = cv2.VideoCapture(address.url.replace("://", f"://{login}", 1), cv2.CAP_FFMPEG, limits)
    try:
        while (frame := capture.read())[0]:
            yield frame[1]
    finally:
        capture.release()


def _rtsp_wants_a_login(address: Address) -> bool:
    with socket.create_connection((address.host.strip("[]"), address.port or 554), TIMEOUT) as connection:
        connection.sendall(f"DESCRIBE {address.url} RTSP/1.0\r\nCSeq: 1\r\n\r\n".encode())
        return connection.recv(100).split()[1:2] == [b"401"]


class _SameHost(request.HTTPRedirectHandler):
    def redirect_request(self, req: request.Request, *others: Any) -> request.Request | None:
        old, new = urlsplit(req.full_url), urlsplit(others[-1])
        same = new.hostname == old.hostname and new.scheme in ("http", "https")
        return super().redirect_request(req, *others) if same else None


class _Digest(request.HTTPDigestAuthHandler):
    def get_algorithm_impls(self, algorithm: str) -> tuple[Callable[[str], str], Callable[[str, str], str]]:
        """urllib's own take neither SHA-256 nor a password outside ASCII."""

        def hashed(*parts: str) -> str:
            return hashlib.new(algorithm.replace("-", ""), ":".join(parts).encode()).hexdigest()

        return hashed, hashed


def _authorization(url: str, login: tuple[str, str], ways: list[str]) -> str:
    if not (digest := next((way for way in ways if way.lower().startswith("digest ")), None)):
        return f"Basic {b64encode(':'.join(login).encode()).decode()}"
    logins = request.HTTPPasswordMgrWithDefaultRealm()
    logins.add_password(None, url, *login)
    try:
        challenge = request.parse_keqv_list(list(filter(None, request.parse_http_list(digest[7:]))))
        return f"Digest {_Digest(logins).get_authorization(request.Request(url), challenge)}"
    except (ValueError, IndexError, OSError):
        raise Unusable("It asks for its password in a way that Mazekeeper does not know.") from None


def _answer(address: Address, authorization: str | None = None) -> HTTPResponse | None:
    """None if the host has nothing there. The login is sent once, when it is asked for."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # a camera can only sign its own certificate
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    opener = request.build_opener(request.ProxyHandler({}), request.HTTPSHandler(context=context), _SameHost)
    headers = {"Authorization": authorization} if authorization else {}
    try:
        answer: HTTPResponse = opener.open(request.Request(address.url, None, headers), timeout=TIMEOUT)
    except HTTPError as error:
        error.close()
        if error.code != 401 and not (authorization and error.code == 403):
            return None
        if authorization or not address.login:
            raise _denied(address) from None
        ways = error.headers.get_all("WWW-Authenticate", [])
        return _answer(address, _authorization(address.url, address.login, ways))
    return answer


def _places(address: Address) -> Iterator[tuple[Address, HTTPResponse]]:
    """What answers at this address, and then where camera apps keep their streams on the same host."""
    ports = [address.port] if address.port else PORTS[address.scheme]
    refusals = 0
    for port in ports:
        try:
            for path in dict.fromkeys([address.path, *APP_PATHS]):
                if answer := _answer(place := replace(address, port=port, path=path)):
                    yield place, answer
        except OSError as error:
            refusals += 1
            if refusals == len(ports) or not isinstance(
                getattr(error, "reason", None), ConnectionRefusedError
            ):
                raise


def _fetched(address: Address, stop: threading.Event) -> Iterator[Picture]:
    for place, answer in _places(address):
        kind, typed = answer.headers.get_content_type(), place.path == address.path
        with answer:
            if kind.startswith("multipart/"):
                yield from _decoded(_parts(answer))
                raise Absent(NO_ANSWER)
            start = answer.read(2000) if kind == "text/html" else answer.read(2)
            if kind.startswith("image/") or start == JPEG_START:
                yield from _decoded(_snapshots(place, start + answer.read(MOST_BYTES), stop))
                return
        if b"droidcam is busy" in start.lower():
            raise Absent(BUSY)
        if kind != "text/html" and (typed or kind.startswith("video/")):
            came = False
            for picture in _played(place):
                came = True
                yield picture
            if came:
                return
        if stop.is_set():
            return


def _decoded(files: Iterator[bytes]) -> Iterator[Picture]:
    """No more than will be looked at, as decoding costs most. A damaged picture is passed over."""
    due = 0.0
    for data in files:
        wanted = (now := time.monotonic()) >= due and data
        if wanted and (picture := cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR)) is not None:
            due = max(due, now - CLOSEST_FRAMES / 2) + CLOSEST_FRAMES  # after a late one, one may come early
            yield picture


def _snapshots(address: Address, first: bytes, stop: threading.Event) -> Iterator[bytes]:
    yield first
    while not stop.wait(SNAPSHOT_EVERY) and (answer := _answer(address)):
        with answer:
            yield answer.read(MOST_BYTES)


def _parts(answer: HTTPResponse) -> Iterator[bytes]:
    """Of an MJPEG stream. Cameras get the boundary wrong and leave out the length, so neither is needed."""
    size, part = 0, bytearray()
    while line := answer.readline(MOST_BYTES):
        if part or line.startswith(JPEG_START):
            part += line
            if JPEG_END.search(line) or len(part) > MOST_BYTES:
                yield bytes(part)
                part.clear()
        elif length := re.fullmatch(rb"content-length:\s*([0-9]{1,7})\s*", line, re.IGNORECASE):
            size = int(length[1])
        elif size and not line.strip():
            yield answer.read(size)
            size = 0
