"""Checking many pages, as a stream of reports."""

import asyncio
from collections import deque
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import aclosing
from itertools import islice
from typing import Self, Unpack

from webmcp_workbench.browser.browser import Browser, using
from webmcp_workbench.check.capture import without_secrets
from webmcp_workbench.check.checking import CheckOptions, require_valid
from webmcp_workbench.crawl.checker import Checker, Explain, Skipped
from webmcp_workbench.crawl.frontier import Frontier
from webmcp_workbench.crawl.limits import CONCURRENCY, MAX_CONCURRENCY, MAX_PAGES, PAGES
from webmcp_workbench.crawl.summary import Summary
from webmcp_workbench.model.errors import InputError, LimitExceeded
from webmcp_workbench.model.report import Report
from webmcp_workbench.model.visit import PathLike, Visit
from webmcp_workbench.net.guard import Guard
lazy from webmcp_workbench.crawl.survey import survey
lazy from webmcp_workbench.net.client import Client

# Reports come in a fixed order, so that two runs can be compared. This many may finish behind a slow page.
_AHEAD = 2 * MAX_CONCURRENCY

Job = asyncio.Task[Report | Skipped]


class RunOptions(CheckOptions, total=False):
    browser: Browser | None
    concurrency: int
    explain: Explain | None
    """Gives the real cause of a page that did not load, as ``EgressProxy.explain`` does."""
    review: Callable[[Report], object]
    """May add findings to each report before it is summarised."""


class SiteRun:
    """``async for report in run``, inside ``async with run`` if the loop may be left early.

    A page that cannot be checked is a report with that status. No report is kept.
    """

    def __init__(self, total: int, options: RunOptions) -> None:
        require_valid(options)
        if not 1 <= options.get("concurrency", CONCURRENCY) <= MAX_CONCURRENCY:
            raise InputError(f"The number of pages open at once must be between 1 and {MAX_CONCURRENCY}.")
        self.summary = Summary()
        self.done = 0
        self.total = total
        """A crawl's grows as it finds pages."""
        self._options = options
        self._jobs: deque[tuple[str, Job]] = deque()
        self._stream = self._run()

    def __aiter__(self) -> AsyncGenerator[Report]:
        return self._stream

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stream.aclose()

    def _reports(self, checker: Checker) -> AsyncGenerator[Report]:
        raise NotImplementedError

    async def _run(self) -> AsyncGenerator[Report]:
        options = self._options
        concurrency, explain = options.get("concurrency", CONCURRENCY), options.get("explain")
        async with (
            using(options.get("browser")) as browser,
            Checker(browser, options, concurrency, explain) as checker,
        ):
            await browser.start()
            try:
                async with aclosing(self._reports(checker)) as reports:
                    async for report in reports:
                        if review := options.get("review"):
                            review(report)
                        self.summary.add(report.to_json())
                        self.done += 1
                        yield report
            finally:
                for _, job in self._jobs:
                    job.cancel()
                await asyncio.gather(*(job for _, job in self._jobs), return_exceptions=True)

    async def _oldest(self) -> tuple[str, Report | Skipped]:
        result = await self._jobs[0][1]
        return self._jobs.popleft()[0], result


class _List(SiteRun):
    def __init__(self, visits: list[Visit], options: RunOptions) -> None:
        super().__init__(len(visits), options)
        self._visits = visits

    async def _reports(self, checker: Checker) -> AsyncGenerator[Report]:
        waiting = iter(self._visits)
        for _ in self._visits:
            for visit in islice(waiting, _AHEAD - len(self._jobs)):
                self._jobs.append((visit.url, asyncio.create_task(checker.check(visit))))
            _url, report = await self._oldest()
            assert isinstance(report, Report)
            yield report


class _Crawl(SiteRun):
    def __init__(
        self, visit: Visit, frontier: Frontier, guard: Guard | None, obey_robots: bool, options: RunOptions
    ) -> None:
        super().__init__(1, options)
        self._visit, self._frontier, self._guard, self._obey_robots = visit, frontier, guard, obey_robots

    async def _reports(self, checker: Checker) -> AsyncGenerator[Report]:
        frontier = self._frontier
        checker.pace(frontier.site).slow_to(frontier.delay)
        # The first page and the survey leave a processor idle.
        checker.tabs.prepare(frontier.max_pages - frontier.reported)
        try:
            while self._fill(checker):
                url, result = await self._oldest()
                if isinstance(result, Skipped):
                    frontier.drop(url, result.reason)
                    continue
                # An error page's links are no sign of more pages, and relative ones would nest without end.
                news = frontier.finish(
                    url, result.final_url, result.links if result.status != "http-error" else {}
                )
                self.total = frontier.total
                if news:
                    yield result
                if frontier.robots is None and result.final_url:
                    await self._survey(checker)
        finally:
            self.total = self.done
            self.summary.left_out = without_secrets(frontier.left_out(), self._visit.secrets)

    def _fill(self, checker: Checker) -> bool:
        """Starts what can be started. False once there is nothing to wait for."""
        frontier = self._frontier
        while len(self._jobs) < _AHEAD and (url := frontier.take()):
            # The first page is the user's own choice.
            objection = None if url == frontier.start else frontier.objection
            job = checker.check(self._visit.at(url), links=True, objection=objection)
            self._jobs.append((url, asyncio.create_task(job)))
        return bool(self._jobs)

    async def _survey(self, checker: Checker) -> None:
        frontier = self._frontier
        await survey(frontier, Client(self._visit, self._guard), obey_robots=self._obey_robots)
        checker.pace(frontier.site).slow_to(frontier.delay)


def check_pages(urls: Iterable[PathLike | Visit], **options: Unpack[RunOptions]) -> SiteRun:
    """Check these pages, and report in their order. For a sign-in, give each as ``Visit.of(url, cookies=...)``."""
    visits = [Visit.of(url) for url in islice(urls, MAX_PAGES + 1)]
    if len(visits) > MAX_PAGES:
        raise LimitExceeded(f"There are more than the limit of {MAX_PAGES:,} pages. Split the list.")
    return _List(visits, options)


def crawl_site(
    url: PathLike | Visit,
    *,
    max_pages: int = PAGES,
    obey_robots: bool = True,
    guard: Guard | None = None,
    **options: Unpack[RunOptions],
) -> SiteRun:
    """Check a page and the rest of its site, found through sitemaps and links.

    ``guard`` judges the requests for robots.txt and sitemaps, which the browser does not make.
    """
    visit = Visit.of(url)
    return _Crawl(visit, Frontier(visit.url, max_pages), guard, obey_robots, options)


def resume_crawl(frontier: Frontier, *, guard: Guard | None = None, **options: Unpack[RunOptions]) -> SiteRun:
    """Crawl from a frontier that the caller keeps. From the second report on, it may be saved after any report.

    The summary covers only the pages of this run.
    """
    frontier.release()
    return _Crawl(Visit.of(frontier.start), frontier, guard, True, options)
