"""Learning a search from the index that the page's own code loaded."""

import json
import re
from collections.abc import Iterator, Sequence
from urllib.parse import urlsplit

from webmcp_workbench.discover.addresses import bare_address
from webmcp_workbench.discover.drafts import filled_in, literal
from webmcp_workbench.discover.generate.candidate import Candidate
from webmcp_workbench.discover.generate.from_data import rows_output
from webmcp_workbench.discover.generate.links import address_of, link_field
from webmcp_workbench.discover.generate.pages import address_key, is_lasting
from webmcp_workbench.discover.generate.readings import words_found
from webmcp_workbench.discover.generate.rows import Listing
from webmcp_workbench.discover.generate.site import Exchange
from webmcp_workbench.discover.generate.words import holds
from webmcp_workbench.discover.samples import data_path, infer_shape
from webmcp_workbench.model.address import origin

_VERSION = re.compile(r"((v|t|ver|version|_)=[\w.-]*|[\d.]*)")


def learn_index(exchanges: Sequence[Exchange], shown: Listing, page: str) -> Iterator[Candidate]:
    """A file that accounts for every result that the page showed."""
    links = [row.link.without(row.page.word) for row in shown.rows if row.link]
    site, words = origin(page), words_found(shown)
    for exchange in filter(_may_be_index, exchanges if links else ()):
        shape = infer_shape(exchange.response.json(), words[0])
        field = link_field(shape, links, site) if "title" in shape.roles else None
        if not field:
            continue
        texts: dict[str, str] = {}
        for entry in shape.rows or ():
            key = address_key(address_of(entry, field, site))
            texts[key] = texts.get(key, "") + json.dumps(entry, ensure_ascii=False)
        if len(links) == len(shown.rows) and all(
            holds(texts.get(address_key(link.url), ""), row.page.word)
            for link, row in zip(links, shown.rows, strict=True)
        ):
            address = bare_address(exchange.request.url, page)
            search = [".".join(shape.roles["title"]), ""]
            connection = filled_in(
                type="index", url=literal(address), path=data_path(shape.path), key=shape.key, search=search
            )
            output = {"fields": rows_output(shape, links, site)["fields"]}
            output["fields"]["url"] |= filled_in(onSite=bool(origin(address)))
            yield Candidate(f"the index {address}", connection, output, words)


def _may_be_index(exchange: Exchange) -> bool:
    """A parameter may select only some of the entries."""
    request = exchange.request
    whole = _VERSION.fullmatch(urlsplit(request.url).query)
    return request.method == "GET" and bool(whole) and is_lasting(request.url)
