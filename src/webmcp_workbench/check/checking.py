"""Checking one page, from its address to its report."""

import asyncio
import importlib
import itertools
import time
from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import replace
from typing import TypedDict, Unpack

from webmcp_workbench.browser import navigation, scripts
from webmcp_workbench.browser.browser import Browser, using
from webmcp_workbench.browser.frames import Frame
from webmcp_workbench.browser.inspection import fetch_text, inspect
from webmcp_workbench.browser.local import LOCAL_ORIGIN
from webmcp_workbench.browser.tab import Tab
from webmcp_workbench.check.capture import Capture, Document, Removal, map_text, without_secrets
from webmcp_workbench.check.collect import Collector
from webmcp_workbench.check.limits import HANG, LOAD_TIMEOUT, MAX_ROBOTS_CHARS, MAX_WAIT, WAIT
from webmcp_workbench.check.watch import Watch
from webmcp_workbench.model.address import origin
from webmcp_workbench.model.errors import BrowserError, InputError, PageError, Unreachable
from webmcp_workbench.model.report import Report
from webmcp_workbench.model.sync import blocking
from webmcp_workbench.model.text import plural, shorten
from webmcp_workbench.model.visit import PathLike, Visit, VisitOptions
lazy from webmcp_workbench.check.judge import judge
lazy from webmcp_workbench.check.rules import require_known

_READ_TIMEOUT = 5
_MOST_LINKS = 5000
_MOST_TRIES = 3


class CheckOptions(TypedDict, total=False):
    """What a check of many pages passes on to each."""

    wait: float
    real_time: bool
    ignore: Collection[str]


async def check_page_async(
    url: PathLike | Visit,
    *,
    wait: float = WAIT,
    real_time: bool = False,
    ignore: Collection[str] = (),
    screenshot: bool = False,
    links: bool = False,
    browser: Browser | None = None,
    progress: Callable[[str], object] = lambda _: None,
    **options: Unpack[VisitOptions],
) -> Report:
    """Report on a page's tools, without calling any.

    ``wait`` is the page time to watch, in seconds; ``real_time`` turns fast-forwarding off; ``ignore`` names
    rules to leave out. Raises a WorkbenchError if the page or a browser cannot be opened.
    """
    visit = Visit.of(url, **options)
    require_valid({"wait": wait, "ignore": ignore})
    tries = itertools.count(1)
    async with using(browser) as running:
        await running.start(meanwhile=_load_judge)
        while True:
            async with running.tab() as tab:
                capture = await capture_page(tab, visit, running.version, wait, real_time, progress)
                if not capture.lost_a_frame or next(tries) == _MOST_TRIES:
                    progress("Judging what was seen")
                    return await report_on(tab, capture, ignore, screenshot=screenshot, links=links)


check_page = blocking(check_page_async)


def _load_judge() -> None:
    for name in ("webmcp_workbench.check.judge", "jsonschema_rs"):
        importlib.import_module(name)


def require_valid(options: CheckOptions) -> None:
    if ignored := options.get("ignore"):
        require_known(ignored)
    if not 0 <= options.get("wait", WAIT) <= MAX_WAIT:
        raise InputError(f"The time to watch must be between 0 and {MAX_WAIT} seconds.")


async def report_on(
    tab: Tab, capture: Capture, ignore: Collection[str], *, screenshot: bool = False, links: bool = False
) -> Report:
    judging = asyncio.to_thread(judge, capture, ignore)
    report, picture, found = await asyncio.gather(judging, _picture(tab, screenshot), _links(tab, links))
    report.screenshot, report.links = picture, found
    return report


async def capture_page(
    tab: Tab,
    visit: Visit,
    browser: str,
    wait: float,
    real_time: bool,
    progress: Callable[[str], object],
    known_robots: dict[str, str] | None = None,
    head_start: Callable[[Tab, float], Awaitable[bool]] | None = None,
) -> Capture:
    """Open the page in a fresh tab and watch it. The tab is frozen afterwards.

    ``known_robots`` holds each origin's robots.txt, so that many checks read it once. ``head_start`` may
    use up page time, to the given millisecond, in a cheaper way than the watch would. It says whether it used all.
    """
    collector = Collector(tab, visit.inject)
    progress("Opening the page")
    await navigation.begin(tab, visit, LOAD_TIMEOUT)
    progress("Watching for tools")
    watch = Watch(tab, collector, wait, real_time)
    if not (head_start and not real_time and await head_start(tab, wait * 1000)):
        await watch.run()
    if tab.session.ended:
        raise BrowserError(tab.session.ended)
    top, request = tab.frames.top, tab.document_request(tab.frames.top)
    if top.failed and not (request and request.status):
        raise Unreachable(
            f"{visit.url} moved on to {without_secrets(top.url, visit.secrets)}, which did not load.", top.url
        )
    watched_ms = min(tab.clock.now_ms, round(wait * 1000))
    pending = [r for r in tab.traffic.pending if not collector.is_ours(r) and not r.live_reload]
    progress("Reading the source")
    timeout = 1 if watch.cut_short else _READ_TIMEOUT
    documents = asyncio.gather(*(_document(tab, collector, frame, timeout) for frame in collector.frames))
    reading_robots = _robots(tab, min(timeout, 3), {} if known_robots is None else known_robots)
    robots, _ = await tab.clock.during(asyncio.gather(reading_robots, documents))
    capture = Capture(
        visit.url,
        top.url,
        browser,
        time.time(),
        documents.result(),
        collector.earlier,
        tab.registry.tools,
        [Removal(c.tool, c.at_ms, c.what == "left") for c in tab.registry.history if c.what != "added"],
        robots,
        watched_ms,
        round((time.time() - tab.clock.started_at) * 1000 - tab.clock.skipped_ms),
        tab.clock.virtual or tab.clock.skipped_ms > 0,
        [shorten(request.url, 200) for request in pending],
        _limitations(tab, collector, watch),
        watch.cut_short,
        visit.signed_in,
    )
    if origin(top.url) == LOCAL_ORIGIN:
        capture = map_text(capture, lambda text: text.replace(LOCAL_ORIGIN, "file://"))
    return without_secrets(capture, visit.secrets)


async def _document(tab: Tab, collector: Collector, frame: Frame, timeout: float) -> Document:
    if tab.gone:
        return collector.document(frame)
    inspection, _ = await asyncio.gather(inspect(tab, frame, timeout), collector.read(frame))
    return replace(collector.document(frame), inspection=inspection)


async def _robots(tab: Tab, timeout: float, known: dict[str, str]) -> str | None:
    site = origin(tab.url)
    if tab.gone or site in ("", LOCAL_ORIGIN):
        return None
    if site in known:
        return known[site]
    answer = await fetch_text(tab, tab.frames.top, f"{site}/robots.txt", MAX_ROBOTS_CHARS, timeout)
    if answer is None or answer.status >= 500:
        return None
    known[site] = robots_text(answer.status, answer.text)
    return known[site]


def robots_text(status: int, text: str) -> str:
    """Many sites answer any unknown address with a page, which sets no rules."""
    return text if status == 200 and not text.lstrip().startswith("<") else ""


async def _picture(tab: Tab, wanted: bool) -> bytes | None:
    with suppress(BrowserError, TimeoutError):
        if wanted and not tab.gone:
            return await asyncio.wait_for(tab.screenshot(), _READ_TIMEOUT)
    return None


async def _links(tab: Tab, wanted: bool) -> dict[str, str]:
    with suppress(PageError):
        if wanted and not tab.gone:
            reading = tab.evaluate(
                scripts.load("links.js"), _MOST_LINKS, isolated=True, timeout=_READ_TIMEOUT
            )
            return dict(await tab.clock.during(reading))
    return {}


def _limitations(tab: Tab, collector: Collector, watch: Watch) -> list[str]:
    notes = [
        f"A script in {shorten(url, 200)} ran for {HANG} s without a pause, and was stopped."
        for url in watch.hangs
    ]
    by_reason: dict[str, list[str]] = {}
    for url, reason in collector.unread.items():
        by_reason.setdefault(reason, []).append(url)
    for reason, urls in by_reason.items():
        others = f" and {plural(len(urls) - 1, 'other')}" if urls[1:] else ""
        notes.append(f"Not read as source: {shorten(urls[0], 200)}{others} ({reason}).")
    if tab.dialogs:
        notes.append(f"The page opened {plural(len(tab.dialogs), 'dialog')}, which the check dismissed.")
    if tab.workers and tab.clock.virtual:
        notes.append(
            "The page runs a worker, whose timers are not fast-forwarded. --real-time waits for them."
        )
    if failed := [frame for frame in tab.frames.all() if frame.failed and frame.parent_id]:
        notes.append(f"{plural(len(failed), 'frame')} did not load, such as {shorten(failed[0].url, 200)}.")
    return list(dict.fromkeys(notes))
