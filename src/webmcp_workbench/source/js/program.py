"""The scripts of one document: their addresses, imports, exports and shared globals."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from threading import Lock

from webmcp_workbench.model.tool import Location
from webmcp_workbench.source.facts import Script
from webmcp_workbench.source.js.budget import Budget
from webmcp_workbench.source.js.scopes import declarations, scope_of
from webmcp_workbench.source.js.shapes import VARIABLES, string
from webmcp_workbench.source.js.syntax import PARSED_WHOLE, Node, Source
from webmcp_workbench.source.limits import MAX_CACHED_BYTES, MAX_IMPORTS, MAX_PARSED_BYTES
from webmcp_workbench.source.places import Places, absolute

_SPECIFIER = rb"""["'`]([^"'`\s$\\]{1,2000})["'`]"""
_IMPORTS = (
    re.compile(
        rb"import(?<![\w$.\"'`]import)\s*(?:\(\s*(?:/\*[^*]{0,200}\*/\s*)?%s\s*[,)]|%s)"
        % (_SPECIFIER, _SPECIFIER)
    ),
    re.compile(rb"from(?<![\w$.\"'`]from)\s*%s" % _SPECIFIER),
)
_COMMENT_LINE = re.compile(rb"\n[ \t]*(?://|/?\*)[^\n]*\Z")
_DECLARING = re.compile(rb"(?:var|let|const|function|class|[,*])\s*\Z")
_BYTES_PER_STEP = 50_000
_ADDRESS = ("./", "../", "/", "http://", "https://")

_cache: dict[str, Source] = {}
_lock = Lock()


@contextmanager
def open_program(scripts: Sequence[Script], import_map: Mapping[str, str] | None = None) -> Iterator[Program]:
    """Cached trees grow as they are read, so one thread at a time gets to read them."""
    with _lock:
        sources: dict[Source, Script] = {}
        for script in scripts:
            # Taken out and put back, so that the least recently used come first.
            source = _cache.pop(script.text) if script.text in _cache else Source(script.text)
            _cache[script.text] = source
            sources.setdefault(source, script)
        try:
            yield Program(sources, import_map or {})
        finally:
            _trim_cache(keep=len(sources))


def _trim_cache(keep: int) -> None:
    """The latest ``keep`` stay whatever they weigh, since one document is asked about several times."""
    held = parsed = 0
    for age, (text, source) in enumerate(reversed(list(_cache.items()))):
        held += len(source.data) + PARSED_WHOLE
        parsed += source.parsed_bytes  # A tree weighs some fifty times its text.
        if age >= keep and (held > MAX_CACHED_BYTES or parsed > MAX_PARSED_BYTES // 2):
            del _cache[text]


class Program:
    def __init__(self, scripts: dict[Source, Script], import_map: Mapping[str, str]) -> None:
        self.scripts = scripts
        self._import_map = import_map
        self._by_url = {script.url: source for source, script in scripts.items() if not script.inline}
        self._places = {source: Places(s.text, s.url, s.line, s.column) for source, s in scripts.items()}
        self._imports: dict[Source, list[tuple[int, str]]] = {}
        self._modules: dict[Source, bool] = {}
        self.budget = Budget()
        for source in scripts:
            source.budget = self.budget

    def location(self, node: Node) -> Location:
        return self._places[node.source].at(node.source.characters_before(node.start))

    def find(
        self, word: str, then: re.Pattern[bytes] | None = None, within: Node | Iterable[Source] | None = None
    ) -> Iterator[Node]:
        """The names and strings that are exactly this word: never a comment, or a part of a longer string."""
        scope = within if isinstance(within, Node) else None
        sources = [within.source] if isinstance(within, Node) else self.scripts if within is None else within
        for source in sources:
            self.budget.step(1 + (scope.end - scope.start if scope else len(source.data)) // _BYTES_PER_STEP)
            for offset in source.find(word, then, scope):
                yield from self._word_at(source, offset, word)

    def find_around(self, word: str, then: re.Pattern[bytes], origin: Node) -> Iterator[Node]:
        """As ``find``, nearest first: in a bundle, a site's own code is close together."""
        source = origin.source
        for offset in sorted(source.find(word, then), key=lambda offset: abs(offset - origin.start)):
            yield from self._word_at(source, offset, word)
        others = sorted(
            (other for other in self.scripts if other is not source), key=lambda other: len(other.data)
        )
        yield from self.find(word, then, others)

    def _word_at(self, source: Source, offset: int, word: str) -> Iterator[Node]:
        parsed = source.parsed_bytes
        node = source.node_at(offset)
        self.budget.step(1 + node.depth // 20 + 10 * (source.parsed_bytes > parsed))
        if node.type == "string_fragment" and node.parent and string(node.parent) == word:
            yield node.parent
        elif node.start == offset and node.type.endswith(("identifier", "identifier_pattern", "number")):
            yield node

    def references(self, name: Node, then: re.Pattern[bytes] | None = None) -> Iterator[Node]:
        """Every mention of the same variable as ``name``, in other scripts too when it is a global."""
        scope, text = scope_of(name), name.text
        for found in self.find(text, then, scope or [name.source]):
            if found.type in VARIABLES and scope_of(found) is scope:
                yield found
        if _may_be_shared(text) and (scope is None or self.is_global_scope(scope)):
            for found in self.find(text, then, [other for other in self.scripts if other is not name.source]):
                if found.type in VARIABLES and scope_of(found) is None:
                    yield found

    def global_declarations(self, name: str) -> Iterator[Node]:
        """Where classic scripts declare this name at their top level."""
        for source in self.scripts if _may_be_shared(name) else ():
            self.budget.step(1 + len(source.data) // _BYTES_PER_STEP)
            declares = any(_DECLARING.search(source.data[max(0, at - 40) : at]) for at in source.find(name))
            if declares and self.is_global_scope(source.root):
                yield from declarations(source.root).get(name, ())

    def is_global_scope(self, scope: Node) -> bool:
        source = scope.source
        if scope.parent is None and source not in self._modules:
            self._modules[source] = self.scripts[source].module or any(
                statement.type in ("import_statement", "export_statement") for statement in scope.children
            )
        return scope.parent is None and not self._modules[source]

    def resolve(self, source: Source, specifier: str) -> str | None:
        """The address that an import leads to. A bare name needs the page's import map."""
        if specifier.startswith(_ADDRESS):
            script = self.scripts[source]
            return absolute(script.base or script.url, specifier)
        folders = (name for name in self._import_map if name.endswith("/") and specifier.startswith(name))
        if specifier not in self._import_map and (folder := max(folders, key=len, default=None)):
            return self._import_map[folder] + specifier.removeprefix(folder)
        return self._import_map.get(specifier)

    def imported(self, specifier: Node | None) -> Source | None:
        """The script that this string of an import names, if the document has it."""
        text = string(specifier)
        return self._by_url.get(self.resolve(specifier.source, text) or "") if specifier and text else None

    def import_candidates(self, source: Source) -> list[tuple[int, str]]:
        """The offset and address of all that reads like a literal import. Nothing is parsed."""
        if source.specifiers is None:
            source.specifiers = sorted(
                (found.start(found.lastindex or 0), found[found.lastindex or 0].decode(errors="replace"))
                for pattern in _IMPORTS
                for found in islice(pattern.finditer(source.data), MAX_IMPORTS)
                if not _COMMENT_LINE.search(b"\n" + source.data[max(0, found.start() - 200) : found.start()])
            )
        if source not in self._imports:
            self._imports[source] = [
                (at, address) for at, text in source.specifiers if (address := self.resolve(source, text))
            ]
        return self._imports[source]

    def import_at(self, source: Source, offset: int) -> Node | None:
        """The statement or ``import()`` call whose specifier stands there."""
        self.budget.step()
        text = source.node_at(offset).parent
        holder = text.parent if text and text.type in ("string", "template_string") else None
        if holder and holder.type == "arguments" and (call := holder.parent):
            return call if call.first and call.first.type == "import" else None
        return holder if holder and holder.type in ("import_statement", "export_statement") else None

    def importers(self, module: Source) -> Iterator[Node]:
        """The statements and ``import()`` calls that load this script."""
        for source in self.scripts:
            for offset, address in self.import_candidates(source):
                if self._by_url.get(address) is module and (found := self.import_at(source, offset)):
                    yield found


def _may_be_shared(name: str) -> bool:
    """Scripts do not share names as short as a minifier's, and looking for them would parse every bundle."""
    return len(name) > 2
