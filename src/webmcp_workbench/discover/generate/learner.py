"""Learning each request that might be the site's search, once."""

import json
from collections.abc import AsyncIterator

from webmcp_workbench.discover.drafts import draft_problems, query_input
from webmcp_workbench.discover.generate.candidate import Candidate
from webmcp_workbench.discover.generate.content import Content
from webmcp_workbench.discover.generate.from_data import Show, learn_data
from webmcp_workbench.discover.generate.from_pages import learn_pages
from webmcp_workbench.discover.generate.pages import Page
from webmcp_workbench.discover.generate.site import Connection, Dropped, Silent, Site
from webmcp_workbench.discover.generate.words import item_words, naming_words, rare_words

# For a site that shows nothing until it is searched. The results then supply better words.
_LAST_WORDS = ["the", "and", "e", "a"]
# A search may ignore those, or match only beginnings. These are English's commonest nouns and first letters.
_BLIND_WORDS = ["time", "s", "c", "home", "people", "year", "work"]


class Learner:
    def __init__(self, site: Site, content: Content) -> None:
        self.site, self.content = site, content
        self._learned: set[str] = set()
        self._spent: list[str] = []
        self.answering: set[str] = set()
        """The addresses that have answered with what may be results."""
        self.silent: set[str] = set()
        """Those that have answered, but with no results."""
        self.has_search = False
        """One has been proved, and a better one is being looked for."""
        self.has_links = False
        """Its results have links."""

    def words(self) -> list[str]:
        """Of several kinds in turn, as a search may know only bodies, only products or only names.

        The third is rare, so that the counts of results differ.
        """
        pages = self.content.pages
        rarest = sorted(item for page in pages[1:] for item in rare_words(page, pages)[:1])
        kinds = (self.content.seeds(), item_words(pages), [word for _, word in rarest], naming_words(pages))
        common, items, rare, names = ([w for w in kind if w not in self._spent] for kind in kinds)
        items = [word for word in items if word not in common[:1]]
        first = [*common[:1], *items[:1], *rare[:1], *names[:1], *common[1:2], *items[1:2], *common[2:4]]
        # After one round has found nothing, something that nearly any text holds is worth a turn.
        broad = [word for word in _LAST_WORDS[::2] if self._spent]
        last = [word for word in (*_LAST_WORDS, *_BLIND_WORDS) if word not in self._spent]
        return list(dict.fromkeys([*first[:3], *broad, *first[3:], *rare[1:2], *common[4:], *last]))

    def start_again(self, spent: list[str]) -> None:
        """With other words."""
        self._spent += spent
        self._learned.clear()

    async def learn(
        self, request: Connection, shown: Page | None = None, show: Show | None = None
    ) -> AsyncIterator[Candidate]:
        """``shown`` is what the page displayed after sending the request."""
        request = await self.site.without_session(request)
        if (key := json.dumps(request, sort_keys=True)) in self._learned or "{query}" not in key:
            return
        self._learned.add(key)
        kind = (
            "GraphQL"
            if "graphql" in request
            else {"http": "JSON", "html": "page"}.get(request["type"], "form")
        )
        how = {"page": "the results page", "form": "the search form of"}.get(kind, f"the {kind} request")
        how = f"{how} {request['url']}"
        self.site.progress(f"Trying {how}")
        words = list(dict.fromkeys([*([shown.word] if shown else []), *self.words()]))
        read = {} if request["type"] == "http" else {"rows": "html"}
        draft = {"name": "t", "description": "t", "effect": "read", "inputs": [query_input()]}
        try:
            if problems := draft_problems(draft | {"connection": request | read}):
                raise Dropped(f"It cannot be written as a connection. {problems[0].message}")
            links = [
                link.without(page.word)
                for page in (shown, *self.content.pages)
                if page
                for link in page.links
            ]
            learning = (
                learn_data(self.site, request, words, links, how, show)
                if request["type"] == "http"
                else learn_pages(self.site, self.content, request, words, how)
            )
            async for candidate in learning:
                self.answering.add(request["url"])
                yield candidate
        except Dropped as reason:
            self.silent.update([request["url"]] * isinstance(reason, Silent))
            self.site.drop("search", how, str(reason))
