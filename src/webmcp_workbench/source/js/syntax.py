"""A syntax tree that is parsed one block at a time, when that block is first looked into.

A bundle is mostly framework code that has no bearing on tools. So the parser is given a block with the
blocks inside it emptied, and each of those is parsed in turn if a question leads there.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from operator import attrgetter

lazy import tree_sitter
lazy import tree_sitter_javascript

from webmcp_workbench.source.js.budget import Budget, OverBudget
from webmcp_workbench.source.js.outline import Outline, outline
from webmcp_workbench.source.limits import MAX_SYNTAX_DEPTH

FUNCTIONS = frozenset(
    {"function_declaration", "function_expression", "arrow_function", "method_definition"}
    | {"generator_function", "generator_function_declaration"}
)
CLASSES = frozenset({"class", "class_declaration"})
MEMBERS = frozenset({"member_expression", "subscript_expression"})

PARSED_WHOLE = 2_000
"""A script or block of fewer bytes is parsed in one go."""

# What to put around a block, so that it means alone what it meant in its place.
_SURROUNDINGS = {
    "statement_block": (b"function f()", b""),
    "switch_body": (b"switch(0)", b""),
    "class_body": (b"class C", b""),
    "object": (b"o=", b""),
    "object_pattern": (b"let ", b"=o"),
    "named_imports": (b"import", b"from'm'"),
    "export_clause": (b"export", b""),
}
_WORD_BYTES = frozenset(b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$") | set(
    range(128, 256)
)
_START = attrgetter("start")


@cache
def _language() -> tree_sitter.Language:
    return tree_sitter.Language(tree_sitter_javascript.language())


def _parse(data: bytes, budget: Budget) -> tree_sitter.Node:
    def read(offset: int, _: object) -> bytes:
        # Recovery from errors can take quadratic time, and ending the text is the way to stop the parser.
        return b"" if budget.overdue() else data[offset : offset + PARSED_WHOLE]

    budget.parse(len(data))
    root = tree_sitter.Parser(_language()).parse(read).root_node
    if budget.overdue():
        raise OverBudget
    return root


@dataclass(slots=True)
class _Piece:
    """How offsets in the text given to the parser map to the script: each run starts with a new shift."""

    starts: list[int]
    shifts: list[int]
    emptied: set[int]


class Node:
    """A named syntax node. Offsets count bytes of the script's UTF-8."""

    __slots__ = ("_children", "_piece", "_raw", "depth", "end", "parent", "role", "source", "start", "type")

    def __init__(
        self, raw: tree_sitter.Node, piece: _Piece, source: Source, parent: Node | None, role: str | None
    ) -> None:
        self._raw, self._piece, self.source, self.parent = raw, piece, source, parent
        self._children: list[Node] | None = None
        self.type = raw.type
        self.role = role
        """The name of the field that it fills in its parent."""
        self.depth: int = parent.depth + 1 if parent else 0
        start, end = raw.byte_range
        self.start = start + piece.shifts[bisect_right(piece.starts, start) - 1]
        self.end = end + piece.shifts[bisect_right(piece.starts, end - 1) - 1]

    def __repr__(self) -> str:
        return f"<{self.type} {self.source.data[self.start : self.end][:60]!r}>"

    @property
    def children(self) -> list[Node]:
        if self._children is None:
            self._children = self._read_children()
        return self._children

    def _read_children(self) -> list[Node]:
        raw: tree_sitter.Node | None = self._raw
        piece = self._piece
        if self.start in piece.emptied and self.type in _SURROUNDINGS:
            raw, piece = self.source.parse_block(self)
        children = []
        if self.depth >= MAX_SYNTAX_DEPTH:
            raise OverBudget
        if raw:
            self.source.budget.visit(raw.child_count)
            cursor = raw.walk()
            more = cursor.goto_first_child()
            while more:
                child = cursor.node
                if child and child.is_named and child.type != "comment":
                    children.append(Node(child, piece, self.source, self, cursor.field_name))
                more = cursor.goto_next_sibling()
        return children

    def get(self, role: str) -> Node | None:
        for child in self.children:
            if child.role == role:
                return child
        return None

    @property
    def first(self) -> Node | None:
        return self.children[0] if self.children else None

    @property
    def text(self) -> str:
        return self.source.data[self.start : self.end].decode(errors="replace")

    def token(self, role: str = "operator") -> str:
        """A keyword or operator of this node."""
        found = self._raw.child_by_field_name(role)
        return found.type if found else ""

    def has_token(self, token: str) -> bool:
        return any(child.type == token for child in self._raw.children)

    def ancestors(self) -> Iterator[Node]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def enclosing(self, types: frozenset[str]) -> Node | None:
        return next((node for node in self.ancestors() if node.type in types), None)


class Source:
    """The text of a script. It knows nothing of addresses, so pages that share a script can share this."""

    def __init__(self, text: str) -> None:
        self.data = text.encode(errors="replace")
        self.parsed_bytes = 0
        self.budget = Budget()
        """That of whoever is reading it now."""
        self.declarations: dict[Node, dict[str, list[Node]]] = {}
        """What each scope declares, filled in as scopes are asked about."""
        self.specifiers: list[tuple[int, str]] | None = None
        """What reads like an import, once that has been asked about."""
        # Each page of a site asks a shared bundle for the same words, most of which it lacks.
        self.holds = lru_cache(maxsize=512)(self.data.__contains__)

    @cached_property
    def _outline(self) -> Outline:
        return (outline(self.data) if len(self.data) >= PARSED_WHOLE else None) or Outline()

    @cached_property
    def root(self) -> Node:
        raw, piece = self._parse(b"", b"", 0, len(self.data), self._outline)
        return Node(raw, piece, self, None, None)

    def parse_block(self, block: Node) -> tuple[tree_sitter.Node | None, _Piece]:
        lead_in, ending = _SURROUNDINGS[block.type]
        inner = self._outline if block.end - block.start >= PARSED_WHOLE else Outline()
        root, piece = self._parse(lead_in, ending, block.start, block.end, inner)
        brace = root.descendant_for_byte_range(len(lead_in), len(lead_in) + 1)
        return brace.parent if brace else None, piece

    def _parse(
        self, lead_in: bytes, ending: bytes, start: int, end: int, blocks: Outline
    ) -> tuple[tree_sitter.Node, _Piece]:
        piece = _Piece([0], [start - len(lead_in)], set())
        parts, size, at = [lead_in], len(lead_in), start
        index = bisect_right(blocks.opens, start) if lead_in else 0
        while index < len(blocks.opens) and (opening := blocks.opens[index]) < end:
            parts.append(self.data[at : opening + 1])
            size += opening + 1 - at
            at = blocks.closes[opening]
            piece.emptied.add(opening)
            piece.starts.append(size)
            piece.shifts.append(at - size)
            index = bisect_left(blocks.opens, at, index)
        text = b"".join([*parts, self.data[at:end], ending])
        root = _parse(text, self.budget)
        self.parsed_bytes += len(text)
        return root, piece

    def node_at(self, offset: int) -> Node:
        """The innermost node there. In a comment, that is whatever surrounds the comment."""
        node = self.root
        while (index := bisect_right(node.children, offset, key=_START)) and node.children[
            index - 1
        ].end > offset:
            node = node.children[index - 1]
        return node

    def find(
        self, word: str, then: re.Pattern[bytes] | None = None, within: Node | None = None
    ) -> Iterator[int]:
        """Where the text has this whole word, followed by what ``then`` matches. Nothing is parsed."""
        data, needle = self.data, word.encode(errors="replace")
        start, end = (within.start, within.end) if within else (0, len(data))
        for at in _occurrences(data, needle, start, end) if within or self.holds(needle) else ():
            after = at + len(needle)
            joined = (at and data[at - 1] in _WORD_BYTES) or (
                after < len(data) and data[after] in _WORD_BYTES
            )
            if not joined and (then is None or then.match(data, after)):
                yield at

    def characters_before(self, offset: int) -> int:
        if self._ascii:
            return offset
        chunk, rest = divmod(offset, 4096)
        return self._chunk_characters[chunk] + _count_characters(self.data[offset - rest : offset])

    @cached_property
    def _ascii(self) -> bool:
        return self.data.isascii()

    @cached_property
    def _chunk_characters(self) -> list[int]:
        counts = [0]
        for start in range(0, len(self.data), 4096):
            counts.append(counts[-1] + _count_characters(self.data[start : start + 4096]))
        return counts


_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


def _count_characters(data: bytes) -> int:
    return len(data.translate(None, _CONTINUATION_BYTES))


def _occurrences(data: bytes, needle: bytes, start: int, end: int) -> Iterator[int]:
    if len(needle) < 3 and end - start > 20_000:
        # A minified name is part of thousands of words, which is worth compiling a pattern to pass over.
        word = re.escape(needle)
        pattern = re.compile(rb"%s(?![\w$])(?<![\w$]%s)" % (word, word))
        yield from (found.start() for found in pattern.finditer(data, start, end))
        return
    while needle and (start := data.find(needle, start, end)) >= 0:
        yield start
        start += len(needle)
