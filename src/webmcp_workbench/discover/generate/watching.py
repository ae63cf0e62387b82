"""Learning a search by typing in its box: from the request that it makes, the index that it loads, or the screen."""

from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from itertools import islice
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from webmcp_workbench.discover.addresses import bare_address
from webmcp_workbench.discover.clues import SearchTemplate
from webmcp_workbench.discover.drafts import filled_in, literal
from webmcp_workbench.discover.generate.boxes import SEARCH_WORDS
from webmcp_workbench.discover.generate.candidate import SOME_ROWS, Candidate
from webmcp_workbench.discover.generate.from_index import learn_index
from webmcp_workbench.discover.generate.learner import Learner
from webmcp_workbench.discover.generate.markup import tag_path
from webmcp_workbench.discover.generate.pages import Page
from webmcp_workbench.discover.generate.readings import page_output, readings, selectable, words_found
from webmcp_workbench.discover.generate.rows import Listing, find_listings, is_enough
from webmcp_workbench.discover.generate.signs import empty_sign
from webmcp_workbench.discover.generate.site import Dropped, exchanges, shown, whole
from webmcp_workbench.discover.generate.templates import (
    RequestTemplate,
    address_template,
    in_address,
)
from webmcp_workbench.discover.generate.typist import Done, Seen, Typist
from webmcp_workbench.discover.generate.words import NONSENSE, holds
from webmcp_workbench.model.address import origin
from webmcp_workbench.model.text import listing

Ask = Callable[[str, Done], Awaitable[Page]]

_WORDS_TRIED = 6


class Watcher:
    def __init__(self, learner: Learner, typist: Typist) -> None:
        self._learner, self._typist, self._site = learner, typist, learner.site
        self._unread: tuple[Page, dict[str, Any]] | None = None
        """A page that the box led to, and the keys that send the words there, while nothing reads its results."""
        self._worth_typing = True
        """More words may show results as they are typed, although the first showed none."""

    async def candidates(self) -> AsyncIterator[Candidate]:
        """A results page comes before suggestions, which are few and often match only titles."""
        typist = self._typist
        if len(self._learner.content.seeds()) < 8:  # An app may show its box before its content.
            await typist.watch("", lambda page: len(page.blocks) > 8, patience=0.4)
        self._blank, self._source = await shown(typist.live), await whole(typist.live)
        self._learner.content.add(self._blank)
        self._words = self._learner.words()[:_WORDS_TRIED]
        self._cookies = await typist.live.tab.run("document.cookie", isolated=True)
        try:
            typed = await self._type_until_results()
        except Dropped as reason:
            self._drop(reason)
            return
        in_page = _lists(typed.page, self._blank) and not typed.exchanges
        stages: list[Callable[[Seen], AsyncIterator[Candidate]]] = [self._after_sending, self._from_requests]
        stages.insert(0 if in_page else 2, self._from_typing)
        for stage in (self._from_all_results, *stages, self._by_following, self._from_typed_address):
            try:
                async for candidate in stage(typed):
                    yield candidate
            except Dropped as reason:
                self._drop(reason)

    def _drop(self, reason: Dropped) -> None:
        self._site.drop("search", f"the search box of {_on_site(self._typist.url)}", str(reason))

    async def _type_until_results(self) -> Seen:
        before, asking = self._blank, None
        for word in self._words:
            typed = await self._typist.type(word, partial(_lists, other=before))
            # Two words that find nothing leave the same screen.
            typed.changed = typed.page.html != self._blank.html or typed.changed
            # A single letter cannot be told from the rest of a request.
            asking = typed if typed.exchanges and (len(word) > 1 or not asking) else asking
            # A box may also filter a list that is already there.
            filters = len(typed.page.blocks) < len(self._blank.blocks) and holds(typed.page.text, word)
            if filters or _lists(typed.page, self._blank) or not (typed.changed or typed.exchanges):
                break
            before = typed.page
        # A box that has been seen to ask the server may only have been late with its last request.
        return asking or typed

    async def _from_all_results(self, typed: Seen) -> AsyncIterator[Candidate]:
        """Follows a link such as "See all results" under the suggestions."""
        word = typed.page.word
        for link in typed.page.links:
            parts = urlsplit(link.url)
            asks = word in dict(parse_qsl(parts.query)).values() and SEARCH_WORDS.search(parts.path)
            if asks and self._site.owns(link.url):
                template = SearchTemplate(link.url.replace(f"={word}", "={query}"))
                async for candidate in self._learner.learn(
                    {"type": "html"} | template.connection(link.url), typed.page
                ):
                    yield candidate
                async for candidate in self._from_address(link.url, word, None):
                    yield candidate
                return

    async def _after_sending(self, typed: Seen) -> AsyncIterator[Candidate]:
        typist, word = self._typist, typed.page.word
        await typist.resume(word, partial(_lists, other=self._blank))
        document, done = typist.live.tab.frames.top, partial(_lists, other=typed.page)
        after: dict[str, Any] = {"enter": True}
        sent = await typist.send(word, done, after)
        if not (sent.changed or sent.exchanges) and typist.box.button:
            sent = await typist.send(word, done, after := {"submit": typist.box.button})
        leaves = typist.live.tab.frames.top is not document
        # Enter may also open the first suggestion, with the word in its address for highlighting.
        suggested = {link.url for link in typed.page.links} - {link.url for link in self._blank.links}
        moved = (leaves or sent.page.url != typed.page.url) and sent.page.url not in suggested
        if moved:
            self._unread = sent.page, after | filled_in(navigates=leaves)
        self._worth_typing &= urlsplit(sent.page.url).path == urlsplit(typed.page.url).path
        served = moved and await self._is_served(sent.page)
        async for candidate in self._from_requests(sent, after):
            yield candidate
            self._unread = None if candidate.proven else self._unread
        address = bare_address(sent.page.url, sent.page.url)
        if served and address in self._learner.answering:
            self._unread = None
        if self._unread and sent.page.url != typed.page.url and in_address(sent.page.url, word):
            if served and address in self._learner.silent:
                self._unread = None  # The box would only lead to the address that is tried now.
            async for candidate in self._from_address(sent.page.url, word, sent.page):
                yield candidate
                self._unread = None if candidate.proven else self._unread
        stays = sent.page.url == typed.page.url and not leaves
        if stays and (sent.changed or not typed.changed) and self._may_show_more(sent):
            async for candidate in self._from_box(sent.page, after if sent.changed else {}):
                yield candidate

    async def _by_following(self, typed: Seen) -> AsyncIterator[Candidate]:
        """For a results page that only the box leads to: its address may lack the words, or hold them in code."""
        if not self._unread:
            return
        page, after = self._unread
        is_search = in_address(page.url, page.word) or SEARCH_WORDS.search(f"{page.url} {page.title}")
        if is_search or not self._learner.has_search:
            await self._typist.start_over()
            async for candidate in self._from_box(page, after):
                yield candidate

    async def _from_typed_address(self, typed: Seen) -> AsyncIterator[Candidate]:
        """Some boxes work only once on a page, but keep their words in its address."""
        url, word = typed.page.url, typed.page.word
        if not self._learner.has_search and in_address(url, word) and not in_address(self._blank.url, word):
            async for candidate in self._from_address(url, word, None):
                yield candidate

    async def _is_served(self, page: Page) -> bool:
        """Whether the page's scripts have added no link to what the server sent."""
        loaded = [
            item.response for item in await exchanges(self._typist.live) if item.response.url == page.url
        ]
        sent = {(tag_path(link.node), link.url) for response in loaded[-1:] for link in response.page().links}
        links = (link for link in page.links if link.label and link.url.partition("#")[0] != page.url)
        return bool(loaded) and all((tag_path(link.node), link.url) in sent for link in links)

    def _may_show_more(self, seen: Seen) -> bool:
        """The screen has no more than a request that has been proved, unless that gives no links."""
        if not (seen.exchanges and self._learner.has_search):
            return True
        shows_links = any(found.linked for found in find_listings([seen.page], self._blank)[:1])
        return shows_links and not self._learner.has_links

    async def _from_requests(
        self, seen: Seen, after: dict[str, Any] | None = None
    ) -> AsyncIterator[Candidate]:
        async def show(word: str) -> Page:
            await self._typist.start_over()
            return (await self._typist.type(word, partial(_lists, other=self._blank), after)).page

        # The latest first: an earlier request may hold only the start of the word.
        latest = seen.exchanges[::-1]
        for exchange in sorted(latest, key=lambda item: item.response.json() is None)[:3]:
            request, response = exchange.request, exchange.response
            kind = "http" if isinstance(response.json(), dict | list) else "html"
            if kind == "http" or request.mime_type == "text/html" or request.redirected:
                template = RequestTemplate(
                    seen.page.word, self._source, self._cookies, not self._site.signed_in
                )
                async for candidate in self._learner.learn(
                    template.connection(request, kind), seen.page, show
                ):
                    yield candidate

    async def _from_typing(self, typed: Seen) -> AsyncIterator[Candidate]:
        learner = self._learner
        untried = self._worth_typing and not (learner.has_search or learner.answering)
        if (typed.changed or untried) and self._may_show_more(typed):
            await self._typist.resume(typed.page.word, partial(_lists, other=self._blank))
            async for candidate in self._from_box(typed.page, {}):
                yield candidate

    async def _from_box(self, first: Page, after: dict[str, Any]) -> AsyncIterator[Candidate]:
        typist = self._typist
        self._worth_typing &= bool(after)

        navigates = "navigates" in after

        async def ask(word: str, done: Done) -> Page:
            if navigates:
                await typist.start_over()
            return (await typist.type(word, done, after)).page

        hits, miss = await self._compare(ask, first)
        async for candidate in self._from_index(hits, miss):
            yield candidate
        async for found, reading in self._readings(ask, hits, miss):
            words, output = words_found(found), page_output(reading, SOME_ROWS)
            ready = filled_in(empty=empty_sign(found.pages, miss)) if navigates else {"known": words[0]}
            box = {"input": typist.box.selector} | typist.opening | after | ready | {"wait": typist.wait}
            framed = {"type": "box", "url": literal(_on_site(typist.url))} | box | reading
            hidden = Candidate("the search box, in a hidden frame", framed, output, words)
            if not navigates:
                in_sight = {"type": "box"} | box | reading
                hidden.spare = Candidate("the search box of the open page", in_sight, output, words)
            yield hidden
            if hidden.proven:
                return

    async def _from_address(self, address: str, word: str, first: Page | None) -> AsyncIterator[Candidate]:
        """For a results page that its scripts fill in from the address."""
        typist, url = self._typist, address_template(_on_site(address), word)
        if not first and url.partition("?")[0] in self._learner.answering:
            return

        async def ask(word: str, done: Done) -> Page:
            self._site.guard.words.add(word)
            await typist.go(origin(address) + url.replace("{query}", word).replace("{{", "{"))
            await typist.live.settle()
            return await typist.watch(word, done)

        miss = await ask(NONSENSE, lambda page: False)
        hits, miss = await self._compare(ask, first or await ask(word, partial(_lists, other=miss)), miss)
        async for candidate in self._from_index(hits, miss):
            yield candidate
        async for found, reading in self._readings(ask, hits, miss):
            connection = (
                filled_in(type="box", url=url, wait=typist.wait, empty=empty_sign(found.pages, miss))
                | reading
            )
            how = f"the page {bare_address(address, address)}, in a hidden frame"
            yield (hidden := Candidate(how, connection, page_output(reading, SOME_ROWS), words_found(found)))
            if hidden.proven:
                return

    async def _from_index(self, hits: list[Page], miss: Page) -> AsyncIterator[Candidate]:
        loaded = await exchanges(self._typist.live)
        for found, *_ in islice(selectable(hits, miss), 2):
            for candidate in learn_index(loaded, found, self._typist.url):
                yield candidate

    async def _readings(
        self, ask: Ask, hits: list[Page], miss: Page
    ) -> AsyncIterator[tuple[Listing, dict[str, Any]]]:
        """A dropdown often draws a match in a title and a match in a body in different ways, so both are asked for."""
        asked = [page.word for page in hits]
        for word in [word for word in self._words[:2] if word not in asked][:1]:
            page = await ask(word, partial(_lists, other=hits[-1]))
            hits = hits + [page] * _is_list(page, miss)
        async for reading in readings(self._learner.content, hits, miss):
            yield reading

    async def _compare(self, ask: Ask, first: Page, miss: Page | None = None) -> tuple[list[Page], Page]:
        """Pages with results, one of them with several if possible, and a page with none."""
        before = miss = miss or await ask(NONSENSE, self._says_nothing_found)
        hits = [first] * _is_list(first, miss)
        for word in [word for word in self._words if word != first.word]:
            if is_enough(find_listings(hits, miss)):
                break
            before = await ask(word, partial(_lists, other=before))
            hits += [before] * _is_list(before, miss)
        if not any(selectable(hits, miss)):
            if hits and all(page.html == miss.html for page in hits) and await self._typist.is_late():
                return await self._compare(ask, await ask(first.word, partial(_lists, other=self._blank)))
            raise Dropped(
                f"It showed no results for {listing([page.word for page in hits or [first]], _WORDS_TRIED + 1)}."
            )
        return hits, miss

    def _says_nothing_found(self, page: Page) -> bool:
        return bool(empty_sign([self._blank], page, sure=True)) and not _lists(page, self._blank)


def _lists(page: Page, other: Page) -> bool:
    """Whether the page shows results that the other does not."""
    listings = find_listings([page], other)[:5]
    return any(found.shows_word or found.longest > 2 or (found.linked and found.named) for found in listings)


def _is_list(page: Page, miss: Page) -> bool:
    """It is not, if the search has gone straight on to its one result."""
    here, there = urlsplit(page.url), urlsplit(miss.url)
    return miss.word not in there.query or page.word in unquote(here.query) or here.path == there.path


def _on_site(url: str) -> str:
    return "/" + url.removeprefix(origin(url)).lstrip("/")
