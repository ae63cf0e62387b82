"""Proving a search, by native calls of its exported script."""

import asyncio
import json
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from webmcp_workbench.discover.drafts import Draft
from webmcp_workbench.discover.generate import trial
from webmcp_workbench.discover.generate.candidate import Candidate, Proven, Row
from webmcp_workbench.discover.generate.content import Content, is_page
from webmcp_workbench.discover.generate.evidence import Evidence, Finding, title_of
from webmcp_workbench.discover.generate.markup import ancestors, is_furniture
from webmcp_workbench.discover.generate.pages import address_key
from webmcp_workbench.discover.generate.site import Dropped, Silent, Site
from webmcp_workbench.discover.generate.titles import is_name
from webmcp_workbench.discover.generate.words import NONSENSE, holds, item_words
from webmcp_workbench.model.call import Call
from webmcp_workbench.model.limits import OUTPUT_BUDGET
from webmcp_workbench.model.suite import Case, Expected
from webmcp_workbench.model.text import listing, plural, shorten

BEST_GRADE = 2.5

_WORDS_TRIED = 8
_HEADING = re.compile(r"(?i)\b(results?|matches|found)\b")
# The page may write the words into a query language, in another way when there are several.
_IN_EXPRESSION = re.compile(r'[^"/=]\{query\}')


@dataclass(slots=True)
class ProvenSearch:
    proven: Proven
    findings: tuple[Finding, Finding]
    reads_bodies: bool
    """A word that is not in a page's title has found it."""
    only_titles: bool
    """Such words were tried, and found nothing."""

    @property
    def grade(self) -> float:
        has_names = any(is_name(title_of(finding.row)) for finding in self.findings)
        return self.reads_bodies + self.has_links + has_names / 2

    @property
    def has_links(self) -> bool:
        return all(finding.row.get("url") for finding in self.findings)


class SearchProof:
    """``run`` raises ``Dropped`` at the first check that fails."""

    def __init__(self, site: Site, content: Content, candidate: Candidate, draft: Draft) -> None:
        self._site, self._content, self._candidate = site, content, candidate
        self._proven = Proven(draft, candidate.how)
        self._evidence = Evidence(site, content)
        self._calls: dict[str, Call] = {}

    async def run(self) -> ProvenSearch:
        word, rows = await self._first_results()
        self._evidence.echoes.parameters.update(await self._site.sessions())
        # It mostly waits for another tab, so the other checks run meanwhile.
        deep = asyncio.ensure_future(self._from_deep_page(word, rows))
        try:
            known, second = await self._check(word, rows)
            self._proven.checks["It works from a deep page"] = await deep
        finally:
            deep.cancel()
            await asyncio.gather(deep, return_exceptions=True)
        self._proven.cases = [self._case(known), self._case(second), self._empty_case()]
        self._proven.sample = self._calls[known.word]
        return ProvenSearch(
            self._proven, (known, second), self._evidence.reads_bodies, self._evidence.only_titles
        )

    async def _check(self, word: str, rows: list[Row]) -> tuple[Finding, Finding]:
        # Straight after a word with results, so that stale ones would show.
        if wrong := await self._ask(NONSENSE):
            raise Dropped(f'Nonsense finds "{shorten(title_of(wrong[0]), 60)}", so its rows are not results.')
        await self._evidence.weigh(word, rows)
        known, second = await self._two_findings()
        self._check_titles()
        checks = self._proven.checks
        checks["A known word finds its page"] = _told(known)
        checks["A second word finds another"] = _told(second)
        checks["Nonsense finds nothing"] = f'"{NONSENSE}" gave no rows'
        if _IN_EXPRESSION.search(json.dumps(self._candidate.connection)):
            await self._call(both := f"{known.word} {second.word}")
            checks["Several words can be given"] = f'"{both}" was answered'
        checks["Links open"] = self._links()
        checks["Menus are not results"] = await self._no_furniture()
        if paging := await self._paging():
            checks["Later rows can be reached"] = paging
        longest = max(len(made.output_text) for made in self._calls.values())
        checks["The reply fits"] = f"at most {longest:,} of {OUTPUT_BUDGET:,} characters"
        return known, second

    async def _call(self, word: str, **more: int) -> Call:
        return await trial.call(self._site, self._site.home, self._proven.name, query=word, **more)

    async def _ask(self, word: str) -> list[Row]:
        traffic, connection = self._site.home.tab.traffic, self._candidate.connection
        since = traffic.count
        made = await self._call(word)
        led_away = not made.output["results"] and any(hop.redirected for hop in traffic.since(since))
        learn = self._candidate.learn_single
        if led_away and learn and "single" not in connection and (single := await learn(word)):
            connection["single"] = single  # The draft holds this same connection.
            await trial.install(self._site.home, [self._proven.draft])
            made = await self._call(word)
        self._calls[word] = made
        return list(made.output["results"])

    async def _first_results(self) -> tuple[str, list[Row]]:
        await trial.install(self._site.home, [self._proven.draft])
        words = self._candidate.words[:2] or self._content.seeds()[:_WORDS_TRIED]
        try:
            for word in words:
                if rows := await self._ask(word):
                    return word, rows
        except Dropped as failure:
            raise Silent(failure) from None
        tried = listing([f'"{word}"' for word in words], _WORDS_TRIED)
        raise Silent(f"It finds nothing for {tried}." if words else "The site shows no words to try it with.")

    async def _two_findings(self) -> tuple[Finding, Finding]:
        evidence = self._evidence
        for turn in range(_WORDS_TRIED):
            if evidence.exhausted and not evidence.findings:
                await self._weigh_labels(evidence.label_words())
            if evidence.pair():
                break
            if turn == 2:
                await asyncio.gather(self._content.explore(), self._browse_later_rows())
            # A word that many pages or titles have may turn up new ones.
            if turn in (2, 5):
                broad = self._content.seeds() if turn == 2 else item_words(self._content.pages)
                word = next((word for word in broad if word not in evidence.answers), "e")
                await evidence.weigh(word, await self._ask(word))
            choice = (await evidence.next_title() if turn in (3, 6) else None) or evidence.next_word()
            if choice := choice or await evidence.next_title():
                await evidence.weigh(choice[0], await self._ask(choice[0]), choice[1])
        await self._widen()
        await self._weigh_labels([w for w in item_words(self._content.pages) if w not in evidence.answers])
        for _ in range(2):
            if (
                evidence.pair()
                and not evidence.reads_bodies
                and (choice := evidence.next_word(body_only=True))
            ):
                await evidence.weigh(choice[0], await self._ask(choice[0]), choice[1])
        if pair := evidence.pair():
            return pair
        self._links()
        if not any(finding.foretold for finding in evidence.findings):
            raise Dropped(f"No word from a page found that page. It tried {listing(evidence.answers, 9)}.")
        raise Dropped(f"No second word found another page. It tried {listing(evidence.answers, 9)}.")

    async def _widen(self) -> None:
        """The pages found so far may be too alike to tell apart. A word that they share may lead to others."""
        evidence = self._evidence
        if evidence.pair() or not any(finding.foretold for finding in evidence.findings):
            return
        for word in [word for word in self._content.seeds() if word not in evidence.answers][:3]:
            evidence.answers[word] = await self._ask(word)
        for word, rows in evidence.answers.items():
            await evidence.browse(word, rows)
        for _ in range(2):
            if not evidence.pair() and (choice := evidence.next_word(results_only=True)):
                await evidence.weigh(choice[0], await self._ask(choice[0]), choice[1])

    async def _weigh_labels(self, words: list[str]) -> None:
        evidence = self._evidence
        for word in words[:5]:
            if evidence.exhausted and not evidence.pair():
                await evidence.weigh(word, evidence.answers.get(word) or await self._ask(word))

    async def _browse_later_rows(self) -> None:
        """The first rows may all be alike."""
        made = next((made for made in self._calls.values() if "next_offset" in made.output), None)
        rows: list[Row] = []
        for _ in range(4):
            if made and (offset := made.output.get("next_offset")):
                made = await self._call(made.input["query"], offset=offset)
                rows += made.output["results"]
        if made and rows:
            await self._evidence.browse(made.input["query"], rows)

    def _check_titles(self) -> None:
        evidence = self._evidence
        rows = {evidence.identity(row): row for rows in evidence.answers.values() for row in rows}
        titles = [title_of({k: v for k, v in row.items() if k != "url"}) for row in rows.values()]
        if sum(map(bool, titles)) * 2 <= len(titles):
            raise Dropped("Its rows have no titles.")
        if not all(any(row.values()) for row in rows.values()):
            raise Dropped("One of its rows is empty, so not all of them are results.")
        bare = [row for row in rows.values() if title_of(row).isdecimal() and row.keys() <= {"title", "url"}]
        if len(bare) * 2 > len(rows):
            raise Dropped("Most of its rows are only a number, as of a line or a page.")
        if len(set(titles)) == 1:
            raise Dropped(f'Each of its rows has the title "{shorten(titles[0], 60)}".')

    def _links(self) -> str:
        opened = self._evidence.opened
        broken = [url for url, status in opened.items() if not 200 <= status < 300]
        if len(broken) * 2 >= len(opened) > 0:
            raise Dropped(
                f"Its links do not open: {shorten(broken[0], 150)} has the status {opened[broken[0]]}."
            )
        if opened:
            return f"{len(opened) - len(broken)} of {plural(len(opened), 'link')} that were tried"
        linked = any(row.get("url") for rows in self._evidence.answers.values() for row in rows)
        return "none was tried, as they lead to other sites" if linked else "the site's results have no links"

    async def _no_furniture(self) -> str:
        identity = self._evidence.identity
        answers = {word: rows for word, rows in self._evidence.answers.items() if rows}
        for word, rows in answers.items():
            for row in rows:
                if row.get("url") and rows.count(row) >= max(3, len(rows) / 3):
                    raise Dropped(f'It repeats "{shorten(title_of(row), 60)}" among the rows for "{word}".')
        firsts = [rows[0] for rows in answers.values()]
        if all(not row.get("url") and _HEADING.search(title_of(row)) for row in firsts):
            raise Dropped(f'Its first row is only a heading: "{shorten(title_of(firsts[0]), 60)}".')
        menu = {
            address_key(link.url)
            for link in self._content.pages[0].links
            if any(map(is_furniture, ancestors(link.node)))
        }
        always = set.intersection(*({identity(row) for row in rows} for rows in answers.values()))
        for row in [row for row in next(iter(answers.values())) if identity(row) in always & menu][:2]:
            page = await self._evidence.page_of(row, "")
            if not page or not any(holds(page.text, word) for word in answers):
                raise Dropped(f'It gives the menu\'s "{shorten(title_of(row), 60)}" for every word.')
        return f"no stray menu or footer link in the answers to {plural(len(answers), 'word')}"

    async def _paging(self) -> str | None:
        """A false total shows where it promises rows that do not exist, which is likeliest after the fewest."""
        continued = [made for made in self._calls.values() if made.output.get("next_offset")]
        if not continued:
            return None
        made = min(continued, key=lambda made: made.output["count"])
        word, offset = made.input["query"], made.output["next_offset"]
        later = await self._call(word, offset=offset)
        if later.output["results"] in ([], made.output["results"]):
            raise Dropped(f'It promises more rows for "{word}", and gives none.')
        return f'"{word}" went on from row {offset + 1}'

    async def _from_deep_page(self, word: str, rows: list[Row]) -> str:
        """Relative addresses, and what only the start page has, fail here."""
        urls = [row.get("url") or "" for row in rows[:3]] + [page.url for page in self._content.pages]
        own = [url for url in urls if self._site.owns(url) and is_page(url)]
        start = address_key(self._site.home.url)
        url = max(own, key=lambda url: (address_key(url) != start, urlsplit(url).path.count("/")))
        async with self._site.open(url, trial.script_of([self._proven.draft])) as page:
            await page.settle()
            made = await trial.call(self._site, page, self._proven.name, query=word)
        identity = self._evidence.identity
        if not set(map(identity, rows)) & set(map(identity, made.output["results"])):
            raise Dropped(f'On {shorten(url, 150)}, "{word}" no longer finds its pages.')
        return url

    def _case(self, finding: Finding) -> Case:
        rows = self._evidence.answers[finding.word]
        result: dict[str, Any] = {"count": {"$gte": 1}}
        # A list must match in full, so a long one would fail whenever the site gains a page.
        if len(rows) <= 3:
            wanted = dict(list(finding.row.items())[:1])
            result = {"results": [wanted if row is finding.row else {} for row in rows]}
        expected = Expected(self._proven.name, {"query": finding.word}, result=result)
        return Case.asking(f'Search this site for "{finding.word}".', [expected], name=_told(finding))

    def _empty_case(self) -> Case:
        expected = Expected(self._proven.name, {"query": NONSENSE}, result={"count": 0})
        return Case.asking(f'Search this site for "{NONSENSE}".', [expected], name="Nonsense finds nothing")


def _told(finding: Finding) -> str:
    return f'"{finding.word}" finds "{shorten(title_of(finding.row), 80)}"'
