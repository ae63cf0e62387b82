"""Search boxes that are hard to find, or whose results only the box leads to."""

import json
import re
from base64 import b64decode

import pytest

from tests.generate.sites import Garden
from tests.support.servers import Reply
from webmcp_workbench.model.visit import Injection
from webmcp_workbench.play.page import open_page

OUT = "<ul id=out></ul>"
LIVE = "box.oninput = () => out.innerHTML = cards(find(box.value));"
HIDING_PLACES = {
    "a menu that opens when its button goes down": (
        '<button aria-label="Main menu" onpointerdown="drawer.hidden = false">=</button>'
        f'<div id=drawer hidden><input id=box placeholder="What are you looking for?">{OUT}</div>'
    ),
    "a box that only opens the real one": (
        '<input placeholder="Search" onclick="panel.hidden = false">'
        f"<div id=panel hidden><input id=box type=search>{OUT}</div>"
    ),
    "the other fields of an advanced search": (
        "<div class=srch-panel><input name=size_min><input name=size_max>"
        f"<input name=date_from><input id=box name=title></div>{OUT}"
    ),
    "a banner that holds the focus": (
        f'<div><i class="icon-search"></i><input id=box></div>{OUT}<button id=agree>Accept cookies</button>'
        "<script>if (self == top) addEventListener('focusin', () => agree.focus())</script>"
    ),
}


@pytest.mark.parametrize("header", HIDING_PLACES.values(), ids=HIDING_PLACES)
async def test_a_box_is_found_behind(run, header):
    garden = Garden(header)
    garden.script = garden.in_code() + LIVE
    await (await run(garden.routes())).finds_by_body("box")


async def test_results_in_a_frame_leave_the_call_and_the_history_alone(run, browser):
    garden = Garden(
        "<input id=box type=search><iframe name=found></iframe>",
        "box.oninput = () => found.location = `/hits/all?${btoa(box.value)}`",
    )
    fill = "out.innerHTML = cards(find(atob(location.search.slice(1)))).replaceAll('/guides', '../guides')"
    made = await run(garden.routes(hits__all=f"{OUT}<script>{garden.in_code()} {fill}</script>"))
    await made.finds_by_body("box")
    script = [Injection("tools.js", made.generation.script)]
    async with open_page(made.site.url, browser=browser, inject=script) as page:
        before = await page.tab.run("history.length")
        call = await page.call(made.search["name"], {"query": "butyl"}, linger=0.1)
        assert (call.output["count"], call.extra_outputs) == (1, [])
        assert await page.tab.run("history.length") == before


async def test_a_request_that_only_suits_one_word_gives_way_to_the_box(run):
    garden = Garden(f"<input id=box type=search>{OUT}")
    garden.script = f"""{garden.in_code()}
        box.oninput = async () => {{
          const q = box.value.split(" ").map((word) => `text like *${{word}}*`).join(" and ");
          const rows = await (await fetch("/?srch", {{method: "POST", body: JSON.stringify({{q}})}})).json();
          out.innerHTML = cards(rows.map((row) => [row.slug, row.name]));
        }}"""

    def home(request):
        if request.method == "GET":
            return garden.page("Home", "<h1>Welcome</h1>")
        terms = [
            re.fullmatch(r"text like \*(\w*)\*", term)
            for term in json.loads(request.body)["q"].split(" and ")
        ]
        return garden.records(" ".join(term[1] for term in terms)) if all(terms) else Reply("Bad query", 400)

    made = await run(garden.routes() | {"/": home})
    assert "status 400" in made.generation.dropped[0]["reason"]
    [found] = await made.ask("crushed eggshells")
    assert [row["title"] for row in found["results"]] == ["Stopping slugs"]


async def test_a_box_in_a_frame(run):
    garden = Garden('<iframe src="/widget"></iframe>')
    widget = f"<input id=box type=search>{OUT}<script>{garden.in_code()} {LIVE}</script>"
    await (await run(garden.routes(widget=widget))).finds_by_body("box")


async def test_a_box_that_leads_to_an_address_with_the_words_in_code(run):
    go = "if (event.key == 'Enter') location = '/find?code=' + btoa(this.value)"
    garden = Garden(f'<input type=search onkeydown="{go}">')

    def find(request):
        page = garden.results(b64decode(request.query["code"]).decode())
        return Reply(page, headers={"X-Frame-Options": "DENY"})

    made = await run(garden.routes(find=find))
    await made.finds_by_body("box")
    assert made.search["connection"]["navigates"]


async def test_an_app_that_keeps_the_words_out_of_its_address(run):
    garden = Garden(f"<form id=form><input id=box type=search></form>{OUT}")
    garden.script = f"""{garden.in_code()} form.onsubmit = (event) => {{
        event.preventDefault(); location.hash = "/results"; out.innerHTML = cards(find(box.value)) }}"""
    await (await run(garden.routes())).finds_by_body("box")


async def test_a_page_that_says_searching_may_come_first(run):
    garden = Garden('<form method=post action="/start"><input name=q><button>Search</button></form>')
    asked = []

    def start(request):
        asked.append(request.body.decode().removeprefix("q="))
        return f'<meta http-equiv=refresh content="0;URL=/find?job={len(asked) - 1}"><p>One moment.</p>'

    routes = garden.routes(start=start, find=lambda r: garden.results(asked[int(r.query["job"])]))
    await (await run(routes)).finds_by_body("box")
