"""Where the results are in a sample of JSON, and which of their fields an agent needs."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from webmcp_workbench.discover.drafts import filled_in
from webmcp_workbench.discover.naming import plain_words, snake, unique

Keys = tuple[str, ...]

_ROWS_READ = 25
_MOST_FIELDS = 7
_RESULTS = re.compile(
    r"results?|items|hits|data|rows|records|docs|documents|entries|edges|nodes|matches|list"
)
_BESIDE_RESULTS = re.compile(
    r"facet|aggregation|filter|breadcrumb|menu|nav|column|error|warning|categor|tags|links|sort|included|suggest|pagina"
)
_WRAPPERS = {
    "node",
    "_source",
    "attributes",
    "fields",
    "properties",
    "document",
    "item",
    "rendered",
    "value",
    "raw",
    "text",
}
_PRIVATE = re.compile(r"token|secret|passw|nonce|csrf|session|api_key|hash|cursor|typename")
_CLUTTER = re.compile(
    r"highlight|score|rank|image|thumb|icon|avatar|logo|photo|links|embedded|guid|gmt|meta|class"
)
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]*>|&(?:#\d+|#x[\da-f]+|[a-z]{2,8});")
# Within each role, the better name comes first.
_ROLES = {
    "title": "title name label headline subject heading display_name full_name product_name question",
    "url": "html_url permalink url link web_url href uri location path route",
    "summary": "excerpt snippet summary description teaser abstract answer body content text",
    "id": "id sku slug handle key code uuid number object_id pk",
}
_USEFUL = re.compile(
    r"price|amount|cost|currency|stock|availab|status|state|date|time|rating|category|author|brand|city"
)
_TOTALS = re.compile(
    r"total(_(count|results?|hits|items|records|entries|elements|rows|matches|size|value))?"
    r"|(nb|num|number(_of)?)_(hits|found|results|matched)|\w+_total_hits|found|(results?|\w*rows|hits?)_count|totalhits|count"
)


@dataclass(frozen=True, slots=True)
class Shape:
    """The useful part of a response."""

    path: Keys = ()
    rows: list[Any] | None = None
    """None where the response is one record."""
    fields: dict[str, Any] = field(default_factory=dict)
    """As ``output.fields`` takes them. ``title``, ``url``, ``summary`` and ``id`` have those names."""
    roles: dict[str, Keys] = field(default_factory=dict)
    """Where each of those four is in a row, if it has them."""
    key: str | None = None
    """Set where the rows are the values of an object: the field that receives each key."""
    total: str | None = None

    def output(self, most: int = 10) -> dict[str, Any]:
        """The ``output`` of a draft."""
        found = filled_in(path=data_path(self.path), fields=self.fields)
        if self.rows is None:
            return found
        return found | filled_in(format="list", max=most, key=self.key, total=self.total)


def infer_shape(sample: Any, word: str = "") -> Shape:
    """The result list of a response, or failing that its record. A list that holds ``word`` is preferred."""
    lists = [(_merit(path, rows, key, word), path, rows, key) for path, rows, key in _lists(sample, ())]
    merit, path, rows, key = max(lists, key=lambda found: found[0], default=(0, (), [], None))
    place, record = _record(sample)
    # A product's list of variants is not what a request for the product is about.
    is_record = {"title", "id"} <= _roles(_columns([record])).keys() and path != place
    if merit <= 0 or (is_record and not _RESULTS.fullmatch(path[-1] if path else "") and not word):
        return Shape(place, None, *_fields([record], [], 12))
    headings = value_at(sample, (*path[:-1], "columns"))
    fields, roles = _fields(rows, headings if isinstance(headings, list) else [], _MOST_FIELDS)
    return Shape(path, rows, fields, roles, key, _total(sample, path, len(rows)))


def data_path(keys: Keys) -> str | list[str]:
    """Keys as a definition writes them: dotted, unless a key would be misread."""
    return list(keys) if any("." in key or not key for key in keys) else ".".join(keys)


def value_at(value: Any, keys: Keys) -> Any:
    for key in keys:
        if isinstance(value, list) and key.isdecimal() and len(key) < 10 and int(key) < len(value):
            value = value[int(key)]
        else:
            value = value.get(key) if isinstance(value, dict) else None
    return value


def _lists(value: Any, path: Keys) -> Iterator[tuple[Keys, list[Any], str | None]]:
    if len(path) > 6:
        return
    if isinstance(value, list):
        yield path, value, None
        # Services that take several searches at once answer with a list of answers.
        if value and isinstance(value[0], dict) and len(value) <= 3:
            for name, inner in value[0].items():
                if _RESULTS.fullmatch(name) and not value[0].keys() & {"title", "name", "id"}:
                    yield from _lists(inner, (*path, "0", name))
    elif isinstance(value, dict):
        if _is_keyed(value):
            key = "url" if all("/" in name for name in value) else "key"
            yield path, [{key: name} | row for name, row in value.items()], key
        else:
            for name, inner in value.items():
                yield from _lists(inner, (*path, name))


def _is_keyed(value: dict[str, Any]) -> bool:
    """Records of one kind under their ids or addresses."""
    rows = list(value.values())
    if len(rows) < 2 or not all(isinstance(row, dict) and row for row in rows):
        return False
    alike = all(len(row.keys() & rows[0].keys()) * 2 > len(rows[0]) for row in rows[:_ROWS_READ])
    return alike and (len(rows) > 8 or all(re.search(r"[\d/]", name) for name in value))


def _merit(path: Keys, rows: list[Any], key: str | None, word: str) -> float:
    name = "_".join(plain_words(path[-1])) if path else "results"
    merit = 3.0 * bool(_RESULTS.fullmatch(name)) - 0.2 * len(path) + min(len(rows), 20) / 20
    merit -= 5 * any(_BESIDE_RESULTS.search(part.lower()) for part in path)
    if rows and isinstance(rows[0], dict | list):
        merit += 5 + len(_roles(_columns(rows)))
        merit -= 4 * (
            isinstance(rows[0], dict) and any(isinstance(rows[0].get(k), list) for k in ("hits", "results"))
        )
    elif not rows:
        merit += 1
    if word and word.casefold() in json.dumps(rows[:200], ensure_ascii=False).casefold():
        merit += 4
    return merit - 0.5 * bool(key)


def _record(sample: Any) -> tuple[Keys, Any]:
    """The object inside envelopes such as ``{"data": {"product": …}}``."""
    path: Keys = ()
    while isinstance(sample, dict):
        inner = [name for name, value in sample.items() if isinstance(value, dict)]
        if len(inner) != 1 or sample.keys() - {
            *inner,
            "ok",
            "success",
            "status",
            "error",
            "errors",
            "message",
        }:
            break
        path, sample = (*path, inner[0]), sample[inner[0]]
    return path, sample


def _leaves(value: Any, path: Keys = ()) -> Iterator[tuple[Keys, Any]]:
    if isinstance(value, dict) or (isinstance(value, list) and not path):
        for name, inner in value.items() if isinstance(value, dict) else enumerate(value):
            if len(path) < 4:
                yield from _leaves(inner, (*path, str(name)))
    elif path and value not in (None, "", []):
        yield path, value


def _columns(rows: list[Any]) -> dict[Keys, list[Any]]:
    columns: dict[Keys, list[Any]] = {}
    for row in rows[:_ROWS_READ]:
        for path, value in _leaves(row):
            columns.setdefault(path, []).append(value)
    return columns


def _label(path: Keys, headings: list[Any]) -> str:
    if len(path) == 1 and path[0].isdecimal():
        heading = value_at(headings, path)
        return snake(heading) if isinstance(heading, str) else f"column_{path[0]}"
    return snake(" ".join([key for key in path if key not in _WRAPPERS] or path[-1:]), 60)


def _roles(columns: dict[Keys, list[Any]], headings: list[Any] | None = None) -> dict[str, Keys]:
    labelled = {_label(path, headings or []): path for path in reversed(columns)}
    roles: dict[str, Keys] = {}
    for role, names in _ROLES.items():
        for name in names.split():
            if (path := labelled.get(name)) and _fits(role, name, columns[path]):
                roles[role] = path
                break
    # Names in other languages: an address shows by its form.
    for path, values in columns.items():
        if "url" not in roles and len(path) == 1 and not _CLUTTER.search(path[0].lower()):
            page = r"(https?:/)?/(?!\S*\.(?:png|jpe?g|webp|gif|svg|avif)\b)\S+"
            if all(isinstance(value, str) and re.fullmatch(page, value) for value in values):
                roles["url"] = path
    return roles


def _fits(role: str, name: str, values: list[Any]) -> bool:
    if not all(
        isinstance(value, str) or (role == "id" and isinstance(value, int | float)) for value in values
    ):
        return False
    if role == "url" and name in ("location", "path", "route"):
        return any(re.fullmatch(r"\S*(/|#|\.html?)\S*", value) for value in values)
    return True


def _fields(rows: list[Any], headings: list[Any], most: int) -> tuple[dict[str, Any], dict[str, Keys]]:
    columns = _columns(rows)
    roles = _roles(columns, headings)
    chosen = dict(roles)
    labels = {path: _label(path, headings) for path in columns if path not in roles.values()}
    seen = Counter({path: len(values) for path, values in columns.items()})
    for path in sorted(labels, key=lambda p: (not _USEFUL.search(labels[p]), -seen[p], len(p))):
        label, first = labels[path], columns[path][0]
        nested = isinstance(first, list) and isinstance(first[0], dict | list)
        long = "summary" in roles and len(str(first)) > 120
        if len(chosen) < most and not (nested or long or _PRIVATE.search(label) or _CLUTTER.search(label)):
            chosen[unique(label or "value", [*chosen, *_ROLES])] = path
    count = min(len(rows), _ROWS_READ)
    return {name: _entry(name, path, columns[path], count) for name, path in chosen.items()}, roles


def _entry(name: str, path: Keys, values: list[Any], rows: int) -> Any:
    texts = [value for value in values if isinstance(value, str)]
    entry = filled_in(
        path=data_path(path),
        link=name == "url",
        html=name != "url" and any(_MARKUP.search(text[:2000]) for text in texts),
        max=160 if name != "url" and (name == "summary" or any(len(text) > 160 for text in texts)) else None,
        optional=len(values) < rows,
    )
    return entry["path"] if len(entry) == 1 and isinstance(entry["path"], str) else entry


def _total(sample: Any, path: Keys, returned: int) -> str | None:
    """A number beside the list, or beside one of its parents, that counts all matches."""
    found = []
    for depth in reversed(range(len(path))):
        holder = value_at(sample, path[:depth])
        for keys, value in _leaves(holder) if isinstance(holder, dict) else ():
            own = keys[-2] if keys[-1] == "value" and keys[1:] else keys[-1]
            number = float(value) if re.fullmatch(r"\d{1,15}(\.0)?", str(value)) else -1
            counts = number >= returned and _TOTALS.fullmatch(snake(own, 60))
            aside = any(_BESIDE_RESULTS.search(key.lower()) and "pagina" not in key for key in keys[:-1])
            # A bare "count" often counts only the rows that were returned.
            if counts and not aside and (own != "count" or number > returned or "next" in holder):
                found.append((own == "count", data_path(path[:depth] + keys)))
    return next(
        (place for _, place in sorted(found, key=lambda item: item[0]) if isinstance(place, str)), None
    )
