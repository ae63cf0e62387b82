"""Learning a search whose results are a page."""

import asyncio
import re
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import Any
from urllib.parse import quote_plus, urlsplit

from webmcp_workbench.discover.clues import SearchTemplate
from webmcp_workbench.discover.drafts import filled_in, literal
from webmcp_workbench.discover.generate.candidate import SOME_ROWS, Candidate
from webmcp_workbench.discover.generate.content import Content
from webmcp_workbench.discover.generate.markup import ancestors, same, spellings, text_of
from webmcp_workbench.discover.generate.pages import Page
from webmcp_workbench.discover.generate.readings import page_output, readings, words_found
from webmcp_workbench.discover.generate.rows import Listing, find_listings, is_enough, leads_to_search
from webmcp_workbench.discover.generate.signs import (
    find_pager,
)
from webmcp_workbench.discover.generate.site import Connection, Dropped, Silent, Site
from webmcp_workbench.discover.generate.templates import in_address, with_placeholder
from webmcp_workbench.discover.generate.words import NONSENSE, holds, title_in, words_in
from webmcp_workbench.model.text import listing as in_words


async def learn_pages(
    site: Site, content: Content, request: Connection, words: list[str], how: str, tabs: bool = True
) -> AsyncIterator[Candidate]:
    """Sends the request with nonsense and with the site's own words, and compares the answers."""
    request, miss = await _first_answer(site, request)
    # A form may only hand the words on to an address, which is quicker to ask and can be paged.
    if request["type"] == "form" and miss.redirected and in_address(miss.url, NONSENSE):
        direct = SearchTemplate(miss.url.replace(NONSENSE, "{query}")).connection(miss.url)
        with suppress(Dropped):
            request, miss = await _first_answer(site, {"type": "html"} | direct)
    hits, jumps, failed = await _answers(site, request, words, miss)
    found = None
    async for found, reading in readings(content, hits, miss):
        connection, paging = await _paged(site, request | reading, found)
        candidate = Candidate(how, connection, page_output(reading, paging), words_found(found))
        if single := await _single_hit(site, request, found, miss, jumps):
            connection["single"] = single
        elif not miss.redirected:
            candidate.learn_single = partial(_single_for, site, request, found, miss)
        yield candidate
        if candidate.proven:
            return
    if found is None and tabs and (tab := _fullest_tab(hits, miss)):
        async for candidate in learn_pages(site, content, tab, words, how, tabs=False):
            yield candidate
        return
    if found is None and failed:
        raise Dropped(f'The site answered a search for "{failed.word}" with status {failed.status}.')
    if found is None:
        tried = in_words([f'"{word}"' for word in words[:7]], 7) or "any word"
        raise Silent(f"As the server sends it, the page lists no results for {tried}.")


async def _answers(
    site: Site, request: Connection, words: list[str], miss: Page
) -> tuple[list[Page], list[Page], Page | None]:
    """The results pages, the pages that a search led straight to, and any server error."""
    hits: list[Page] = []
    jumps: list[Page] = []
    failed: Page | None = None
    for batch in (words[:3], words[3:5], words[5:7], broad := words[7:][-3:]):
        # Where the words have each led to their one page, only a broader one will show a list.
        if batch is broad and not jumps:
            break
        for page in await asyncio.gather(*(_ask(site, request, word) for word in batch)):
            if page.status == 200:
                (jumps if _is_jump(page, miss) else hits).append(page)
            elif page.status >= 500:
                failed = page
        if is_enough(find_listings(hits, miss)):
            break
    return hits, jumps, failed


def _fullest_tab(hits: list[Page], miss: Page) -> Connection | None:
    """Results of several kinds may be under tabs that count them, of which the first has none."""
    idle = {link.label for link in miss.links}
    tabs = [
        (int(count[0]), link.url.replace(f"={quote_plus(page.word)}", "={query}"))
        for page in hits
        for link in page.links
        if link.label not in idle and leads_to_search(link.url, page.url, page.word)
        if (count := re.search(r"[1-9]\d{0,5}", link.label))
    ]
    return {"type": "html"} | SearchTemplate(max(tabs)[1]).connection(miss.url) if tabs else None


async def _ask(site: Site, request: Connection, word: str, **values: int) -> Page:
    page = (await site.probe(request, query=word, **values)).page(word)
    site.floods.watch(page)
    return page


async def _first_answer(site: Site, request: Connection) -> tuple[Connection, Page]:
    """The request, with the visitor's cookies only if it needs them, and its answer to nonsense."""
    with_cookies = request if request["type"] == "form" else request | {"cookies": True}
    for attempt in [with_cookies] if site.signed_in or with_cookies == request else [request, with_cookies]:
        response = await site.probe(attempt, query=NONSENSE)
        if response.ok or (response.status == 404 and NONSENSE in response.text):
            break
    if response.ok and attempt != with_cookies and _has_session_in_links(response.page()):
        known = await site.probe(with_cookies, query=NONSENSE)
        # Links that would then hold the visitor's own session are worse.
        if known.ok and not _has_session_in_links(known.page()):
            attempt, response = with_cookies, known
    # If the address is wrong, every word will have this status, and nothing will be learned.
    if response.ok or response.status == 404:
        return attempt, response.page(NONSENSE)
    raise Dropped(site.why_refused(request) or response.failure)


def _has_session_in_links(page: Page) -> bool:
    """A site may write one there for a visitor without cookies. Opening such a link would take it over."""
    tokens = Counter(re.findall(r"[?&;]\w+=[a-zA-Z\d]{20,}", " ".join(link.url for link in page.links)))
    return max(tokens.values(), default=0) * 2 > max(len(page.links), 4)


def _is_jump(page: Page, miss: Page) -> bool:
    """Whether the search led straight to a result. Some sites redirect every search, to a numbered results page."""
    routes = {re.sub(r"\d+", "", with_placeholder(urlsplit(one.url).path, one.word)) for one in (page, miss)}
    return (
        page.status == 200
        and page.redirected
        and not leads_to_search(page.url, miss.url, miss.word)
        and (len(routes) > 1 or not miss.redirected)
        and not (miss.redirected and "search" in page.url)
    )


async def _paged(site: Site, connection: Connection, found: Listing) -> tuple[Connection, dict[str, Any]]:
    """The connection with the site's own paging, if its second page really has other rows."""
    page = max((row.page for row in found.rows), key=lambda page: len(found.on(page)))
    first_rows = [node.text() for node in page.css(connection["rows"])]
    pager = find_pager(page, size := len(first_rows))
    if not pager or connection["type"] != "html":
        return connection, SOME_ROWS
    if pager.parameter:
        paged = connection | {"query": connection.get("query", {}) | {pager.parameter: f"{{{pager.by}}}"}}
    else:
        path = (
            with_placeholder(pager.path or "", page.word)
            if "{query}" in connection["url"]
            else literal(pager.path)
        )
        paged = connection | {"url": path.replace("{{page}", "{page}")}
    steps = (0, size) if pager.by == "offset" else (pager.first, pager.first + 1)
    one, two = await asyncio.gather(*(_ask(site, paged, page.word, **{pager.by: step}) for step in steps))
    again, later = ([node.text() for node in answer.css(connection["rows"])] for answer in (one, two))
    if len(again) != size or not later or later == again:
        return connection, SOME_ROWS
    paging = {"by": pager.by, "size": size} | ({"first": 0} if (pager.by, pager.first) == ("page", 0) else {})
    return paged | filled_in(more=None if "total" in connection else pager.more), paging


async def _single_for(
    site: Site, request: Connection, found: Listing, miss: Page, words: str
) -> dict[str, Any] | None:
    page = await _ask(site, request, words)
    is_result = _is_jump(page, miss) and holds(page.text, words)
    return await _single_hit(site, request, found, miss, [page]) if is_result else None


async def _single_hit(
    site: Site, request: Connection, found: Listing, miss: Page, jumps: list[Page]
) -> dict[str, Any] | None:
    """Many sites skip the list when one page matches, or when the words are its title."""
    titles = list(dict.fromkeys(title_in(row.link) for row in found.rows if row.link))
    own_words = (w for title in titles for w in words_in(title) if sum(holds(t, w) for t in titles) == 1)
    asks = [title for title in titles[:1] if 3 < len(title) < 60]
    lists_one = any(len(found.on(row.page)) == 1 for row in found.rows)
    for words in asks + ([] if lists_one else list(islice(own_words, 3))):
        if not jumps:
            page = await _ask(site, request, words)
            jumps += [page] * _is_jump(page, miss)
    if not jumps:
        return None
    # The first h1 may be the site's own name.
    common = {text_of(node) for node in miss.css("h1, h2")}
    headings = (node for tag in ("h1", "h2", "title") for node in jumps[0].css(tag))
    heading = next((node for node in headings if text_of(node) not in {*common, ""}), None)
    if heading is None:
        return None
    paths = [f"{name} {heading.tag}" for above in ancestors(heading) for name in spellings(above)]
    options = (*reversed(spellings(heading)), *paths)
    title = next((name for name in options if same(jumps[0].tree.css_first(name), heading)), "title")
    names = (name for node in (heading, *ancestors(heading)) for name in spellings(node)[:-1])
    results = (miss, found.rows[0].page)
    own = next((name for name in names if not any(page.css(name) for page in results)), None)
    # The runtime asks only after a redirect, which tells them apart unless results pages are redirected too.
    selector = own if miss.redirected else title
    return {"selector": selector, "fields": {"title": title, "url": {"address": True}}} if selector else None
