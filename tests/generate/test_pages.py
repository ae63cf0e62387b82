"""Searches whose results are a page."""

import asyncio
import itertools
import threading
import time
from urllib.parse import parse_qsl

from tests.generate.sites import GARDEN, KITCHEN, Garden, cards, redirect
from tests.support.servers import Reply
from webmcp_workbench.discover.generate.site import Site
from webmcp_workbench.model.suite import parse_suite
from webmcp_workbench.model.visit import Injection, Visit
from webmcp_workbench.verify.testing import run_tests_async


async def test_a_plain_form_gives_a_search_a_reader_and_a_suite_that_passes(run, browser):
    made = await run(Garden().routes())
    found = await made.finds_by_body("html")
    assert "eggshells" in found["results"][0]["excerpt"]
    assert [proof["tool"] for proof in made.generation.proofs] == ["search_green_fingers", "read_page"]
    [page] = await made.ask({"url": found["results"][0]["url"]}, tool="read_page")
    assert "damp nights" in page["text"] and "Raised bed" not in page["text"]
    script = [Injection("tools.js", made.generation.script)]
    tested = await run_tests_async(
        made.site.url, parse_suite(made.generation.evals), browser=browser, inject=script
    )
    assert tested.exit_status() == 0 and len(tested.cases) == 4


async def test_every_match_can_be_reached_and_the_total_is_true(run):
    garden, clock = Garden(), itertools.count(50)

    def find(request):
        words, number = request.query["q"], int(request.query.get("p", 1))
        found = garden.find(words)
        shown = found[(number - 1) * 4 : number * 4]
        after = f"<small>{next(clock)} ms</small><p class=count>Showing 1 - {len(shown)} of {len(found)}</p>"
        after += f'<a href="/find?q={words}&sort=new">Newest</a>'
        after += f'<a href="/find?q={words}&p={number + 1}">Next</a>' * (len(found) > number * 4)
        return garden.results(words, shown, after=after)

    made = await run(garden.routes(find=find))
    replies = await made.ask(*({"query": "plant", "offset": offset} for offset in (0, 4, 8, 12)))
    assert [row["title"] for reply in replies for row in reply["results"]] == [
        a[1] for a in garden.find("plant")
    ]
    assert [(reply["total"], reply.get("next_offset")) for reply in replies] == [
        (14, 4),
        (14, 8),
        (14, 12),
        (14, None),
    ]


async def test_popular_items_on_the_empty_page_are_not_results(run):
    garden = Garden()
    none = f"<p class=sorry>We looked everywhere. Our favourites:</p>{cards(GARDEN[:3])}"
    made = await run(garden.routes(find=lambda request: garden.results(request.query["q"], none=none)))
    await made.finds_by_body("html")


async def test_no_results_may_have_status_404_and_one_result_may_redirect(run):
    garden = Garden()

    def find(request):
        found = garden.find(words := request.query["q"])
        if len(found) == 1:
            return redirect(f"/guides/{found[0][0]}/")
        return Reply(garden.results(words), 200 if found else 404)

    await (await run(garden.routes(find=find))).finds_by_body("html")


async def test_a_posted_search_gets_a_fresh_token_each_time(run):
    garden, numbers, unused = Garden(), itertools.count(), set()

    def start(_):
        unused.add(token := f"t{next(numbers)}")
        hidden = f'<input type=hidden name=csrf_token value="{token}">'
        return garden.page(
            "Home", f'<form method=post action="/find">{hidden}<input name=q><button>Search</button></form>'
        )

    def find(request):
        sent = dict(parse_qsl(request.body.decode()))
        if sent.get("csrf_token") not in unused:
            return Reply("Forbidden", 403)
        unused.remove(sent["csrf_token"])
        return garden.results(sent["q"])

    garden.header = ""
    await (await run(garden.routes(find=find) | {"/": start})).finds_by_body("form")


async def test_a_script_may_put_the_words_in_the_path_of_a_linked_search_page(run):
    garden = Garden('<a href="/lookup">Suche</a>')
    box = """<input placeholder="Suchbegriff" onkeydown="if (event.key == 'Enter') location = '/s/' + this.value">"""
    routes = garden.routes(lookup=garden.page("Suche", box))
    routes["*"] = lambda r: garden.results(r.path[3:]) if r.path.startswith("/s/") else Reply("", 404)
    made = await run(routes)
    await made.finds_by_body("html")
    assert made.search["connection"]["url"] == "/s/{query}"


async def test_results_in_groups_are_all_read(run):
    garden = Garden()

    def find(request):
        found = garden.find(request.query["q"])
        groups = {
            "beds": [a for a in found if "bed" in a[0]],
            "guides": [a for a in found if "bed" not in a[0]],
        }
        row = '<li class="hit"><a href="/guides/{}/">{}</a> {}</li>'
        lists = (
            f'<ul class="{name}">{"".join(row.format(*a) for a in rows)}</ul>'
            for name, rows in groups.items()
        )
        return garden.page("Search", f"<section id=found>{''.join(lists)}</section>")

    made = await run(garden.routes(find=find))
    await made.finds_by_body("html")
    assert (await made.ask("mulch"))[0]["results"][0]["title"] == "Raised bed 1"


async def test_a_form_sends_its_selects_and_results_may_hand_the_words_on(run):
    scope = '<select name="in"><option value="names">Names<option value="text" selected>Text</select>'
    garden = Garden(f'<form action="/log">{scope}<input type="search" name="q"></form>')

    def log(request):
        words = request.query["q"]
        found = garden.find(words) if request.query.get("in") == "text" else []
        row = '<p class=name><a href="/guides/{}/?mark={words}">{}</a></p><p class=text>{}</p>'
        return garden.page("Log", "".join(row.format(*a, words=words) for a in found))

    routes = garden.routes(log=log)
    for slug, title, body in GARDEN:
        routes[f"/guides/{slug}/"] = lambda r, title=title, body=body: garden.page(
            title, f"<h1>{title}</h1><p>{body}</p><p>Marked: {r.query.get('mark')}</p>"
        )
    [found] = await (await run(routes)).ask("eggshells")
    assert [(row["title"], row["excerpt"]) for row in found["results"]] == [GARDEN[2][1:]]


async def test_text_without_spaces(run):
    form = '<form action="/find"><input name="q" placeholder="検索"></form>'
    made = await run(Garden(form, articles=KITCHEN).routes())
    assert [row["title"] for row in (await made.ask("豆腐", page="/"))[0]["results"]] == ["味噌汁の作り方"]


async def test_it_waits_when_the_site_asks_it_to(run):
    garden, count = Garden(), itertools.count()
    busy = Reply("Slow down", 429, {"Retry-After": "0"})
    made = await run(
        garden.routes(find=lambda r: busy if next(count) in (1, 6) else garden.results(r.query["q"]))
    )
    await made.finds_by_body("html")


async def test_a_server_may_fail_when_requests_overlap(serve, browser):
    busy = threading.Lock()

    def page(request):
        if not busy.acquire(blocking=False):
            return Reply("The database is locked", 500)
        time.sleep(0.03)
        busy.release()
        return request.path

    server = serve({"/": "Home", "/a": page, "/b": page, "/c": page})
    site = Site(Visit.of(server.url), browser, lambda _: None)
    async with site.open(server.url) as site.home:
        answers = await asyncio.gather(*(site.get(f"{server.url}/{name}") for name in "abc"))
    assert [answer.text for answer in answers] == ["/a", "/b", "/c"]


async def test_a_search_of_titles_says_so(run):
    garden = Garden()
    made = await run(
        garden.routes(find=lambda r: garden.results(r.query["q"], garden.find(r.query["q"], True)))
    )
    assert "by a word of the title" in made.search["description"]
    assert (await made.ask("compost"))[0]["count"] == 1


async def test_the_empty_page_may_list_everything_and_state_the_time_taken(run):
    garden, clock = Garden(), itertools.count(100)

    def find(request):
        none = f"<p>No matches (0.{next(clock)} seconds), so here is all we have.</p>{cards(GARDEN)}"
        return garden.results(request.query["q"], none=none)

    await (await run(garden.routes(find=find))).finds_by_body("html")


async def test_status_404_may_be_the_only_sign_of_no_results(run):
    garden = Garden()

    def find(request):
        found = garden.find(request.query["q"])
        return Reply(garden.page("Search", cards(found)), 200 if found else 404)

    await (await run(garden.routes(find=find))).finds_by_body("html")


async def test_results_may_be_under_a_second_tab(run):
    garden = Garden()

    def find(request):
        found = garden.find(words := request.query["q"])
        tab = f'<a href="/find?q={words}&kind=guides">Guides ({len(found)})</a>'
        return garden.results(words, found if "kind" in request.query else [], after=tab)

    await (await run(garden.routes(find=find))).finds_by_body("html")


async def test_a_second_button_may_search_the_text(run):
    buttons = (
        "<input type=submit name=titlesearch value=Titles><input type=submit name=fullsearch value=Text>"
    )
    garden = Garden(f'<form action="/find"><input name=q type=search>{buttons}</form>')

    def find(request):
        return garden.results("", garden.find(request.query["q"], "fullsearch" not in request.query))

    await (await run(garden.routes(find=find))).finds_by_body("html")


async def test_a_posted_form_in_another_language_may_hand_the_words_to_an_address(run):
    garden = Garden('<form method=post action="/poisk"><input name=story><button>Найти</button></form>')
    routes = garden.routes(poisk=lambda r: redirect(f"/find?q={dict(parse_qsl(r.body.decode()))['story']}"))
    await (await run(routes)).finds_by_body("html")


async def test_a_choice_that_gives_titles_is_preferred_to_one_that_gives_dates(run):
    kinds = "<select name=kind required><option value=''>Choose<option>posts<option>topics</select>"
    garden = Garden(f'<form action="/find">{kinds}<input name=q><button>Search</button></form>')

    def find(request):
        found = garden.find(request.query["q"])
        if request.query["kind"] == "posts":
            found = [(slug, f"May {len(body)}, 2026, 3:45 PM UTC", body) for slug, _, body in found]
        return garden.results("", found)

    await (await run(garden.routes(find=find))).finds_by_body("html")


async def test_a_choice_that_the_form_requires_is_made(run):
    kinds = "<select name=kind multiple required><option>guides<option>people</select>"
    garden = Garden(f'<form method=post action="/find">{kinds}<input name=q><button>Search</button></form>')

    def find(request):
        sent = dict(parse_qsl(request.body.decode()))
        return garden.results(sent["q"] if sent["kind"] == "guides" else "nobody")

    await (await run(garden.routes(find=find))).finds_by_body("form")
