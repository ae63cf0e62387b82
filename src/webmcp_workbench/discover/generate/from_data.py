"""Learning a search whose results are JSON from a service."""

import json
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Sequence
from typing import Any

from webmcp_workbench.discover.drafts import filled_in
from webmcp_workbench.discover.generate.candidate import SOME_ROWS, Candidate
from webmcp_workbench.discover.generate.links import link_field, with_shown_title
from webmcp_workbench.discover.generate.pages import Link, Page
from webmcp_workbench.discover.generate.site import Connection, Dropped, Site
from webmcp_workbench.discover.generate.words import NONSENSE, holds
from webmcp_workbench.discover.samples import Shape, infer_shape, value_at
from webmcp_workbench.model.address import origin

Show = Callable[[str], Awaitable[Page]]
"""Searches for a word as a visitor does, and gives what is then on the screen."""

_PAGE_NAME = re.compile(r"(?i)_?page(_?(no|num|number|index))?|p")
_OFFSET_NAME = re.compile(r"(?i)_?(offset|skip|start|from)")


async def learn_data(
    site: Site, request: Connection, words: list[str], links: Sequence[Link], how: str, show: Show | None
) -> AsyncIterator[Candidate]:
    """``links`` are those that the site shows, from which a result's address is worked out. ``show`` gives more."""
    if site.signed_in and not origin(request["url"]):
        request = request | {"cookies": True}
    miss = await site.probe(request, query=NONSENSE)
    if miss.status in (401, 403) and not origin(request["url"]) and not request.get("cookies"):
        miss = await site.probe(request := request | {"cookies": True}, query=NONSENSE)
    if not miss.ok:
        raise Dropped(site.why_refused(request) or miss.failure)
    if miss.text.lstrip().startswith("<"):
        return
    shapes: dict[str, Shape] = {}
    total = None
    for word in words[:6]:
        response = await site.probe(request, query=word)
        answer = response.json()
        shape = infer_shape(answer, word)
        if shape.rows and shape.fields and value_at(miss.json(), shape.path) != value_at(answer, shape.path):
            shapes[word] = shape
            total = next((name for name in response.headers if re.search("total(-count)?$", name)), None)
            if len(shape.rows) > 1:
                break
    if not shapes:
        raise Dropped("Its answers hold no list of records that changes with the words.")
    word = max(shapes, key=lambda word: len(shapes[word].rows or ()))
    home, shape = origin(site.home.url), shapes[word]
    if show and word != words[0] and "url" not in shape.roles and not link_field(shape, links, home):
        links = [*(link.without(word) for link in (await show(word)).links), *links]
    shape = with_shown_title(shape, links)
    if "title" not in shape.roles and not holds(json.dumps(shape.rows, ensure_ascii=False), word):
        raise Dropped("Its rows have neither a title nor the word, so they are only keys to the results.")
    output = rows_output(shape, links, home)
    if origin(request["url"]) and isinstance(link := output["fields"].get("url"), dict):
        link["onSite"] = True
    output |= filled_in(total=output.get("total") or (total and {"header": total}))
    connection, paging = await _paged(site, request, word, shape)
    yield Candidate(how, connection, output | {"paging": paging}, [word])


def rows_output(shape: Shape, links: Sequence[Link], site: str) -> dict[str, Any]:
    """The ``output`` for a list, with the address that the site itself shows for each row."""
    output, rows = shape.output(), shape.rows or []
    fields = {("excerpt" if name == "summary" else name): item for name, item in output["fields"].items()}
    # A wide record is mostly columns that nobody has filled in.
    for name, item in list(fields.items()):
        path = item if isinstance(item, str) else item["path"]
        values = [value_at(row, tuple(path.split(".") if isinstance(path, str) else path)) for row in rows]
        if len(rows) > 5 and all(value == 0 and value is not False for value in values):
            del fields[name]
    if link := link_field(shape, links, site):
        fields = filled_in(title=fields.get("title")) | {"url": link} | fields | {"url": link}
    # Rows that were not seen may lack what these have.
    for name, item in fields.items():
        if name not in ("title", "url") and "title" in fields:
            fields[name] = ({"path": item} if isinstance(item, str) else item) | {"optional": True}
    return output | {"fields": fields}


async def _paged(
    site: Site, request: Connection, word: str, shape: Shape
) -> tuple[Connection, dict[str, Any]]:
    """The connection with the service's own paging, if its second page really has other rows."""
    size = len(shape.rows or ())
    for paged, by, first in _ways_to_page(request, bool(shape.total)) if size >= 3 else ():
        response = await site.probe(paged, query=word, **{by: size if by == "offset" else first + 1})
        later = value_at(response.json(), shape.path)
        if response.ok and isinstance(later, list) and later and later[0] not in (shape.rows or ()):
            return paged, {"by": by, "size": size} | ({"first": 0} if (by, first) == ("page", 0) else {})
    return request, SOME_ROWS


def _ways_to_page(request: Connection, counted: bool) -> Iterator[tuple[Connection, str, int]]:
    for part in ("query", "variables", "body"):
        for name, value in request[part].items() if isinstance(request.get(part), dict) else ():
            by = "page" if _PAGE_NAME.fullmatch(name) else "offset" if _OFFSET_NAME.fullmatch(name) else None
            if by and str(value) in ("0", "1"):
                yield request | {part: request[part] | {name: f"{{{by}}}"}}, by, int(value)
                return
    # The page asked only for the first rows. A service that states a total usually takes one of these.
    if counted and not request.keys() & {"body", "graphql"}:
        for by in ("page", "offset"):
            yield request | {"query": request.get("query", {}) | {by: f"{{{by}}}"}}, by, 1
