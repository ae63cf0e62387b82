"""Which page to check next: a state machine with no input or output of its own."""

import heapq
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import unquote, urlsplit

from protego import Protego

from webmcp_workbench.crawl.limits import MAX_DELAY, MAX_PAGES, MAX_URL_CHARS, PAGES
from webmcp_workbench.model.actions import action_of
from webmcp_workbench.model.address import origin
from webmcp_workbench.model.errors import InputError
from webmcp_workbench.model.text import plural
from webmcp_workbench.net import AGENT

FRONTIER_VERSION = 1

ACTION = "may act, as a log-out does"
DISALLOWED = "disallowed by robots.txt"
NOT_A_PAGE = "not a page"
REPEAT = "redirected to a page that was checked"
LEAVES = "redirected to another site"

_FILE = re.compile(
    r"\.(?:pdf|zip|t?gz|bz2|xz|7z|rar|tar|whl|exe|msi|dmg|apk|deb|rpm|iso|png|jpe?g|gif|webp|avif|svg|ico|bmp|tiff?"
    r"|mp[34]|m4[av]|mov|avi|webm|ogg|wav|css|xml|rss|atom|json|csv|txt|ics|vcf|docx?|xlsx?|pptx?|od[tsp]|epub"
    r"|woff2?|ttf|patch|diff)$",
    re.IGNORECASE,
)
_TRACKING = re.compile(r"(?:utm_\w+|gclid|fbclid|msclkid|mc_[ce]id|_ga|_gl)=")
_INDEX = re.compile(r"/index\.html?$")
_EXAMPLES = 5
_MOST_COUNTED = 10_000


class Frontier:
    """``take`` an address, check it, and ``finish`` it, until ``ended``.

    Only the first page is handed out until ``obey`` has been told what robots.txt says.
    """

    def __init__(self, start: str, max_pages: int = PAGES) -> None:
        if not origin(start):
            raise InputError(
                "A crawl needs an http:// or https:// address. Serve the folder, and give that one."
            )
        if not 1 <= max_pages <= MAX_PAGES:
            raise InputError(f"The number of pages must be between 1 and {MAX_PAGES:,}.")
        self.start, self.site, self.max_pages = start, origin(start), max_pages
        self.robots: str | None = None
        self.reported = 0
        self.notes: list[str] = []
        self._rules = Protego.parse("")
        self._waiting: list[tuple[int, int, str]] = [(0, 0, start)]
        self._active: list[str] = []
        self._seen = {_key(start)}
        self._checked: set[str] = set()
        self._skipped: dict[str, list[str]] = {}

    @property
    def ended(self) -> bool:
        return not self._active and (not self._waiting or self.reported >= self.max_pages)

    @property
    def total(self) -> int:
        """How many pages there will be, as far as is known yet."""
        return min(self.max_pages, self.reported + len(self._active) + len(self._waiting))

    @property
    def full(self) -> bool:
        """There are candidates enough to fill the crawl, even if many turn out to be repeats."""
        return len(self._waiting) >= 2 * self.max_pages + 1000

    @property
    def delay(self) -> float:
        """The seconds between pages that robots.txt asks for."""
        return min(self._rules.crawl_delay(AGENT) or 0, MAX_DELAY)

    @property
    def sitemaps(self) -> list[str]:
        return list(self._rules.sitemaps)

    def take(self) -> str | None:
        """The next address, or None if there is none until another page finishes."""
        held = self.robots is None and bool(self._checked)
        while self._waiting and not held and self.reported + len(self._active) < self.max_pages:
            url = heapq.heappop(self._waiting)[2]
            if _key(url) not in self._checked:
                self._active.append(url)
                return url
        return None

    def finish(self, url: str, final_url: str | None, links: Mapping[str, str]) -> bool:
        """Whether the page's report is news. It is not if the address led off the site, or to a checked page."""
        if url not in self._active:
            return False
        self._active.remove(url)
        final, first = final_url or url, not self._checked
        if first and _same_site(url, final):
            self.site = origin(final)
        elif first:
            self.notes.append(
                f"The first page moves to {origin(final)}. To crawl that site, give its address."
            )
        elif origin(final) != self.site:
            self._skip(LEAVES, url)
            return False
        repeat = _key(final) in self._checked
        self._checked |= {_key(url), _key(final)}
        self._seen.add(_key(final))
        self.reported += not repeat
        if repeat and _key(url) != _key(final):
            self._skip(REPEAT, url)
        for link, label in links.items():
            self.offer(link, label)
        return not repeat

    def drop(self, url: str, reason: str) -> None:
        """End an address that turned out not to be a page to report on."""
        self._active.remove(url)
        self._skip(reason, url)

    def offer(self, link: str, label: str = "") -> None:
        """Queue a link, if it is to a page of the site that has not been seen and may be opened."""
        if len(link) > MAX_URL_CHARS:
            return
        site, url, key = _place(link)
        if site != self.site or key in self._seen:
            return
        if reason := self.objection(url, label):
            self._skip(reason, url)
        elif not self.full:
            self._seen.add(key)
            heapq.heappush(self._waiting, (self._rank(url), len(self._seen), url))

    def objection(self, url: str, label: str = "") -> str | None:
        """Why this address must not be opened, or None."""
        if action_of(url, label):
            return ACTION
        if origin(url) != self.site:
            return LEAVES
        if not self.allows(url):
            return DISALLOWED
        return NOT_A_PAGE if _FILE.search(urlsplit(url).path) else None

    def allows(self, url: str) -> bool:
        return bool(self._rules.can_fetch(url, AGENT))

    def obey(self, robots: str) -> None:
        self.robots, self._rules = robots, Protego.parse(robots)
        waiting, self._waiting = sorted(self._waiting), []
        for entry in waiting:
            if self.allows(entry[2]):
                self._waiting.append(entry)
            else:
                self._skip(DISALLOWED, entry[2])

    def left_out(self) -> dict[str, Any]:
        """What was not checked, and why: the ``skipped`` and ``notes`` of a summary."""
        notes = list(self.notes)
        if self.reported >= self.max_pages and (left := len(self._waiting)):
            notes.append(
                f"The crawl stopped at its limit of {plural(self.max_pages, 'page')}, with at least {left:,} more "
                "to go. --max-pages raises it."
            )
        skipped = [
            {"reason": reason, "count": len(urls), "examples": urls[:_EXAMPLES]}
            for reason, urls in self._skipped.items()
        ]
        return {"skipped": skipped, "notes": notes}

    def to_json(self) -> dict[str, Any]:
        return {
            "version": FRONTIER_VERSION,
            "start": self.start,
            "site": self.site,
            "max_pages": self.max_pages,
            "robots": self.robots,
            "reported": self.reported,
            "notes": list(self.notes),
            "waiting": [list(entry) for entry in self._waiting],
            "active": list(self._active),
            "seen": sorted(self._seen),
            "checked": sorted(self._checked),
            "skipped": {reason: list(urls) for reason, urls in self._skipped.items()},
        }

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Frontier:
        """Pages that were taken stay taken: finish them, or call ``release`` if their worker is gone."""
        frontier = cls(data["start"], data["max_pages"])
        frontier.site, frontier.reported, frontier.notes = data["site"], data["reported"], list(data["notes"])
        frontier.robots, frontier._rules = data["robots"], Protego.parse(data["robots"] or "")
        frontier._waiting = [(rank, order, url) for rank, order, url in data["waiting"]]
        frontier._active = list(data["active"])
        frontier._seen, frontier._checked = set(data["seen"]), set(data["checked"])
        frontier._skipped = {reason: list(urls) for reason, urls in data["skipped"].items()}
        return frontier

    def release(self) -> None:
        """Put the pages that were taken but not finished back at the front."""
        for order, url in enumerate(self._active):
            heapq.heappush(self._waiting, (-1, order, url))
        self._active.clear()

    def _rank(self, url: str) -> int:
        """Pages below the first come first. Filters, calendars and sort orders never end, so queries come last."""
        parts, folder = urlsplit(url), urlsplit(self.start).path.rpartition("/")[0] + "/"
        return (parts.query.count("&") + 1 if parts.query else 0) + 2 * (not parts.path.startswith(folder))

    def _skip(self, reason: str, url: str) -> None:
        urls = self._skipped.setdefault(reason, [])
        if len(urls) < _MOST_COUNTED:
            # Marked as seen, so that another link to it, with a harmless text, is not followed either.
            self._seen.add(_key(url))
            # An action's query may hold a token, which would work for whoever reads the summary.
            urls.append(re.sub(r"=[^&;]{10,}", "=…", url) if reason == ACTION else url)


@lru_cache(maxsize=4096)
def _place(link: str) -> tuple[str, str, str]:
    """Its origin, its tidy address and its key. Most of a page's links were also on the page before."""
    site = origin(link)
    return (site, site + _local_part(link), _key(link)) if site else ("", "", "")


def _local_part(url: str) -> str:
    parts = urlsplit(url)
    query = "&".join(pair for pair in parts.query.split("&") if pair and not _TRACKING.match(pair))
    # A fragment is a place in the page, unless it is the route of a single-page app.
    route = parts.fragment.partition("?")[0] if parts.fragment.startswith(("/", "!/")) else ""
    return (parts.path or "/") + f"?{query}" * bool(query) + f"#{route}" * (route not in ("", "/", "!/"))


def _key(url: str) -> str:
    """The same for every spelling of one page."""
    rest, _, route = _local_part(url).partition("#")
    path, _, query = rest.partition("?")
    return unquote(f"{_INDEX.sub('/', path)}?{'&'.join(sorted(query.split('&')))}#{route}")


def _same_site(url: str, final: str) -> bool:
    """A move to HTTPS or to ``www.`` stays on the site; one to a sign-in service does not."""
    asked, reached = (urlsplit(origin(each)).netloc.removeprefix("www.") for each in (url, final))
    return asked == reached
