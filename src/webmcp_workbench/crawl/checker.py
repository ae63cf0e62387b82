"""Checking one page among many: politely, with a second try, and never raising for that page's own faults."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self
from urllib.parse import urlsplit

from webmcp_workbench.browser.browser import Browser
from webmcp_workbench.browser.intercept import Guard, Outgoing
from webmcp_workbench.browser.reuse import NeedsFreshTab, Tabs, skip_timers
from webmcp_workbench.browser.tab import Tab
from webmcp_workbench.check.checking import CheckOptions, capture_page, report_on
from webmcp_workbench.check.limits import WAIT
from webmcp_workbench.crawl.frontier import LEAVES, NOT_A_PAGE
from webmcp_workbench.crawl.pace import Pace
from webmcp_workbench.model.address import is_local
from webmcp_workbench.model.errors import BrowserError, NotAPage, UnsupportedBrowser, WorkbenchError
from webmcp_workbench.model.report import Report
from webmcp_workbench.model.visit import Visit

Explain = Callable[[WorkbenchError], WorkbenchError]
Objection = Callable[[str], str | None]

_OVERLOADED = (429, 503)


@dataclass(frozen=True, slots=True)
class Skipped:
    """An address that a crawl found, which turned out not to be a page to report on."""

    reason: str


class Checker:
    """Use it as ``async with``: it keeps tabs open from one page to the next."""

    def __init__(
        self, browser: Browser, options: CheckOptions, concurrency: int, explain: Explain | None
    ) -> None:
        self._browser, self._options, self._explain = browser, options, explain
        self._open = asyncio.Semaphore(concurrency)
        self._paces: dict[str | None, Pace] = {}
        self._robots: dict[str, str] = {}
        self.tabs = Tabs(browser, concurrency)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.tabs.close()

    def pace(self, url: str) -> Pace:
        host = urlsplit(url).hostname
        if host not in self._paces:
            self._paces[host] = Pace(local=is_local(url))
        return self._paces[host]

    async def check(
        self, visit: Visit, *, links: bool = False, objection: Objection | None = None
    ) -> Report | Skipped:
        """``objection`` is given for a page that a crawl found, and is asked about each place that it moves to."""
        pace = self.pace(visit.url)
        async with pace.slots:
            for again in (False, True):
                async with self._open:
                    await pace.turn()
                    result = await self._attempt(visit, links, objection, fresh=again)
                if isinstance(result, Skipped):
                    break
                if result.coverage.get("http_status") in _OVERLOADED and result.status != "blocked":
                    pace.overloaded()
                elif result.status != BrowserError.code:  # The browser restarts for the second try.
                    pace.recovered()
                    break
        return result

    async def _attempt(
        self, visit: Visit, links: bool, objection: Objection | None, *, fresh: bool
    ) -> Report | Skipped:
        stopped: list[str] = []
        wait, real_time = self._options.get("wait", WAIT), self._options.get("real_time", False)
        try:
            async with self.tabs.tab(visit, fresh=fresh) as tab:
                if objection:
                    await tab.interceptor.guard(_gate(tab, objection, stopped), only="Document")
                capture = await capture_page(
                    tab,
                    visit,
                    self._browser.version,
                    wait,
                    real_time,
                    lambda _: None,
                    self._robots,
                    skip_timers,
                )
                if capture.lost_a_frame and not fresh:
                    raise NeedsFreshTab
                served = tab.document_request(tab.frames.top)
                if objection and served and served.status == 200 and "html" not in served.mime_type:
                    return Skipped(NOT_A_PAGE)
                report = await report_on(tab, capture, self._options.get("ignore", ()), links=links)
                if tab.session.ended:
                    raise BrowserError(tab.session.ended)
                return report
        except NeedsFreshTab:
            return await self._attempt(visit, links, objection, fresh=True)
        except UnsupportedBrowser:
            raise
        except WorkbenchError as error:
            if objection and isinstance(error, NotAPage):
                return Skipped(stopped[0] if stopped else NOT_A_PAGE)
            return Report.of_failure(visit.url, self._explain(error) if self._explain else error)
        except Exception as error:  # A fault of ours on one odd page must not lose the thousands of others.
            logging.getLogger(__name__).exception("Checking a page failed")
            return Report.of_failure(
                visit.url, WorkbenchError(f"The check itself failed ({type(error).__name__}).")
            )


def _gate(tab: Tab, objection: Objection, stopped: list[str]) -> Guard:
    """Keeps a redirect or a script from taking the tab where a link may not. Notes why in ``stopped``."""

    def may_open(request: Outgoing) -> bool:
        moving = request.type == "Document" and request.frame_id == tab.frames.top.id
        reason = objection(request.url) if moving else None
        if reason in (None, LEAVES):  # A sign-in may pass through another site and come back.
            return True
        stopped.append(str(reason))
        return False

    return may_open
