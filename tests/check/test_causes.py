"""The cause of a missing tool is named however it is spelled, and a page that only looks faulty is not blamed."""

import json
import shutil
from html import escape

import pytest

from tests.support.pages import names, page, rules, tool
from tests.support.servers import Reply
from webmcp_workbench import Browser, check_page_async

DEFINITION = "{name: 'find_plants', description: 'Search the plant catalogue.', execute() {}}"
FORM = "<form toolname=by_form tooldescription='Search the catalogue.'><button>Go</button></form>"
STRICT = {"Content-Security-Policy": "script-src 'self'"}
ON_CLICK = f"onclick = () => {{ {tool()} }};"


def module(script):
    return page(body=f"<script type=module>{script}</script>")


def linked(path, attributes="", script=""):
    return page(script, f"<script src={path} {attributes}></script>")


def stand_in(value):
    return f"Object.defineProperty(document, 'modelContext', {{value: {value}}});"


ROUTES = {
    "/a.js": tool(),
    "/named.js": f"missing(); {tool()}\n//# sourceURL=webpack://shop/named.js",
    "/start.js": f"function start() {{ {tool()} }}",
    "/exports.js": f"export function start() {{ {tool()} }}",
    "/throws.js": "missing()",
    "/unparsed.js": "const = 1",
    "/middle.js": "import './gone.js'",
    "/plain.js": Reply(tool(), headers={"Content-Type": "text/plain", "X-Content-Type-Options": "nosniff"}),
    "/tags.js": f"document.head.append(Object.assign(document.createElement('script'), {{text: {json.dumps(tool())}}}))",
    "/webmcp.php": Reply(tool(), headers={"Content-Type": "text/html"}),
    "/local/webmcp.js": tool(),
    "/bare.js": f"document.modelContext.registerTool({DEFINITION})",
    "/frame": page(tool()),
}
CAUSES = {
    "script-error": {
        "an import that throws": module(f"import './throws.js'; {tool()}"),
        "an import that does not parse": module(f"import './unparsed.js'; {tool()}"),
        "a bare import": module(f"import 'lodash'; {tool()}"),
        "in the importer": module("import {start} from './exports.js'; missing(); start()"),
        "before a call into another file": linked("/start.js", script="missing(); start()"),
        "in the definition": page(tool(execute="missing")),
        "caught and logged": page(f"try {{ missing(); {tool()} }} catch (error) {{ console.error(error) }}"),
        "in an awaited function": module(
            f"async function load() {{ await 0; missing() }} await load(); {tool()}"
        ),
        "earlier in a chain": page(f"Promise.resolve().then(() => missing()).then(() => {{ {tool()} }})"),
        "a file with a sourceURL": linked("/named.js"),
        "an inline script with a sourceURL": page(f"missing(); {tool()}\n//# sourceURL=theme-js-after"),
        "after a change of address": page(
            f"missing(); {tool()}", "<script>history.pushState(0, '', '/b')</script>"
        ),
    },
    "script-load-failed": {
        "a module of the wrong type": linked("/plain.js", "type=module"),
        "nosniff": linked("/plain.js"),
        "a stale hash": linked("/a.js", f"integrity=sha256-{'A' * 43}="),
        "an import's import": module(f"import './middle.js'; {tool()}"),
        "a chunk behind the feature check": module("if (document.modelContext) import('./chunk.js')"),
    },
    "csp-blocked": {
        "a tag manager's script": Reply(linked("/tags.js"), headers=STRICT),
        "the caller": Reply(linked("/start.js", script="start()"), headers=STRICT),
        "the importer": Reply(module("import './a.js'"), headers=STRICT),
        "srcdoc": Reply(f'<iframe srcdoc="{escape(page(tool()))}"></iframe>', headers=STRICT),
        "a sandbox": Reply(page(tool()), headers={"Content-Security-Policy": "sandbox"}),
    },
    "legacy-navigator": {"window": page(f"window.modelContext?.registerTool({DEFINITION})")},
    "removed-method": {
        "as the feature check": page(f"if (document.modelContext?.provideContext) {{ {tool()} }}"),
        "hidden by a catch": page(
            f"try {{ document.modelContext.unregisterTool('x'); {tool()} }} catch {{}}"
        ),
    },
    "shim-hides-tools": {
        "with the browser's class name": page(
            stand_in("{[Symbol.toStringTag]: 'ModelContext', registerTool() {}}") + tool()
        ),
        "on the prototype": page(f"ModelContext.prototype.registerTool = () => {{}}; {tool()}"),
        "tried first": page(f"""navigator.modelContext = {{registerTool() {{}}}};
            (navigator.modelContext || document.modelContext).registerTool({DEFINITION})"""),
    },
    "frame-not-allowed": {"no scripts": "<iframe sandbox=allow-same-origin src=/frame></iframe>"},
    "permissions-policy": {
        "the older header": Reply(page(tool()), headers={"Feature-Policy": "tools 'none'"})
    },
    "invalid-definition": {"a list": page(f"document.modelContext?.registerTool([{DEFINITION}])")},
}
BLAMELESS = {
    "an error after the handler is set": page(f"{ON_CLICK} missing()"),
    "an error in a timer": page(f"setTimeout(() => missing()); {ON_CLICK}"),
    "a request that nobody awaits": page(f"fetch('http://127.0.0.1:9/'); {ON_CLICK}"),
    "an async function that nobody awaits": page(
        f"async function track() {{ missing() }} track(); {ON_CLICK}"
    ),
    "both forms of the API": page(f"""onclick = () => document.modelContext ? document.modelContext.registerTool(
        {DEFINITION}) : navigator.modelContext?.provideContext({{tools: [{DEFINITION}]}})"""),
    "an alias": page(f"""navigator.modelContext = document.modelContext;
        onclick = () => navigator.modelContext?.registerTool({DEFINITION})"""),
    "a wrapper": page(
        f"const own = document.modelContext; {stand_in('{registerTool: (t) => own.registerTool(t)}')} {ON_CLICK}"
    ),
    "a script served as HTML": linked("/webmcp.php"),
    "a fallback for a missing file": linked("/cdn/webmcp.js") + linked("/local/webmcp.js"),
    "a missing polyfill": linked("/webmcp-polyfill.js") + FORM,
    "a missing file in a telling folder": linked("/webmcp-demo/analytics.js", script=tool()),
    "a loader that tests for the API": page("""if ('modelContext' in document)
        document.head.append(Object.assign(document.createElement('script'), {src: '/bare.js'}))"""),
    "a library's own attributes": page(
        f"document.forms[0].dataset.toolName; {tool()}", "<form data-tool-name=find_plants></form>"
    ),
    "a draft 7 tuple": page(tool(more="inputSchema: {properties: {at: {items: [{type: 'number'}]}}}")),
}


@pytest.mark.parametrize(("rule", "way"), [(rule, way) for rule, ways in CAUSES.items() for way in ways])
async def test_the_cause_leads_the_report(check, rule, way):
    report = await check(CAUSES[rule][way], ROUTES)
    assert (report.findings[0].rule, report.findings[0].severity, report.tools) == (rule, "error", [])


@pytest.mark.parametrize("way", BLAMELESS)
async def test_a_correct_page_is_not_blamed(check, way):
    assert rules(await check(BLAMELESS[way], ROUTES), "error", "warning") == set()


async def test_a_blocked_script_of_another_local_origin_is_read(serve, browser):
    site = serve(ROUTES)
    site.routes["/"] = Reply(linked(f"{site.other_url}/a.js"), headers=STRICT)
    report = await check_page_async(site.url, browser=browser)
    assert ([found.name for found in report.declarations], rules(report)) == (
        ["find_plants"],
        {"csp-blocked"},
    )

    site.requests.clear()
    await check_page_async(f"http://shop.test:{site.server_port}", browser=browser)
    assert "/a.js" not in {request.path for request in site.requests}


async def test_each_refusal_knows_whether_it_was_caught(check):
    report = await check(page(tool("a b") + tool("c d").replace(";", ".catch(() => {})")))
    assert [(refusal.name, refusal.caught) for refusal in report.refused] == [("a b", False), ("c d", True)]
    assert [found.tool for found in report.findings if found.rule == "swallowed-rejection"] == ["c d"]


@pytest.mark.parametrize("program", ["chromium-headless-shell", "chromium"])
async def test_sandboxed_srcdoc_frames_are_read_however_slowly_their_process_starts(serve, program, tmp_path):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    frames = {"": page(tool("denied")), "allow=tools": page(tool(), FORM)}
    html = "".join(
        f'<iframe sandbox=allow-scripts {a} srcdoc="{escape(h)}"></iframe>' for a, h in frames.items()
    )
    (launcher := tmp_path / "launcher").write_text('#!/bin/sh\nsleep 1\nexec "$@"\n')
    launcher.chmod(0o755)
    # Only the zygote can start a sandboxed process, and a launcher takes its place.
    slowly = [f"--renderer-cmd-prefix={launcher}", "--no-sandbox"]
    async with Browser(shutil.which(program), args=slowly) as browser:
        report = await check_page_async(serve({"/": html}).url, browser=browser)
    assert sorted(names(report)) == ["by_form", "find_plants"]
    assert {found.name for found in report.declarations} == {"denied", "find_plants", "by_form"}
    assert rules(report, "error") == {"frame-not-allowed"}


@pytest.mark.parametrize(
    ("rule", "more"),
    [
        ("invalid-schema", "inputSchema: {query: {type: 'string'}}"),
        ("invalid-schema", "inputSchema: {_def: {typeName: 'ZodObject'}}"),
        ("invalid-schema", "inputSchema: {properties: {q: {pattern: '(['}}}"),
        ("invalid-schema", "inputSchema: {properties: {q: {$ref: '#/$defs/none'}}}"),
        ("ignored-member", "inputShema: {}"),
        ("ignored-member", "signal: new AbortController().signal"),
        ("read-only-mismatch", "annotations: {readOnlyHint: true}, execute: () => api.delete('/items')"),
    ],
)
async def test_a_fault_that_the_browser_accepts_is_named(check, rule, more):
    assert rules(await check(page(tool(more=more))), "error", "warning") == {rule}


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (f"navigator.modelContext.registerTool({DEFINITION})", "legacy-navigator"),
        (f"document.modelContext?.provideContext({{tools: [{DEFINITION}]}})", "removed-method"),
    ],
)
async def test_an_api_that_is_gone_comes_before_the_exception_that_it_causes(check, script, cause):
    report = await check(page(script))
    assert report.findings[0].rule == cause
