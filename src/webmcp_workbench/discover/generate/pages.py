"""A page of the site: its links, and its own text apart from menus and footers."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

from selectolax.lexbor import LexborHTMLParser

from webmcp_workbench.discover.addresses import resolve
from webmcp_workbench.discover.generate.markup import (
    Node,
    ancestors,
    attribute,
    is_furniture,
    names_of,
    picture_text,
    text_of,
)

_BLOCKS = "p, div, br, li, dt, dd, td, th, h1, h2, h3, h4, h5, h6, pre, section, blockquote, option"
_CARDS = "li, tr, article, [class*=result], [class*=item], [class*=card], [class*=post], [class*=product]"
_OPTIONS = "[role=option], [class*=suggestion]"
_LINKS = f"a[href], [data-href], :is({_CARDS}, {_OPTIONS}):is([data-url], [data-uri]):not([class*=share])"
# What a results page adds to a link, for highlighting or statistics.
_DECORATION = re.compile(
    r"_?(highlight|hilite?|hl|h|q|query|s\[\d*\]|search\w*|keywords?|terms?|sid|phpsessid|utm_\w+|pos|ss|psq|ref)",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    label: str
    node: Node

    @property
    def name(self) -> str:
        """Its text, or else its picture's."""
        return self.label or picture_text(self.node)

    def without(self, word: str) -> Link:
        """Less the parameter in which a results page hands on the word that was searched for."""
        return (
            replace(self, url=without_parameters(self.url, lambda _, value: value == word)) if word else self
        )


class Page:
    """``word`` is what was searched for, if this is a results page."""

    def __init__(
        self,
        url: str,
        html: str,
        *,
        base: str = "",
        word: str = "",
        status: int = 200,
        redirected: bool = False,
    ) -> None:
        self.url, self.html, self.word = url, html, word
        self.status, self.redirected = status, redirected
        self._base = base

    @cached_property
    def tree(self) -> LexborHTMLParser:
        tree = LexborHTMLParser("<table>" * bool(re.match(r"(?i)\s*<t(r|body)\b", self.html)) + self.html)
        tree.strip_tags(["script", "style", "noscript", "template"], recursive=True)
        # As in the runtime, the end of a block parts two words, and the end of a <mark> does not.
        for block in tree.css(_BLOCKS):
            block.insert_before(" ")
            block.insert_after(" ")
        return tree

    @cached_property
    def base(self) -> str:
        declared = self.tree.css_first("base[href]")
        return self._base or resolve(self.url, attribute(declared, "href") if declared else "")

    def css(self, selector: str) -> list[Node]:
        return self.tree.css(selector)

    @cached_property
    def key(self) -> str:
        return address_key(self.url)

    @cached_property
    def title(self) -> str:
        return text_of(*self.css("title")[:1])

    @cached_property
    def headings(self) -> str:
        return text_of(*self.css("title, h1"))

    @cached_property
    def links(self) -> list[Link]:
        found = []
        for node in self.css(_LINKS):
            written = attribute(node, link_attribute(node)).strip()
            if written.strip("#!") and (url := resolve(self.base, written)).startswith(("http", "file")):
                found.append(Link(url, text_of(node), node))
        return found

    @cached_property
    def blocks(self) -> list[str]:
        """The paragraphs, headings and cells of the page's own content."""
        blocks: list[list[str]] = [[]]
        waiting: list[Node | None] = [self.tree.body]
        tags = set(_BLOCKS.split(", "))
        while waiting:
            node = waiting.pop()
            if node is None:
                blocks.append([])
            elif node.is_text_node:
                blocks[-1].append(node.text())
            elif node.is_element_node and not (
                is_furniture(node) and not node.css_first("main, article, h1")
            ):
                edge = [None] if node.tag in tags else []
                waiting += [*edge, *reversed(list(node.iter(include_text=True))), *edge]
        return [text for parts in blocks if (text := " ".join("".join(parts).split()))]

    @cached_property
    def text(self) -> str:
        return "\n".join([self.title, *self.blocks])


def is_headed(link: Link) -> bool:
    around = [link.node, *islice(ancestors(link.node), 2), *link.node.css("h2, h3, h4")]
    return any(re.search(r"^h\d|title", f"{part.tag} {names_of(part)}") for part in around)


def link_attribute(node: Node) -> str:
    """Where data-href is set too, a script swaps in the real address, which a fetched page never does."""
    names = ("data-href", "href", "data-url", "data-uri")
    return next((name for name in names if attribute(node, name)), "href")


def address_key(url: str) -> str:
    """The same for two links to one place."""
    parts = urlsplit(url)
    # A parameter of such a name may still be all that says which page it is, as in ?q=node/1 or /show.php?ref=7.
    # So may a bare name, as in /wiki?Home.
    pairs, scripted = parse_qsl(parts.query), re.search(r"\.(php|cgi|aspx?|jsp)$", parts.path)
    query = urlencode(
        [(name, value) for name, value in pairs if not _DECORATION.fullmatch(name) or "/" in value]
    )
    query = query or (parts.query if scripted or "=" not in parts.query else "")
    path = re.sub(r"(/index)?\.html?$", "", unquote(re.sub(r"(?i);jsessionid=[^/]*", "", parts.path))).rstrip(
        "/"
    )
    return f"{parts.netloc}{path}?{query}#{unquote(parts.fragment).partition('?')[0].strip('/')}"


def without_parameters(url: str, unwanted: Callable[[str, str], bool]) -> str:
    parts = urlsplit(url)
    pairs = parse_qsl(parts.query, keep_blank_values=True)
    kept = [pair for pair in pairs if not unwanted(*pair)]
    return url if kept == pairs else parts._replace(query=urlencode(kept)).geturl()


def is_lasting(url: str) -> bool:
    """A name with a build's hash changes at the next release."""
    return not re.search(r"(?i)[/._-](?=[a-z]*\d)[\da-z]{8,}[./]|/_next/data/", urlsplit(url).path)


def is_route(url: str) -> bool:
    """A single-page app's page, which only its scripts can show."""
    return urlsplit(url).fragment[:1] in ("/", "!")


def document_key(url: str) -> str:
    """The same for two links to one page, whichever section they name."""
    return address_key(url if is_route(url) else url.partition("#")[0])
