"""The fields of a listing's rows."""

import re
from collections.abc import Callable
from itertools import islice
from typing import Any

from webmcp_workbench.discover.drafts import filled_in
from webmcp_workbench.discover.generate.markup import (
    Node,
    first,
    is_put_away,
    names_of,
    overlap,
    same,
    text_of,
)
from webmcp_workbench.discover.generate.pages import Page, link_attribute
from webmcp_workbench.discover.generate.rows import Listing, Row
from webmcp_workbench.discover.generate.selectors import EXCERPT, inner_spellings
from webmcp_workbench.discover.generate.titles import Columns, is_highlight, title_field
from webmcp_workbench.discover.generate.words import holds

_SAMPLE = 12
_PRICE = re.compile(r"(?i)price|amount")


def sample(listing: Listing) -> list[Row]:
    return [row for page in listing.pages for row in listing.on(page)[: _SAMPLE // 2]][:_SAMPLE]


def read_fields(listing: Listing, link: str | None, opened: list[tuple[Row, Page]]) -> dict[str, Any]:
    """A title, and whichever of a link, excerpt, price and date the rows have. ``opened`` is where some lead."""
    rows = sample(listing)
    columns = _columns(rows)
    title = title_field(rows, columns, link, opened)
    place = title.get("selector")
    fields: dict[str, Any] = {"title": place if title.keys() == {"selector"} else title}
    if own := rows[0].link:
        fields["url"] = filled_in(selector=link, attribute=link_attribute(own.node))
    titles = [first(row.parts, place) if place else row.node for row in rows]
    apart = {
        selector: nodes
        for selector, nodes in columns.items()
        if not any(
            node and own and (same(node, own) if "remove" in title else overlap(node, own))
            for node, own in zip(nodes, titles, strict=True)
        )
    }
    extras = {
        "price": _best(apart, lambda node: bool(_PRICE.search(names_of(node))) and _is_figure(node)),
        "date": _best(apart, lambda node: node.tag == "time"),
    }
    excerpt = _excerpt(rows, {name: nodes for name, nodes in apart.items() if name not in extras.values()})
    for name, selector in ({"excerpt": excerpt} | extras).items():
        if selector:
            fields[name] = {"selector": selector, "optional": True}
    loose = [row.text.replace(text_of(own), "", 1) for row, own in zip(rows, titles, strict=True) if own]
    if not excerpt and any(holds(text, row.page.word) for text, row in zip(loose, rows, strict=False)):
        fields["excerpt"] = filled_in(remove=place)
    return fields


def _columns(rows: list[Row]) -> Columns:
    """For each selector that could name a field, what it takes from each row."""
    inner = (
        (node, row) for row in rows[:: max(1, len(rows) // 3)] for part in row.parts for node in part.css("*")
    )
    names = dict.fromkeys(
        name
        for node, row in islice(inner, 200)
        if node.tag not in ("mark", "button", "form", "label") and not same(node, row.node) and text_of(node)
        if not is_put_away(node, row.node)
        for name in inner_spellings(node, row)
    )
    columns = {name: [first(row.parts, name) for row in rows] for name in names}
    return {
        name: nodes
        for name, nodes in columns.items()
        if not (nodes[0] and is_put_away(nodes[0], rows[0].node))
    }


def _excerpt(rows: list[Row], columns: Columns) -> str | None:
    def merit(selector: str) -> float:
        found = [(row, text_of(node)) for row, node in zip(rows, columns[selector], strict=True) if node]
        texts = [text for _, text in found]
        if not texts or max(map(len, texts)) < 25:
            return 0
        matches = sum(
            holds(text, row.page.word) and not is_highlight(text, row) for row, text in found
        ) / len(rows)
        named = bool(EXCERPT.search(selector))
        prose = any(re.search(r"\w[.!?…。](\s|$)", text) for text in texts) and len(set(texts)) > 1
        length = sum(min(len(text), 120) for text in texts) / len(rows) / 120
        return (2 * matches + named + 0.5 * prose + length) * bool(matches or named or prose)

    best = max(columns, key=merit, default=None)
    return best if best and merit(best) else None


def _best(columns: Columns, fits: Callable[[Node], bool]) -> str | None:
    counts = {name: sum(fits(node) for node in nodes if node) for name, nodes in columns.items()}
    sound = [name for name, nodes in columns.items() if counts[name] == sum(map(bool, nodes)) > 0]
    return max(sound, key=lambda name: counts[name], default=None)


def _is_figure(node: Node) -> bool:
    return not node.css("button, form") and bool(re.fullmatch(r"\D{0,12}\d.{0,36}", text_of(node)))
