"""Reads the scripts of one document together."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product

from webmcp_workbench.source import api, definitions, traces
from webmcp_workbench.source.definitions import Definition
from webmcp_workbench.source.facts import ApiCall, DeclaredTool, Script, ScriptFacts
from webmcp_workbench.source.js.flow import Flow
from webmcp_workbench.source.js.program import Program, open_program
from webmcp_workbench.source.js.syntax import Node
from webmcp_workbench.source.js.values import Values


def read_scripts(scripts: Sequence[Script], import_map: Mapping[str, str] | None = None) -> ScriptFacts:
    """The tools that these scripts declare, and how they use the API. Safe to call from any thread."""
    with open_program(scripts, import_map) as program:
        return _Reader(program).read()


class _Reader:
    def __init__(self, program: Program) -> None:
        self._program = program
        self._attempt = program.budget.attempt
        self._flow = Flow(program)
        self._facts = ScriptFacts()
        self._found: dict[Node, tuple[Definition, list[ApiCall]]] = {}

    def read(self) -> ScriptFacts:
        facts, flow, program = self._facts, self._flow, self._program
        if any(source.holds(b"modelContext") for source in program.scripts):
            self._read_api()
            with self._attempt():
                facts.shims += traces.shims(flow)
            with self._attempt():
                facts.mentions += traces.mentions(flow)
        with self._attempt():
            self._read_libraries()
        with self._attempt():
            facts.listeners += traces.listeners(flow)
            facts.domain_writes += traces.domain_writes(flow)
            facts.responds = traces.responds(program)
        with self._attempt():
            facts.imports += dict.fromkeys(traces.imports(program))
        order = {source: index for index, source in enumerate(program.scripts)}
        for node in sorted(self._found, key=lambda node: (order[node.source], node.start)):
            found, calls = self._found[node]
            location = program.location(node)
            facts.tools.append(
                DeclaredTool(found.name, location, tuple(calls), found.interpolated, found.handler)
            )
        facts.incomplete = program.budget.abandoned > 0
        return facts

    def _sites(self) -> list[api.Site]:
        sites: dict[Node, api.Site] = {}
        for method, source in product(api.METHODS, self._program.scripts):
            with self._attempt():
                for name in self._program.find(method, within=[source]):
                    with self._attempt():
                        for site in api.sites_at(self._flow, name, method):
                            known = sites.get(site.call.node, site)
                            sites[site.call.node] = replace(
                                known, hosts=tuple(dict.fromkeys(known.hosts + site.hosts))
                            )
        return list(sites.values())

    def _read_api(self) -> None:
        sites = self._sites()
        registering = {site.read.source for site in sites if site.method == api.REGISTER}
        for site in sites:
            found: list[Definition] = []
            computed = site.method in api.METHODS[:2]
            with self._attempt():
                if computed:
                    found, computed = definitions.read(self._flow, self._given(site))
            # Calls of registerTool come first, so a tool that is not yet known has no other way in.
            beside_current = site.read.source in registering and all(
                each.node in self._found for each in found
            )
            call = None
            with self._attempt():
                call = api.describe(self._flow, site, beside_current, computed)
                self._facts.calls.append(call)
            self._add(found, call)

    def _given(self, site: api.Site) -> Values:
        given = site.call.arguments[0]() if site.call.arguments else ()
        return (
            given if site.method == api.REGISTER else self._flow.elements(self._flow.member(given, "tools"))
        )

    def _read_libraries(self) -> None:
        for word in definitions.library_names(self._flow):
            for name in self._program.find(word):
                for given in definitions.given_to_library(self._flow, name):
                    self._add(definitions.read(self._flow, given)[0], None)

    def _add(self, found: list[Definition], call: ApiCall | None) -> None:
        for definition in found:
            _, calls = self._found.setdefault(definition.node, (definition, []))
            if call and call not in calls:
                calls.append(call)
