"""Ways to read the results on a page, as a connection writes them."""

import asyncio
import re
from collections.abc import AsyncIterator, Iterator, Sequence
from typing import Any

from webmcp_workbench.discover.drafts import filled_in
from webmcp_workbench.discover.generate.content import Content
from webmcp_workbench.discover.generate.fields import read_fields, sample
from webmcp_workbench.discover.generate.markup import Node, attribute, overlap
from webmcp_workbench.discover.generate.pages import Page, document_key
from webmcp_workbench.discover.generate.rows import Listing, Row, find_listings
from webmcp_workbench.discover.generate.selectors import link_selector, row_selector
from webmcp_workbench.discover.generate.signs import (
    Extraction,
    empty_sign,
    total_sign,
    up_to_notice,
    without_misses,
)

_READINGS = 3


async def readings(
    content: Content, hits: Sequence[Page], miss: Page
) -> AsyncIterator[tuple[Listing, dict[str, Any]]]:
    """The likeliest ways to read the results, each with its ``rows`` and ``fields``."""
    for found, link, rows, empty in selectable(hits, miss):
        fields = read_fields(found, link, await _opened(content, found))
        rows += _less_continuations(found, rows, fields["title"])
        total = total_sign(rows, hits, miss)
        yield found, filled_in(rows=rows, siblings=found.siblings, fields=fields, total=total, empty=empty)


def selectable(
    hits: Sequence[Page], miss: Page
) -> Iterator[tuple[Listing, str | None, str, Extraction | None]]:
    """Listings, each with the selectors of its link and rows, and any sign of no results that it needs."""
    taken: list[Listing] = []
    hits = without_misses(hits, miss)
    listings = find_listings(hits, miss)
    # It may even show all that there is, so that no result is new.
    if not any(found.linked and found.shows_word for found in listings) and (
        bare := up_to_notice(hits, miss)
    ):
        listings = find_listings(hits, bare)
    for found in listings[:30]:
        if len(taken) == _READINGS or any(_repeats(found, other) for other in taken):
            continue
        link = link_selector(found)
        rows, empty = row_selector(found, miss, link), None
        # A page with no results may show popular items in their place.
        if (not rows or miss.status == 404) and (empty := empty_sign(hits, miss)):
            rows = row_selector(found, None, link)
        if rows and miss.status == 404 and not empty:
            empty = {"selector": f"html:not(:has({rows}))"}
        if rows:
            taken.append(found)
            yield found, link, rows, empty


def _less_continuations(found: Listing, rows: str, title: object) -> str:
    """Leaves out rows that have no title, where each only says more of a page that is listed anyway."""
    if not isinstance(title, str) or found.siblings:
        return ""
    nodes = [node for page in found.pages for node in page.css(rows)]
    titled = {_target(node) for node in nodes if node.css_first(title)} - {""}
    others = {_target(node) for node in nodes if not node.css_first(title)}
    return f":has({title})" if others and others <= titled else ""


def _target(row: Node) -> str:
    return attribute(row.css_first("a[href]") or row, "href")


def _repeats(found: Listing, other: Listing) -> bool:
    """Another boundary around the same results is no new reading. Another link in them is."""
    node, link = found.rows[0].node, found.rows[0].link
    return any(
        overlap(node, row.node) and (not link or (row.link and row.link.url == link.url))
        for row in other.rows
    )


async def _opened(content: Content, found: Listing) -> list[tuple[Row, Page]]:
    """A few rows with unlike texts, and the pages that they lead to."""
    targets = {document_key(row.link.url): row for row in sample(found)[::-1] if row.link}
    rows = list({re.sub(r"\d+", "", row.text): row for row in targets.values()}.values())[-3:]
    urls = [row.link.url for row in rows if row.link]
    pages = await asyncio.gather(*(content.result(url) for url in urls))
    return [(row, page) for row, page in zip(rows, pages, strict=True) if page]


def words_found(found: Listing) -> list[str]:
    """Those with the most rows first."""
    pages = sorted(found.pages, key=lambda page: -len(found.on(page)))
    return [page.word for page in pages]


def page_output(reading: dict[str, Any], paging: dict[str, Any]) -> dict[str, Any]:
    widths = {"title": 120, "excerpt": 160}
    fields = {
        name: filled_in(max=widths.get(name), optional=name not in ("title", "url")) or name
        for name in reading["fields"]
    }
    return {"fields": fields, "paging": paging}
