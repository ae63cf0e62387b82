"""Working out a JSON row's address, from the links that the site itself shows."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any
from urllib.parse import unquote

from webmcp_workbench.discover.drafts import filled_in, literal
from webmcp_workbench.discover.generate.pages import Link
from webmcp_workbench.discover.generate.titles import is_name
from webmcp_workbench.discover.generate.words import holds
from webmcp_workbench.discover.samples import Keys, Shape, data_path, value_at
from webmcp_workbench.model.address import origin

_PLACEHOLDER = re.compile(r"\{([\w.-]+)\}")


def link_field(shape: Shape, links: Sequence[Link], site: str) -> dict[str, Any] | None:
    """An output field, chosen by a vote: each link that holds one of a row's values suggests a pattern."""
    labels = {_rooted(link.url, site): link.label for link in reversed(links[:600])}
    everything = "\n".join(labels)
    votes: dict[str, float] = defaultdict(float)
    rows = shape.rows or []
    titled = [(row, _title(row, shape)) for row in rows[:5000]]
    # In a large index, only the entries that the page names are worth comparing.
    if len(rows) > 50:
        shown = " ".join(labels.values())
        titled = [(row, title) for row, title in titled if title and holds(shown, title)][:50]
    for row, title in titled:
        values = [(path, text) for path, text in _scalars(row, site) if text in everything]
        suggested: dict[str, float] = defaultdict(float)
        for address, label in labels.items():
            for pattern in _patterns(address, values):
                suggested[pattern] = max(suggested[pattern], 2 if title and holds(label, title) else 0.7)
        for pattern, weight in suggested.items():
            votes[pattern] += weight
    # An id may equal the address in some rows only.
    if (own := f"{{{'.'.join(shape.roles.get('url', ()))}}}") in votes:
        votes[own] *= 1.25
    # Of two patterns that fit as often, the one with less fixed text has more of the row in it.
    best = max(votes, key=lambda pattern: (votes[pattern], -len(_PLACEHOLDER.sub("", pattern))), default="")
    if votes[best] < 2:
        return None
    # A value that is itself an address must not be escaped, as a part of one is.
    relative = re.fullmatch(r"([^{?#]*/)?\{([\w.-]+)\}", best)
    if relative and (not relative[1] or tuple(relative[2].split(".")) == shape.roles.get("url")):
        return filled_in(path=relative[2], link=True, base=relative[1] or "/")
    return {"template": best, "link": True}


def with_shown_title(shape: Shape, links: Sequence[Link]) -> Shape:
    """The column that the site's links are labelled with is the title, whatever it is called."""
    labels = {link.label for link in links[:600]}
    rows = (shape.rows or [])[:25]
    shown: dict[Keys, set[str]] = defaultdict(set)
    for path, text in (scalar for row in rows for scalar in _scalars(row, "")):
        shown[path] |= {text} & labels if is_name(text) else set()
    best = max(shown, key=lambda path: len(shown[path]), default=())
    known = shape.roles.get("title")
    # A name in common may be that of an author or a category, so it takes more to replace a title.
    needed = max(2, len(rows) * 0.8) if known else max(1, len(rows) / 2)
    if not best or len(shown[best]) < needed or (known and len(shown[known]) * 2 > len(shown[best])):
        return shape
    if known and len({_title(row, shape) for row in rows}) == len(rows):
        return shape
    others = {
        name: item for name, item in shape.fields.items() if name != "title" and item != data_path(best)
    }
    return replace(shape, fields={"title": data_path(best)} | others, roles=shape.roles | {"title": best})


def address_of(row: Any, field: dict[str, Any], site: str) -> str:
    """The address that ``link_field``'s answer gives a row."""
    template = field.get("template") or f"{field['base']}{{{field['path']}}}"
    filled = _PLACEHOLDER.sub(
        lambda name: _rooted(str(value_at(row, tuple(name[1].split(".")))), site), template
    )
    return f"{site}/{filled.lstrip('/')}"


def _title(row: Any, shape: Shape) -> str:
    title = str(value_at(row, shape.roles["title"]) or "") if "title" in shape.roles else ""
    return re.sub(r"<[^<>]*>|&#?\w+;|\W", " ", title[:200]).strip()


def _rooted(url: str, site: str) -> str:
    return unquote(url.removeprefix(site) if origin(url) == site else url)


def _scalars(value: Any, site: str, path: Keys = ()) -> Iterator[tuple[Keys, str]]:
    if isinstance(value, dict) or (isinstance(value, list) and not path):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if len(path) < 3 and re.fullmatch(r"[\w-]+", str(name)):
                yield from _scalars(inner, site, (*path, str(name)))
    elif path and type(value) in (str, int) and len(text := str(value)) < 300 and text.strip("/"):
        yield path, _rooted(text, site)


def _patterns(address: str, values: list[tuple[Keys, str]]) -> Iterator[str]:
    """The address with each value that it holds as a placeholder, and with all of them at once."""
    combined = written = literal(address)
    for path, text in sorted(values, key=lambda item: -len(item[1])):
        piece = re.compile(rf"(?<![^\W_]|[{{.]){re.escape(text)}(?![^\W_]|\}})") if text in address else None
        if piece and piece.search(written):
            placeholder = f"{{{'.'.join(path)}}}"
            yield piece.sub(placeholder, written, 1)
            combined = piece.sub(placeholder, combined, 1)
    if combined != written:
        yield combined
