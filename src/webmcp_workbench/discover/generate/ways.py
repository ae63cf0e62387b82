"""Every way in which the site might be searched, the quickest and soundest first."""

import re
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing
from dataclasses import replace
from urllib.parse import urlsplit

from webmcp_workbench.discover.addresses import resolve
from webmcp_workbench.discover.clues import Clues, read_opensearch
from webmcp_workbench.discover.controls import fillable, kind_of, label_of, quoted
from webmcp_workbench.discover.forms import FILTER, OTHER, FormReading, read_form
from webmcp_workbench.discover.generate.boxes import (
    FOR_WORDS,
    SEARCH_WORDS,
    Box,
    find_boxes,
    find_openers,
    subject_in,
)
from webmcp_workbench.discover.generate.candidate import Candidate
from webmcp_workbench.discover.generate.learner import Learner
from webmcp_workbench.discover.generate.markup import ancestors, names_of
from webmcp_workbench.discover.generate.pages import Page, address_key, is_route
from webmcp_workbench.discover.generate.site import Dropped
from webmcp_workbench.discover.generate.templates import from_form
from webmcp_workbench.discover.generate.typist import Typist
from webmcp_workbench.discover.generate.watching import Watcher
from webmcp_workbench.discover.naming import plain_words
from webmcp_workbench.discover.recipes import Offer
from webmcp_workbench.model.actions import action_of
from webmcp_workbench.model.errors import PageError, Unreachable
from webmcp_workbench.source.page import read_page


class Ways:
    def __init__(
        self, learner: Learner, start: Page, served: Page, clues: Clues, offers: list[Offer]
    ) -> None:
        self._learner, self._site, self._content = learner, learner.site, learner.content
        self._start, self._served, self._clues, self._offers = start, served, clues, offers
        self._boxes: set[Box] = set()
        self.found_any = False
        """The site has a search box or a search address, whatever came of it."""

    async def candidates(self) -> AsyncGenerator[Candidate]:
        for offer in self._offers:
            self.found_any = True
            if offer.output:
                yield Candidate(offer.how, offer.connection, offer.output, subject=offer.subject)
            else:
                async for candidate in self._learner.learn(offer.connection):
                    candidate.how, candidate.subject = offer.how, offer.subject
                    yield candidate
        async for page in self._places():
            # Scripts may take a part of a form away, or add the whole of it.
            for version in (self._served, page) if page is self._start else (page,):
                async for candidate in self._from_forms(version):
                    yield candidate
            async with aclosing(self._by_typing(page.url)) as typed:
                async for candidate in typed:
                    yield candidate
            if page is self._start:
                async for candidate in self._from_published():
                    yield candidate

    async def _places(self) -> AsyncIterator[Page]:
        """The start page, the pages that it calls search pages, and then any other that may have a box."""
        start = self._start
        linked = [
            link.url
            for page in self._content.pages
            for link in page.links
            if (len(link.label) < 25 and SEARCH_WORDS.search(link.label))
            or re.search(r"/search(/|\.\w+)?$", urlsplit(link.url).path)
        ]
        guesses = [resolve(start.url, path) for path in ("search/", "/search", "/")]
        seen = {address_key(start.url)}
        # Where the start page has only a link to the search, that is followed first.
        has_box = bool(find_boxes(start)) or not linked
        if has_box:
            yield start
        for urls in (dict.fromkeys([*self._clues.search_pages, *linked]), guesses):
            for url in [url for url in urls if self._site.owns(url) and not action_of(url)][:3]:
                if address_key(url) not in seen:
                    seen.add(address_key(url))
                    page = Page(url, "") if is_route(url) else await self._content.fetched(url)
                    if page and (urls is not guesses or self._is_another_place(page)):
                        seen.add(page.key)
                        yield page
            if not has_box:
                has_box = True
                yield start
        if not self.found_any:
            for page in [page for page in self._content.pages[1:] if find_boxes(page)][:1]:
                yield page

    def _is_another_place(self, page: Page) -> bool:
        """Many sites answer any address with their start page."""
        return bool(find_boxes(page) or find_openers(page)) and page.blocks != self._served.blocks

    async def _from_forms(self, page: Page) -> AsyncIterator[Candidate]:
        facts = read_page(page.html, page.url)
        readings = [
            _among_filters(_in_any_language(read_form(form, facts.base)), page) for form in facts.forms
        ]
        for reading in sorted((reading for reading in readings if reading.query), key=_doubt)[:3]:
            self.found_any = True
            requests = from_form(reading, page)
            if requests and not self._site.owns(reading.action):
                self._site.drop(
                    "search", f"the search form of {page.url}", "It sends visitors to another site."
                )
            elif requests and reading.query:
                self._site.guard.search_forms.add(reading.action.partition("?")[0])
                # The address may answer with data, if that is asked for.
                as_data = {"type": "http", "headers": {"Accept": "application/json"}}
                requests += [request | as_data for request in requests[:1] if request["type"] == "html"]
                for request in requests:
                    async for candidate in self._learner.learn(request):
                        candidate.subject = subject_in(label_of(reading.query))
                        yield candidate

    async def _by_typing(self, url: str) -> AsyncGenerator[Candidate]:
        self._site.progress("Looking for a search box")
        try:
            async with self._site.open(url) as live:
                typist = Typist(self._site, live)
                async with aclosing(typist.boxes()) as boxes:
                    async for box in boxes:
                        # A box that is on every page would only give the search that it has already given.
                        if self._learner.has_search and box in self._boxes:
                            break
                        self._boxes.add(box)
                        self.found_any = True
                        self._site.progress("Typing in the search box")
                        async for candidate in Watcher(self._learner, typist).candidates():
                            candidate.subject = box.subject
                            yield candidate
        except (Dropped, PageError, Unreachable) as reason:
            self._site.drop("search", f"the search of {url}", str(reason))

    async def _from_published(self) -> AsyncIterator[Candidate]:
        """JSON-LD, OpenSearch and OpenAPI."""
        templates = list(self._clues.search_actions)
        for url in self._clues.opensearch[:2]:
            templates += read_opensearch((await self._content.response(url)).text, url)
        requests = [
            {"type": "html" if "html" in template.type else "http"} | template.connection(self._start.url)
            for template in templates
            if self._site.owns(template.url) and re.search("html|/json", template.type)
        ]
        for operation in await self._content.operations(self._clues):
            connection, inputs = operation.draft["connection"], operation.draft.get("inputs", [])
            required = {item["name"] for item in inputs if item.get("required")}
            query = {name: value for name, value in connection.get("query", {}).items() if value == "{query}"}
            if query and required <= {"query"} and operation.draft["name"].startswith("search"):
                requests.append({"type": "http", "url": connection["url"], "query": query})
        for request in requests[:4]:
            self.found_any = True
            async for candidate in self._learner.learn(request):
                yield candidate


def _in_any_language(reading: FormReading) -> FormReading:
    """One box, and a button with just the word for "search". A second word might be "save"."""
    controls = fillable(reading.form)
    says_search = " " not in reading.button and SEARCH_WORDS.match(reading.button)
    is_search = (
        reading.purpose is OTHER and says_search and list(map(kind_of, controls)) in (["text"], ["search"])
    )
    return replace(reading, query=controls[0]) if is_search else reading


def _among_filters(reading: FormReading, page: Page) -> FormReading:
    """A form of many filters may have one for the name or the title."""
    for control in fillable(reading.form) if not reading.query else ():
        name = control.attributes.get("name", "")
        if kind_of(control) in ("text", "search") and FOR_WORDS.match(" ".join(plain_words(name))):
            around = (above for node in page.css(f"input[name={quoted(name)}]") for above in ancestors(node))
            in_panel = any(SEARCH_WORDS.search(names_of(above)) for above in around if above.tag != "body")
            if reading.purpose is FILTER or (
                reading.purpose is OTHER and reading.method == "GET" and in_panel
            ):
                return replace(reading, query=control)
    return reading


def _doubt(reading: FormReading) -> tuple[bool, bool]:
    attributes = reading.query.attributes if reading.query else {}
    said = " ".join([*attributes.values(), *reading.form.attributes.values()])
    return not SEARCH_WORDS.search(said), reading.scripted
