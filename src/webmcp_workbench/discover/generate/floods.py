"""Noticing that a site allows only one search in so many seconds, as many forums do."""

import re

from webmcp_workbench.discover.generate.pages import Page
from webmcp_workbench.discover.generate.words import holds
from webmcp_workbench.model.errors import LimitExceeded

_SECONDS = re.compile(r"(?i)\d (more )?seconds")
_SIGNS = (_SECONDS, re.compile(r"(?i)search"), re.compile(r"(?i)\b(wait|try again|between)\b"))


class Floods:
    def __init__(self) -> None:
        self._refused: set[str] = set()

    def watch(self, page: Page) -> None:
        """Ends the run at such a notice. With status 200 it takes two words, as one might be a result's own text."""
        for block in page.blocks if _SECONDS.search(page.html) and len(page.blocks) < 30 else ():
            if (
                len(block) < 300
                and all(sign.search(block) for sign in _SIGNS)
                and not holds(block, page.word)
            ):
                self._refused.add(page.word)
                if len(self._refused) > 1 or page.status >= 400:
                    raise LimitExceeded(
                        f'The site limits searches: "{block}" Lift that for the run, or sign in as a user '
                        "whom it does not bind."
                    )
