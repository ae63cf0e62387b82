"""Which part of a row is its title. The page that a row leads to says so best, and failing that its markup."""

import re
from collections import Counter
from collections.abc import Iterator

from webmcp_workbench.discover.drafts import filled_in
from webmcp_workbench.discover.generate.markup import (
    Node,
    ancestors,
    attribute,
    elements,
    first,
    names_of,
    same,
    spellings,
    text_of,
    text_without,
)
from webmcp_workbench.discover.generate.pages import Page
from webmcp_workbench.discover.generate.rows import Row
from webmcp_workbench.discover.generate.selectors import EXCERPT, TITLE
from webmcp_workbench.discover.generate.words import folded, holds
from webmcp_workbench.discover.naming import TITLE_PARTS

Columns = dict[str, list[Node | None]]
"""For each selector that could name a field, what it takes from each row."""

Field = dict[str, str]

_BADGE = re.compile(r"(?i)type-?name|(\b|_)(type|kind|badge|category|author|date)(\b|_)")
_NO_NAME = re.compile(
    r"(?i)[\W\d]*|\W*(r?\d+:)?(?=[a-f]*\d)[\da-f]{7,}\W*|(https?://|[\w-]+\.\w+/)\S*|.{1,20} ago"
    r"|[\W\d]*(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[\W\d]+\d{4}[\W\dapm]*(?-i:[A-Z]{2,3}T|UTC)?[\W\d]*"
)
_LABEL = re.compile(r"(?i)(title|name|subject) ?: ")


def title_field(rows: list[Row], columns: Columns, link: str | None, opened: list[tuple[Row, Page]]) -> Field:
    if not any(text_of(*row.parts) for row in rows):
        return {"selector": "img[alt]", "attribute": "alt"}
    selector = _likeliest(rows, columns, link)
    guess: Field = filled_in(selector=selector)
    # A title that was cut to fit is often whole in a tooltip.
    if selector and all(_is_whole_in_tooltip(first(row.parts, selector)) for row in rows):
        guess["attribute"] = "title"
    elif all(_LABEL.match(_read(row, guess)) for row in rows):
        guess["match"] = ": (.+)"
    elif address := _shown_address(rows, selector):
        guess["remove"] = address
    if not opened or all(_plain(_read(row, guess)) in _names(page, "h1, h2, h3, h4") for row, page in opened):
        return guess
    names = [_names(page, "h1") for _, page in opened]
    shared = {name for name, count in Counter(n for own in names for n in own).items() if count > 1}

    def agreement(field: Field) -> int:
        texts = (_read(row, field) for row, _ in opened)
        return sum(
            is_name(text) and _plain(text) in own - shared for text, own in zip(texts, names, strict=True)
        )

    best = max((guess, *_alternatives(rows, columns, link)), key=agreement)
    return best if agreement(best) * 2 > len(opened) else guess


def is_name(text: str) -> bool:
    """Unlike a number, a date, a hash or an address."""
    return not _NO_NAME.fullmatch(text)


def _shown_address(rows: list[Row], selector: str | None) -> str | None:
    """The selector of a part of each title that spells out its link."""
    found = []
    for row in rows:
        title = (selector and first(row.parts, selector)) or row.node
        address = row.link.url if row.link else ""
        parts = (part for part in title.css("*") if "/" in text_of(part) != text_of(title))
        found.append(
            {name for part in parts if address.endswith(text_of(part)) for name in spellings(part)[:-1]}
        )
    return min(set.intersection(*found), default=None)


def _alternatives(rows: list[Row], columns: Columns, link: str | None) -> Iterator[Field]:
    """Those that every row has, and that tell the rows apart."""
    whole = [selector for selector, nodes in columns.items() if all(nodes)]
    fields = [filled_in(selector=selector) for selector in (*whole, None)]
    for selector in (*whole, None):
        # A title may be loose text, beside a badge or an excerpt.
        parts = (
            spellings(part)[0]
            for row in rows
            for part in elements((first(row.parts, selector) if selector else None) or row.node)
            if text_of(part) and not is_highlight(text_of(part), row)
        )
        if 0 < len(others := list(dict.fromkeys(parts))) < 5:
            fields.append(filled_in(selector=selector, remove=", ".join(others)))
    fields += [filled_in(selector=link, attribute=name) for name in ("title", "aria-label", "data-title")]
    places = len({row.link.without(row.page.word).url for row in rows if row.link})
    for field in fields:
        texts = {_read(row, field) for row in rows}
        # A project or a forum heads the pages of many rows.
        if all(texts) and len(texts) * 2 > places:
            yield field


def _read(row: Row, field: Field) -> str:
    """What the runtime would."""
    selector = field.get("selector")
    if name := field.get("attribute"):
        return attribute((selector and row.node.css_first(selector)) or row.node, name)
    parts = list(filter(None, [first(row.parts, selector)])) if selector else row.parts
    return " ".join(text_without(part, field.get("remove")) for part in parts)


def _names(page: Page, headings: str) -> set[str]:
    texts = [text_of(node) for node in page.css(headings)[:200]]
    return set(map(_plain, [*texts, page.title, *TITLE_PARTS.split(page.title)])) - {""}


def _plain(text: str) -> str:
    return re.sub(r"\W", "", folded(text))


def is_highlight(text: str, row: Row) -> bool:
    return holds(text, row.page.word) and len(text) < len(row.page.word) + 4


def _likeliest(rows: list[Row], columns: Columns, link: str | None) -> str | None:
    """The link's own text, unless that is a whole card or names nothing, as "Read more" or a number does."""
    links = [row.link for row in rows if row.link]
    telling = bool(links) and _names_things([own.label for own in links])
    card = bool(links) and all(_is_card(own.node) for own in links)

    def merit(selector: str) -> float:
        nodes = [node for node in columns[selector] if node]
        texts = [text_of(node) for node in nodes]
        if len(nodes) < len(rows) or not all(re.search(r"[^\W\d]", text) for text in texts):
            return 0
        named = bool(TITLE.search(f"{nodes[0].tag} {names_of(nodes[0])}")) or all(map(_LABEL.match, texts))
        inside = all(
            any(same(own.node, above) for above in ancestors(node))
            for own, node in zip(links, nodes, strict=False)
        )
        highlight = all(is_highlight(text, row) for row, text in zip(rows, texts, strict=True))
        if highlight or (telling and not (inside and (named or card))):
            return 0
        doubt = min(sum(map(len, texts)) / len(texts) / 150, 0.9)
        doubt += all(" " not in text and "/" in text for text in texts)  # An address.
        doubt += 1.5 * (not any(map(is_name, texts)))
        # A place in the row may hold a heading in one result and an excerpt in the next.
        doubt += 1.5 * any(EXCERPT.search(names_of(node)) for node in nodes if "nth-child" in selector)
        doubt += 1.5 * bool(_BADGE.search(names_of(nodes[0])))
        return 1 + 2 * len(set(texts)) / len(texts) + named - doubt - bool(EXCERPT.search(selector))

    if (best := max(columns, key=merit, default=None)) and merit(best) > 0:
        return best
    # A row that is its own link may go on in the elements after it.
    itself = spellings(rows[0].node)[-1] if any(row.parts[1:] for row in rows) else None
    return link or itself if all(own.label for own in links) else None


def _is_card(link: Node) -> bool:
    """All of its text is in parts, of which one is the title."""
    parts = link.css_first("div, p, h1, h2, h3, h4, small, span + span")
    return parts is not None and not link.text(deep=False).strip()


def _names_things(labels: list[str]) -> bool:
    return sum(map(is_name, labels)) * 2 > len(labels) and (len(set(labels)) > 1 or len(labels) == 1)


def _is_whole_in_tooltip(node: Node | None) -> bool:
    tip = attribute(node, "title") if node else ""
    return node is not None and "\n" not in tip and tip.startswith(text_of(node).rstrip("…. "))
