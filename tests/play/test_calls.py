"""Every outcome of a call is reported as what it is."""

import asyncio

import pytest

from tests.support.pages import page, tool
from tests.support.servers import Reply
from webmcp_workbench import WorkbenchError, call_tool_async, open_page

LINKED = '<script type="application/ld+json">{"name": "Fern"}</script>'
SCHEMA = (
    "inputSchema: {type: 'object', properties: {n: {type: 'integer', description: 'Größe'}}, required: ['n']}"
)


@pytest.fixture
def call(serve, browser):
    async def run(html, input=None, **options):
        site = serve({"/": html, "/next": LINKED, "/nothing": Reply(status=204)})
        site.routes["/away"] = Reply(status=302, headers={"Location": f"{site.other_url}/next"})
        return await call_tool_async(site.url, "find_plants", input, browser=browser, **options)

    return run


def form(attributes="toolautosubmit", script=""):
    opening = f"<form toolname=find_plants tooldescription=Search {attributes}>"
    return page(script, f"{opening}<input name=q type=email><button>Go</button></form>")


ANSWER = "document.forms[0].onsubmit = (e) => { e.preventDefault(); e.respondWith(Promise.resolve({got: e.target.q.value})) }"
OUTCOMES = {
    "value": (
        page(tool(execute="() => ({count: 2, error: null})")),
        "completed",
        {"count": 2, "error": None},
    ),
    "throw": (
        page(tool(execute="() => { throw new RangeError('Too many') }")),
        "error",
        "RangeError: Too many",
    ),
    "thrown text": (page(tool(execute="() => Promise.reject('Sold out')")), "error", "Sold out"),
    "thrown object": (page(tool(execute="() => Promise.reject({code: 7})")), "error", '"code":7'),
    "cycle": (page(tool(execute="() => { const a = {}; return a.a = a }")), "error", "circular"),
    "error member": (page(tool(execute="() => ({error: 'No stock'})")), "error", "No stock"),
    "MCP error": (
        page(tool(execute="() => ({content: [{text: 'No stock'}], isError: true})")),
        "error",
        "No stock",
    ),
    "crash": (page(tool(execute="() => Symbol()")), "crashed", "crashed"),
    "navigation": (form("toolautosubmit action=/next"), "navigated", [{"name": "Fern"}]),
    "navigation to a 404": (form("toolautosubmit action=/gone"), "error", "HTTP 404"),
    "navigation elsewhere": (form("toolautosubmit action=/away"), "error", "origin"),
    "form that waits": (form("", ANSWER), "completed", {"got": ""}),
    "form without an answer": (
        form(script="document.forms[0].onsubmit = (e) => e.preventDefault()"),
        "error",
        "respondWith",
    ),
}


@pytest.mark.parametrize("kind", OUTCOMES)
async def test_outcome(call, kind):
    html, status, expected = OUTCOMES[kind]
    result = await call(html, yes=True)
    assert result.status == status
    assert result.output == expected if result.ok else expected in result.error


@pytest.mark.parametrize(
    ("html", "words"),
    [
        (page(tool(execute="() => new Promise(() => {})")), "no response"),
        (page(tool(execute="() => { for (;;); }")), "busy"),
        (form("toolautosubmit action=/nothing"), "no response"),
    ],
)
async def test_silence_ends_at_the_deadline(call, html, words):
    result = await call(html, yes=True, timeout=0.5)
    assert result.status == "timed-out"
    assert words in result.error


async def test_a_second_response_is_shown(call):
    result = await call(page(tool(execute="() => { location = '/next'; return 'Going' }", more="")), yes=True)
    assert (result.status, result.output, result.extra_outputs) == (
        "completed",
        "Going",
        [[{"name": "Fern"}]],
    )
    assert result.navigated_to.endswith("/next")


async def test_input_is_validated_unless_told_not_to(call):
    html = page(f"setTimeout(() => {{ {tool(execute='(input) => input', more=SCHEMA)} }}, 300)")
    refused, sent = (
        await call(html, {"n": "2"}, yes=True),
        await call(html, {"n": "2"}, yes=True, validate=False),
    )
    assert (refused.status, sent.output) == ("refused", {"n": "2"})
    assert "n: " in refused.error


async def test_a_reference_is_never_fetched(call, serve):
    remote = serve({"*": {"type": "object"}})
    result = await call(
        page(tool(more=f"inputSchema: {{$schema: '{remote.url}/m', $ref: '{remote.url}/s'}}")), yes=True
    )
    assert (result.status, remote.requests) == ("completed", [])
    assert "not validated" in result.notes[0]


async def test_consent_is_needed_and_answers_the_page(call):
    html = page(tool(execute="() => ({agreed: confirm('Sure?')})", more=""))
    refused, agreed = await call(html), await call(html, yes=True)
    assert (refused.status, refused.dialogs) == ("refused", [])
    assert (agreed.output, agreed.dialogs[0]["message"]) == ({"agreed": True}, "Sure?")
    unasked = await call(page(tool(execute="() => ({agreed: confirm('Sure?')})")))
    assert unasked.output == {"agreed": False}


async def test_a_waiting_form_reports_its_own_validation(call):
    result = await call(form("", ANSWER), {"q": "not an address"}, yes=True)
    assert result.status == "error"
    assert "q: " in result.error


async def test_an_unknown_name_lists_the_real_ones(call):
    with pytest.raises(WorkbenchError, match=r'Did you mean "find_plant".*It has find_plant and get_hours'):
        await call(page(tool("find_plant") + tool("get_hours")), wait=0.5)


async def test_a_live_page_can_wait_cancel_and_call_into_a_frame(serve, browser):
    hanging = tool(
        "hang", "(_, {signal}) => new Promise(() => { signal.onabort = () => document.title = 'aborted' })"
    )
    site = serve({"/frame": page(tool("framed", "() => location.hostname"))})
    site.routes["/"] = form("", hanging) + f"<iframe allow=tools src={site.other_url}/frame></iframe>"
    async with open_page(site.url, browser=browser) as live:
        assert (await live.call("framed")).output == "localhost"
        assert (await live.call("find_plants", yes=True, submit=False, timeout=0.2)).status == "waiting"
        cancel = asyncio.Event()
        asyncio.get_running_loop().call_later(0.2, cancel.set)
        assert (await live.call("hang", cancel=cancel)).status == "canceled"
        assert await live.tab.run("document.title") == "aborted"


async def test_an_object_with_accented_letters_stays_an_object(call):
    assert (await call(page(tool(execute="() => ({name: 'Café crème'})")))).output == {"name": "Café crème"}


async def test_a_schema_that_would_take_forever_is_given_up(call):
    def doubling(levels):
        return page(f"""const $defs = {{0: {{type: 'string'}}}};
            for (let n = 1; n <= {levels}; n++) $defs[n] = {{allOf: Array(2).fill({{$ref: '#/$defs/' + (n - 1)}})}};
            {tool(more=f"inputSchema: {{$defs, properties: {{q: {{$ref: '#/$defs/{levels}'}}}}}}")}""")

    endless = await call(doubling(60), {"q": "fern"}, yes=True)
    assert endless.ok
    assert "not validated" in endless.notes[0]
    assert (await call(doubling(2), {"q": 1}, yes=True)).status == "refused"


async def test_settling_outlasts_a_long_first_rendering(serve, browser):
    render = f"for (const end = Date.now() + 300; Date.now() < end; ); setTimeout(() => {{ {tool()} }})"
    async with open_page(
        serve({"/": page(f"onload = () => setTimeout(() => {{ {render} }})")}).url, browser=browser
    ) as live:
        await live.settle()
        assert [found.name for found in await live.tools()] == ["find_plants"]


@pytest.mark.parametrize(
    "onward",
    ['<meta http-equiv=Refresh content="0; URL=/docs">', "<script>location.replace('/docs')</script>"],
)
async def test_a_page_that_sends_the_visitor_on_is_not_the_one_that_is_called(serve, browser, onward):
    site = serve({"/": onward + page(tool()), "/docs": Reply(page(tool()), delay=0.3)})
    async with open_page(site.url, browser=browser) as live:
        assert live.url == f"{site.url}/docs"
        assert (await live.call("find_plants")).status == "completed"
