"""Which requests may leave the browser during a run. This is what keeps generate from changing a site."""

import json
import re
from urllib.parse import parse_qsl, unquote_plus, urlsplit

from webmcp_workbench.browser.intercept import Outgoing
from webmcp_workbench.build.script import SCRIPT_NAME
from webmcp_workbench.discover.credentials import is_secret_name
from webmcp_workbench.discover.generate.pages import without_parameters
from webmcp_workbench.discover.naming import is_query_name, plain_words
from webmcp_workbench.model.actions import action_of
from webmcp_workbench.model.address import origin

_UNNEEDED = {"Image", "Media", "Font", "Ping", "Manifest", "Prefetch", "TextTrack", "CSPViolationReport"}
_SEARCHES = re.compile(r"search|srch|quer(y|ies)|suggest|autocomplete|typeahead|lookup|\bfind\b")
_ONLY_SEARCHES = re.compile(r"\b(m?search|indexes (.+ )?quer(y|ies))$")
_RECORDS = re.compile(
    r"\b(save[ds]?|create|add|new|update|set|store|record|history|recent|alerts?|subscribe|log|logs|track(ing)?|"
    r"analytics|events?|collect|metrics|stats|telemetry|beacon|feedback)\b"
)
_GRAPHQL_READ = re.compile(r"\s*(#.*\n\s*)*(\{|query\b|fragment\b)")
_GRAPHQL_WRITE = re.compile(r"(^|\})\s*(#.*\n\s*)*,*\s*(mutation|subscription)\b", re.MULTILINE)


class Guard:
    """Call it with a request to learn whether it may be sent."""

    def __init__(self, origin: str) -> None:
        self.origin = origin
        self.arriving: str | None = None
        """The frame that is opening the first page, and may be redirected to the site's real origin."""
        self.words: set[str] = set()
        """What has been searched for."""
        self.search_forms: set[str] = set()
        """The addresses that the site's search forms are sent to."""
        self._results_pages: set[str] = set()
        self.refused: dict[str, str] = {}
        """Why, by method and address."""

    def __call__(self, request: Outgoing) -> bool:
        # A script from an earlier run would replace the tools that are being proved.
        if request.type in _UNNEEDED or urlsplit(request.url).path.endswith(f"/{SCRIPT_NAME}"):
            return False
        if reason := self.objection(request):
            self.refused[f"{request.method} {request.url.partition('?')[0]}"] = reason
        return not reason

    def objection(self, request: Outgoing) -> str | None:
        leaves = request.type == "Document" and origin(request.url) not in (self.origin, "")
        if leaves and request.frame_id != self.arriving:
            return "it leaves the site"
        if request.type in ("Script", "Stylesheet"):
            return None
        fields = _fields(request)
        documents = [value for name, value in fields if name == "query"]
        if any(_GRAPHQL_WRITE.search(document) and "{" in document for document in documents):
            return "it is a GraphQL mutation"
        sent = unquote_plus(f"{request.url} {fields}").lower()
        searched = re.compile("|".join(map(_as_sent, self.words)) or "(?!)")
        searching = bool(searched.search(sent))
        if reason := action_of(_without_tokens(request.url) if searching else request.url):
            return reason
        commands = [value for name, value in fields if re.fullmatch("action|do|op|cmd|operationName", name)]
        parts = urlsplit(request.url)
        commands += re.findall(r"^(\w+)=?$", parts.query)  # As in /?search.
        place = " ".join(plain_words(" ".join([parts.path, *commands])))
        place = searched.sub("", place)
        records = searching and _RECORDS.search(place) and request.type != "Document"
        address = request.url.partition("?")[0]
        if request.method in ("GET", "HEAD", "OPTIONS"):
            if searching and request.type == "Document":
                self._results_pages.add(address)
            # Where a visitor's search leads, "log" or "events" names what is searched.
            shows_results = address in self.search_forms | self._results_pages
            reports = records and not shows_results and _RECORDS.fullmatch(place.split()[-1])
            return "it would record the search" if reports else None
        if request.method == "POST":
            if documents and all(_GRAPHQL_READ.match(text) and "}" in text for text in documents):
                return None
            if searching and address in self.search_forms:
                return None
            # A page of instant results begins by searching for nothing.
            blank = not any(is_query_name(name) and value for name, value in fields)
            if (
                blank
                and request.type != "Document"
                and _ONLY_SEARCHES.search(place)
                and not _RECORDS.search(place)
            ):
                return None
            named = any(
                is_query_name(name) and name != "text" and value in self.words for name, value in fields
            )
            if searching and not records and (named or _SEARCHES.search(place)):
                return None
        return f"a {request.method} request may change something"


def _as_sent(word: str) -> str:
    """A pattern. Nearly any request holds a short word as a part of another."""
    escaped = re.escape(word.lower())
    return rf"(?<![a-z]){escaped}(?![a-z])" if len(word) < 4 else escaped


def _fields(request: Outgoing) -> list[tuple[str, str]]:
    """Every named text that the request carries, however deep."""
    body = request.post_data or ""
    fields = parse_qsl(urlsplit(request.url).query)
    try:
        waiting = [("", json.loads(body))]
    except ValueError, RecursionError:
        return fields + (multipart_fields(body) or parse_qsl(body))
    for name, value in waiting:
        if isinstance(value, dict):
            waiting += value.items()
        elif isinstance(value, list):
            waiting += [(name, item) for item in value]
        elif isinstance(value, str):
            fields.append((name, value))
    return fields


def multipart_fields(body: str) -> list[tuple[str, str]]:
    return re.findall(r'form-data; name="([^"]*)"\r\n\r\n(.*?)\r\n--', body, re.DOTALL)


def _without_tokens(url: str) -> str:
    """A token marks a link as an action, but some sites ask for one with every search."""
    return without_parameters(url, lambda name, _: is_secret_name(name))
