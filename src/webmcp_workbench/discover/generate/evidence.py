"""What a search's answers have shown so far, judged against pages that were loaded apart from it."""

import asyncio
import html
import re
from collections import Counter
from dataclasses import dataclass
from itertools import product
from typing import Any

from webmcp_workbench.discover.generate.candidate import Row
from webmcp_workbench.discover.generate.content import Content
from webmcp_workbench.discover.generate.echoes import Echoes
from webmcp_workbench.discover.generate.markup import tag_path
from webmcp_workbench.discover.generate.pages import (
    Page,
    address_key,
    document_key,
    is_route,
)
from webmcp_workbench.discover.generate.site import Site
from webmcp_workbench.discover.generate.words import holds, is_sentence, naming_words, rare_words, words_in
from webmcp_workbench.model.actions import action_of


@dataclass(frozen=True, slots=True)
class Finding:
    """A word whose results hold a page that really has the word."""

    word: str
    row: Row
    foretold: bool
    """The word was taken from that page before the search was run."""

    @property
    def in_body(self) -> bool:
        return not holds(title_of(self.row), self.word)


def title_of(row: Row) -> str:
    return str(row.get("title") or next((value for value in row.values() if isinstance(value, str)), ""))


class Evidence:
    def __init__(self, site: Site, content: Content) -> None:
        self._site, self._content = site, content
        self.answers: dict[str, list[Row]] = {}
        self.findings: list[Finding] = []
        self.opened: dict[str, int] = {}
        """The status of each link that was opened."""
        self._pages: dict[str, Page] = {}
        self._misses: list[tuple[Page, bool]] = []
        self.echoes = Echoes()

    def identity(self, row: Row) -> str:
        """The same for one result, whichever word found it."""
        return address_key(self.echoes.removed_from(row["url"])) if row.get("url") else title_of(row)

    def pair(self) -> tuple[Finding, Finding] | None:
        """A foretold finding, and a finding of another page by another word."""
        foretold = sorted(
            (found for found in self.findings if found.foretold), key=lambda found: not found.in_body
        )
        pairs = ((one, two) for one, two in product(foretold, self.findings) if self._differ(one, two))
        # A link to another site is not opened. Beside links to the site's own pages, it proves nothing.
        has_own = any(self._opens(row) for rows in self.answers.values() for row in rows)
        return next((pair for pair in pairs if not (has_own and any(map(self._leaves, pair)))), None)

    @property
    def reads_bodies(self) -> bool:
        # A row that stands for itself cannot show the word that found it, if that is in a body which it lacks.
        unseen = any(
            not row.get("url") and not holds(title_of(row), word)
            for word, rows in self.answers.items()
            for row in rows[:1]
        )
        return unseen or any(finding.in_body for finding in self.findings)

    @property
    def exhausted(self) -> bool:
        """Words of the pages have failed, so the text of the links to them may be all there is to go by."""
        return len(self._misses) > 2

    @property
    def only_titles(self) -> bool:
        return not self.reads_bodies and any(not in_title for _, in_title in self._misses)

    async def weigh(self, word: str, rows: list[Row], source: Page | None = None) -> None:
        """Record an answer. ``source`` is the page that the word was taken from."""
        earlier = [row for answer in self.answers.values() for row in answer if not row.get("url")]
        self.answers[word] = rows
        self.echoes.learn(word, {row.get("url") or "" for row in rows})
        source = naming_words(self._content.pages).get(word, source)
        own = (row for row in rows if source and (self._is_row_of(source, row) or _names(row, source, word)))
        # A row with no link is its own page, which another word may already have shown to hold this one.
        again = (row for row in rows if row in earlier and holds(_as_page(row).text, word))
        named = {
            address_key(link.url)
            for page in self._content.pages
            for link in page.links[:300]
            if self.exhausted and holds(link.label, word)
        }
        linked = (row for row in rows if row.get("url") and self.identity(row) in named)
        if row := next(own, None) or next(again, None) or next(linked, None):
            if self._opens(row):
                self.opened[row["url"]] = (await self._content.response(row["url"])).status
            if self.opened.get(row.get("url", ""), 200) == 200:
                self.findings.append(Finding(word, row, True))
                return
        if source:
            self._misses.append((source, holds(source.headings, word)))
        opened = await self.browse(word, rows)
        self.findings += [Finding(word, row, False) for row, page in opened if holds(page.text, word)]

    async def page_of(self, row: Row, word: str) -> Page | None:
        """What a row leads to. A row with no link of the site stands for itself."""
        if (key := self.identity(row)) not in self._pages:
            page = await self._load(row, word) if self._opens(row) else _as_page(row)
            if page is None:
                return None
            self._pages[key] = page
        return self._pages[key]

    def next_word(self, body_only: bool = False, results_only: bool = False) -> tuple[str, Page] | None:
        """The word most likely to find just the page that it comes from."""
        pages = list({page.text: page for page in [*self._content.pages, *self._pages.values()]}.values())
        rows = [row for rows in self.answers.values() for row in rows]
        layouts = {_layout(page) for page in self._pages.values()}
        options: list[tuple[float, str, Page]] = []
        # Each word of a body that fails makes it likelier that only titles are searched.
        failed = sum(not in_title for _, in_title in self._misses) * (not self.reads_bodies)
        names = {} if body_only else naming_words(self._content.pages)
        for page in pages:
            if results_only and page not in self._pages.values():
                continue
            listed = any(self._is_row_of(page, row) for row in rows)
            doubt = 0 if listed else 1 if _layout(page) in layouts and page is not pages[0] else 3
            # A page of many short lines is a list of other pages.
            doubt += 2 * (len(page.blocks) > 3 * sum(map(is_sentence, page.blocks)) + 20 and not listed)
            doubt += 2 * sum(missed.text == page.text for missed, _ in self._misses)
            doubt += 3 * any(found.foretold and self._is_row_of(page, found.row) for found in self.findings)
            options += [(doubt + 1.5 - failed, word, page) for word in names if names[word] is page]
            for spread, word in rare_words(page, pages):
                options += [(doubt + min(spread, 3) + failed, word, page)] * (not holds(page.headings, word))
            for word in words_in(re.sub("[_-]", " ", page.headings))[:6] if not body_only else ():
                spread = sum(holds(other.headings, word) for other in pages) - 1
                options.append((doubt + min(2 * spread, 4) + 1.5, word, page))
        # A word that is on all the pages of an earlier answer would only repeat that answer.
        found = [self._pages[key].text for key in map(self.identity, rows) if key in self._pages]
        repeats = len(found) > 1 and any(finding.foretold for finding in self.findings) and not body_only
        unused = [
            (doubt + 4 * (repeats and all(holds(text, word) for text in found)), word, page)
            for doubt, word, page in options
            if word not in self.answers
        ]
        return min(unused, key=lambda option: option[0])[1:] if unused else None

    def label_words(self) -> list[str]:
        """For pages that do not show their own titles: words of the list that links to the results.

        Those that have had results come first, and then the rarest.
        """
        found = {self.identity(row) for rows in self.answers.values() for row in rows}
        links = [link for page in self._content.pages for link in page.links[:300]]
        kinds = {tag_path(link.node) for link in links if address_key(link.url) in found}
        labels = {link.label for link in links if tag_path(link.node) in kinds}
        counts = Counter(word for label in sorted(labels) for word in words_in(label))
        useful = (word for word in counts if self.answers.get(word) != [])
        return sorted(useful, key=lambda word: (word not in self.answers, counts[word]))

    async def next_title(self) -> tuple[str, Page] | None:
        """For pages that no single word tells apart. A site may put a label of its own before each title."""
        for row in [row for rows in self.answers.values() for row in reversed(rows[1:])][:6]:
            words = " ".join(re.findall(r"\w+", title_of(row).lower())[-3:])
            if (
                words not in self.answers
                and (page := await self.page_of(row, words))
                and holds(page.text, words)
            ):
                return words, page
        return None

    async def browse(self, word: str, rows: list[Row]) -> list[tuple[Row, Page]]:
        """Open the first row, and those with unlike titles, which are the likeliest to teach new words."""
        unlike = list({re.sub(r"\d+", "", title_of(row)): row for row in rows}.values())
        chosen = list({self.identity(row): row for row in [*rows[:1], *unlike[-2:]]}.values())
        pages = await asyncio.gather(*(self.page_of(row, word) for row in chosen))
        return [(row, page) for row, page in zip(chosen, pages, strict=True) if page]

    def _differ(self, one: Finding, two: Finding) -> bool:
        first, second = ([self.identity(row) for row in self.answers[found.word]] for found in (one, two))
        if one.word == two.word or self.identity(one.row) == self.identity(two.row):
            return False
        # A search for any of several words finds the same pages, but must put the named one first.
        ranked = " " in one.word and first[0] == self.identity(one.row) != second[0]
        return self.identity(one.row) not in second or self.identity(two.row) not in first or ranked

    def _leaves(self, finding: Finding) -> bool:
        return bool(finding.row.get("url")) and not self._site.owns(finding.row["url"])

    def _opens(self, row: Row) -> bool:
        return bool(row.get("url")) and self._site.owns(row["url"]) and not action_of(row["url"])

    def _is_row_of(self, page: Page, row: Row) -> bool:
        known = self._pages.get(self.identity(row))
        if known and known.text == page.text:
            return True
        url = row.get("url") or ""
        # A page that was drawn for one fragment is not the page of another.
        return (
            bool(url)
            and "#" not in page.url.partition("#/")[0]
            and document_key(self.echoes.removed_from(url))
            == document_key(self.echoes.removed_from(page.url))
        )

    async def _load(self, row: Row, word: str) -> Page | None:
        url = row["url"]
        response = await self._content.response(url)
        self.opened[url] = response.status
        if not response.ok:
            return None
        page = await self._content.fetched(url)
        if page is None:
            return _as_page(row)
        start = self._content.pages[0]
        in_app = is_route(url) or ("#" in url and document_key(url) == document_key(start.url))
        if in_app or not page.blocks or not (holds(page.text, word) or holds(page.text, title_of(row))):
            page = await self._content.rendered(url, word)
        self._content.add(page)
        return page


def _names(row: Row, page: Page, word: str) -> bool:
    """Whether a row with no link is the page's title. One that only completes the word is not."""
    parts = re.findall(r"\w+", title_of(row))
    return not row.get("url") and len(parts) > len(word.split()) and holds(page.headings, " ".join(parts))


def _as_page(row: dict[str, Any]) -> Page:
    texts = [html.escape(str(value).removesuffix("…")) for name, value in row.items() if name != "url"]
    title = html.escape(title_of(row))
    return Page(row.get("url") or "", f"<title>{title}</title>" + "".join(f"<p>{text}</p>" for text in texts))


def _layout(page: Page) -> str:
    heading = next(iter(page.css("h1") or page.css("h2") or page.css("p")), None)
    return tag_path(heading) if heading else ""
