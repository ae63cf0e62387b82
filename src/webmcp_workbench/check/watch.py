"""Watching a page for a stretch of its own time, as fast as can be trusted.

Timers are skipped. Whatever takes real time, such as a request, holds the clock to real speed for as long
as it could still bring a tool.
"""

import asyncio
import time
from contextlib import suppress
from dataclasses import dataclass

from webmcp_workbench.browser import scripts
from webmcp_workbench.browser.frames import Frame
from webmcp_workbench.browser.patience import hangs
from webmcp_workbench.browser.tab import Tab
from webmcp_workbench.browser.traffic import Request
from webmcp_workbench.check.collect import Collector
from webmcp_workbench.check.limits import HANG, LOAD_TIMEOUT
from webmcp_workbench.model.errors import PageError

_STEP_MS = 250
# After this, a tool is late whenever it comes, so its time need not be known as closely.
_EARLY_MS = 3500
_TICK_MS = 10
# How long a request holds the clock when the page has its tools and the source promises no more.
_PATIENCE_S = 3
_GREETING_S = 1
_MOST_HANGS = 2
_AFTER_ANIMATION = 12


@dataclass(frozen=True, slots=True)
class _Outlook:
    """What the source suggests is still to come."""

    declared_missing: bool = False
    more_possible: bool = True
    frames: tuple[Frame, ...] = ()
    """Those whose source declares a tool that they have not tried to register."""


class Watch:
    def __init__(self, tab: Tab, collector: Collector, wait: float, real_time: bool) -> None:
        self._tab, self._collector = tab, collector
        self._wait_ms, self._real_time = wait * 1000, real_time
        self._outlook = _Outlook()
        self._outlook_for: tuple[object, ...] = ()
        self._registrations = 0
        self.hangs: list[str] = []
        self.cut_short: str | None = None

    async def run(self) -> None:
        tab = self._tab
        ends = (
            self._pass_time(),
            self._stop_hangs(),
            self._make_up_for_delays(),
            tab.until(lambda: tab.gone, None),
        )
        jobs = [asyncio.create_task(end) for end in ends]
        try:
            limit = self._wait_ms / 1000 + LOAD_TIMEOUT
            done, _ = await asyncio.wait(jobs, timeout=limit, return_when=asyncio.FIRST_COMPLETED)
            if tab.gone:
                self.cut_short = "The page crashed its renderer." if tab.crashed else tab.session.ended
            elif not done:
                self.cut_short = f"The page was too busy to be watched to the end within {limit:g} s."
            else:
                done.pop().result()
        finally:
            for job in jobs:
                job.cancel()

    async def _pass_time(self) -> None:
        tab = self._tab
        await tab.until(lambda: tab.frames.top.parsed, self._wait_ms / 1000)
        first = tab.frames.top
        await self._run_clock()
        # Another document may have another process, whose clock begins anew.
        while tab.clock.virtual and tab.frames.top is first and await self._fell_short():
            await self._run_clock()
        if tab.frames.top is not first or tab.frames.navigating:
            await self._arrival()
        await self._last_look()

    async def _arrival(self) -> None:
        """A page that is caught in the middle of a reload would seem to have no tools."""
        frames, limit = self._tab.frames, time.monotonic() + _PATIENCE_S
        while (frames.navigating or frames.top.loaded_ms is None) and time.monotonic() < limit:
            await self._tab.clock.tick(_TICK_MS)

    async def _fell_short(self) -> bool:
        with suppress(PageError):
            if not self._tab.frames.navigating:
                return self._tab.clock.set_back(await self._tab.run("Date.now()", isolated=True, timeout=1))
        return False

    async def _run_clock(self) -> None:
        tab, clock = self._tab, self._tab.clock
        while (left := self._wait_ms - clock.now_ms) > 0:
            if self._real_time:
                await asyncio.sleep(left / 1000)
            elif not clock.virtual and self._held_by_request():
                if not await tab.until(lambda: not self._held_by_request(), min(0.25, left / 1000)):
                    await self._look_ahead()
            elif clock.virtual and self._registrations != tab.witness.registrations:
                await clock.during(self._registrations_end())
            elif await self._off_the_clock():
                await clock.tick(_TICK_MS)
            else:
                await self._look_ahead_if_slow()
                # Chromium would stop the clock for any open request, even one that is not worth it.
                only_stale = tab.traffic.any_open and not self._held_by_request()
                step = _STEP_MS if clock.now_ms < _EARLY_MS else 2 * _STEP_MS
                await clock.advance(min(step, left), None if only_stale else self._held_by_request)

    async def _registrations_end(self) -> None:
        """Each awaited registration is a round trip, and a whole step would pass during every one."""
        witness, limit = self._tab.witness, time.monotonic() + 3
        while self._registrations != witness.registrations and time.monotonic() < limit:
            self._registrations = witness.registrations
            await self._tab.until(lambda: not witness.unsettled, 0.5)
            # Whatever the page did next is told before this answer.
            await self._tab.responds(self._tab.frames.top, 0.5)
        self._registrations = witness.registrations

    def _held_by_request(self) -> bool:
        return self._tab.frames.navigating or any(map(self._worth_waiting_for, self._tab.traffic.pending))

    def _worth_waiting_for(self, request: Request) -> bool:
        if request.streaming or request.type == "Ping" or self._collector.is_ours(request):
            return False
        if request.type in ("Script", "Document"):
            return True
        waited = time.monotonic() - request.started
        if request.type == "Media":
            return request.status is None and waited < 1
        return waited < _PATIENCE_S or self._outlook.more_possible

    async def _off_the_clock(self) -> bool:
        """Whether something that cannot be fast-forwarded may be about to bring a tool."""
        tab = self._tab
        if self._awaited_frames():
            return True
        working = time.monotonic() < tab.witness.working_until
        live = tab.workers or any(map(self._may_push, tab.traffic.pending))
        if not working and not live:
            return False
        outlook = await self._look_ahead()
        return (working and outlook.more_possible) or (bool(live) and outlook.declared_missing)

    def _awaited_frames(self) -> set[object]:
        """Those that wait for a process."""
        return {*self._tab.starting, *(frame for frame in self._tab.frames.all() if frame.replaced_soon)}

    def _may_push(self, request: Request) -> bool:
        """A development server matters only at first, or if it has refused a script and will ask for a reload."""
        if not request.live_reload:
            return request.streaming
        refused = any(r.type == "Script" and (r.status or 0) >= 500 for r in self._tab.traffic.requests)
        return refused or time.monotonic() - request.started < _GREETING_S

    async def _look_ahead_if_slow(self) -> None:
        if any(time.monotonic() - request.started > 1 for request in self._tab.traffic.pending):
            await self._look_ahead()

    async def _look_ahead(self) -> _Outlook:
        tab, frames = self._tab, self._collector.frames
        loaded = sum(
            request.done and request.type in ("Script", "Document") for request in tab.traffic.requests
        )
        state = (
            *frames,
            loaded,
            tab.witness.registrations,
            tab.registry.changes,
            bool(tab.witness.promising),
        )
        if state != self._outlook_for:
            readings = await tab.clock.during(asyncio.gather(*map(self._collector.read, frames)))
            computed = any(call.computed for reading in readings for call in reading.facts.calls)
            waiting = tuple(frame for frame, read in zip(frames, readings, strict=True) if read.unattempted)
            missing = bool(waiting or tab.witness.promising) or (computed and not tab.witness.registrations)
            self._outlook = _Outlook(missing, missing or computed or not tab.registry.tools, waiting)
            self._outlook_for = state
        return self._outlook

    async def _last_look(self) -> None:
        """Animations and their frames come in real time, so a tool that waits for one has not come yet."""
        tab = self._tab
        if tab.clock.virtual and (outlook := await self._look_ahead()).declared_missing:
            frames = {tab.frames.top, *outlook.frames}
            ended = any(await tab.clock.during(asyncio.gather(*map(self._end_animations, frames))))
            for _ in range(_AFTER_ANIMATION if ended else 3 if tab.witness.working_until else 0):
                await tab.clock.tick(17)
        await tab.clock.during(self._registrations_end())

    async def _end_animations(self, frame: Frame) -> bool:
        """Whether any was still running."""
        with suppress(PageError):
            script = scripts.load("animations.js")
            return bool(
                await self._tab.evaluate(script, self._wait_ms, frame=frame, isolated=True, timeout=1)
            )
        return False

    async def _make_up_for_delays(self) -> None:
        """Time in which a frame waits for its process is the machine's, and not the page's."""
        while True:
            before = self._awaited_frames()
            await asyncio.sleep(_STEP_MS / 1000)
            if before & self._awaited_frames():
                self._wait_ms += _STEP_MS

    async def _stop_hangs(self) -> None:
        """Ends a script that never yields, so that the rest of the page can be seen."""
        while len(self.hangs) < _MOST_HANGS:
            await asyncio.sleep(0.25)
            frames = {frame.session: frame for frame in reversed(self._collector.frames)}
            await asyncio.gather(*map(self._stop_if_hung, frames.values()))
        self.cut_short = "The page's scripts keep running without end."

    async def _stop_if_hung(self, frame: Frame) -> None:
        tab = self._tab
        if not await hangs(tab, frame, HANG) or tab.frames.get(frame.id) is not frame:
            return
        # Commands are also held back while a frame waits for its next document.
        waiting = (r for r in tab.traffic.pending if r.type == "Document" and r.status is None)
        if not any(request.frame_id == frame.id for request in waiting):
            self.hangs.append(frame.url)
            tab.interrupt(frame)
