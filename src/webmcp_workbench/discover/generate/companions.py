"""The tools beside search: a page reader, lists, details, and drafts of the forms that change things."""

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any
from urllib.parse import urlsplit

from webmcp_workbench.discover.addresses import bare_address, parameters
from webmcp_workbench.discover.credentials import is_secret
from webmcp_workbench.discover.drafts import Draft, draft_problems, filled_in, literal
from webmcp_workbench.discover.forms import form_draft, read_form
from webmcp_workbench.discover.generate import trial
from webmcp_workbench.discover.generate.candidate import SOME_ROWS, Candidate, Proven, Row
from webmcp_workbench.discover.generate.content import Content
from webmcp_workbench.discover.generate.evidence import Finding, title_of
from webmcp_workbench.discover.generate.from_data import rows_output
from webmcp_workbench.discover.generate.markup import ancestors, is_furniture, spellings
from webmcp_workbench.discover.generate.pages import Page, is_lasting
from webmcp_workbench.discover.generate.site import Dropped, Exchange, Site
from webmcp_workbench.discover.generate.templates import path_and_query
from webmcp_workbench.discover.generate.wording import Wording, returns
from webmcp_workbench.discover.generate.words import holds
from webmcp_workbench.discover.naming import spoken, subject_of, unique
from webmcp_workbench.discover.openapi import Operation
from webmcp_workbench.discover.samples import infer_shape
from webmcp_workbench.model.address import origin
from webmcp_workbench.model.suite import Case, Expected
from webmcp_workbench.model.text import shorten
from webmcp_workbench.source.page import read_page

_PARTS_READ = 6
_UNPROVEN = 'Unproven: it changes something, so it was never sent. Review it, then remove "enabled": false.'
_NOT_A_SUBJECT = re.compile(
    r"search|index|menu|nav|config|setting|manifest|locale|lang|session|user|^.{0,2}$"
)


class Companions:
    """Each method that proves a tool raises ``Dropped`` if it cannot."""

    def __init__(self, site: Site, content: Content, wording: Wording) -> None:
        self._site, self._content, self._wording = site, content, wording

    async def reader(self, findings: Sequence[Finding], search: str) -> Proven:
        site, urls = self._site, [finding.row.get("url") or "" for finding in findings]
        if not all(map(site.owns, urls)):
            raise Dropped("The results have no links to pages of this site.")
        pages = [page for url in urls if (page := await self._content.fetched(url))]
        if len({page.text for page in pages}) < len(
            {url.partition("#")[0] for url in urls} | {""}
        ) - 1 or any(
            not holds(page.text, finding.word) for page, finding in zip(pages, findings, strict=False)
        ):
            raise Dropped("The site's pages have no text until their scripts run.")
        draft = self._wording.tool(
            "read page",
            f"Read the main text of a page of {self._wording.site}, such as a link from {search}. "
            "A long page comes in parts.",
            f"Read a page of {self._wording.site}",
            connection=filled_in(type="page", remove=_furniture(pages)),
        )
        proven = Proven(draft, "the site's own pages")
        await trial.install(site.home, [draft])
        for finding, url in zip(findings, urls, strict=True):
            made = await trial.call(site, site.home, proven.name, url=path_and_query(url))
            proven.sample, text = proven.sample or made, made.output["text"]
            lasting = _opening(text, pages)
            expected = Expected(proven.name, made.input, result={"text": {"$contains": lasting}})
            for _ in range(_PARTS_READ):
                if (
                    not holds(f"{made.output.get('title')} {text}", finding.word)
                    and "next_offset" in made.output
                ):
                    made = await trial.call(
                        site, site.home, proven.name, url=url, offset=made.output["next_offset"]
                    )
                    text += made.output["text"]
            if holds(f"{made.output.get('title')} {text}", finding.word):
                proven.checks["It reads a result"] = f'{path_and_query(url)} has "{finding.word}"'
                proven.cases = [Case.asking(f"Read {path_and_query(url)} on this site.", [expected])]
                return proven
        raise Dropped("The text that it reads lacks the words that found those pages.")

    def lists(self, exchanges: Sequence[Exchange], start: Page) -> Iterator[Candidate]:
        """What the start page fetched and then displayed."""
        for exchange in exchanges:
            request, shape = exchange.request, infer_shape(exchange.response.json())
            subject, query = subject_of(request.url), parameters(urlsplit(request.url).query)
            public = not any(is_secret(name, str(value)) for name, value in query.items())
            plain = (
                request.method == "GET"
                and self._site.owns(request.url)
                and public
                and is_lasting(request.url)
            )
            if plain and shape.rows and "title" in shape.roles and not _NOT_A_SUBJECT.search(subject):
                address = bare_address(request.url, start.url)
                connection = filled_in(type="http", url=literal(address), query=literal(query))
                output = rows_output(shape, start.links, origin(start.url)) | {"paging": SOME_ROWS}
                yield Candidate(f"the JSON request {address}", connection, output, subject=subject)

    async def listing(self, candidate: Candidate) -> Proven:
        subject, site = spoken(candidate.subject), self._site
        draft = self._wording.tool(
            f"list {subject}",
            f"List the {subject} of {self._wording.site}. {returns(candidate.output['fields'])}",
            f"List the {subject}",
            connection=await site.without_session(candidate.connection),
            output=candidate.output,
        )
        await trial.install(site.home, [draft])
        made = await trial.call(site, site.home, draft["name"])
        rows = made.output["results"]
        shown = [row for row in rows if any(title_of(row) in page.text for page in self._content.pages)]
        if len(shown) < 2:
            raise Dropped("The site's pages do not show its rows.")
        checks = {"Its rows are the site's": f'"{shorten(title_of(shown[0]), 60)}" is on its pages'}
        if site.owns(url := shown[0].get("url") or ""):
            if not (await self._content.response(url)).ok:
                raise Dropped(f"Its links do not open: {shorten(url, 150)}.")
            checks["Links open"] = url
        expected = Expected(draft["name"], {}, result={"count": {"$gte": 2}})
        return Proven(draft, candidate.how, checks, [Case.asking(f"List the {subject}.", [expected])], made)

    async def detail(self, operation: Operation, rows: Sequence[Row], source: str) -> Proven:
        """An operation that takes the id of a row, and answers with that row's record."""
        site, item = self._site, next(item for item in operation.draft["inputs"] if item.get("required"))
        key = item["name"] if item["name"] in rows[0] else "id"
        ids = [str(row.get(key)) if item.get("type", "string") == "string" else row.get(key) for row in rows]
        subject = spoken(operation.draft["name"].removeprefix("get_"))
        draft = self._wording.tool(
            f"get {subject}",
            f"Get the whole record of one {subject} of {self._wording.site}, by the {key} that {source} gives.",
            f"Get one {subject}",
            inputs=[item | {"description": f"The {key} of a result of {source}", "example": ids[0]}],
            connection={"type": "http", "url": operation.draft["connection"]["url"]},
        )
        proven = Proven(draft, f"the operation GET {operation.path}")
        await trial.install(site.home, [draft])
        for row, value, name in zip(
            rows, ids, ("An id gives its record", "Another id gives another"), strict=False
        ):
            proven.sample = await trial.call(site, site.home, proven.name, **{item["name"]: value})
            if json.dumps(title_of(row))[1:-1] not in json.dumps(proven.sample.output):
                raise Dropped(f'The record for {value} is not "{shorten(title_of(row), 60)}".')
            proven.checks[name] = f'{value} gives "{shorten(title_of(row), 60)}"'
            expected = Expected(proven.name, proven.sample.input, result=_title_in(proven.sample.output, row))
            proven.cases.append(Case.asking(f"Show the {subject} {value}.", [expected]))
        return proven

    def drafts(self, pages: Sequence[Page]) -> list[Draft]:
        """Forms that change something. They are described from their markup, and never sent."""
        found: dict[str, Draft] = {}
        for page in pages:
            facts = read_page(page.html, page.url)
            for reading in (read_form(form, facts.base) for form in facts.forms):
                sent = reading.method == "POST" or reading.purpose.name
                wanted = (
                    reading.effect == "write"
                    and reading.purpose.worth >= 40
                    and self._site.owns(reading.action)
                )
                if wanted and sent and "toolname" not in reading.form.attributes:
                    draft = form_draft(reading, page.url, self._wording.site)
                    if (draft.get("inputs") or reading.purpose.key == "cart") and not draft_problems(draft):
                        found.setdefault(draft["name"], draft)
        taken = self._wording.taken
        return [
            draft | {"name": unique(name, taken), "enabled": False, "note": _UNPROVEN}
            for name, draft in list(found.items())[:8]
            if not name.startswith("search")
        ]


def takes_id(operation: Operation, row: Row) -> bool:
    required = [item["name"] for item in operation.draft.get("inputs", []) if item.get("required")]
    return (
        len(required) == 1
        and operation.path.rstrip("/").endswith("}")
        and bool({"id", *required} & row.keys())
    )


def _furniture(pages: Sequence[Page]) -> str:
    """The menus and footers that only a name gives away. The runtime knows the others."""
    names = (
        spellings(node)[0]
        for page in pages
        for node in page.css("div, ul, td, section, header")
        if is_furniture(node)
        and not node.css_first("main, article, h1")
        and not any(map(is_furniture, ancestors(node)))
    )

    def only_furniture(name: str) -> bool:
        return all(is_furniture(node) for page in pages for node in page.css(name))

    return ", ".join([name for name in dict.fromkeys(names) if only_furniture(name)][:8])


def _opening(text: str, earlier: Sequence[Page]) -> str:
    """Some words that the page is likely to keep: the start of its longest line that it had before too."""
    lines = text.split("\n")
    return max(lines, key=lambda line: (any(line[:40] in page.text for page in earlier), len(line)))[:40]


def _title_in(record: Any, row: Row) -> dict[str, Any]:
    members = record.items() if isinstance(record, dict) else ()
    return {name: value for name, value in members if value == title_of(row)}
