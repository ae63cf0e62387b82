"""Using a page's search box as a person would, and seeing what follows."""

import asyncio
import math
import time
from collections.abc import AsyncGenerator, Callable, Sequence
from dataclasses import dataclass
from typing import Any

from webmcp_workbench.browser import input
from webmcp_workbench.browser.frames import Frame
from webmcp_workbench.discover.generate.boxes import Box, find_boxes, find_menus, find_openers
from webmcp_workbench.discover.generate.pages import Page
from webmcp_workbench.discover.generate.scripts import script
from webmcp_workbench.discover.generate.site import Dropped, Exchange, Site, exchanges, shown
from webmcp_workbench.discover.generate.templates import carries
from webmcp_workbench.play.page import LivePage

Done = Callable[[Page], object]

# Seconds. A debounce, a worker and a shadow root give no event to wait for, so the page is watched for change.
_GLANCE = 0.03
_STEADY = 0.09
_PATIENCE = 0.8
_LATE = 1.5
_LONGEST = 8
_MOST_BOXES = 3


@dataclass(slots=True)
class Seen:
    page: Page
    exchanges: list[Exchange]
    """Those that carried the word."""
    changed: bool


class Typist:
    box: Box

    def __init__(self, site: Site, live: LivePage) -> None:
        self._site, self.live, self._tab = site, live, live.tab
        self.url = live.url
        """The page that has the box."""
        self.opening: dict[str, Any] = {}
        """The ``opener`` or ``shortcut`` that shows the box."""
        self._slowest = 0.0
        self._focused = True
        """A banner may hold the focus, and real keys would then go to it."""
        self._typed: tuple[str, Frame] | None = None
        """The word that waits in the box, unsent, and the document that has the box."""

    @property
    def wait(self) -> float:
        """Comfortably more than the longest that the page was idle before it showed results."""
        return min(max(0.5, math.ceil((self._slowest + 0.15) * 3) / 2), 3)

    async def boxes(self) -> AsyncGenerator[Box]:
        """Each box that the page shows or can be made to show. It is open, and is ``box``, when it is given."""
        await self.live.settle()
        self.url = self.live.url
        page = await self.watch("", lambda page: find_boxes(page) or find_openers(page), steady=0)
        url, plain = self.url, find_boxes(page)[:2]
        # What looks like a box may only open the real one.
        openers = [*find_openers(page)[:3], *(box.selector for box in plain[:1])]
        ways: list[dict[str, Any]] = [
            *({} for _ in plain),
            *({"opener": opener} for opener in openers),
            *({"shortcut": key} for key in ("Control+k", "/") if not plain),
            *({"opener": menu} for menu in find_menus(page)[:2] if not plain),
        ]
        given: list[Box] = []
        used = False
        for opening in ways:
            if used:
                await self.go(url)
                await self.live.settle()
                await self.watch("", lambda page: find_boxes(page) or find_openers(page), steady=0)
            self.url, self.opening, self._typed, document = url, opening, None, self._tab.frames.top
            boxes = await self._open([*given, *plain] if opening else given)
            used = bool(boxes) or self._tab.frames.top is not document or self.live.url != url
            if boxes:
                if self._tab.frames.top is not document:
                    self.url, self.opening = self.live.url, {}
                self.box = boxes[0]
                given.append(self.box)
                yield self.box
            if len(given) == _MOST_BOXES:
                return

    async def go(self, url: str) -> None:
        await self._site.spend()
        # Only a new document forgets the last search, and a change of fragment loads none.
        if "#" in url:
            await self.live.go("about:blank")
        await self.live.go(url)

    async def resume(self, word: str, done: Done) -> None:
        """Go back to the moment after the word was typed, unless that is now."""
        if self._typed != (word, self._tab.frames.top):
            await self.start_over()
            await self.type(word, done)

    async def start_over(self) -> None:
        """Load the page again, and show its box."""
        await self.go(self.url)
        await self.live.settle()
        await self._open()

    async def type(self, word: str, done: Done, after: dict[str, Any] | None = None) -> Seen:
        """Replace the text of the box, and send it as ``after`` says."""
        self._site.guard.words.add(word)
        await self._site.spend()
        if (reached := await self._reach(self.box.selector, "focus")) is None:
            await self._open()
            if (reached := await self._reach(self.box.selector, "focus")) is None:
                raise Dropped("Its box is no longer shown.")
        self._focused = reached
        before, since = await shown(self.live), self._tab.traffic.count
        if reached:
            # Some boxes listen for keys and some for input. One real key serves both, without a request per letter.
            input.insert_text(self._tab, word[:-1])
            input.press(self._tab, word[-1])
        else:
            await self._reach(self.box.selector, "type", word)
        self._typed = word, self._tab.frames.top
        await self._send(after or {})
        return await self._seen(word, before, since, done, _PATIENCE)

    async def send(self, word: str, done: Done, after: dict[str, Any]) -> Seen:
        """Press Enter, or the button, on the word that is in the box."""
        await self._site.spend()
        before, since = await shown(self.live), self._tab.traffic.count
        await self._send(after)
        return await self._seen(word, before, since, done, _PATIENCE / 2)

    async def watch(
        self, word: str, done: Done, steady: float = _STEADY, patience: float = _PATIENCE
    ) -> Page:
        """The page, once it is steady and ``done``, or has been idle for long."""
        began = changed = time.monotonic()
        last, idle, judged = "", 0.0, False
        while True:
            page, now = await shown(self.live, word), time.monotonic()
            pending = (request for request in self._tab.traffic.pending if not request.streaming)
            if page.html != last or any(request.started > began - 1 for request in pending):
                idle = max(idle, now - changed) if last else 0
                last, changed, judged = page.html, now, False
            if now - changed >= steady and not judged:
                judged = True
                if done(page):
                    self._slowest = max(self._slowest, idle * bool(word))
                    return page
            if now - changed > max(patience, self._slowest * 1.5) or now - began > _LONGEST:
                return page
            await asyncio.sleep(_GLANCE)

    async def is_late(self) -> bool:
        """Whether the page still answers, after it had been given up on. From then on it gets more time."""
        if self._slowest >= _LATE:
            return False
        before = await shown(self.live)
        page = await self.watch("", lambda page: page.html != before.html, patience=_LATE)
        self._slowest = _LATE if page.html != before.html else self._slowest
        return page.html != before.html

    async def _seen(self, word: str, before: Page, since: int, done: Done, patience: float) -> Seen:
        def answered() -> bool:
            later = self._tab.traffic.since(since)
            return any(
                request.done and request.type in ("Fetch", "XHR") and carries(request, word)
                for request in later
            )

        document = self._tab.frames.top
        page = await self.watch(word, lambda page: answered() or done(page), patience=patience)
        # A page that only says "Searching" may come first.
        if self._tab.frames.top is not document and (await self.live.gives_way(5) or not done(page)):
            page = await self.watch(word, done, patience=patience)
        made = [exchange for exchange in await exchanges(self.live, since) if carries(exchange.request, word)]
        self._site.floods.watch(page)
        return Seen(page, made, page.html != before.html or page.url != before.url)

    async def _send(self, after: dict[str, Any]) -> None:
        self._typed = None if after else self._typed
        if "submit" in after:
            await self._reach(after["submit"], "click")
        elif after and not self._focused:
            await self._reach(self.box.selector, "enter")
        elif after:
            await asyncio.wait([input.press(self._tab, "Enter")], timeout=2)

    async def _open(self, known: Sequence[Box] = ()) -> list[Box]:
        """The boxes that are then shown, apart from those that are known."""

        def new(page: Page) -> list[Box]:
            return [box for box in find_boxes(page) if all(box.selector != old.selector for old in known)]

        if "opener" in self.opening:
            await self._reach(self.opening["opener"], "click")
        elif key := self.opening.get("shortcut"):
            input.press(self._tab, key[-1], input.CONTROL if key[1:] else 0)
        patience = 0.3 if "shortcut" in self.opening else _PATIENCE
        return new(await self.watch("", new, steady=0, patience=patience))

    async def _reach(self, selector: str, action: str, words: str = "") -> bool | None:
        """None if the element is not there. Otherwise, whether it has the focus."""
        reached = await self._tab.evaluate(script("reach.js"), selector, action, words, isolated=True)
        return None if reached is None else bool(reached)
