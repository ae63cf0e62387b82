"""A tool that has been worked out, and the record of one that has been proved."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any

from webmcp_workbench.discover.drafts import Draft
from webmcp_workbench.model.call import Call
from webmcp_workbench.model.suite import Case

Row = dict[str, Any]

SOME_ROWS = {"by": "local", "partial": True}
"""The paging of a response that may hold only the first matches."""


@dataclass(slots=True)
class Candidate:
    """A way to search."""

    how: str
    """Completes "It uses …"."""
    connection: dict[str, Any]
    output: dict[str, Any]
    words: list[str] = field(default_factory=list)
    """Words that have been seen to have results."""
    subject: str = ""
    """What is searched, such as "issues", where the site says so."""
    spare: Candidate | None = None
    """What to try if this does not run at all."""
    learn_single: Callable[[str], Awaitable[dict[str, Any] | None]] | None = None
    """Gives the connection's ``single``, if a search for these words leads straight to a result."""
    proven: bool = False


@dataclass(slots=True)
class Proven:
    draft: Draft
    how: str
    checks: dict[str, str] = field(default_factory=dict)
    """What was seen, by the name of the check."""
    cases: list[Case] = field(default_factory=list)
    sample: Call | None = None

    @property
    def name(self) -> str:
        return str(self.draft["name"])

    def to_json(self) -> dict[str, Any]:
        checks = [{"name": name, "detail": detail} for name, detail in self.checks.items()]
        return {"tool": self.name, "how": self.how, "checks": checks}
