"""The requests that a tab makes."""

import asyncio
import base64
import re
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from webmcp_workbench.browser.connection import Message, Session
from webmcp_workbench.browser.pulse import Pulse

_KEPT = 5000
_LIVE_RELOAD = re.compile(r"[-_/]hmr\b|live-?reload|browser-sync|sockjs-node|ng-cli-ws")
_SECRET_HEADERS = {"cookie", "set-cookie", "authorization", "proxy-authorization"}


@dataclass(eq=False, slots=True)
class Request:
    """One hop: a redirect makes a new Request. Header names are in lower case, and credentials are left out."""

    url: str
    method: str
    type: str
    """The protocol's name: Document, Script, Fetch, XHR, Image and so on."""
    number: int
    frame_id: str | None = None
    loader_id: str = ""
    headers: dict[str, str] = field(default_factory=dict)
    post_data: str | None = None
    status: int | None = None
    mime_type: str = ""
    response_headers: dict[str, str] = field(default_factory=dict)
    remote_address: str | None = None
    size: int = 0
    done: bool = False
    cached: bool = False
    """The browser used the copy that it had."""
    wanted: bool | None = None
    """Whether the page reads the body. Without a reader, a ``no-store`` response to ``fetch`` never finishes."""
    redirected: bool = False
    failure: str | None = None
    blocked_by: str | None = None
    """Such as ``csp``, ``mixed-content`` or ``cors``."""
    started: float = field(default_factory=time.monotonic)

    @property
    def streaming(self) -> bool:
        return self.type in ("EventSource", "WebSocket") or self.mime_type == "text/event-stream"

    @property
    def live_reload(self) -> bool:
        """The line on which a development server tells the page that a file has changed."""
        known_by = self.url.partition("?")[0] + " " + self.response_headers.get("sec-websocket-protocol", "")
        return self.streaming and bool(_LIVE_RELOAD.search(known_by))

    def summary(self) -> dict[str, Any]:
        return {"method": self.method, "url": self.url, "status": self.status, "failure": self.failure}


class Traffic:
    def __init__(self, pulse: Pulse) -> None:
        self._pulse = pulse
        self._open: dict[str, Request] = {}
        self._sources: dict[Request, tuple[Session, str]] = {}
        self.requests: deque[Request] = deque()
        """The latest few thousand, oldest first."""
        self.count = 0
        """The ``number`` that the next request gets."""
        self.texts: dict[object, str] = {}
        """The scripts that were read, for the next page that has this tab and its cache."""
        self.earlier_texts: dict[object, str] = {}
        self.on_done: list[Callable[[Request], object]] = []

    @property
    def pending(self) -> list[Request]:
        """What the page is still waiting for."""
        return [request for request in self._open.values() if request.wanted is not False]

    @property
    def any_open(self) -> bool:
        """Also true for a response that the page has left unread."""
        return bool(self._open)

    def being_read(self, url: str) -> None:
        for request in self._open.values():
            if request.url == url:
                request.wanted = True

    def since(self, count: int) -> list[Request]:
        return [request for request in self.requests if request.number >= count]

    async def text(self, request: Request) -> str:
        """A finished response's body, decoded as the browser did. It is gone once its document is."""
        key = request.url, request.size, *map(request.response_headers.get, ("etag", "last-modified"))
        text = self.earlier_texts.get(key) if request.cached else None
        if text is None:
            session, request_id = self._sources[request]
            answer = await session.send("Network.getResponseBody", requestId=request_id)
            body: str = answer["body"]
            text = base64.b64decode(body).decode(errors="replace") if answer["base64Encoded"] else body
        if request.type == "Script":
            self.texts[key] = text
        return text

    def follow(self, session: Session) -> None:
        session.on("Network.requestWillBeSent", lambda event: self._sent(session, event))
        session.on("Network.responseReceived", self._answered)
        session.on("Network.requestServedFromCache", self._from_cache)
        session.on("Network.dataReceived", self._grew)
        session.on("Network.loadingFinished", lambda event: self._finish(event["requestId"], session))
        session.on("Network.loadingFailed", self._failed)
        session.on("Network.webSocketCreated", lambda event: self._socket(session, event))
        session.on("Network.webSocketHandshakeResponseReceived", self._shook_hands)
        session.on("Network.webSocketClosed", lambda event: self._finish(event["requestId"]))
        session.send("Network.enable", maxPostDataSize=1 << 16)

    def abandon(self, loader_id: str) -> None:
        """A document that goes away does not always report the end of its requests."""
        for request_id, request in list(self._open.items()):
            if loader_id and request.loader_id == loader_id:
                request.failure = "abandoned"
                self._finish(request_id)

    def _sent(self, session: Session, event: Message) -> None:
        if "redirectResponse" in event and (hop := self._open.get(event["requestId"])):
            self._answered({"requestId": event["requestId"], "response": event["redirectResponse"]})
            hop.redirected = True
            self._finish(event["requestId"])
        sent = event["request"]
        request = Request(
            sent["url"],
            sent["method"],
            event.get("type", "Other"),
            self.count,
            event.get("frameId"),
            event["loaderId"],
            _headers(sent["headers"]),
            sent.get("postData"),
        )
        self._add(session, event["requestId"], request)

    def _socket(self, session: Session, event: Message) -> None:
        self._add(session, event["requestId"], Request(event["url"], "GET", "WebSocket", self.count))

    def _add(self, session: Session, request_id: str, request: Request) -> None:
        self.count += 1
        self._open[request_id] = request
        self._sources[request] = session, request_id
        self.requests.append(request)
        if len(self.requests) > _KEPT:
            del self._sources[self.requests.popleft()]
        self._pulse.beat()

    def _answered(self, event: Message) -> None:
        if request := self._open.get(event["requestId"]):
            response = event["response"]
            request.status, request.mime_type = response["status"], response["mimeType"]
            request.response_headers = _headers(response["headers"])
            request.cached |= bool(response.get("fromDiskCache")) or request.status == 304
            request.remote_address = response.get("remoteIPAddress")
            if request.type == "Fetch" and "no-store" in request.response_headers.get("cache-control", ""):
                asyncio.get_running_loop().call_later(0.03, self._unless_read, request)
            self._pulse.beat()

    def _from_cache(self, event: Message) -> None:
        if request := self._open.get(event["requestId"]):
            request.cached = True

    def _shook_hands(self, event: Message) -> None:
        if request := self._open.get(event["requestId"]):
            request.response_headers = _headers(event["response"]["headers"])

    def _unless_read(self, request: Request) -> None:
        request.wanted = bool(request.wanted)
        self._pulse.beat()

    def _grew(self, event: Message) -> None:
        if request := self._open.get(event["requestId"]):
            request.size += event["dataLength"]

    def _failed(self, event: Message) -> None:
        if request := self._open.get(event["requestId"]):
            request.failure = event["errorText"] or "blocked"
            request.blocked_by = event.get("blockedReason") or (
                "cors" if "corsErrorStatus" in event else None
            )
            self._finish(event["requestId"])

    def _finish(self, request_id: str, session: Session | None = None) -> None:
        if request := self._open.pop(request_id, None):
            request.done = True
            if session and request in self._sources:  # A frame's document ends in the frame's own process.
                self._sources[request] = session, request_id
            for listener in self.on_done:
                listener(request)
            self._pulse.beat()


def _headers(headers: dict[str, str]) -> dict[str, str]:
    return {name.lower(): value for name, value in headers.items() if name.lower() not in _SECRET_HEADERS}
