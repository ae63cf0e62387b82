"""Turning a search form, or a request that the page was seen to make, into a connection that takes ``{query}``."""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import quote, unquote, unquote_plus, urlsplit

from webmcp_workbench.browser.traffic import Request
from webmcp_workbench.discover.addresses import bare_address, parameters
from webmcp_workbench.discover.controls import kind_of, quoted, submit_buttons
from webmcp_workbench.discover.credentials import is_secret
from webmcp_workbench.discover.drafts import filled_in, literal
from webmcp_workbench.discover.forms import FormReading, form_draft
from webmcp_workbench.discover.generate.boxes import SEARCH_WORDS
from webmcp_workbench.discover.generate.guard import multipart_fields
from webmcp_workbench.discover.generate.markup import attribute
from webmcp_workbench.discover.generate.pages import Page
from webmcp_workbench.discover.generate.site import Connection
from webmcp_workbench.model.address import origin
from webmcp_workbench.source.facts import Control

_JUMPS = re.compile(r"(?i)^go$|lucky|jump|^btni$")
_CACHE_BUSTER = re.compile(r"_|t|ts|_t|timestamp|cb|rand(om)?|nocache|_rsc")
_OWN_HEADER = re.compile(r"(x-|hx-|turbo-|apollo|api-?key).*")
_OMIT = sentinel("_OMIT")


def from_form(reading: FormReading, page: Page) -> list[Connection]:
    """What the browser would send, for each way to search. Only a script can send a box that has no name."""
    name = reading.query.attributes.get("name") if reading.query else None
    if not name or not reading.action.startswith("http"):
        return []
    # A button such as "Go" opens the page of that title, in place of a list.
    buttons = sorted(
        submit_buttons(reading.form), key=lambda b: bool(_JUMPS.search(b.attributes.get("name", "")))
    )
    # Another may search the text, where the first searches titles.
    others = [
        button.attributes
        for button in buttons[1:]
        if reading.method == "GET" and SEARCH_WORDS.search(button.attributes.get("name", ""))
    ]
    first = buttons[0].attributes if buttons else {}
    requests = [_sent(reading, page, name, button, 0) for button in (first, *others[:1])]
    # A form may make the visitor choose what to search, such as posts or topics.
    alternative = _sent(reading, page, name, first, 1)
    return requests + [alternative] * (alternative not in requests)


def _sent(reading: FormReading, page: Page, name: str, button: Mapping[str, str], choice: int) -> Connection:
    if reading.method == "POST":
        return filled_in(
            type="form",
            url=literal(path_and_query(page.url)),
            selector=form_draft(reading, page.url, "")["connection"]["selector"],
            fill=_needed_choices(reading, page, choice) | {name: "{query}"},
            submit=f"[name={quoted(button['name'])}]"
            if button.get("name") and submit_buttons(reading.form)[1:]
            else None,
        )
    query: dict[str, list[str]] = {}
    for control in reading.form.controls:
        attributes, kind = control.attributes, kind_of(control)
        ticked = kind in ("checkbox", "radio") and "checked" in attributes
        key, value = attributes.get("name"), attributes.get("value", "on" * ticked)
        value = _chosen(control, page) or _needed(control, choice) if kind == "select" else value
        sent = kind in ("hidden", "select") or ticked or attributes is button
        if sent and key and value and not control.disabled and not is_secret(key, value):
            query.setdefault(key, []).append(literal(value))
    fixed = {key: values if values[1:] else values[0] for key, values in query.items()}
    return {
        "type": "html",
        "url": literal(bare_address(reading.action, page.url)),
        "query": fixed | {name: "{query}"},
    }


def _needed_choices(reading: FormReading, page: Page, choice: int) -> dict[str, str]:
    unset = (c for c in reading.form.controls if kind_of(c) == "select" and not _chosen(c, page))
    return {
        c.attributes["name"]: literal(value)
        for c in unset
        if c.attributes.get("name") and (value := _needed(c, choice))
    }


def _needed(select: Control, choice: int) -> str:
    """The real option at that place, or the last, if the form cannot be sent without one."""
    values = [value for value, _ in select.options if value and "required" in select.attributes]
    return values[: choice + 1][-1] if values else ""


def _chosen(select: Control, page: Page) -> str:
    """The value that a select has until the visitor changes it."""
    values = [value for value, _ in select.options]
    for node in page.css(f"select[name={quoted(select.attributes.get('name', ''))}]"):
        if len(options := node.css("option")) == len(values):
            marked = (
                value
                for value, option in zip(values, options, strict=True)
                if "selected" in option.attributes
            )
            return next(marked, values[0] if values and "multiple" not in select.attributes else "")
    return ""


def carries(request: Request, word: str) -> bool:
    sent = unquote_plus(f"{urlsplit(request.url).query} {request.post_data or ''}").lower()
    return word in sent or json.dumps(word)[1:-1] in sent or in_address(request.url, word)


def in_address(url: str, word: str) -> bool:
    """As a word of its own: "class" is not in /allclasses.html."""
    return bool(
        re.search(rf"(?i)(?<![^\W_]){re.escape(word)}(?![^\W_])", unquote_plus(url.removeprefix(origin(url))))
    )


def path_and_query(url: str) -> str:
    parts = urlsplit(url)
    return "/" + parts.path.lstrip("/") + f"?{parts.query}" * bool(parts.query)


def with_placeholder(text: str, word: str) -> str:
    """An address or value, with ``{query}`` where the word was."""
    spellings = "|".join(map(re.escape, {word, quote(word)}))
    return re.sub(f"(?i){spellings}", "{query}", literal(text))


def address_template(url: str, word: str) -> str:
    """The word may also be a part of the site's own path, as in /guides/find?q=guides."""
    path, rest = re.split(r"(?=[?#]|$)", url, maxsplit=1)
    if in_address(rest, word):
        return f"{literal(path)}{with_placeholder(rest, word)}"
    return with_placeholder(url, word)


class RequestTemplate:
    """Tokens are read from the page at each call. Only a key that an anonymous visitor's page sent is written in."""

    def __init__(self, word: str, page: Page, cookies: str, anonymous: bool) -> None:
        self._word, self._page, self._anonymous = word, page, anonymous
        self._cookies = dict(pair.partition("=")[::2] for pair in cookies.split("; "))
        self._values: dict[str, Any] = {}
        self._public: list[str] = []
        self._typed = re.compile(re.escape(word), re.IGNORECASE)

    def connection(self, request: Request, type: str) -> Connection:
        query = parameters(urlsplit(request.url).query)
        query = {name: value for name, value in query.items() if not _is_cache_buster(name, value)}
        address = bare_address(request.url, self._page.url)
        # A word such as "coffee" may also be in the site's own name.
        in_path = self._word not in f"{query} {request.post_data}".lower()
        # And "time" may be in a sort key such as "update_time".
        alone = re.compile(rf"(?<!\w){re.escape(self._word)}(?!\w)", re.IGNORECASE)
        if alone.search(f"{query} {unquote_plus(request.post_data or '')}"):
            self._typed = alone
        headers = {
            name: value
            for name, value in request.headers.items()
            if (_OWN_HEADER.fullmatch(name) and "url" not in name)
            or (name == "accept" and "*/*" not in value)
        }
        found = filled_in(
            type=type,
            url=with_placeholder(address, self._word) if in_path else literal(address),
            query=self._template("", query),
            headers=self._template("", headers) if request.type != "Document" else None,
            **self._body(request),
        )
        return found | filled_in(values=self._values, public=self._public, cookies=bool(self._values))

    def _body(self, request: Request) -> dict[str, Any]:
        text = request.post_data
        if not text:
            return {"method": "POST"} if request.method == "POST" else {}
        body = _json(text)
        if body is None:
            return {
                "body": self._template("", dict(multipart_fields(text)) or parameters(text)),
                "encoding": "form",
            }
        document = body.get("query") if isinstance(body, dict) else None
        if isinstance(document, str) and "{" in document:
            return self._graphql(document, self._template("", body.get("variables") or {}))
        return {"body": self._template("", body)}

    def _graphql(self, document: str, variables: dict[str, Any]) -> dict[str, Any]:
        if (written := json.dumps(self._word, ensure_ascii=False)) in document:
            head, _, rest = document.replace(written, "$query").partition("{")
            opened = head.replace("(", "($query: String!, ", 1)
            head = opened if "(" in head else f"{head.strip() or 'query'}($query: String!) "
            document, variables = f"{head}{{{rest}", variables | {"query": "{query}"}
        return {"graphql": document, "variables": variables}

    def _template(self, name: str, value: Any) -> Any:
        if isinstance(value, dict):
            # Algolia takes its "params" as a query string or as members. Only members keep a value in its place.
            if isinstance(packed := value.get("params"), str) and "=" in packed:
                unpacked = {key: _loose(item) for key, item in parameters(packed).items()}
                value = {key: item for key, item in value.items() if key != "params"} | unpacked
            members = {key: self._template(key, item) for key, item in value.items()}
            return {key: item for key, item in members.items() if item is not _OMIT}
        if isinstance(value, list):
            return [kept for item in value if (kept := self._template(name, item)) is not _OMIT]
        if not isinstance(value, str):
            return value
        if self._typed.search(value):
            inner = _json(value)
            return with_placeholder(value, self._word) if inner is None else self._template(name, inner)
        return self._secret(name, value) if is_secret(name, value) else literal(value)

    def _secret(self, name: str, value: str) -> Any:
        if self._anonymous and name.lower().endswith("key"):
            self._public.append(name)
            return literal(value)
        place = self._place_of(value)
        if not place:
            return _OMIT
        self._values[key := f"token{len(self._values) or ''}"] = place
        return f"{{{key}}}"

    def _place_of(self, token: str) -> dict[str, str] | None:
        for name, value in self._cookies.items():
            if unquote(value) == token:
                return {"cookie": name}
        for node in self._page.css("meta[name], input[name]"):
            if token in (attribute(node, "content"), attribute(node, "value")):
                selector = f"{node.tag}[name={quoted(attribute(node, 'name'))}]"
                return {"selector": selector, "page": literal(path_and_query(self._page.url))}
        return None


def _is_cache_buster(name: str, value: Any) -> bool:
    return bool(_CACHE_BUSTER.fullmatch(name)) and bool(re.search(r"\d{6}", str(value)) or name == "_rsc")


def _json(text: str) -> Any:
    value = _loose(text)
    return value if isinstance(value, dict | list) else None


def _loose(text: Any) -> Any:
    with suppress(ValueError, TypeError, RecursionError):
        return json.loads(text)
    return text
