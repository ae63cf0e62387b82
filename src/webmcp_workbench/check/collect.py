"""Gathering a tab's documents and scripts while the page runs."""

import asyncio
from collections.abc import Awaitable
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urldefrag

from webmcp_workbench.browser.connection import ProtocolError
from webmcp_workbench.browser.frames import Frame
from webmcp_workbench.browser.inspection import fetch_text, preload
from webmcp_workbench.browser.tab import Tab
from webmcp_workbench.browser.traffic import Request
from webmcp_workbench.check.capture import Document, FailedScript
from webmcp_workbench.check.limits import MAX_LOADED_SCRIPTS, MAX_SCRIPT_BYTES, MAX_UNLOADED_SCRIPTS
from webmcp_workbench.model.address import is_local, origin
from webmcp_workbench.model.limits import MAX_SOURCE_BYTES
from webmcp_workbench.model.text import shorten
from webmcp_workbench.model.visit import Injection
lazy from webmcp_workbench.check.reading import Reading

_FETCH_TIMEOUT = 3
_PAST_BUDGET = f"past the first {MAX_SCRIPT_BYTES >> 20} MB of scripts"


class Collector:
    """Reads each body as soon as it has arrived, because the browser drops it with its document."""

    def __init__(self, tab: Tab, injections: tuple[Injection, ...]) -> None:
        self._tab, self._injections = tab, injections
        self._documents: dict[str, Document] = {}
        self._reading: set[asyncio.Future[None]] = set()
        self._asked: set[tuple[str, str]] = set()
        self._scripts_read = self._scripts_fetched = self._bytes_read = 0
        self.earlier: list[Document] = []
        self.unread: dict[str, str] = {}
        """Why each source was left unread, by address."""
        tab.traffic.on_done.append(self._arrived)
        tab.frames.on_gone.append(self._gone)

    @property
    def frames(self) -> list[Frame]:
        """The top frame first. One that waits for its first document has nothing to read."""
        top, asked = self._tab.frames.top, self._tab.traffic.pending
        waiting = {request.frame_id for request in asked if request.type == "Document"}
        others = (frame for frame in self._tab.frames.all() if frame is not top and not frame.failed)
        return [top, *(frame for frame in others if frame.loader_id or frame.id not in waiting)]

    def document(self, frame: Frame) -> Document:
        """The frame as it is now."""
        kept, request = self._kept(frame.loader_id), self._tab.document_request(frame)
        injected = {script.url: script.text for script in self._injections if not frame.parent_id}
        return replace(
            kept,
            url=request.url if request else frame.url,
            frame_id=frame.id,
            parent_id=frame.parent_id,
            other_urls=sorted({urldefrag(url).url for url in (*frame.former_urls, frame.url)}),
            secure=frame.secure,
            status=request.status if request else None,
            headers=request.response_headers if request else {},
            scripts=kept.scripts | injected,
            attempts=self._tab.witness.attempts(frame),
            complaints=self._tab.witness.complaints(frame),
            loaded_ms=frame.loaded_ms,
        )

    async def read(self, frame: Frame) -> Reading:
        """The frame's source, with the scripts that it names but has not loaded."""
        while True:
            if self._reading:
                await asyncio.wait(self._reading, timeout=_FETCH_TIMEOUT)
            reading = await asyncio.to_thread(Reading, self.document(frame))
            wanted = self._unloaded(frame, reading)
            if not wanted:
                return reading
            await asyncio.gather(*(self._fetch(frame, url) for url in wanted))

    def is_ours(self, request: Request) -> bool:
        return request.type == "Fetch" and (request.loader_id, request.url) in self._asked

    def _kept(self, loader_id: str) -> Document:
        blank = Document("", "")
        return self._documents.setdefault(loader_id, blank) if loader_id else blank

    def _gone(self, frame: Frame) -> None:
        if frame.parent_id is None and frame.loader_id and len(self.earlier) < 10:
            self.earlier.append(self.document(frame))

    def _arrived(self, request: Request) -> None:
        if request.type not in ("Document", "Script") or request.redirected or not request.loader_id:
            return
        document = self._kept(request.loader_id)
        if request.type == "Script" and (fault := _fault(request)):
            document.failed_scripts.append(FailedScript(request.url, fault, request.blocked_by == "csp"))
        elif not request.failure:
            self._scripts_read += request.type == "Script"
            if request.size > MAX_SOURCE_BYTES:
                self.unread[request.url] = f"larger than {MAX_SOURCE_BYTES >> 20} MB"
            elif request.type == "Script" and self._scripts_read > MAX_LOADED_SCRIPTS:
                self.unread[request.url] = f"past the first {MAX_LOADED_SCRIPTS:,} scripts"
            elif request.type == "Script" and self._bytes_read > MAX_SCRIPT_BYTES:
                self.unread[request.url] = _PAST_BUDGET
            else:
                self._bytes_read += request.size
                self._track(self._keep_body(request, document))

    def _track(self, job: Awaitable[None]) -> None:
        self._reading.add(task := asyncio.ensure_future(job))
        task.add_done_callback(self._reading.discard)

    async def _keep_body(self, request: Request, document: Document) -> None:
        text = None
        self.unread[request.url] = "the browser no longer had it"
        with suppress(ProtocolError, KeyError):
            text = await self._tab.traffic.text(request)
        if request.type == "Script" and _is_not_code(request, text):
            reason = f"it is served as {shorten(request.mime_type, 40)}, not as JavaScript"
            document.failed_scripts.append(FailedScript(request.url, reason))
        elif text is None:
            return
        elif request.type == "Script":
            document.scripts[request.url] = text
            document.unloaded[:] = [url for url in document.unloaded if url != request.url]
        else:
            document.html = text
        self.unread.pop(request.url, None)

    def _unloaded(self, frame: Frame, reading: Reading) -> list[str]:
        requested = {
            r.url for r in self._tab.traffic.requests if r.type == "Script" and r.blocked_by != "csp"
        }
        blocked = [script.url for script in reading.document.failed_scripts if script.by_csp]
        wanted = []
        for url in dict.fromkeys(urldefrag(url).url for url in [*blocked, *reading.facts.imports]):
            if url in requested or (frame.loader_id, url) in self._asked or not origin(url):
                continue
            self._asked.add((frame.loader_id, url))
            # Only a page on this machine may lead us to another origin, and only to one on this machine.
            near = url in blocked and is_local(url) and is_local(frame.url) and is_local(self._tab.url)
            if origin(url) != origin(frame.url) and not near:
                self.unread[url] = "on another origin, and the page did not load it"
            elif self._scripts_fetched >= MAX_UNLOADED_SCRIPTS or self._bytes_read > MAX_SCRIPT_BYTES:
                self.unread[url] = "the page did not load it, and too many others were fetched"
            else:
                self._scripts_fetched += 1
                wanted.append(url)
        return wanted

    async def _fetch(self, frame: Frame, url: str) -> None:
        if origin(url) != origin(frame.url):
            await preload(self._tab, frame, url, _FETCH_TIMEOUT)
            return
        answer = await fetch_text(self._tab, frame, url, MAX_SOURCE_BYTES, _FETCH_TIMEOUT)
        document = self._kept(frame.loader_id)
        if answer is None or len(answer.text) > MAX_SOURCE_BYTES:
            self.unread[url] = "the page did not load it, and it was too slow or too large to fetch"
        elif self._bytes_read > MAX_SCRIPT_BYTES:
            self.unread[url] = _PAST_BUDGET
        elif answer.status == 200 and "html" not in answer.type and url not in document.scripts:
            self._bytes_read += len(answer.text)
            document.scripts[url] = answer.text
            document.unloaded.append(url)


def _is_not_code(request: Request, text: str | None) -> bool:
    """A classic script runs whatever its type, and server-side code often forgets to set one."""
    marks = {"text/html": ("<",), "application/json": ('{"', "{\n", "[")}.get(request.mime_type)
    return marks is not None and (text is None or text.lstrip().startswith(marks))


def _fault(request: Request) -> str | None:
    if request.blocked_by:
        return f"the browser blocked it ({request.blocked_by})"
    if (request.status or 0) >= 400:
        return f"the server answered HTTP {request.status}"
    if request.failure and request.failure != "abandoned":
        if request.status:
            return f"the browser refused it (it is served as {shorten(request.mime_type, 40) or 'no type'})"
        return f"the request failed ({request.failure.removeprefix('net::')})"
    return None
