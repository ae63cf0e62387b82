"""Names and wording for tools, from the words that a site uses."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from urllib.parse import unquote, urlsplit

from webmcp_workbench.check.language import orders_in, words
from webmcp_workbench.model.address import is_local
from webmcp_workbench.model.limits import NAME_BUDGET
from webmcp_workbench.model.text import shorten

_PLUMBING = re.compile(
    r"api|apis|rest|ajax|json|wp|index|php|aspx?|jsp|html?|cgi|data|public|static|assets|v|\d+"
)
CHANGING_VERBS = {
    *("add", "create", "update", "edit", "remove", "clear", "save", "send", "submit", "subscribe", "reserve"),
    *("delete", "cancel", "pay", "buy", "checkout", "refund", "donate"),
}
TITLE_PARTS = re.compile(r" [-|–—·•«»‹›/:]+(?: |$)|: | ?[\[\]] ?")  # noqa: RUF001
_NOT_A_SITE = re.compile(
    r"(?i)home( ?page)?|start|index|welcome|main page|search|untitled|overview|documentation"
    r"|(contact|about)( us)?|\d+ \w+"
)
_QUERY_NAME = re.compile(
    r"q|s|k|kw|qry|query|terms?|keywords?|words?|text|phrase|find|(\w*_)?search(_?(term|text|query|string|word|key\w*|for|q)s?)?"
)


def plain_words(text: str) -> list[str]:
    """The lower-case ASCII words of a label or an identifier."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text[:500]) if not unicodedata.combining(c))
    return words(re.sub("['’]", "", bare))  # noqa: RUF001


def snake(text: str, most: int = NAME_BUDGET) -> str:
    """``addToCart`` or "Add to cart!" as ``add_to_cart``, cut at a word. Empty if no ASCII word is left."""
    name = "_".join(plain_words(text)).lstrip("0123456789_")
    return name if len(name) <= most else name[: most + 1].rpartition("_")[0] or name[:most]


def unique(name: str, taken: Collection[str]) -> str:
    """The name, with a number if it is in use."""
    numbered = (f"{name}_{n}" if n > 1 else name for n in range(1, len(taken) + 3))
    return next(option for option in numbered if option not in taken)


def singular(name: str) -> str:
    return re.sub(r"(?<=[^su])s$", "", re.sub(r"(?<=ss|ch|sh|.x)es$", "", re.sub(r"ies$", "y", name)))


def spoken(name: str) -> str:
    """``productId`` as "product id"."""
    return " ".join(plain_words(name))


def _path(url: str) -> str:
    """Unlike ``urlsplit``, this takes any text that a site wrote."""
    return re.split("[?#]", re.sub(r"^\w+://[^/]*", "", url))[0]


def subject_of(url: str) -> str:
    """What an address is about: ``/api/v1/products/{id}.json`` gives ``products``. May be empty."""
    for segment in reversed(unquote(_path(url)).split("/")):
        if not re.search(r"[{}]|^[\da-f-]{16,}$", segment):
            stem = [word for word in plain_words(segment.partition(".")[0]) if not _PLUMBING.fullmatch(word)]
            if stem:
                return snake(" ".join(stem), 20)
    return ""


def is_query_name(name: str) -> bool:
    """Whether a parameter of this name usually carries the words of a search."""
    return bool(_QUERY_NAME.fullmatch("_".join(plain_words(name))))


def quotable(text: str, most: int) -> str:
    """A site's words as one line for a description, or nothing if they try to command an agent."""
    return "" if orders_in(text) else shorten(text, most)


def sentence(text: str) -> str:
    text = text.strip().rstrip(":*").strip()
    return text and text[0].upper() + text[1:] + ("" if text[-1] in ".!?…" else ".")


def site_name(
    title: str,
    url: str,
    declared: str = "",
    brands: Iterable[str] = (),
    labels: Collection[str] = (),
    root: str = "/",
) -> str:
    """What a site calls itself.

    ``declared`` is its ``og:site_name``, ``brands`` are the texts of its home links, and ``labels`` the titles of
    its OpenSearch links, which start with its name. ``root`` is the path of the folder that holds it.
    """
    parts = TITLE_PARTS.split(" ".join(title.split()))
    parts = [part for part in parts if part and not _NOT_A_SITE.fullmatch(part)]
    brands = [brand for brand in brands if 2 < len(brand) < 50 and not _NOT_A_SITE.fullmatch(brand)]
    address = urlsplit(url)
    # A home page leads with the site's name, and other pages end with it.
    on_home = (address.path or "/") in (root, f"{root}index.html") and not address.query
    titled = parts[:1] if on_home else parts[1:][-1:]
    confirmed = [part for part in parts if part in brands or any(label.startswith(part) for label in labels)]
    name = declared or next(iter([*confirmed, *titled, *brands]), "")
    host = "" if is_local(url) else address.hostname or ""
    return quotable(name, 60).rstrip(".!") or host.removeprefix("www.") or "this site"


def request_name(method: str, url: str, *, searches: bool = False, rows: bool = False) -> str:
    """A name for a request, from its address. ``rows`` says that it answers with a list."""
    subject = subject_of(url)
    parts = subject.split("_")
    if searches or "search" in parts:
        rest = "_".join(part for part in parts if part not in ("search", "query", "find", "get"))
        return snake(f"search {rest or subject_of(_path(url).rstrip('/').rpartition('/')[0]) or 'site'}")
    if parts[0] in ("get", "list", *CHANGING_VERBS):
        parent = subject_of(_path(url).rpartition(parts[0])[0]) if len(parts) == 1 else ""
        return snake(f"{subject} {singular(parent)}")
    if method == "GET" and rows:
        return snake(f"list {subject or 'entries'}")
    verb = {"GET": "get", "POST": "create", "DELETE": "delete"}.get(method, "update")
    one = method != "GET" or url.rstrip("/").endswith("}")
    return snake(f"{verb} {(singular(subject) if one else subject) or 'data'}")
