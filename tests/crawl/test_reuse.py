"""A page checked in a reused tab, with its timers skipped, must get the report that it gets alone."""

import asyncio
import itertools

import pytest

from tests.support.servers import CASES, Reply
from webmcp_workbench.check.checking import check_page_async
from webmcp_workbench.crawl.run import check_pages
from webmcp_workbench.model.visit import Visit

OFFER = """const offer = (name) => document.modelContext.registerTool({name, description: "Says what the page saw.",
  execute: () => 1});"""
LATE = {
    "chained": "setTimeout(() => fetch('/data').then((r) => r.text()).then(() => setTimeout(offer, 2000, 'a')), 3000)",
    "interval": "let n = 0; const id = setInterval(() => { if (++n === 5) offer('a'); if (n > 2) clearTimeout(0) }, 900)",
    "debounced": "const t = Date.now(); (function f() { new Date() - t >= 4000 ? offer('a') : setTimeout(f, 700) })()",
    "busy-poll": "setInterval(() => performance.now() > 6000 && !window.done && (window.done = offer('a')), 10)",
    "messages": "const c = new MessageChannel(); let n = 0; c.port1.onmessage = () => ++n < 300 ? c.port2.postMessage(0) : offer('a'); setTimeout(() => c.port2.postMessage(0), 1000)",
    "task": "scheduler.postTask(() => offer('a'), {delay: 4000})",
    "text": "setTimeout('offer(`a`)', 4000)",
    "frame": "setTimeout(() => requestAnimationFrame(() => offer('a')), 5000)",
    "in-view": "onload = () => { document.body.innerHTML = '<p id=far style=\"margin: 700px 0 0 1200px\">x'; new IntersectionObserver(([seen]) => seen.isIntersecting && innerWidth === 1280 && offer('a')).observe(far) }",
    "slow-work": "crypto.subtle.importKey('raw', new Uint8Array(8), 'PBKDF2', false, ['deriveBits']).then((key) => crypto.subtle.deriveBits({name: 'PBKDF2', hash: 'SHA-512', salt: new Uint8Array(8), iterations: 1e6}, key, 256)).then(() => offer('a'))",
    "canceled": "offer('a'); const id = setTimeout(offer, 5000, 'b'); setTimeout(clearTimeout, 2000, id)",
    "too-late": "offer('a'); setTimeout(offer, 60000, 'b')",
}


def essence(report):
    return {
        "status": report.status,
        "tools": [(t.name, t.frame, t.input_schema, t.location and str(t.location)) for t in report.tools],
        "findings": sorted((finding.rule, finding.tool or "") for finding in report.findings),
        "declared": sorted(declaration.name for declaration in report.declarations),
    }


@pytest.mark.parametrize("part", range(2))
async def test_every_case_gets_the_same_report(cases, browser, part):
    urls = [f"{cases.url}/{case.parent.name}/" for case in sorted(CASES.glob("*/case.json"))][part::2]
    room = asyncio.Semaphore(4)

    async def alone(url):
        async with room:
            return url, essence(await check_page_async(url, browser=browser))

    together = {report.url: essence(report) async for report in check_pages(urls, browser=browser)}
    for url, expected in await asyncio.gather(*map(alone, urls)):
        assert together[url] == expected, url


async def test_late_tools_are_found_however_they_wait(serve, browser):
    site = serve(
        {"/data": "x"} | {f"/{name}": f"<script>{OFFER}{code}</script>" for name, code in LATE.items()}
    )
    run = check_pages([f"{site.url}/{name}" for name in LATE], browser=browser)
    tools = {name: report.tools for name, report in zip(LATE, [report async for report in run], strict=True)}
    assert {name: [tool.name for tool in found] for name, found in tools.items()} == {
        name: ["a"] for name in LATE
    }
    assert tools["chained"][0].appeared_ms >= 4900


async def test_a_page_finds_nothing_that_the_one_before_left(serve, browser):
    html = """<script src="/a.js"></script><script>
    indexedDB.databases().then((all) => {
      if (!(document.cookie || localStorage.length || sessionStorage.length || name || all.length)) offer("clean");
      const save = () => { document.cookie = "a=1"; localStorage.a = sessionStorage.a = window.name = "1"; };
      save(); onbeforeunload = onunload = save; indexedDB.open("db");
      for (const type of ["pagehide", "beforeunload", "unload"]) addEventListener(type, () => save(), true);
    });
    offer(location.pathname.slice(1));</script>"""
    site = serve({"/a.js": Reply(OFFER, headers={"Cache-Control": "max-age=60"}), "*": html})
    run = check_pages([f"{site.url}/p{number}" for number in range(3)], browser=browser, concurrency=1)
    reports = [report async for report in run]
    assert [[tool.name for tool in report.tools] for report in reports] == [
        ["clean", f"p{n}"] for n in range(3)
    ]
    assert len({report.coverage["script_chars"] for report in reports}) == 1
    assert [request.path for request in site.requests].count("/a.js") < 3, "the tab was reused"


async def test_each_route_of_a_single_page_app_is_loaded_anew(serve, browser):
    site = serve({"/": f"<script>{OFFER}offer('on_' + location.hash.slice(2))</script>"})
    run = check_pages([f"{site.url}/#/{route}" for route in "abc"], browser=browser, concurrency=1)
    assert [[tool.name for tool in report.tools] async for report in run] == [["on_a"], ["on_b"], ["on_c"]]


async def test_a_page_that_hangs_or_meddles_spoils_no_other(serve, browser, monkeypatch):
    monkeypatch.setattr("webmcp_workbench.check.watch.HANG", 0.5)
    site = serve(
        {
            "/hang": "<script>setTimeout(() => { for (;;); }, 2000)</script>",
            "/trap": "<script>onbeforeunload = () => 'Stay'; alert(1); setTimeout = Date = Symbol = null</script>",
            "*": f"<script>{OFFER}offer('a')</script>",
        }
    )
    run = check_pages(
        [site.url + path for path in ("/1", "/hang", "/2", "/trap", "/3")], browser=browser, concurrency=1
    )
    assert [len(report.tools) async for report in run] == [1, 0, 1, 0, 1]


async def test_each_page_gets_its_own_injected_script_once(serve, browser, tmp_path):
    site = serve({"*": "<title>Bare</title>"})
    for name in "ab":
        (tmp_path / name).write_text(f"{OFFER}offer('{name}' + (window.runs = (window.runs ?? 0) + 1))")
    visits = [Visit.of(f"{site.url}/{n}", inject=tmp_path / name) for n, name in enumerate("aaba")]
    run = check_pages([*visits, site.url], browser=browser, concurrency=1)
    assert [[tool.name for tool in report.tools] async for report in run] == [
        ["a1"],
        ["a1"],
        ["b1"],
        ["a1"],
        [],
    ]


@pytest.mark.parametrize("caching", ["max-age=60", "no-store", "no-cache"])
async def test_each_page_is_judged_by_the_script_that_it_ran(serve, browser, caching):
    versions = itertools.count()

    def script(_):
        never = f'window.never && document.modelContext.registerTool({{name: "v{(n := next(versions))}"}})'
        return Reply(f"{OFFER}offer('ran{n}'); {never}", headers={"Cache-Control": caching})

    site = serve({"/a.js": script, "*": '<script src="/a.js"></script>'})
    run = check_pages([f"{site.url}/p{number}" for number in range(3)], browser=browser, concurrency=1)
    async for report in run:
        assert f"v{report.tools[0].name[-1]}" in [declared.name for declared in report.declarations]


async def test_a_later_pages_policy_does_not_stop_its_unloaded_scripts_being_read(serve, browser):
    html = "<script>window.later = () => import('/late.js')</script>"
    site = serve(
        {
            "/late.js": 'document.modelContext.registerTool({name: "late"})',
            "*": Reply(html, headers={"Content-Security-Policy": "connect-src 'none'"}),
        }
    )
    run = check_pages([f"{site.url}/p{number}" for number in range(3)], browser=browser, concurrency=1)
    assert [[each.name for each in report.declarations] async for report in run] == [["late"]] * 3
