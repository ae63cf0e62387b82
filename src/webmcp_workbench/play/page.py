"""A page that runs in real time, whose tools can be listed and called."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any, Unpack

from webmcp_workbench.browser import navigation, scripts
from webmcp_workbench.browser.browser import Browser, using
from webmcp_workbench.browser.frames import Frame
from webmcp_workbench.browser.tab import Tab
from webmcp_workbench.model.call import Call
from webmcp_workbench.model.errors import PageError, UnknownTool
from webmcp_workbench.model.text import did_you_mean, listing
from webmcp_workbench.model.tool import Tool
from webmcp_workbench.model.visit import PathLike, Visit, VisitOptions
from webmcp_workbench.play.calling import CallOptions, run_tool
from webmcp_workbench.play.limits import OPEN_TIMEOUT, TOOL_WAIT

_HANDOVER_S = 3


class LivePage:
    def __init__(self, tab: Tab, visit: Visit) -> None:
        self.tab, self.visit = tab, visit
        self._incomplete: set[str] = set()
        tab.registry.on_change.append(lambda change: self._incomplete.add(change.tool.frame_id))

    @property
    def url(self) -> str:
        return self.tab.url

    async def go(self, url: str, timeout: float = OPEN_TIMEOUT) -> None:
        """Open another address as the same visitor, and wait until its document is parsed."""
        await navigation.go(self.tab, url, timeout)
        await self.arrive(timeout)

    async def arrive(self, timeout: float = TOOL_WAIT) -> None:
        """Wait until a document is parsed that does not send the visitor straight on."""
        tab = self.tab
        with suppress(TimeoutError):
            async with asyncio.timeout(min(timeout, TOOL_WAIT)):
                while await tab.until(lambda: tab.frames.top.parsed and not tab.frames.navigating, None):
                    if not await self.gives_way(0):
                        return

    async def gives_way(self, seconds: int) -> bool:
        """Whether a ``meta`` tag replaces the document within so many seconds. If so, that has now happened."""
        tab, passing = self.tab, self.tab.frames.top
        with suppress(PageError):
            if await tab.evaluate(scripts.load("refreshes.js"), seconds, isolated=True, timeout=1):
                await tab.until(lambda: tab.frames.top is not passing, seconds + _HANDOVER_S)
        return tab.frames.top is not passing

    async def settle(self, quiet: float = 0.05, timeout: float = 3) -> None:
        """Wait until the page has loaded, and ``quiet`` seconds pass with no long task, request or tool change.

        A page that asks agents to wait for its tools is waited for past ``timeout``.
        """
        tab = self.tab

        def idle() -> bool:
            busy = tab.witness.promising or any(not request.streaming for request in tab.traffic.pending)
            return tab.frames.top.loaded_ms is not None and not tab.frames.navigating and not busy

        def activity() -> tuple[int, int]:
            return tab.traffic.count, tab.registry.changes

        with suppress(TimeoutError):
            async with asyncio.timeout(timeout):
                while await tab.until(idle, None):
                    # A framework's first rendering is one long task, and its tools come in the next.
                    await tab.responds(tab.frames.top, timeout)
                    before = activity()
                    await asyncio.sleep(quiet)
                    if await tab.responds(tab.frames.top, quiet) and activity() == before:
                        return
        await tab.until(lambda: not tab.witness.promising, TOOL_WAIT)

    async def tools(self) -> list[Tool]:
        """What is registered now, in every frame. ``settle`` or ``tool`` waits for more."""
        frames = [frame for frame_id in self._incomplete if (frame := self.tab.frames.get(frame_id))]
        self._incomplete.clear()
        await asyncio.gather(*map(self._complete, frames))
        return self.tab.registry.tools

    async def tool(self, name: str, wait: float = TOOL_WAIT) -> Tool:
        """The tool of that name, the top document's if several have it. Waits for one that registers late."""
        tab = self.tab

        def found(tools: Iterable[Tool]) -> Tool | None:
            return next((tool for tool in tools if tool.name == name), None)

        def settled_on() -> bool:
            if tab.registry.get(tab.frames.top.id, name):
                return True
            return tab.frames.top.loaded_ms is not None and found(tab.registry.tools) is not None

        await tab.until(settled_on, wait)
        if tab.gone:
            raise PageError(f"{self.visit.url} crashed or closed before {name} could be called.")
        if tool := found(tools := await self.tools()):
            return tool
        names = sorted({tool.name for tool in tools})
        offered = f"It has {listing(names, 40)}." if names else "It has none; `webmcp check` says why."
        raise UnknownTool(f'The page has no tool named "{name}".{did_you_mean(name, names)} {offered}')

    async def call(
        self, tool: str | Tool, input: dict[str, Any] | None = None, **options: Unpack[CallOptions]
    ) -> Call:
        """Run a tool. Every outcome is a Call; only a tool that does not exist raises."""
        chosen = await self.tool(tool) if isinstance(tool, str) else tool
        return await run_tool(self.tab, chosen, {} if input is None else input, **options)

    async def _complete(self, frame: Frame) -> None:
        try:
            await self.tab.cross_check(frame)
        except PageError:
            self._incomplete.add(frame.id)


@asynccontextmanager
async def open_page(
    url: PathLike | Visit,
    *,
    browser: Browser | None = None,
    timeout: float = OPEN_TIMEOUT,
    **options: Unpack[VisitOptions],
) -> AsyncIterator[LivePage]:
    """Open a page in a fresh context, and wait until its document is parsed."""
    visit = Visit.of(url, **options)
    async with using(browser) as running, running.tab() as tab:
        page = LivePage(tab, visit)
        await navigation.begin(tab, visit, timeout)
        await page.arrive(timeout)
        yield page
