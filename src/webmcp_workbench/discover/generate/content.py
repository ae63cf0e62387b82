"""A sample of the site's pages, from which the words to search for are taken."""

import asyncio
import html
import re
from itertools import zip_longest
from urllib.parse import unquote, urlsplit

from webmcp_workbench.discover.addresses import resolve
from webmcp_workbench.discover.clues import Clues
from webmcp_workbench.discover.generate.limits import MAX_SAMPLED_PAGES
from webmcp_workbench.discover.generate.markup import ancestors, attribute, is_furniture, tag_path
from webmcp_workbench.discover.generate.pages import Link, Page, address_key, document_key, is_route
from webmcp_workbench.discover.generate.site import Response, Site, shown
from webmcp_workbench.discover.generate.words import common_words, holds
from webmcp_workbench.discover.openapi import Operation, is_openapi, read_openapi
from webmcp_workbench.model.actions import action_of

_FILE = re.compile(r"\.(?!html?$|php$|aspx?$|jsp$|cgi$|cfm$)[a-z][a-z\d]{1,4}$", re.IGNORECASE)
# Pages about the visitor or the software, which a search leaves out.
_NOT_CONTENT = re.compile(
    r"\b(log-?in|sign-?(in|up)|register|accounts?|admin|wp-admin|password|preferences|prefs|settings|cart|basket|"
    r"checkout|feed|rss|atom|edit|create|new|history|diff|download|export|raw|print|special|search|sort|format|authors?|"
    r"users?|members?|profile|genindex)\b|\b(action|do)=|(lang(uage)?|locale|currency)=",
    re.IGNORECASE,
)
# Pages that lead to the content, where the start page does not.
_HUB = re.compile(
    r"(?i)recent (changes|posts|activity)|all (pages|posts|products|articles)|random (page|article)|site ?map|"
    r"(page |title |site )?index|archives?|browse|catalog(ue)?|blog|shop|docs|documentation|explore|latest"
)
_WAVE = 6


class Content:
    def __init__(self, site: Site, start: Page) -> None:
        self._site = site
        self.pages = [start]
        self._fetched: dict[str, Response] = {}
        self._rendered: dict[str, Page] = {}
        self._tried = {document_key(start.url)}
        self._waves = 0
        self._unseen: list[str] = []
        """Pages that were chosen, and have not been seen with their scripts running."""

    def seeds(self) -> list[str]:
        return common_words(self.pages)

    async def explore(self) -> None:
        """Read some more pages. From the second time, that begins with those that list other pages."""
        self._waves += 1
        if self._waves == 2:
            links = (link for page in self.pages for link in page.links)
            hubs = [link.url for link in links if _HUB.fullmatch(link.label) and self._site.owns(link.url)]
            await self._read([*filter(is_page, hubs), *await self._listed()])
        known = len(self.pages)
        self._unseen += await self._read(self._promising_links())
        # An app that draws every page itself has to be looked at, which is slow.
        drawn = len(self.pages) - known < 2 and len(self.pages) < 6
        if self._waves > 1 and drawn:
            unseen = [url for url in self._unseen if await self._is_drawn(url)]
            self._unseen = unseen[2:]
            for url in unseen[:2]:
                self.add(await self.rendered(url))

    async def _is_drawn(self, url: str) -> bool:
        """Whether the server sends little more than the scripts that draw it."""
        page = None if is_route(url) else await self.fetched(url)
        return is_route(url) or (page is not None and len(page.links) < 3 and "<script" in page.html)

    async def _read(self, urls: list[str]) -> list[str]:
        """Fetch the first few that are new, and say which those were."""
        new = {document_key(url): url for url in urls if document_key(url) not in self._tried}
        keys = list(new)[: max(0, min(_WAVE, MAX_SAMPLED_PAGES - len(self._tried)))]
        self._tried.update(keys)
        for page in await asyncio.gather(*(self.fetched(new[key]) for key in keys if not is_route(new[key]))):
            if page:
                self.add(page)
        return [new[key] for key in keys]

    def add(self, page: Page) -> None:
        if page.blocks and all(page.text != other.text for other in self.pages):
            self.pages.append(page)

    async def response(self, url: str) -> Response:
        address = url.partition("#")[0]
        if address not in self._fetched:
            self._fetched[address] = await self._site.get(address)
        return self._fetched[address]

    async def fetched(self, url: str) -> Page | None:
        """The page as the server sends it, or None if the address gives anything else."""
        response = await self.response(url)
        if response.ok and "html" in response.headers.get("content-type", "html"):
            return response.page()
        return None

    async def result(self, url: str) -> Page | None:
        """The same, for a link that a search gave: None also if it is not one to open."""
        return (
            await self.fetched(url) if self._site.owns(url) and is_page(url) and not is_route(url) else None
        )

    async def rendered(self, url: str, word: str = "") -> Page:
        """The page once its scripts have run. ``word`` is worth a short wait."""
        if (key := address_key(url)) not in self._rendered:
            async with self._site.open(url) as live:
                for quiet in (0.05, 0.2, 0.5):
                    await live.settle(quiet)
                    page = await shown(live)
                    if page.blocks and holds(page.text, word):
                        break
            self._rendered[key] = page
        return self._rendered[key]

    async def operations(self, clues: Clues) -> list[Operation]:
        """The public GET operations of the site's OpenAPI document. Frameworks serve one without linking it."""
        start = self.pages[0].url
        url = next(iter(clues.openapi), resolve(start, "/openapi.json"))
        document = (await self.response(url)).json()
        return [
            operation
            for operation in (read_openapi(document, url, start) if is_openapi(document) else ())
            if operation.method.upper() == "GET"
            and operation.draft.get("effect") == "read"
            and not operation.secured
            if self._site.owns(resolve(start, operation.draft["connection"]["url"]))
        ]

    def _promising_links(self) -> list[str]:
        """Links of every kind that the pages have, with those that look like titles first."""
        groups: dict[str, list[Link]] = {}
        labels = set()
        for link in (link for page in self.pages for link in page.links[:1000]):
            # "Note 1" and "Note 2" would teach the same words.
            label = re.sub(r"\d+", "", link.name)
            if label not in labels and self._is_content(link.url, link.label):
                labels.add(label)
                if document_key(link.url) not in self._tried and "nofollow" not in attribute(
                    link.node, "rel"
                ):
                    groups.setdefault(tag_path(link.node), []).append(link)
        ranked = sorted(groups.values(), key=_promise, reverse=True)
        # The best group gets three turns for each turn of the others.
        turns = [ranked[0][start::3] for start in range(3)] + ranked[1:] if ranked else []
        return [link.url for turn in zip_longest(*turns) for link in turn if link]

    async def _listed(self) -> list[str]:
        """The home page, and some of the sitemap."""
        root = resolve(self.pages[0].url, "/")
        sitemap = await self.response(f"{root}sitemap.xml")
        urls = [html.unescape(url) for url in re.findall(r"<loc>\s*([^<\s]+)", sitemap.text[:200_000])]
        return [root, *[url for url in urls if self._is_content(url)][:4]]

    def _is_content(self, url: str, label: str = "") -> bool:
        if not self._site.owns(url) or not is_page(url) or action_of(url, label):
            return False
        parts = urlsplit(url)
        place = unquote(f"{parts.path.replace('/_', '/')}?{parts.query}")
        return parts.query.count("&") < 4 and not _NOT_CONTENT.search(place)


def is_page(url: str) -> bool:
    """Neither a file nor an action."""
    return not _FILE.search(urlsplit(url).path) and not action_of(url)


def _promise(links: list[Link]) -> float:
    aside = any(map(is_furniture, ancestors(links[0].node)))
    wordy = sum(min(len(link.name), 30) for link in links) / len(links) / 10
    return wordy + min(len(links), 5) / 3 - 1.5 * aside
