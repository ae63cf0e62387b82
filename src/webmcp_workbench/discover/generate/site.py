"""The site under study: guarded tabs on it, and a bounded number of requests."""

import asyncio
import json
import re
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any

from pydantic import TypeAdapter

from webmcp_workbench.browser import navigation
from webmcp_workbench.browser.browser import Browser
from webmcp_workbench.browser.connection import ProtocolError
from webmcp_workbench.browser.traffic import Request
from webmcp_workbench.discover.drafts import literal
from webmcp_workbench.discover.generate.floods import Floods
from webmcp_workbench.discover.generate.guard import Guard
from webmcp_workbench.discover.generate.limits import (
    MAX_AT_ONCE,
    MAX_REQUESTS,
    MAX_RESPONSE_CHARACTERS,
    MAX_RETRY_SECONDS,
)
from webmcp_workbench.discover.generate.pages import Page
from webmcp_workbench.discover.generate.scripts import probing, script
from webmcp_workbench.model.address import origin
from webmcp_workbench.model.definition import Output
from webmcp_workbench.model.definition.connections import AnyConnection
from webmcp_workbench.model.definition.connections.base import Use
from webmcp_workbench.model.errors import LimitExceeded, PageError, WorkbenchError
from webmcp_workbench.model.visit import Injection, Visit
from webmcp_workbench.play.limits import OPEN_TIMEOUT
from webmcp_workbench.play.page import LivePage

Connection = dict[str, Any]
"""A tool's ``connection``, as JSON."""

_CONNECTION: TypeAdapter[AnyConnection] = TypeAdapter(AnyConnection)
_TOKEN_LENGTH = 16


class Dropped(WorkbenchError):
    """A way to search does not work. The message says why, and the next way is tried."""


class Silent(Dropped):
    """It gave no results even for a word that is known to have some."""


@dataclass(frozen=True, slots=True)
class Response:
    url: str
    status: int
    text: str
    headers: dict[str, str] = field(default_factory=dict)
    failure: str = ""
    redirected: bool = False

    @property
    def ok(self) -> bool:
        return 200 <= self.status < 300

    def page(self, word: str = "") -> Page:
        return Page(self.url, self.text, word=word, status=self.status, redirected=self.redirected)

    def json(self) -> Any:
        """None unless it is JSON."""
        with suppress(ValueError, RecursionError):
            return json.loads(self.text)
        return None


@dataclass(frozen=True, slots=True)
class Exchange:
    """A request that the page made itself, and the answer."""

    request: Request
    response: Response


class Site:
    home: LivePage
    """Stays on the start page. Probes are sent from it."""

    def __init__(self, visit: Visit, browser: Browser, progress: Callable[[str], object]) -> None:
        self.visit, self.browser, self.progress = visit, browser, progress
        self.guard = Guard(visit.origin)
        self.floods = Floods()
        self.requests = 0
        self.dropped: list[dict[str, str]] = []
        self._most: float = MAX_REQUESTS
        self._turns = asyncio.Semaphore(MAX_AT_ONCE)
        self._queue = asyncio.Lock()
        self.one_at_a_time = False
        self._gap = 0.0
        self._pacing = asyncio.Lock()

    @property
    def signed_in(self) -> bool:
        visit = self.visit
        return bool(visit.secrets or visit.cookies or visit.stored_cookies or visit.local_storage)

    def drop(self, tool: str, how: str, reason: str) -> None:
        """Record a failure. A second try at the same thing replaces the first."""
        self.dropped = [item for item in self.dropped if (item["tool"], item["how"]) != (tool, how)]
        self.dropped.append({"tool": tool, "how": how, "reason": reason})

    def why_refused(self, connection: Connection) -> str | None:
        """If it was the guard that stopped the connection's request."""
        reasons = (why for request, why in self.guard.refused.items() if request.endswith(connection["url"]))
        return next((f"It was not sent, because {why}." for why in reasons), None)

    async def sessions(self) -> dict[str, str]:
        """The cookies that are long enough to be a session."""
        jar = (await self.home.tab.session.send("Network.getCookies"))["cookies"]
        return {cookie["name"]: cookie["value"] for cookie in jar if len(cookie["value"]) >= _TOKEN_LENGTH}

    async def without_session(self, connection: Connection) -> Connection:
        """A site may repeat its session cookie in forms and links. Written into a tool, all visitors would share it."""
        tokens = await self.sessions()

        def is_session(name: str, value: object) -> bool:
            return (
                isinstance(value, str) and "{" not in value and (name in tokens or value in tokens.values())
            )

        kept = dict(connection)
        for part in ("query", "body"):
            if isinstance(values := connection.get(part), dict):
                kept[part] = {name: value for name, value in values.items() if not is_session(name, value)}
        if "url" in connection:
            kept["url"] = re.sub(
                r"(?<=[?&;])([^=&;#]+)=([^&;#]*)[&;]?",
                lambda pair: "" if is_session(pair[1], pair[2]) else pair[0],
                connection["url"],
            )
        return kept

    def lift_limit(self) -> None:
        """For the last few calls, without which what has been proved would be lost."""
        self._most = float("inf")

    def owns(self, url: str) -> bool:
        return origin(url) == self.guard.origin

    @asynccontextmanager
    async def open(self, url: str, inject: str = "") -> AsyncIterator[LivePage]:
        """A fresh, guarded tab on a page, once that is parsed."""
        visit = Visit.of(self.visit.at(url), inject=[Injection("generated.js", inject)] if inject else [])
        await self.spend()
        async with self.browser.tab() as tab:
            page = LivePage(tab, visit)
            if self.requests == 1:
                self.guard.arriving = tab.frames.top.id
            await tab.interceptor.guard(self.guard)
            await navigation.begin(tab, visit, OPEN_TIMEOUT)
            await page.arrive()
            yield page

    async def spend(self) -> None:
        """Count one request, and keep to the pace that the site has asked for."""
        self.requests += 1
        if self.requests > self._most:
            raise LimitExceeded(f"The limit of {MAX_REQUESTS} requests was reached.")
        if self._gap:
            async with self._pacing:
                await asyncio.sleep(self._gap)

    async def back_off(self, status: int | None, headers: dict[str, str]) -> bool:
        """Whether the site refused a request for coming too soon. If so, it has now been given time."""
        asked = headers.get("retry-after", "")
        if status != 429 and not (status == 503 and asked):
            return False
        seconds = int(asked) if asked.isdecimal() else 2
        if seconds > MAX_RETRY_SECONDS:
            raise LimitExceeded(f"The site limits its rate, and asked for a wait of {seconds} s.")
        self.progress("Waiting, as the site asked")
        self._gap = min(self._gap + 0.25, 1)
        async with self._pacing:
            await asyncio.sleep(seconds)
        return True

    async def probe(self, connection: Connection, **values: Any) -> Response:
        """The response to a connection's request, which the exported runtime's own code sends."""
        read = {} if connection["type"] == "http" else {"rows": "html"}
        steps = _CONNECTION.validate_python(connection | read).steps(Use([], True, Output()))
        if "query" in values:
            self.guard.words.add(values["query"])
        for _ in range(3):
            alone = self.one_at_a_time
            async with self._turn(alone):
                await self.spend()
                answer = await self.home.tab.evaluate(
                    probing(steps), values, MAX_RESPONSE_CHARACTERS, isolated=True, timeout=20
                )
            if await self.back_off(answer["status"], answer["headers"]):
                continue
            if alone or answer["status"] < 500:
                break
            # A small server, or its database, may fail only when requests overlap.
            self.one_at_a_time = True
        return Response(**answer)

    @asynccontextmanager
    async def _turn(self, alone: bool) -> AsyncIterator[None]:
        async with AsyncExitStack() as held:
            async with self._queue:
                for _ in range(MAX_AT_ONCE if alone else 1):
                    await held.enter_async_context(self._turns)
            yield

    async def get(self, url: str) -> Response:
        """An address of the site, as the visitor gets it."""
        if not self.owns(url):
            return Response(url, 0, "", failure="It is not on this site.")
        # Taken apart, it would not come together as the site wrote it.
        return await self.probe({"type": "html", "url": literal(url.partition("#")[0]), "cookies": True})


async def shown(page: LivePage, word: str = "") -> Page:
    """What a visitor sees now."""
    tab = page.tab
    for attempt in range(3):
        await tab.until(lambda: not tab.frames.navigating and tab.frames.top.parsed, OPEN_TIMEOUT)
        try:
            seen = await tab.evaluate(script("shown.js"), MAX_RESPONSE_CHARACTERS, isolated=True)
            break
        except PageError:  # The page may have moved on meanwhile.
            if attempt == 2 or tab.gone:
                raise
    return Page(seen["url"], seen["html"], base=seen["base"], word=word)


async def whole(page: LivePage) -> Page:
    """The document as it is now, with what is hidden."""
    html = await page.tab.run("document.documentElement.outerHTML", isolated=True)
    return Page(page.url, html[:MAX_RESPONSE_CHARACTERS])


async def exchanges(page: LivePage, since: int = 0) -> list[Exchange]:
    """The documents and data that the page has received, as far as the browser still has them."""
    found = []
    for request in page.tab.traffic.since(since):
        wanted = request.type in ("Document", "Fetch", "XHR") and request.method in ("GET", "POST")
        if wanted and request.done and request.status:
            text = ""
            if request.size <= MAX_RESPONSE_CHARACTERS:
                with suppress(ProtocolError):
                    text = await page.tab.traffic.text(request)
            found.append(
                Exchange(request, Response(request.url, request.status, text, request.response_headers))
            )
    return found
