"""Finding the results on a page, by comparing pages that have some with a page that has none."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import filterfalse, islice, pairwise, starmap, takewhile
from urllib.parse import parse_qsl, quote, unquote_plus, urlsplit

from webmcp_workbench.discover.generate.markup import (
    Node,
    ancestors,
    attribute,
    classes,
    elements,
    enclosing,
    is_divider,
    is_furniture,
    names_of,
    picture_text,
    same,
    spellings,
    tag_path,
    text_of,
)
from webmcp_workbench.discover.generate.pages import Link, Page, address_key, is_headed
from webmcp_workbench.discover.generate.words import holds
from webmcp_workbench.model.actions import action_of

_RESULTS = re.compile(r"(?i)result|hits?\b|search|match|suggest|listbox|option")
_ONE_RESULT = re.compile(r"(?i)(result|hit|item|card|product|post|entry|row|option)(\s|$|_[\w-]{4,8}\b)")
_ROW_TAGS = {"li", "tr", "article", "dt"}
_NEVER_ROWS = {"td", "th", "body", "main", "tbody", "thead", "ul", "ol", "dl"}
_OPTIONS = "[role=option], [role=menuitem]"
_ROUTE = re.compile(r"route|r|controller|module|mod|option|task|act(ion)?|a|dispatch|(main_)?page|p")
_ASIDE = re.compile(r"(?i)crumb|(^|[\s_-])(author|byline|user-?name|avatar)(\s|$)")
LINK_ON_SITE = "a[href^='/'], a[href^='.'], a[href]:not([href=''], [href^='#'], [href*=':'])"
_PREVIEW = re.compile(r"(?i)preview[-_]*(container|pane|panel|area)")
_PIECE = re.compile(r"[^/?&=#]+")
_LINKS_READ = 400


@dataclass(slots=True)
class Row:
    page: Page
    parts: list[Node]
    """The row's element, and any that follow it and belong to it."""
    link: Link | None

    @property
    def node(self) -> Node:
        return self.parts[0]

    @property
    def text(self) -> str:
        return text_of(*self.parts) or picture_text(self.node)


@dataclass(slots=True)
class Listing:
    """Elements of one kind that may be the results."""

    rows: list[Row] = field(default_factory=list)
    score: float = 0

    def on(self, page: Page) -> list[Row]:
        return [row for row in self.rows if row.page is page]

    @property
    def pages(self) -> list[Page]:
        return list(dict.fromkeys(row.page for row in self.rows))

    @property
    def linked(self) -> bool:
        return self.rows[0].link is not None

    @property
    def named(self) -> bool:
        """The site's own markup calls them results."""
        node = self.rows[0].node
        return any(
            _RESULTS.search(names_of(part))
            for part in islice((node, *ancestors(node)), 5)
            if part.tag != "body"
        )

    @property
    def siblings(self) -> bool:
        return any(row.parts[1:] for row in self.rows)

    @property
    def shows_word(self) -> bool:
        return any(holds(row.text, row.page.word) for row in self.rows)

    @property
    def longest(self) -> int:
        """The most rows on one page."""
        return max(len(self.on(page)) for page in {row.page for row in self.rows})


def find_listings(hits: Sequence[Page], miss: Page) -> list[Listing]:
    """What the pages in ``hits`` list and ``miss`` does not, the likeliest first."""
    groups: dict[object, Listing] = defaultdict(Listing)
    for page in hits:
        for key, row in (*_linked_rows(page, miss), *_plain_rows(page, miss), *_options(page, miss)):
            # Far down a long list, places are not counted, so its holder would be a row for every link.
            if not any(same(row.node, last.node) for last in groups[key].rows[-1:]):
                groups[key].rows.append(row)
    listings = [listing for listing in groups.values() if listing.linked or _is_plain_list(listing)]
    for listing in sorted(listings, key=lambda listing: -len(listing.rows))[:150]:
        _take_siblings(listing)
        listing.score = _score(listing)
    return sorted((listing for listing in listings if listing.score > 0), key=lambda listing: -listing.score)


def is_enough(listings: list[Listing]) -> bool:
    """Whether more words would teach nothing. Only a page with several results shows where one of them ends."""
    return any(
        best.longest > 1 and (best.shows_word or best.named or len({row.page for row in best.rows}) > 1)
        for best in listings[:1]
    )


def leads_to_search(url: str, search: str, word: str) -> bool:
    """Whether a link on the results page at ``search`` is another search: a filter, a next page or a suggestion."""
    link, page = urlsplit(url), urlsplit(search)
    # The parameter may hold a whole route, as in q=search/word.
    carriers = {
        name: value.lower().partition(word)[0]
        for name, value in parse_qsl(page.query)
        if word in value.lower()
    }
    values = [
        value
        for name, value in parse_qsl(link.query)
        if name in carriers and ("/" not in carriers[name] or value.lower().startswith(carriers[name]))
    ]
    # Such as "account:cash word", which narrows it.
    if any(f" {word}" in value.lower() and re.search(r"\w:\w", value) for value in values):
        return True
    prefix, in_path, _ = page.path.lower().partition(quote(word).lower())
    if in_path and prefix.strip("/"):
        return link.path.lower().startswith(prefix)
    # Some sites hand the words on to each result, under the same name.
    paths = [re.sub(r"(/page/\d+)?/?$", "", parts.path) for parts in (link, page)]
    # Where one script serves every page, a parameter says which it is.
    telling = {name for name, value in parse_qsl(page.query) if "search" in value and name not in carriers}
    routes = [
        {pair for pair in parse_qsl(parts.query) if pair[0] in telling or _is_route(*pair)}
        for parts in (link, page)
    ]
    return bool(values) and paths[0] == paths[1] and routes[0] <= routes[1] and not link.fragment


def _is_route(name: str, value: str) -> bool:
    return name == "id" or (bool(_ROUTE.fullmatch(name)) and not value.isdecimal())


def _masked(text: str, word: str) -> str:
    return unquote_plus(text).lower().replace(word, "\0") if word else unquote_plus(text).lower()


def _renumbering(miss: Page, page: Page) -> dict[str, str]:
    """A site may give each search a number or a token, which its links for sorting and paging repeat."""
    theirs, ours = (_PIECE.findall(one.url) for one in (miss, page))
    return dict(zip(theirs, ours, strict=True)) if miss.redirected and len(theirs) == len(ours) else {}


def _linked_rows(page: Page, miss: Page) -> Iterator[tuple[object, Row]]:
    changes = _renumbering(miss, page)
    # A menu holds the right title too, but in another place.
    old = {
        (tag_path(link.node), _masked(url, word))
        for link in miss.links
        for url in {link.url, _PIECE.sub(lambda piece: changes.get(piece[0], piece[0]), link.url)}
        for word in (miss.word, page.word)
    }
    new = (
        link
        for link in page.links
        if (tag_path(link.node), _masked(link.url, page.word)) not in old
        and not leads_to_search(link.url, page.url, page.word)
        and not action_of(link.url)
    )
    earlier: Link | None = None
    for link in islice(new, _LINKS_READ):
        # After a title, an excerpt or a "Read more" often links to the same page.
        if earlier and earlier.url == link.url and not is_headed(link):
            continue
        earlier = link if re.search(r"[^\W\d]{3}", link.label) and not _is_aside(link, link.node) else None
        steps: tuple[tuple[str | None, int], ...] = ()
        for node in islice((link.node, *ancestors(link.node)), 9):
            # A picture that links to the result is only a part of its row, unless the results are pictures.
            if node.tag not in _NEVER_ROWS and (link.label or text_of(node) or _is_in_gallery(link, node)):
                yield (_kind(node), steps), Row(page, [node], link)
                # Results that come in groups, such as products and then articles, share only their class.
                if (own := classes(node)) and not (_is_aside(link, node) or _is_term(node)):
                    yield (node.tag, own[0], steps), Row(page, [node], link)
                    # Results of several kinds differ inside, and are read by their first link.
                    if same(node.css_first("a[href]"), link.node):
                        yield (node.tag, own[0], len(steps)), Row(page, [node], link)
            steps = ((node.tag, _position(node)), *steps)


def _is_term(node: Node) -> bool:
    """A term may name the group of the results below it, and look just like them."""
    return node.parent is not None and node.parent.tag == "dt"


def _is_in_gallery(link: Link, node: Node) -> bool:
    """Whether nothing but the picture's own description names it."""
    alike = (other for other in elements(node.parent or node) if other.css_first("a[href] img[alt]"))
    return bool(link.name) and len(list(islice(alike, 2))) > 1 and not text_of(node.parent or node)


def _plain_rows(page: Page, miss: Page) -> Iterator[tuple[object, Row]]:
    """For results that are no links."""
    old = {_masked(text_of(node), miss.word) for node in miss.css("body *")[:3000] if not elements(node)}
    seen = set()

    def mentions(source: Page) -> Iterator[Node]:
        return (node for node in source.css("body *") if holds(node.text(deep=False), page.word))

    # The word came from the site, so the page may have held it before any search.
    held = {(tag_path(node), text_of(node)) for node in islice(mentions(miss), _LINKS_READ)}
    leaves = (node for node in mentions(page) if (tag_path(node), text_of(node)) not in held)
    for leaf in islice(filterfalse(is_divider, leaves), 100):
        for node in map(_first_line, islice((leaf, *ancestors(leaf)), 6)):
            if node.mem_id not in seen and node.tag not in _NEVER_ROWS and not node.css_first(LINK_ON_SITE):
                seen.add(node.mem_id)
                if _masked(text := text_of(node), page.word) not in old and len(text) > len(page.word) + 5:
                    yield _kind(node), Row(page, [node], None)


def _first_line(node: Node) -> Node:
    """In a table, a result may be a line of one class and then several of another."""
    lines = elements(node.parent) if node.tag == "tr" and node.parent and classes(node) else []
    if not lines or not (own := classes(lines[0])[:1]) or lines[0].css_first("th"):
        return node
    earlier = takewhile(lambda line: not same(line, node), lines)
    heads = [line for line in (*earlier, node) if classes(line)[:1] == own]
    is_pattern = len(lines) > 2 and all(classes(line)[:1] not in ([], own) for line in lines[1:3])
    return heads[-1] if is_pattern else node


def _options(page: Page, miss: Page) -> Iterator[tuple[object, Row]]:
    """Choices that a script acts on. Their role marks them, even where the word is only in the page behind them."""
    old = {(tag_path(node), _masked(text_of(node), miss.word)) for node in miss.css(_OPTIONS)}
    for node in page.css(_OPTIONS)[:_LINKS_READ]:
        new = (tag_path(node), _masked(text_of(node), page.word)) not in old
        if new and not any(part.tag == "a" for part in (*node.css("a[href]"), *ancestors(node))):
            yield ("option", *_kind(node)), Row(page, [node], None)


def _is_plain_list(listing: Listing) -> bool:
    # One line with the word in it may only be repeating the question.
    return listing.longest > 1 or listing.rows[0].node.tag in _ROW_TAGS


def _kind(node: Node) -> tuple[object, ...]:
    parent = node.parent or node
    own = [] if node.tag in _ROW_TAGS else classes(node)[:1]
    return tag_path(node), spellings(parent)[0] if classes(parent) else "", *own


def _position(node: Node) -> int:
    count, before = 0, node.prev
    while before is not None and count < 30:
        count, before = count + (before.tag == node.tag), before.prev
    return count


def _take_siblings(listing: Listing) -> None:
    """A ``dt`` owns the ``dd`` after it, a bare heading its paragraph, and a title line the unlike lines after it."""
    first = listing.rows[0].node
    own = classes(first)[:1] if first.tag in ("p", "div", "tr") else []
    if not own and first.tag not in ("dt", "a", "h2", "h3", "h4", "h5"):
        return
    members = {row.node.mem_id for row in listing.rows}

    def begins_row(node: Node) -> bool:
        return node.tag == first.tag and (node.mem_id in members or set(own) <= set(classes(node)))

    after = []
    for row in listing.rows:
        parts, node = [], row.node.next
        while node is not None and not begins_row(node):
            parts += [node] * node.is_element_node
            node = node.next
        after.append((parts, node is not None))
    between = [parts for parts, followed in after if followed]
    # Links that each have a parent to share are the parts of cards, and no flat list.
    parents = {row.node.parent.mem_id for row in listing.rows if row.node.parent}
    between *= len(parents) == len({row.page for row in listing.rows})
    if first.tag == "dt" or (between and all(text_of(*parts) for parts in between)):
        for row, (parts, _) in zip(listing.rows, after, strict=True):
            row.parts += parts


def _score(listing: Listing) -> float:
    distinct = {(row.page, address_key(row.link.url) if row.link else row.text): row for row in listing.rows}
    # A link that many rows repeat is their author or category. Two lists may each have a page once.
    total: float = sum(map(_merit, distinct.values())) * min(1, 2 * len(distinct) / len(listing.rows))
    node, link = listing.rows[0].node, listing.rows[0].link
    if link and (_is_aside(link, node) or all(map(_is_section, islice(distinct.values(), 12)))):
        total *= 0.25
    # A group with one result in it looks like that result.
    if link and any(part.tag == "li" for part in _between(link, node)):
        total *= 0.6
    total *= 0.3 if _are_cells(listing) else 1
    # A preview of the best result brings that page's own links along.
    total *= 0.1 if any(_PREVIEW.search(names_of(above)) for above in ancestors(node)) else 1
    total *= 1.3 if listing.named else 0.3 if any(map(is_furniture, (node, *ancestors(node)))) else 1
    total *= 1.1 if node.tag in _ROW_TAGS else 1.05 if _ONE_RESULT.search(names_of(node)) else 1
    return total * (1 if listing.linked else 0.4) * (not _is_container(listing))


def _are_cells(listing: Listing) -> bool:
    """Whether two share a line of a table with headings, where each line is one record."""
    lines = [enclosing(row.node, "tr") for row in listing.rows[:4]]
    table = lines[0] and enclosing(lines[0], "table")
    return bool(table and table.css_first("thead")) and any(starmap(same, pairwise(lines)))


def _between(link: Link, row: Node) -> list[Node]:
    """What holds the link, within its row."""
    return list(takewhile(lambda node: not same(node, row), (link.node, *ancestors(link.node))))[1:]


def _is_aside(link: Link, row: Node) -> bool:
    """Such as a result's breadcrumbs."""
    within = [link.node, *_between(link, row), row]
    return any(node.tag == "nav" or _ASIDE.search(names_of(node)) for node in within)


def _is_section(row: Row) -> bool:
    """Whether it is a match within a page that is itself listed, just above."""
    address, _, fragment = attribute(row.link.node, "href").partition("#") if row.link else ("", "", "")
    around = (node for node in islice(ancestors(row.node), 3) if address and fragment)
    heads = (node.css_first("a[href]") for node in around)
    return any(
        head and attribute(head, "href") == address and tag_path(head) != tag_path(row.link.node)
        for head in heads
        if row.link
    )


def _is_container(listing: Listing) -> bool:
    """Whether its "rows" are really lists: one holds more links of a kind than there are rows."""

    def targets(row: Row, own: Link) -> set[str]:
        kind = tag_path(own.node), classes(own.node)
        alike = (node for node in row.node.css("a[href]")[:40] if (tag_path(node), classes(node)) == kind)
        return {re.sub("(?<=.)#.*", "", attribute(node, "href")) for node in alike}

    # With one row to a page, only the markup tells a result from the list that holds it.
    if listing.longest == 1 and (row := listing.rows[0]).link and not same(row.node, row.link.node):
        between = _between(row.link, row.node)
        if row.node.tag not in _ROW_TAGS and any(node.tag in ("ul", "ol", "dl") for node in between):
            return True
    most = max((len(targets(row, row.link)) for row in listing.rows[:20] if row.link), default=0)
    return most > listing.longest and listing.longest < 4 and listing.rows[0].node.tag not in _ROW_TAGS


def _merit(row: Row) -> float:
    text, word = row.text, row.page.word
    if not text:
        return 0
    merit = 1 + 2 * holds(text, word) + min(len(text), 300) / 300
    if link := row.link:
        merit += min(len(link.label), 30) / 30 + 0.5 * holds(link.label, word) + 0.5 * is_headed(link)
        merit *= 1 if link.label else 0.7
    return merit
