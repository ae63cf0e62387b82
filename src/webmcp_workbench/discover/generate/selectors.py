"""Selectors for a listing's rows, and for the parts of each."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from webmcp_workbench.discover.controls import quoted
from webmcp_workbench.discover.generate.markup import (
    Node,
    ancestors,
    attribute,
    classes,
    elements,
    is_divider,
    picture_text,
    same,
    spellings,
    tag_path,
    text_of,
)
from webmcp_workbench.discover.generate.pages import Page
from webmcp_workbench.discover.generate.rows import LINK_ON_SITE, Listing, Row

TITLE = re.compile(r"(?i)^(h\d|strong)\b|title|name|heading|subject")
EXCERPT = re.compile(r"(?i)excerpt|snippet|summary|teaser|desc|abstract|preview|context")


def row_selector(listing: Listing, miss: Page | None, link: str | None) -> str | None:
    """Matches every row, nothing else beside them, and nothing in ``miss``."""
    pages = listing.pages
    wanted = {row.node.mem_id for row in listing.rows}
    path, own = tag_path(listing.rows[0].node), classes(listing.rows[0].node)
    parents = {row.node.parent.mem_id for row in listing.rows if row.node.parent}
    later_parts = {part.mem_id for row in listing.rows for part in row.parts[1:]}

    def is_row(node: Node) -> bool:
        """A row may have been passed over because its link stands elsewhere in it, or in a menu too."""
        beside = node.parent is not None and node.parent.mem_id in parents and tag_path(node) == path
        return node.mem_id in wanted or (
            beside
            and node.mem_id not in later_parts
            and bool(text_of(node) or picture_text(node))
            and not is_divider(node)
            and is_alike(node)
        )

    def is_alike(node: Node) -> bool:
        if link:
            return node.css_first(link) is not None
        # Where other lines have the links, those without are only headings and excerpts.
        if not listing.linked and node.css_first(LINK_ON_SITE):
            return False
        # A link among bare links may be a filter or a next page, unless it has the results' own classes.
        return node.tag != "a" or (bool(own) and classes(node) == own)

    def fits(selector: str) -> bool:
        found = [node for page in pages for node in page.css(selector)]
        complete = wanted <= {node.mem_id for node in found}
        return complete and all(map(is_row, found)) and not (miss and miss.css(selector))

    selectors = list(_row_spellings([row.node for row in listing.rows], link))
    narrowed = (
        selector + rest
        for selector in selectors[:12]
        if miss and (rest := _less_fixed(selector, listing, miss))
    )
    return next(filter(fits, chain(selectors, narrowed)), None)


def _less_fixed(selector: str, listing: Listing, miss: Page) -> str:
    """Leaves out rows that stand among the results for any word, such as "Search for …" or a line of headings."""
    fixed = miss.css(selector)
    folders = {_folder(row.link.node) for row in listing.rows if row.link}
    members = [row.node for row in listing.rows[:50]]
    rest = ""
    for node in fixed if len(fixed) < 4 else ():
        target = node.css_first("a[href]")
        # A suggested page is a result of some other search.
        if target and _folder(target) in folders and miss.word not in text_of(node):
            return ""
        names = [name for name in spellings(node)[:-1] if all(name not in spellings(row) for row in members)]
        start = attribute(target, "href").partition(miss.word)[0] if target else ""
        if start and not any(
            attribute(row.link.node, "href").startswith(start) for row in listing.rows if row.link
        ):
            written = f"[href^={quoted(start)}]"
            names.append(written if same(target, node) else f":has({written})")
        names += [":first-child"] * (miss.word in text_of(node)) * _stands(listing, 0)
        names += [":last-child"] * (miss.word in text_of(node)) * _stands(listing, -1)
        if not names:
            return ""
        rest += f":not({names[0]})"
    return rest


def _stands(listing: Listing, place: int) -> bool:
    """Whether something else always has this place in the list of results."""
    return not any(same(elements(row.node.parent or row.node)[place], row.node) for row in listing.rows[:100])


def _folder(link: Node) -> str:
    return re.sub(r"[^/]*/?$", "", attribute(link, "href").partition("?")[0])


def _row_spellings(nodes: list[Node], link: str | None) -> Iterator[str]:
    # A class that every row has may still be one that only this kind of result has, so the bare tag comes first.
    *named, tag = _shared(nodes)
    own = [tag, *(name for name in named if not name.startswith("#"))]
    own += [f"{name}:has({link})" for name in own[:2] if link]
    levels = [_shared(level) for level in zip(*map(ancestors, nodes), strict=False)]
    steps = ""
    for *anchors, bare in levels:
        for anchor in sorted(anchors, key=lambda name: not re.search("(?i)result|hit|search", name)):
            yield from (f"{anchor} > {steps}{name}" for name in own)
        if bare in ("main", "body") or "-" in bare:
            yield from (f"{bare} > {steps}{name}" for name in own)
        if steps.count(">") == 1:
            yield from own[1 : len(named) + 1]
        steps = f"{bare} > {steps}"
    above = [{name for part in ancestors(node) for name in spellings(part)[:-1]} for node in nodes[:50]]
    for anchor in (name for part in ancestors(nodes[0]) for name in spellings(part)[:-1]):
        if all(anchor in names for names in above):
            yield from (f"{anchor} {name}" for name in own[1:])
            yield from (f"{anchor} {near} > {tag}" for near in levels[0][:-1])


def _shared(nodes: Iterable[Node]) -> list[str]:
    lists = [spellings(node) for node in nodes]
    return [name for name in lists[0][:-1] if all(name in other for other in lists)] + lists[0][-1:]


def link_selector(listing: Listing) -> str | None:
    """Picks each row's own link. None if the row is the link, or has none."""
    rows = listing.rows
    if rows[0].link is None or same(rows[0].link.node, rows[0].node):
        return None

    members = {row.node.mem_id for row in rows}
    beside = [node for node in elements(rows[0].node.parent or rows[0].node) if node.mem_id not in members]

    def fits(selector: str) -> tuple[int, bool]:
        """A link that the lines between the rows repeat is their category."""
        others = Counter(attribute(found, "href") for node in beside if (found := node.css_first(selector)))
        own = sum(same(row.node.css_first(selector), row.link.node) for row in rows if row.link)
        return own, max(others.values(), default=0) < 2

    return max(inner_spellings(rows[0].link.node, rows[0]), key=fits)


def inner_spellings(node: Node, row: Row) -> list[str]:
    *named, tag = [name for name in spellings(node) if not name.startswith("#")]
    found = [*sorted(named, key=lambda name: not (TITLE.search(name) or EXCERPT.search(name))), tag]
    for above in islice(ancestors(node), 3):
        if any(same(above, part) for part in (row.node, row.node.parent)):
            break
        found += [f"{name} {tag}" for name in spellings(above) if not name.startswith("#")]
        if above.tag == "td":
            found.append(f"td:nth-child({_place(above)}) {tag}")
    found.append(f"{tag}:nth-child({_place(node)})")
    if (parent := node.parent) and not any(same(parent, part) for part in (row.node, row.node.parent)):
        found.append(f"{spellings(parent)[-1]}:nth-child({_place(parent)}) > {tag}")
    if same(parent, row.node):
        found.append(f"{spellings(row.node)[-1]} > {tag}")
    # Rows of several kinds may agree only in what they end with.
    if parent and same(elements(parent)[-1], node):
        steps = ":last-child"
        for above in islice(ancestors(node), 2):
            *names, bare = spellings(above)
            found += [f"{name} > {steps}" for name in names[:1] if not name.startswith("#")]
            steps = f"{bare} > {steps}"
    return found


def _place(node: Node) -> int:
    return next(n for n, other in enumerate(elements(node.parent or node), 1) if same(node, other))
