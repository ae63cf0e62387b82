"""One run: look at the site, try each way to search until one is proved, and add the tools that go with it."""

import asyncio
import json
import time
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from typing import Unpack

from webmcp_workbench.browser.browser import Browser, using
from webmcp_workbench.check.capture import without_secrets
from webmcp_workbench.discover.clues import read_clues
from webmcp_workbench.discover.generate import trial
from webmcp_workbench.discover.generate.candidate import Candidate, Proven
from webmcp_workbench.discover.generate.companions import Companions, takes_id
from webmcp_workbench.discover.generate.content import Content
from webmcp_workbench.discover.generate.generation import Generation
from webmcp_workbench.discover.generate.learner import Learner
from webmcp_workbench.discover.generate.limits import MAX_BETTERING_SECONDS, MAX_SECONDS
from webmcp_workbench.discover.generate.proof import BEST_GRADE, ProvenSearch, SearchProof
from webmcp_workbench.discover.generate.site import Dropped, Silent, Site, exchanges, shown, whole
from webmcp_workbench.discover.generate.ways import Ways
from webmcp_workbench.discover.generate.wording import Wording, name_of
from webmcp_workbench.discover.ideas.gathering import gather
from webmcp_workbench.discover.ideas.looking import look
from webmcp_workbench.discover.recipes import Offer, Sight, offers_for
from webmcp_workbench.model.address import origin
from webmcp_workbench.model.errors import InputError, LimitExceeded, PageError, UnknownTool, Unreachable
from webmcp_workbench.model.suite import calls_in
from webmcp_workbench.model.sync import blocking
from webmcp_workbench.model.visit import PathLike, Visit, VisitOptions
from webmcp_workbench.verify.matching import trajectory_faults

_FAILURES = (Dropped, PageError, Unreachable, UnknownTool)
_IDEAS_SHOWN = 5


async def generate_async(
    url: PathLike | Visit,
    *,
    browser: Browser | None = None,
    progress: Callable[[str], object] = lambda _: None,
    recipes: bool = True,
    **options: Unpack[VisitOptions],
) -> Generation:
    """Tools for a site, each proved by calling it there. It changes nothing on the site, and writes no file.

    Raises a WorkbenchError if the site cannot be opened. That nothing could be proved is a result: see ``ok``.
    """
    began, visit = time.monotonic(), Visit.of(url, **options)
    if not visit.origin:
        raise InputError("A search needs a server. Serve the folder, and give its http:// address.")
    generation = Generation(visit.url)
    async with using(browser) as running:
        site = Site(visit, running, progress)
        progress(f"Opening {visit.url}")
        async with site.open(visit.url) as site.home:
            await _Run(site, generation, recipes).finish()
        if not generation.ok:
            progress("Gathering ideas")
            generation.ideas = await _best_ideas(site)
    generation.dropped, generation.requests = site.dropped, site.requests
    generation.seconds = round(time.monotonic() - began, 2)
    return without_secrets(generation, visit.secrets)


generate = blocking(generate_async)


async def _best_ideas(site: Site) -> list[dict[str, object]]:
    async with site.browser.tab() as tab:
        await tab.interceptor.guard(site.guard)
        sighting = await look(tab, site.visit.at(site.home.url), site.browser.version, lambda _: None)
    return [idea.to_json() for idea in gather(sighting).ideas[:_IDEAS_SHOWN]]


class _Run:
    def __init__(self, site: Site, generation: Generation, recipes: bool) -> None:
        self._site, self._generation, self._recipes = site, generation, recipes
        self._search: ProvenSearch | None = None
        self._proven: list[Proven] = []

    async def finish(self) -> None:
        await self._survey()
        for stage in (self._find_search, self._add_companions):
            try:
                async with asyncio.timeout(MAX_SECONDS):
                    await stage()
            except (LimitExceeded, TimeoutError) as limit:
                why = str(limit) or f"{MAX_SECONDS} s had passed."
                self._generation.notes.append(f"It stopped early. {why}")
            if self._search and not self._proven:
                self._keep(self._search.proven)
        if self._proven:
            await self._conclude()

    async def _survey(self) -> None:
        site, home = self._site, self._site.home
        await home.settle()
        visible = await shown(home)
        for quiet in (0.2, 0.5, 1):  # An app may still be starting.
            if len(visible.blocks) < 3 and not (visible.links or visible.css("input, button")):
                await home.settle(quiet)
                visible = await shown(home)
        request = home.tab.document_request(home.tab.frames.top)
        if request and (request.status or 0) >= 400:
            raise Unreachable(
                f"{home.url} answered HTTP {request.status}. Check the address, and any sign-in."
            )
        if not await home.tab.run('"modelContext" in document', isolated=True):
            raise InputError(
                f"{home.url} is not a secure page, so it can have no tools. Use https:// or localhost."
            )
        site.guard.origin, site.guard.arriving = origin(home.url), None
        self._start = await whole(home)
        self._loaded = await exchanges(home)
        self._served = next(
            (item.response.page() for item in self._loaded if item.request is request), self._start
        )
        self._clues = read_clues(self._start.html, home.url)

        # What is hidden, such as a closed menu, still links to pages. What is in a shadow root is only shown.
        self._content = Content(site, self._start if len(self._start.links) > len(visible.links) else visible)
        sight = Sight(
            self._start.url, self._start.html, self._clues, [r.url for r in home.tab.traffic.requests]
        )
        self._offers = offers_for(sight) if self._recipes else []
        site.progress("Reading some pages for the site's own words")
        await self._content.explore()
        if len(self._content.pages) < 3 or len(self._content.seeds()) < 8:
            await self._content.explore()
        name = name_of(self._content.pages, self._clues.site)
        self._wording = Wording(name, home.url, [tool.name for tool in await home.tools()])

    async def _find_search(self) -> None:
        learner = Learner(self._site, self._content)
        ways = Ways(
            learner,
            self._start,
            self._served,
            self._clues,
            [offer for offer in self._offers if offer.role == "search"],
        )
        for _ in range(2):
            words = learner.words()[:7]
            with suppress(TimeoutError):
                await self._prove_best(ways, learner)
            if self._search or not ways.found_any:
                break
            # The search may cover a part that has not been read yet, or garble answers that overlap.
            self._site.one_at_a_time = True
            self._content.add(await shown(self._site.home))
            await self._content.explore()
            learner.start_again(words)
        if not ways.found_any:
            self._generation.notes.append("No search box, search link or search address was found.")

    async def _prove_best(self, ways: Ways, learner: Learner) -> None:
        async with asyncio.timeout(None) as limit, aclosing(ways.candidates()) as candidates:
            async for candidate in candidates:
                # One that matches only titles, or lacks links or names, is kept in case there is nothing better.
                if search := await self._prove_search(candidate):
                    self._search = max(self._search or search, search, key=lambda found: found.grade)
                    learner.has_search, learner.has_links = True, self._search.has_links
                    if search.grade == BEST_GRADE:
                        return
                    limit.reschedule(
                        limit.when() or asyncio.get_running_loop().time() + MAX_BETTERING_SECONDS
                    )

    async def _prove_search(self, candidate: Candidate) -> ProvenSearch | None:
        self._site.progress(f"Proving {candidate.how}")
        candidate.connection = await self._site.without_session(candidate.connection)
        draft = self._wording.search(candidate)
        try:
            if any(secret in json.dumps(draft) for secret in self._site.visit.secrets):
                raise Dropped("Its request holds a part of your sign-in.")
            search = await SearchProof(self._site, self._content, candidate, draft).run()
        except _FAILURES as reason:
            self._site.drop("search", candidate.how, str(reason))
            spare = candidate.spare if isinstance(reason, Silent) else None
            found = await self._prove_search(spare) if spare else None
            candidate.proven = found is not None
            return found
        candidate.proven = True
        draft |= self._wording.search(candidate, search.only_titles)
        draft["inputs"][0]["example"] = search.findings[0].word
        return search

    async def _add_companions(self) -> None:
        self._site.progress("Proving the other tools")
        companions, search = Companions(self._site, self._content, self._wording), self._search
        if search:
            await self._try(
                "reader", "the site's own pages", companions.reader(search.findings, search.proven.name)
            )
        for offer in self._offers:
            if offer.role == "extra" and (extra := await self._prove_search(_candidate(offer))):
                self._keep(extra.proven)
        lists = [_candidate(offer) for offer in self._offers if offer.role == "list"]
        listed: set[str] = set()
        for candidate in [*lists, *companions.lists(self._loaded, self._content.pages[0])][:3]:
            if candidate.subject not in listed and await self._try(
                "list", candidate.how, companions.listing(candidate)
            ):
                listed.add(candidate.subject)
        source = next((tool for tool in self._proven if tool.draft["connection"]["type"] == "http"), None)
        if source and source.sample:
            found = [finding.row for finding in search.findings] if search and source is search.proven else []
            rows = found or source.sample.output["results"][:2]
            operations = [
                item for item in await self._content.operations(self._clues) if takes_id(item, rows[0])
            ]
            for operation in operations[:3]:
                if await self._try(
                    "detail", f"GET {operation.path}", companions.detail(operation, rows, source.name)
                ):
                    break

    async def _try(self, tool: str, how: str, proof: Awaitable[Proven]) -> bool:
        try:
            self._keep(await proof)
        except _FAILURES as reason:
            self._site.drop(tool, how, str(reason))
            return False
        return True

    def _keep(self, proven: Proven) -> None:
        self._proven.append(proven)
        self._wording.taken.append(proven.name)

    async def _conclude(self) -> None:
        """Each tool was proved alone. The script with all of them must pass too, by the suite that is saved."""
        site, generation = self._site, self._generation
        await trial.install(site.home, [tool.draft for tool in self._proven])
        site.lift_limit()
        for tool in list(self._proven):
            expected = tool.cases[0].expected
            try:
                made = [
                    await trial.call(site, site.home, e.name, **e.arguments or {}) for e in calls_in(expected)
                ]
                if faults := trajectory_faults(expected, made):
                    raise Dropped(f"A second call gave another answer: {faults[0]}")
            except _FAILURES as reason:
                site.drop(tool.name, tool.how, str(reason))
                self._proven.remove(tool)
        if not self._proven:
            return
        tools = [tool.draft for tool in self._proven]
        drafts = Companions(site, self._content, self._wording).drafts(
            [self._start, *self._content.pages[1:]]
        )
        generation.definition["tools"] = tools + drafts
        generation.script = trial.script_of(tools)
        generation.evals = [case.to_json() for tool in self._proven for case in tool.cases]
        generation.proofs = [tool.to_json() for tool in self._proven]
        if sample := self._proven[0].sample:
            generation.sample = {"tool": sample.tool, "input": sample.input, "output": sample.output}
        if self._search and self._search.only_titles:
            generation.notes.append("The search was only seen to match titles, and its description says so.")


def _candidate(offer: Offer) -> Candidate:
    return Candidate(offer.how, offer.connection, offer.output, subject=offer.subject)
