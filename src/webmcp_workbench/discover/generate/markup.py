"""Reading parsed HTML as the exported runtime does, and naming its elements in ways that outlast a redesign."""

import re
from collections.abc import Iterator
from itertools import takewhile

from selectolax.lexbor import LexborNode as Node

from webmcp_workbench.discover.controls import quoted

__all__ = ["Node"]

_NAME = re.compile(r"[A-Za-z][\w-]*", re.ASCII)
# States, positions, record numbers and build hashes: they differ between rows, visits or releases.
_PASSING = re.compile(
    r"(?i:(^|[-_])(active|selected|current|focus(ed)?|hover|open(ed)?|closed|odd|even|first|last|visible|show|"
    r"hidden|loading|loaded|empty)$|^(is|has|ng|css|sc|jsx|svelte|astro|emotion)-)|\d|[a-z]_\w?[A-Z]\w{1,4}$"
)
_MODULE_CLASS = re.compile(r"([A-Za-z][A-Za-z_-]{2,}_)(?=[\w-]*[A-Z\d])[\w-]{4,8}")
_FURNITURE_TAGS = {"nav", "footer", "aside", "select", "button", "dialog"}
_FURNITURE_ROLES = {"navigation", "contentinfo", "banner", "complementary", "menu", "menubar"}
_FURNITURE_NAME = re.compile(
    r"(?i)(^|\s)((main|site|top|page)[-_]?)?(nav|navbar|navigation|menu|sidebar|footer|breadcrumbs?|pagination|"
    r"pager|facets?|toc|cookie\S*)(\s|$)"
)
_CLOSED = "dialog:not([open]), .modal[aria-hidden=true], .modal.fade:not(.show, .in)"
_DIVIDER = re.compile(
    r"(?i)(category|divider|separator|(group|section|dropdown)[-_]*(title|head(er|ing)|label))(\s|$)"
)


def elements(node: Node) -> list[Node]:
    return [child for child in node.iter() if child.is_element_node]


def ancestors(node: Node) -> Iterator[Node]:
    """From the parent up to ``body``."""
    parent = node.parent
    while parent is not None and parent.is_element_node and parent.tag != "html":
        yield parent
        parent = parent.parent


def enclosing(node: Node, tag: str) -> Node | None:
    return next((above for above in ancestors(node) if above.tag == tag), None)


def attribute(node: Node, name: str) -> str:
    return node.attributes.get(name) or ""


def text_of(*nodes: Node) -> str:
    return " ".join(" ".join(node.text() for node in nodes).split())


def picture_text(node: Node) -> str:
    picture = node.css_first("img[alt]")
    return " ".join(attribute(picture, "alt").split()) if picture else ""


def text_without(node: Node, selector: str | None) -> str:
    left_out = {part.mem_id for part in node.css(selector)} - {node.mem_id} if selector else set()
    kept = (
        part.text()
        for part in node.traverse(include_text=True)
        if part.is_text_node and not any(above.mem_id in left_out for above in ancestors(part))
    )
    return " ".join("".join(kept).split()) if left_out else text_of(node)


def names_of(node: Node) -> str:
    """What the site's authors call the element."""
    return f"{attribute(node, 'id')} {attribute(node, 'class')} {attribute(node, 'role')}"


def is_furniture(node: Node) -> bool:
    """A menu, footer or the like, by its own tag and names."""
    if node.tag in ("body", "main"):
        return False
    if node.tag in _FURNITURE_TAGS or attribute(node, "role") in _FURNITURE_ROLES:
        return True
    if node.tag == "header":
        return not any(above.tag in ("article", "main", "section", "li") for above in ancestors(node))
    return bool(_FURNITURE_NAME.search(names_of(node)))


def is_put_away(node: Node, row: Node) -> bool:
    """Whether it is in a closed dialog that the row holds, or holds one itself."""
    within = takewhile(lambda part: not same(part, row), (node, *ancestors(node)))
    return bool(node.css_first(_CLOSED)) or any(same(part.css_first(_CLOSED), part) for part in within)


def is_divider(node: Node) -> bool:
    """The heading of a group of suggestions, or the line between two groups."""
    return bool(_DIVIDER.search(names_of(node))) and not node.css_first("a[href], [role=option]")


def classes(node: Node) -> list[str]:
    """Selectors for the element's lasting classes."""
    found = []
    # styled-components follows its own class with a hash of the styles.
    for name in re.sub(r"\bsc-\S+ [A-Za-z]{5,7}(?!\S)", "", attribute(node, "class")).split():
        if module := _MODULE_CLASS.fullmatch(name):
            found.append(f"[class*={quoted(module[1])}]")
        elif _NAME.fullmatch(name) and not _PASSING.search(name):
            found.append(f".{name}")
    return found


def spellings(node: Node) -> list[str]:
    """Simple selectors that match the element, the most particular first and its bare tag last."""
    tag = node.tag if _NAME.fullmatch(node.tag or "") else "*"
    name = attribute(node, "id")
    found = [f"#{name}"] if _NAME.fullmatch(name) and not _PASSING.search(name) else []
    found += [f"{tag}{selector}" for selector in classes(node)[:4]]
    for key in ("role", "itemprop", "data-testid"):
        if _NAME.fullmatch(value := attribute(node, key)):
            found.append(f"{tag}[{key}={quoted(value)}]")
    return [*found, f"{tag}"]


def tag_path(node: Node) -> str:
    return " ".join(f"{part.tag}" for part in (node, *ancestors(node)))


def first(row: list[Node], selector: str) -> Node | None:
    """The element whose text the runtime would take from a row."""
    return next((found for part in row for found in part.css(selector) if found.text().strip()), None)


def same(one: Node | None, other: Node | None) -> bool:
    # The parser's own == compares markup.
    return one is not None and other is not None and one.mem_id == other.mem_id


def overlap(one: Node, other: Node) -> bool:
    """Whether they are the same, or either holds the other."""
    return any(same(one, part) for part in (other, *ancestors(other))) or any(
        same(other, part) for part in ancestors(one)
    )
