"""Page time: real at first, and virtual once it has been fast-forwarded.

Chromium has no way back from virtual time. Between steps the page is frozen, so a tab whose clock has been
advanced is only good for reading, through ``Clock.during``.

A budget is a timer in the page's process that pauses the clock. A second one does not replace the first, and
without any the clock runs away. So each process must have exactly one while it runs.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable

from webmcp_workbench.browser.connection import Message, Session
from webmcp_workbench.browser.pulse import Pulse

# A page that always has a task queued would otherwise never let time move.
_STARVATION = 100
_GLANCE_S = 0.01
_OVERDUE_S = 1
_DRIFT_MS = 200


class Clock:
    def __init__(self, pulse: Pulse) -> None:
        self._pulse = pulse
        self._processes: dict[Session, str] = {}
        self._running: set[Session] = set()
        self._virtual_ms: float | None = None
        self.started_at = time.time()
        self.skipped_ms = 0.0

    @property
    def virtual(self) -> bool:
        return self._virtual_ms is not None

    @property
    def now_ms(self) -> int:
        """Page time since ``started_at``. During a step, the time at which the step began."""
        return round((time.time() - self.started_at) * 1000 if self._virtual_ms is None else self._virtual_ms)

    def skip(self, ms: float) -> None:
        """Count time that the page was made to skip by its own script, before any virtual time."""
        self.skipped_ms += ms
        self.started_at -= ms / 1000

    def follow(self, session: Session) -> None:
        def stopped(_: object) -> None:
            self._running.discard(session)
            self._pulse.beat()

        def gone(_: object) -> None:
            self._processes.pop(session, None)
            stopped(None)

        self._processes[session] = session.id
        if len(self._processes) == 2:
            self._identify(next(iter(self._processes)))
        session.on("Page.frameNavigated", lambda _: self._identify(session))
        session.on("Emulation.virtualTimeBudgetExpired", stopped)
        session.on("Inspector.targetCrashed", gone)
        session.on("ended", gone)

    async def advance(self, ms: float, hold: Callable[[], bool] | None) -> None:
        """Skip ``ms`` of page time. Requests stop the clock while ``hold()``, for at most ``ms`` of real time."""
        await self._paused(_OVERDUE_S)
        self._virtual_ms = start = self.now_ms
        limit = time.monotonic() + ms / 1000
        self._grant("pauseIfNetworkFetchesPending" if hold else "advance", ms)
        while hold and not await self._paused(_GLANCE_S):
            if time.monotonic() >= limit or not hold():
                await self._pass_requests()
                break
        await self._paused(_OVERDUE_S)
        self._virtual_ms = start + ms

    def set_back(self, page_date_ms: float) -> bool:
        """Whether the page's own ``Date.now()`` shows that steps fell short, which is then corrected."""
        true_ms = page_date_ms - self.started_at * 1000
        behind = self.virtual and true_ms < self.now_ms - _DRIFT_MS
        if behind:
            self._virtual_ms = true_ms
        return behind

    async def tick(self, ms: float) -> None:
        """Let ``ms`` of page time pass, no faster than real time."""
        pause = asyncio.sleep(ms / 1000)
        await (asyncio.gather(pause, self.advance(ms, None)) if self.virtual else pause)

    async def during[T](self, job: Awaitable[T]) -> T:
        """Keep a frozen page just alive enough to finish ``job``."""
        task = asyncio.ensure_future(job)
        task.add_done_callback(lambda _: self._pulse.beat())
        try:
            while self.virtual and not task.done():
                await self._pulse.until(lambda: not self._running or task.done(), _OVERDUE_S / 2)
                if not task.done():
                    self._grant("advance", 1)
                    await asyncio.wait([task], timeout=0.004)
            return await task
        finally:
            task.cancel()

    def _identify(self, session: Session) -> None:
        """Learn which process a session is in. That matters once there are two."""

        def identified(answer: asyncio.Future[Message]) -> None:
            if session in self._processes and not answer.exception():
                self._processes[session] = answer.result()["id"]

        if len(self._processes) > 1:
            session.send("Runtime.getIsolateId").add_done_callback(identified)

    async def _paused(self, timeout: float) -> bool:
        return not self._running or await self._pulse.until(lambda: not self._running, timeout)

    async def _pass_requests(self) -> None:
        """Lets the budgets that requests hold up run out.

        One may end just as we ask. After two answers from a paused page, word of that has arrived.
        """
        for _ in range(2):
            if answers := [_set(session, "pause") for session in self._running]:
                await asyncio.wait(answers, timeout=_OVERDUE_S / 2)
        for session in self._running:
            # A page that does not answer is busy or on its way to another process, which forgets a budget.
            _set(session, "advance", **({} if all(answer.done() for answer in answers) else {"budget": 1}))

    def _grant(self, policy: str, ms: float) -> None:
        """Frames that share a process share its clock, so one speaks for all."""
        self._running = set({process: one for one, process in reversed(self._processes.items())}.values())
        for session in self._running:
            _set(session, policy, budget=ms)


def _set(session: Session, policy: str, **more: float) -> asyncio.Future[Message]:
    if policy != "pause":
        more["maxVirtualTimeTaskStarvationCount"] = _STARVATION
    return session.send("Emulation.setVirtualTimePolicy", policy=policy, **more)
