"""Fast-forwarding sees what ten real seconds would, and no page keeps a report from coming."""

import asyncio
import itertools
import os
import signal
import time

import pytest

from tests.support.pages import names, page, rules, tool
from tests.support.servers import Reply
from webmcp_workbench import check_page_async, open_page
from webmcp_workbench.browser import patience
from webmcp_workbench.browser.tab import Tab
from webmcp_workbench.check import checking, watch
from webmcp_workbench.model.visit import Visit

LATE = tool("late")


def stream(_request, delay=0.5):
    def chunks():
        yield b": open\n\n"
        time.sleep(delay)
        yield b"data: go\n\n"
        for _ in itertools.repeat(None, 100):
            time.sleep(0.2)
            yield b": alive\n\n"

    return Reply(chunks(), headers={"Content-Type": "text/event-stream"})


ROUTES = {
    "/slow.json": Reply({}, delay=1),
    "/late.js": LATE,
    "/worker.js": "setTimeout(() => postMessage(1), 700)",
    "/events": stream,
    "/frame": page(f"setTimeout(() => {{ {LATE} }}, 4000)"),
}
WAYS = {
    "timer": f"setTimeout(() => {{ {LATE} }}, 9000)",
    "timer then frame": f"setTimeout(() => requestAnimationFrame(() => {{ {LATE} }}), 3000)",
    "animation": f"const f = (t) => {{ if (t < 3000) return requestAnimationFrame(f); {LATE} }}; f(0)",
    "timer then idle": f"setTimeout(() => requestIdleCallback(() => {{ {LATE} }}), 3000)",
    "slow fetch": f"fetch('/slow.json').then(() => {{ {LATE} }})",
    "fetch with a time-out": f"""setTimeout(() => fetch('/slow.json', {{signal: AbortSignal.timeout(6000)}})
        .then(() => {{ {LATE} }}), 2000)""",
    "inserted script": """setTimeout(() => document.head.append(
        Object.assign(document.createElement('script'), {src: '/late.js'})), 5000)""",
    "worker": f"new Worker('/worker.js').onmessage = () => {{ {LATE} }}",
    "event stream": f"new EventSource('/events').onmessage = () => {{ {LATE} }}",
    "database": f"setTimeout(() => indexedDB.open('shop').onsuccess = () => {{ {LATE} }}, 1000)",
    "slow work": f"""crypto.subtle.importKey('raw', new Uint8Array(8), 'PBKDF2', false, ['deriveBits']).then((key) =>
        crypto.subtle.deriveBits({{name: 'PBKDF2', hash: 'SHA-512', salt: new Uint8Array(8), iterations: 1e6}}, key, 256))
        .then(() => {{ {LATE} }})""",
    "visible element": f"""new IntersectionObserver((_, seen) => {{ seen.disconnect(); {LATE} }})
        .observe(document.documentElement)""",
    "busy channel": f"""const c = new MessageChannel(); c.port1.onmessage = () => c.port2.postMessage(0);
        c.port2.postMessage(0); setTimeout(() => {{ {LATE} }}, 4000)""",
    "late frame": "setTimeout(() => document.body.innerHTML = '<iframe src=/frame></iframe>', 2000)",
    "late form": """setTimeout(() => document.body.innerHTML =
        '<form toolname=late tooldescription=Late><button></button></form>', 6000)""",
}


@pytest.mark.parametrize("way", WAYS)
async def test_a_late_tool_is_found(check, way):
    report = await check(page(WAYS[way], "<p>Hello</p>"), ROUTES)
    assert names(report) == ["late"]


async def test_awaited_registrations_are_all_seen_at_their_true_time(check):
    report = await check(
        page("""setTimeout(async () => { for (let n = 0; n < 150; n++)
            await document.modelContext.registerTool({name: "t" + n, description: "Bench " + n, execute() {}}) }, 500)""")
    )
    assert len(report.tools) == 150
    assert "late-registration" not in rules(report)


async def test_wait_bounds_the_page_time(check):
    html = page(f"setTimeout(() => {{ {LATE} }}, 15000)")
    short, long = await check(html), await check(html, wait=30)
    assert (names(short), names(long)) == ([], ["late"])
    assert rules(short) == {"registration-not-reached"}
    assert long.tools[0].appeared_ms >= 15000


async def test_real_time_leaves_the_clock_alone(check):
    report = await check(page(f"{tool()} setTimeout(() => {{ {LATE} }}, 60000)"), wait=1, real_time=True)
    assert names(report) == ["find_plants"]
    assert not report.coverage["fast_forwarded"]
    assert report.coverage["elapsed_ms"] >= 1000


async def test_an_open_stream_is_named_as_pending(check):
    report = await check(page(f"{tool()} new EventSource('/events')"), ROUTES)
    assert report.coverage["pending"] == [f"{report.final_url}events"]
    assert report.coverage["watched_ms"] == 10000


async def test_a_timed_redirect_takes_its_tools_along(check):
    report = await check(page(f"{tool()} setTimeout(() => location = '/next', 5000)"), {"/next": page(LATE)})
    assert names(report) == ["late"]
    assert report.final_url.endswith("/next")
    assert "tool-removed" in rules(report)


async def test_endless_reloads_and_dialogs_still_give_a_report(check):
    reloading = check(page("setTimeout(() => location.reload(), 1000);" + tool()), wait=4.5)
    nagging = check(page(tool() + "setInterval(() => confirm('Stay?'), 500)"))
    reloading, nagging = await asyncio.gather(reloading, nagging)
    assert (reloading.status, names(reloading)) == ("checked", ["find_plants"])
    assert any("keeps reloading" in note for note in reloading.limitations)
    assert names(nagging) == ["find_plants"]
    assert any("dismissed" in note for note in nagging.limitations)


async def test_an_endless_script_is_stopped(check, monkeypatch):
    monkeypatch.setattr(watch, "HANG", 2)
    once = check(page(LATE, f"<script>{tool()} for (;;);</script>"))
    forever = check(page(tool() + "setInterval(() => { for (;;); }, 10)"))
    once, forever = await asyncio.gather(once, forever)
    assert (once.status, names(once)) == ("checked", ["find_plants", "late"])
    assert any("was stopped" in note for note in once.limitations)
    assert (forever.status, names(forever), forever.exit_status()) == ("incomplete", ["find_plants"], 2)


async def test_a_crash_is_never_no_tools(check):
    crash = """setTimeout(async () => { const context = document.modelContext;
        context.executeTool((await context.getTools())[0]) }, 1000)"""
    report = await check(page(tool(execute="() => Symbol()") + crash))
    assert (report.status, names(report)) == ("incomplete", ["find_plants"])
    assert "crashed" in report.error


async def test_a_check_calls_no_tool(serve, browser):
    form = "<form toolname=send tooldescription=Send action=/called toolautosubmit></form>"
    site = serve({"/": page(tool(execute="() => fetch('/called')"), form)})
    await check_page_async(site.url, browser=browser)
    assert {request.path for request in site.requests} - {"/favicon.ico"} == {"/", "/robots.txt"}


async def test_an_animation_also_ends_beside_another_tool_and_in_a_frame(serve, browser):
    late = f"document.body.animate({{opacity: 0}}, 3000).finished.then(() => {{ {LATE} }})"
    site = serve({"/": page(f"{tool('first')}; {late}", "<p>"), "/framed": "<iframe src=/></iframe>"})
    for path in ("/", "/framed"):
        assert names(await check_page_async(site.url + path, browser=browser)) == ["first", "late"]


@pytest.mark.parametrize("attempt", range(5))  # Whether a frame comes by itself is chance.
async def test_an_animation_that_would_have_ended_does_end(check, attempt):
    report = await check(
        page(f"document.body.animate({{opacity: 0}}, 3000).finished.then(() => {{ {LATE} }})", "<p>")
    )
    assert names(report) == ["late"]


async def test_page_time_is_neither_lost_nor_overrun(check):
    html = page(
        f"setTimeout(() => {{ {LATE} }}, 9500 - performance.now());"
        "setTimeout(() => location = '/next', 40000); fetch('/a')"
    )
    reports = await asyncio.gather(*(check(html) for _ in range(4)))
    assert [names(report) for report in reports] == [["late"]] * 4


async def test_a_frame_that_the_browser_cut_off_gets_another_try(check, monkeypatch):
    cross_check, asked = Tab.cross_check, []

    async def deaf_once(tab, frame, timeout):
        if frame.parent_id:
            asked.append(tab)
        return await (
            asyncio.Future() if asked == [tab] and frame.parent_id else cross_check(tab, frame, timeout)
        )

    monkeypatch.setattr(Tab, "cross_check", deaf_once)
    monkeypatch.setattr(checking, "_READ_TIMEOUT", 2)
    report = await check(page(body="<iframe src=/frame></iframe>"), {"/frame": page(tool())})
    assert (names(report), report.limitations) == (["find_plants"], [])
    assert len(asked) >= 2  # The browser may really cut the frame off too.


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="needs job control")
async def test_a_page_that_gets_no_processor_time_is_not_hung(serve):
    async with open_page(serve({"/": page()}).url) as live:
        renderers = await patience._processor_times(live.tab)
        for process in renderers:
            os.kill(process, signal.SIGSTOP)
            asyncio.get_running_loop().call_later(0.8, os.kill, process, signal.SIGCONT)
        assert not await live.tab.responds(live.tab.frames.top, 0.01)
        assert not await patience.hangs(live.tab, live.tab.frames.top, 0.6)


async def test_a_frame_whose_document_never_comes_is_only_pending(check):
    html = page(tool(), "<iframe src=/stuck></iframe>")
    report = await check(html, {"/stuck": Reply("", delay=3)}, wait=0.3)
    assert (names(report), report.coverage["frames"]) == (["find_plants"], 1)
    assert report.coverage["pending"] == [f"{report.final_url}stuck"]


async def test_time_that_a_frame_waits_for_its_process_is_made_up(serve, browser):
    site = serve({"/": page(f"setTimeout(() => {{ {LATE} }}, 800)")})
    async with browser.tab() as tab:
        tab.starting.add(starting := asyncio.Future())
        asyncio.get_running_loop().call_later(1.5, tab.starting.discard, starting)
        capture = await checking.capture_page(tab, Visit.of(site.url), "", 0.6, True, print)
    assert [found.name for found in capture.tools] == ["late"]
