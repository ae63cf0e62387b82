from collections.abc import Iterator
from typing import Annotated, Any, Literal

from pydantic import Field, Tag

from webmcp_workbench.model.definition.code import CALL, Call, Step, given
from webmcp_workbench.model.definition.connections.base import Connection, Use
from webmcp_workbench.model.definition.connections.request import Request
from webmcp_workbench.model.definition.parts import Expression, Part, Problem, Selector, Word, by_shape


class Extract(Part):
    """One value in a row or page. With no selector it is the row itself."""

    selector: Selector | None = None
    attribute: Word | None = None
    """The default is the text. An href or src becomes absolute."""
    remove: Selector | None = None
    """Parts to leave out of the text."""
    match: Expression | None = None
    """Takes the first element that matches this, and keeps the first group or the whole match."""
    all: bool = False
    """Gives a list of every match."""
    address: bool = False
    """Gives the address of the page."""
    optional: bool = False
    """It is no error if every row lacks it."""


Extraction = Annotated[
    Annotated[Selector, Tag("text")] | Annotated[Extract, Tag("object")], by_shape("a selector or an object")
]


def extraction(item: Extraction | None) -> dict[str, Any] | None:
    if isinstance(item, Extract):
        return given(**item.model_dump())
    return {"selector": item} if item else None


def extractions(fields: dict[str, Extraction]) -> dict[str, Any]:
    return {name: extraction(item) for name, item in fields.items()}


class SingleHit(Part):
    """For a site that redirects to the only match."""

    selector: Selector
    """Something that such a page has and a results page lacks."""
    fields: Annotated[dict[Word, Extraction], Field(min_length=1)]


class Rows(Connection):
    """Reads rows and fields from a page."""

    rows: Selector | None = None
    """Matches each result once. Without it, the fields are read from the whole page."""
    fields: dict[Word, Extraction] = Field(default_factory=dict)
    siblings: bool = False
    """A row also holds the elements after it, up to the next row: a dt and its dd."""
    total: Extraction | None = None
    """The number of all matches."""
    more: Extraction | None = None
    """Present while another page follows."""
    empty: Extraction | None = None
    """Present when nothing matches. With it, a page that has neither this nor rows is an error."""
    single: SingleHit | None = None

    @property
    def gives_rows(self) -> bool:
        return self.rows is not None

    def extract(self) -> Call:
        """Turns the page in ``call.data`` into rows, or into one record."""
        if not self.rows:
            return Call("extractRecord", CALL, extractions(self.fields))
        single = self.single and {"selector": self.single.selector, "fields": extractions(self.single.fields)}
        options = given(
            rows=self.rows,
            siblings=self.siblings,
            fields=extractions(self.fields or {"text": Extract()}),
            total=extraction(self.total),
            more=extraction(self.more),
            empty=extraction(self.empty),
            single=single,
        )
        return Call("extractRows", CALL, options)

    def problems(self, use: Use) -> Iterator[Problem]:
        yield from super().problems(use)
        for key in ("siblings", "total", "more", "empty", "single"):
            if getattr(self, key) and not self.rows:
                yield Problem((key,), 'This applies only with "rows".')


class HtmlConnection(Rows, Request):
    """A request that is answered with a page."""

    type: Literal["html"]

    def steps(self, use: Use) -> list[Step]:
        return [
            *self.send("requestResults" if self.empty else "requestPage"),
            Call("readHtml", CALL),
            self.extract(),
        ]

    def problems(self, use: Use) -> Iterator[Problem]:
        yield from super().problems(use)
        if not (self.rows or self.fields):
            yield Problem(("fields",), 'Say what to read from the page: "rows", "fields" or both.')
