"""Opening page after page of one site in the same tab.

Starting a renderer costs more than loading most pages. One that has been in Chromium's virtual time is of no
further use, so while a page waits for nothing but timers, those are skipped from inside it.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import Any

from webmcp_workbench.browser import navigation, scripts
from webmcp_workbench.browser.browser import Browser
from webmcp_workbench.browser.connection import Message, ProtocolError, Session, answered
from webmcp_workbench.browser.tab import VIEWPORT, Tab
from webmcp_workbench.model.address import origin
from webmcp_workbench.model.errors import PageError
from webmcp_workbench.model.visit import Visit

_KEY = "workbench:timers"
_CONTROL = "(key, name, ...args) => globalThis[Symbol.for(key)][name](...args)"
# A renderer that is never idle collects its garbage late, and some of what it keeps is never freed.
_PAGES_PER_COLLECTION = 40
_PAGES_PER_TAB = 300
# Past this many, virtual time and a new renderer are cheaper.
_MOST_SKIPS = 60
_PATIENCE_S = 3
# What a page can read back. Cookies are cleared apart, for every site.
_STORES = "local_storage,indexeddb,file_systems,service_workers,cache_storage,storage_buckets"
_STANDING = {
    *(f"{domain}.enable" for domain in ("Page", "Runtime", "Audits", "Log", "Network", "WebMCP")),
    "Page.addScriptToEvaluateOnNewDocument",
    "Page.setLifecycleEventsEnabled",
    "Target.setAutoAttach",
}


class NeedsFreshTab(Exception):
    """What was seen in this tab cannot be trusted, as when an earlier page has changed how this one behaved."""


@dataclass(slots=True)
class _Kept:
    tab: Tab
    closer: AsyncExitStack
    purpose: object = None
    """Its origin, and the scripts that stay with it."""
    pages: int = 0


class Tabs:
    """Hands out tabs with no cookies or storage. Only the HTTP cache carries over, and only within an origin."""

    def __init__(self, browser: Browser, most: int) -> None:
        self._browser, self._most = browser, most
        self._idle: list[_Kept] = []
        self._early: list[asyncio.Task[_Kept]] = []

    def prepare(self, count: int) -> None:
        """Start opening tabs that will soon be wanted."""
        self._early += [asyncio.create_task(self._new()) for _ in range(min(count, self._most))]

    async def close(self) -> None:
        early = await asyncio.gather(*self._early, return_exceptions=True)
        self._idle += [kept for kept in early if isinstance(kept, _Kept)]
        while self._idle:
            await self._idle.pop().closer.aclose()

    async def _new(self) -> _Kept:
        closer = AsyncExitStack()
        kept = _Kept(await closer.enter_async_context(self._browser.tab()), closer)
        _draw_little(kept.tab)
        return kept

    @asynccontextmanager
    async def tab(self, visit: Visit, *, fresh: bool = False) -> AsyncIterator[Tab]:
        """Raises NeedsFreshTab on leaving, if what was seen in a reused tab cannot be trusted."""
        site = origin(visit.url)
        purpose = site, visit.inject, visit.local_storage
        kept = next((kept for kept in self._idle if kept.purpose == purpose and not kept.tab.gone), None)
        if kept and not fresh:
            self._idle.remove(kept)
        else:
            kept = await (self._early.pop(0) if self._early and not fresh else self._new())
            kept.purpose = purpose
        spent: _Kept | None = kept
        try:
            if kept.pages and "#" in visit.url:  # It might only scroll the last document.
                await navigation.go(kept.tab, "about:blank", _PATIENCE_S * 10)
            if kept.pages:
                kept.tab = _renewed(kept.tab)
            source = scripts.applied(scripts.load("timers.js"), _KEY)
            # Under the witness's name, so that it is never taken for the place where a tool was registered.
            kept.tab.add_init_script(f"{source}\n//# sourceURL=workbench:witness")
            yield kept.tab
            if kept.pages and _opts_out(kept.tab):
                raise NeedsFreshTab
            kept.pages += 1
            if kept.pages < _PAGES_PER_TAB and await _wiped(kept.tab, site):
                if kept.pages % _PAGES_PER_COLLECTION == 0:
                    kept.tab.session.send("HeapProfiler.collectGarbage")
                self._idle.append(kept)
                spent = self._idle.pop(0) if len(self._idle) > self._most else None
        finally:
            if spent:
                await spent.closer.aclose()


async def skip_timers(tab: Tab, until_ms: float) -> bool:
    """Whether page time could be moved on to ``until_ms``. If more than timers is ahead, nothing is lost."""
    top = tab.frames.top

    def quiet() -> bool:
        return top.loaded_ms is not None and not tab.traffic.pending and not tab.witness.unsettled

    def ours() -> bool:
        return tab.frames.top is top and _is_simple(tab)

    with suppress(PageError):
        for _ in range(_MOST_SKIPS):
            patience = min(_PATIENCE_S, (until_ms - tab.clock.now_ms) / 1000)
            if patience <= 0 or not await tab.until(lambda: quiet() or not ours(), patience) or not ours():
                break
            while (working := tab.witness.working_until - time.monotonic()) > 0:
                await asyncio.sleep(min(working, 0.05))
            before = tab.traffic.count, tab.witness.registrations, tab.witness.working_until
            gap = await _control(tab, "next")
            if not isinstance(gap, int | float) or not ours():
                break
            if quiet() and before == (
                tab.traffic.count,
                tab.witness.registrations,
                tab.witness.working_until,
            ):
                left = until_ms - tab.clock.now_ms
                tab.clock.skip(max(0, min(gap, left + 1)))
                if gap > left:
                    return True
                await _control(tab, "skip", gap)
    return False


def _is_simple(tab: Tab) -> bool:
    """One document, with nothing running beside it."""
    request = tab.document_request(tab.frames.top)
    others = tab.workers or tab.frames.all()[1:] or any(request.streaming for request in tab.traffic.pending)
    return bool(request and "refresh" not in request.response_headers) and not (
        others or tab.frames.navigating
    )


def _opts_out(tab: Tab) -> bool:
    """``Origin-Agent-Cluster: ?0`` turns WebMCP off, but in one tab only an origin's first page decides that."""
    return any(
        "?0" in request.response_headers.get("origin-agent-cluster", "") for request in tab.traffic.requests
    )


async def _control(tab: Tab, name: str, *args: Any) -> Any:
    return await tab.evaluate(_CONTROL, _KEY, name, *args, timeout=1)


async def _wiped(tab: Tab, site: str) -> bool:
    """Whether the tab could be made fit for another page."""
    visited = {origin(request.url) for request in tab.traffic.requests if request.type == "Document"}
    if tab.gone or tab.clock.virtual or visited != {site} or _opts_out(tab) or not _is_simple(tab):
        return False
    with suppress(PageError, ProtocolError, TimeoutError):
        async with asyncio.timeout(_PATIENCE_S):
            await _control(tab, "retire")
            await asyncio.gather(
                tab.session.send("Storage.clearDataForOrigin", origin=site, storageTypes=_STORES),
                tab.session.send("Network.clearBrowserCookies"),
            )
        return True
    return False


class _Continued(Session):
    """A session that an earlier Tab has set up. Doing that again would replay its page, and double its scripts."""

    fetching: Message | None = None
    """What is being intercepted. To say so again makes the browser rebuild its loaders."""

    def send(self, method: str, /, **params: Any) -> asyncio.Future[Message]:
        if method.startswith("Fetch.") and method.endswith("able"):
            if self.fetching == params:
                return answered({})
            self.fetching = params
        return answered({}) if method in _STANDING else super().send(method, **params)


def _renewed(old: Tab) -> Tab:
    """The same target, with no memory of the last page."""
    connection, session_id = old.session.connection, old.session.id
    old.session.end("The page was closed.")
    connection.sessions[session_id] = session = _Continued(connection, session_id)
    session.fetching = getattr(old.session, "fetching", None)
    tab = Tab(session, old.frames.top.id, old.context_id)
    tab.traffic.earlier_texts = old.traffic.texts
    # Whatever the last page still registers leaves with it.
    leftover = tab.frames.top
    tab.frames.on_gone.append(lambda frame: tab.registry.history.clear() if frame is leftover else None)
    return tab


def _draw_little(tab: Tab) -> None:
    """Nobody looks at these tabs, so only a corner is drawn. The page still has its whole viewport."""
    width, height = VIEWPORT
    corner = {"x": 0, "y": 0, "width": 16, "height": 16, "scale": 1}
    metrics = {"width": width, "height": height, "deviceScaleFactor": 0, "mobile": False}
    tab.session.send("Emulation.setScrollbarsHidden", hidden=True)  # One would have the page laid out twice.
    tab.session.send("Emulation.setDeviceMetricsOverride", **metrics, viewport=corner)
