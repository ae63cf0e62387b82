"""Finding a page's search box, or what opens it. Nothing is typed into a box that shows no sign of searching."""

import re
from dataclasses import dataclass
from itertools import islice

from webmcp_workbench.discover.controls import quoted
from webmcp_workbench.discover.generate.markup import (
    Node,
    ancestors,
    attribute,
    enclosing,
    names_of,
    same,
    spellings,
    text_of,
)
from webmcp_workbench.discover.generate.pages import Page
from webmcp_workbench.discover.naming import is_query_name, plain_words, snake
from webmcp_workbench.model.actions import action_of
from webmcp_workbench.model.address import origin

SEARCH_WORDS = re.compile(
    r"(?i)(?<!re)search|srch|\bfind\b|magnif|loupe|such(e|en|begriff)|recherch|busca|búsqueda|\bcerca|ricerca|zoek|"
    r"pesquis|szukaj|hled[aá]|\bs[öø]k|\bsøg|\bhaku|\bhae\b|keres[eé]s|\bara(ma)?\b|caut[aă]|tìm|\bcari\b|поиск|"
    r"найти|пошук|αναζήτ|検索|搜索|搜尋|검색|بحث|جستجو|חיפוש|खोज|ค้นหา|🔍|🔎"
)
_INVITES = re.compile(r"(?i)looking for|keywords?|look ?up|\bquery\b|(jump|go) to\b|filt(er|r[ae])")
# The fields of an advanced search.
FOR_WORDS = re.compile(r"\b(names?|titles?|keywords?|words|text|terms?)\b")
_NOT_FOR_WORDS = re.compile(
    r"\b(min|max|minimum|maximum|date|year|size|price|raw|sql|regexp?|exclude|without)\b"
)
_MENU = re.compile(r"(?i)burger|drawer|menu|menü|navbar|navigation|\bnav\b|sidebar|☰|≡")
_LABELS = ("placeholder", "aria-label", "title", "name", "id", "class", "role")
_NOT_AN_OPENER = re.compile(r"(?i)\b(save|clear|reset|close|cancel|delete|remove|subscribe|alert)")
_CLICKABLE = (
    "button, a, label, summary, input[readonly], [role=button], [onclick], [tabindex], [class*=search i]"
)


@dataclass(frozen=True, slots=True)
class Box:
    selector: str
    subject: str
    button: str | None
    """What sends the words, where Enter may not."""


def find_boxes(page: Page) -> list[Box]:
    """The likeliest first."""
    inputs = [
        node for node in page.css("input:not([readonly], [disabled]), textarea[role]") if _merit(node) > 0
    ]
    return [
        Box(
            selector,
            subject_in(attribute(node, "placeholder") or attribute(node, "aria-label")),
            _button(node, page),
        )
        for node in sorted(inputs, key=_merit, reverse=True)
        if (selector := _selector(node, page))
    ]


def find_openers(page: Page) -> list[str]:
    """Selectors of what may reveal a search box."""
    found = []
    for node in page.css(_CLICKABLE):
        label = f"{text_of(node)} {_said(node)}"
        inside = re.sub(r' (href|d)="[^"#][^"]*"', "", node.html or "") if len(text_of(node)) < 50 else ""
        pressable = (
            node.tag in ("button", "a", "label", "summary", "input") or attribute(node, "role") == "button"
        )
        # The button of a form whose box is folded away usually unfolds it.
        form = (
            enclosing(node, "form") if node.tag == "button" and attribute(node, "type") != "button" else None
        )
        sends = form and (form.css("input, textarea") or attribute(form, "method").lower() == "post")
        address = attribute(node, "href")
        if (
            inside
            and SEARCH_WORDS.search(inside if pressable else label)
            and not _NOT_AN_OPENER.search(label)
        ):
            leaves = not address.startswith(("#", "javascript:")) and address
            if not sends and not action_of(address) and (pressable or not node.css("button, a")):
                found.append((bool(leaves), not pressable, node))
    found.sort(key=lambda item: item[:2])
    return list(dict.fromkeys(filter(None, (_selector(node, page) for *_, node in found[:6]))))


def find_menus(page: Page) -> list[str]:
    """Selectors of the buttons that unfold a menu, which may hold the box."""
    buttons = (
        node
        for node in page.css("button, label[for], summary, [role=button], [aria-expanded], a[href='#']")
        if _MENU.search(f"{text_of(node)[:20]} {_said(node)}")
        and attribute(node, "aria-expanded") != "true"
        and not (_NOT_AN_OPENER.search(_said(node)) or enclosing(node, "form") or len(text_of(node)) > 20)
    )
    return list(filter(None, (_selector(node, page) for node in islice(buttons, 4))))


def _said(node: Node) -> str:
    return " ".join(attribute(node, key) for key in _LABELS)


def subject_in(label: str) -> str:
    """ "Search our recipes…" gives ``recipes``."""
    found = re.fullmatch(
        r"(?:search|find|filter)_(?:for_|the_|our_|all_|in_|this_)*([a-z]{3,}s)", snake(label)
    )
    return found[1] if found and found[1] not in ("terms", "keywords", "words", "results", "this") else ""


def _merit(node: Node) -> float:
    kind = attribute(node, "type").lower()
    if kind not in ("", "text", "search"):
        return 0
    own = _said(node)
    near = [above for above in islice(ancestors(node), 3) if above.tag != "body"]
    around = " ".join(f"{above.tag} {names_of(above)} {attribute(above, 'action')}" for above in near)
    around += "".join(text for above in near[:2] if len(text := text_of(above)) < 40)
    # The only sign may be an icon or a button beside it.
    for above in (above for above in near[:2] if len(above.css("input")) < 3 and len(text_of(above)) < 40):
        around += "".join(_said(icon) for icon in above.css("i, svg, span, img, button"))
    if re.search(r"(?i)e-?mail|subscri|newsletter|coupon|comment|\b(add|new|save)\b", own):
        return 0
    form = enclosing(node, "form")
    if (
        form
        and form.css("[type=password], [type=email], textarea:not([role])")
        and len(form.css("input")) < 8
    ):
        return 0
    name = attribute(node, "name") or attribute(node, "id")
    merit = (
        3.0 * (kind == "search") + 3 * bool(SEARCH_WORDS.search(own)) + 2 * bool(SEARCH_WORDS.search(around))
    )
    merit += 2 * (is_query_name(name) and name != "text") + bool(_INVITES.search(own))
    purpose = " ".join(plain_words(f"{name} {attribute(node, 'id')}"))
    return merit * (0.3 if _NOT_FOR_WORDS.search(purpose) else 1.05 if FOR_WORDS.search(purpose) else 1)


def _button(node: Node, page: Page) -> str | None:
    for above in islice(ancestors(node), 2):
        for button in above.css("button, [type=button], [type=submit], [role=button]"):
            label = f"{text_of(button)} {' '.join(attribute(button, key) for key in (*_LABELS, 'value'))}"
            if (SEARCH_WORDS.search(label) or re.match(r"(?i)\s*go\b", label)) and not _NOT_AN_OPENER.search(
                label
            ):
                return _selector(button, page)
    return None


def _path_to(node: Node) -> str:
    """For an element that has no name, or the same as an earlier one."""
    parts = [part for part in (node, *ancestors(node)) if part.tag != "body"]
    return " > ".join(spellings(part)[0] for part in reversed(parts[:6]))


def _selector(node: Node, page: Page) -> str | None:
    """The first spelling whose first match is this element."""
    *named, tag = spellings(node)
    keys = ("name", "aria-label", "placeholder", "title", "for", "href")
    # An address that a script has written out in full differs on the site's other hosts.
    values = {key: value for key in keys if 0 < len(value := attribute(node, key)) < 60 and not origin(value)}
    written = [f"{tag}[{key}={quoted(value)}]" for key, value in values.items()]
    ranked = sorted([*named, *written], key=lambda name: not (name[0] == "#" or SEARCH_WORDS.search(name)))
    typed = [f'{tag}[type="search"]'] * (attribute(node, "type") == "search")
    within = [f"{name} {tag}" for above in islice(ancestors(node), 4) for name in spellings(above)[:-1]]
    place = [f"{tag}:nth-of-type({count})" for count in range(1, 9)]
    options = (*ranked, *typed, *within, tag, *place, _path_to(node))
    return next((name for name in options if same(page.tree.css_first(name), node)), None)
