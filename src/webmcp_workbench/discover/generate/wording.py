"""The names and descriptions of the tools that generate writes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any
from urllib.parse import urlsplit

from webmcp_workbench.discover.drafts import Draft, filled_in, query_input
from webmcp_workbench.discover.generate.candidate import Candidate
from webmcp_workbench.discover.generate.pages import Page
from webmcp_workbench.discover.naming import site_name, snake, spoken, unique
from webmcp_workbench.model.limits import NAME_BUDGET
from webmcp_workbench.model.text import listing

# What software writes where the owner has given no name or description.
_PLACEHOLDER = re.compile(
    r"(?i)\W+(no (description|title|name)|un(named|titled)\b.*|undefined|null|none)\W*$"
)
_BUILT_IN_FIELDS = {"sphinx": ["title", "url"], "pagefind": ["title", "url", "excerpt"]}


class Wording:
    def __init__(self, site: str, url: str, existing: Iterable[str]) -> None:
        nameless = site == urlsplit(url).hostname and not re.search(r"[a-z]\.[a-z]", site)
        self.site = "this site" if nameless else site
        self.taken = list(existing)
        """The names of the page's own tools, and of those that have been proved."""

    def name(self, words: str) -> str:
        return unique(snake(words, NAME_BUDGET - 2), self.taken)

    def search(self, candidate: Candidate, only_titles: bool = False) -> Draft:
        subject = spoken(candidate.subject)
        own = snake(self.site.lower().removeprefix("welcome to "), NAME_BUDGET - 9)
        own = re.sub(r"^(the|this|www)_|_(com|org|net)$", "", own)
        own = re.sub(r"_(for|of|the|and|by|in|on|to|at|an?)$", "", own)
        what = f"the {subject} of {self.site}" if subject else self.site
        by = "by a word of the title" if only_titles else "by keyword"
        fields = candidate.output.get("fields") or _BUILT_IN_FIELDS[candidate.connection["type"]]
        return self.tool(
            f"search {subject or own or 'site'}",
            f"Search {what} {by}. {returns(fields)} One or two keywords find more than a sentence does.",
            title=f"Search {what}",
            inputs=[query_input()],
            connection=candidate.connection,
            output=candidate.output,
        )

    def tool(self, name: str, description: str, title: str, **parts: Any) -> Draft:
        return filled_in(name=self.name(name), title=title, description=description, effect="read", **parts)


def returns(fields: Iterable[str]) -> str:
    return (
        f"Each result has its {listing(['link' if name == 'url' else spoken(name) for name in fields], 8)}."
    )


def name_of(pages: Sequence[Page], declared: str) -> str:
    """``declared`` is what the first page alone suggests."""
    if _PLACEHOLDER.search(f" {declared}"):
        declared = site_name(_PLACEHOLDER.sub("", pages[0].title), "/")
    return shared_name(pages) or declared


def shared_name(pages: Sequence[Page]) -> str:
    """What the titles of several pages end or start with."""
    titles = dict.fromkeys(_PLACEHOLDER.sub("", page.title) for page in pages)
    # These addresses make site_name take a title's last part, and then its first.
    counts = Counter(
        name for title in titles for name in dict.fromkeys(site_name(title, at) for at in ("/page", "/"))
    )
    name = next((name for name, count in counts.most_common(1) if count > 1 and name != "this site"), "")
    # "Class: Fern" and "Class: Moss" share a kind of page.
    is_kind = any(title.startswith(f"{name}:") for title in titles) and name not in pages[0].title
    return "" if is_kind else name
