"""Searches whose answers are easily misread."""

import pytest

from tests.generate.sites import FORM, GARDEN, Garden, cards, redirect
from tests.support.servers import Reply

# The list, and each of its rows.
CLUTTER = {
    "a breadcrumb that is marked like a result": (
        "<div class=list>{}</div>",
        '<div class=item><div><a href="/guides/{0}/">{1}</a></div><p>{2}</p>'
        '<div class=item><div class=breadcrumb><a href="/">Start</a></div></div></div>',
    ),
    "a second link in a line of a table": (
        "<table><thead><tr><th>Name<th>Site<tbody>{}</table>",
        '<tr><td><a href="/guides/{0}/">{1}</a><td><a href="https://{0}.example/">{0}.example</a>',
    ),
    "a closed dialog": (
        "<table>{}</table>",
        '<tr><td><a href="/guides/{0}/"><img></a><td><dialog><h1>Options for {0}</h1></dialog><td>{1}',
    ),
}


def titles(output):
    return [row["title"] for row in output["results"]]


async def test_an_address_that_serves_data_too_is_asked_for_its_page(run):
    garden = Garden()

    def find(request):
        wants_page = request.headers["Accept"].startswith("text/html")
        return garden.results(request.query["q"]) if wants_page else {"keys": []}

    await (await run(garden.routes(find=find))).finds_by_body("html")


async def test_a_form_whose_page_only_prints_the_data_is_asked_for_the_data(run):
    garden = Garden()

    def find(request):
        features = [
            {"id": row["slug"], "properties": {"title": row["name"], "description": row["summary"]}}
            for row in garden.records(request.query["q"])
        ]
        wants_data = request.headers["Accept"] == "application/json"
        return {"features": features} if wants_data else garden.page("API", "<pre>See the JSON</pre>")

    await (await run(garden.routes(find=find))).finds_by_body("http")


@pytest.mark.parametrize(("whole", "row"), CLUTTER.values(), ids=CLUTTER)
async def test_a_result_is_not_confused_with(run, whole, row):
    garden = Garden()

    def find(request):
        rows = "".join(row.format(*article) for article in garden.find(request.query["q"]))
        return garden.page("Search", whole.format(rows))

    found = await (await run(garden.routes(find=find))).finds_by_body("html")
    assert "Options" not in str(found)


async def test_a_result_may_be_a_line_of_a_table_and_the_lines_under_it(run):
    garden = Garden()

    def find(request):
        words = request.query["q"]
        narrower = f'<tr class=detail><td><a href="/ledger?q=plot:north {words}">north plot</a></tr>'
        rows = "".join(
            f"<tr class=head><td>{title}</tr><tr class=detail><td>{body}</tr>{narrower}"
            for _, title, body in garden.find(words)
        )
        return garden.page("Search", f"<table>{rows}</table>")

    [found] = await (await run(garden.routes(find=find, ledger="Ledger"))).ask("eggshells")
    assert titles(found) == ["Stopping slugs"]


async def test_rows_that_are_folded_away_are_no_results(run):
    garden = Garden("<input id=box type=search><ul id=out></ul>")
    garden.script = f"""{garden.in_code()} out.innerHTML = cards(articles);
        box.oninput = () => articles.forEach((article, place) => {{
          out.children[place].style = find(box.value).includes(article) ? "" : "height: 0; overflow: hidden";
        }})"""
    await (await run(garden.routes())).finds_by_body("box")


async def test_line_numbers_are_not_proved_to_be_results(run):
    garden = Garden()

    def find(request):
        found = garden.find(request.query["q"])
        lines = "".join(f'<a href="/guides/{slug}/#L{len(body)}">{len(body)}</a> ' for slug, _, body in found)
        return garden.page("Search", f"<div id=results>{lines}</div>")

    generation = (await run(garden.routes(find=find))).generation
    assert not [proof for proof in generation.proofs if proof["tool"].startswith("search")]
    assert any("only a number" in item["reason"] for item in generation.dropped)


async def test_a_rows_own_address_beats_an_id_that_often_equals_it(run):
    garden = Garden("<input id=box type=search><ul id=out></ul>")
    garden.script = """box.oninput = async () => {
        const rows = await (await fetch(`/api?q=${box.value}`)).json();
        out.innerHTML = rows.map((row) => `<li><a href="${row.url}">${row.title}</a>`).join("");
    }"""

    def api(request):
        return [
            {"id": f"/guides/{slug}/" + "0" * (slug == "slugs"), "title": title, "url": f"/guides/{slug}/"}
            for slug, title, _ in garden.find(request.query["q"])
        ]

    await (await run(garden.routes(api=api))).finds_by_body("http")


async def test_the_name_field_of_a_form_of_filters_is_a_search(run):
    fields = "<input name=path><input name=user><input name=name><button>Submit</button>"
    garden = Garden(f'<div id=search_guides><form action="/find">{fields}</form></div>')
    routes = garden.routes(find=lambda request: garden.results(request.query["name"]))
    await (await run(routes)).finds_by_body("html")


async def test_a_box_that_opens_under_the_pointer(run):
    garden = Garden(
        '<div class=search-box onmouseenter="box.hidden = false">?<input id=box class=search-input hidden></div>'
        "<ul id=out></ul>"
    )
    garden.script = garden.in_code() + "box.oninput = () => out.innerHTML = cards(find(box.value));"
    await (await run(garden.routes())).finds_by_body("box")


async def test_a_list_is_found_although_each_word_leads_straight_to_its_page(run):
    garden = Garden()

    def find(request):
        found = garden.find(words := request.query["q"])
        if len(words) > 1 and found:
            return redirect(f"/guides/{found[0][0]}/")
        return garden.page("Search", cards(found))

    await (await run(garden.routes(find=find))).finds_by_body("html")


async def test_a_list_at_the_address_of_one_build_is_no_tool(run):
    garden = Garden(script="fetch('/_next/data/kQzLw/guides.json')")
    data = Reply(garden.records("e"))
    made = await run(garden.routes() | {"/_next/data/kQzLw/guides.json": data})
    assert not [tool for tool in made.generation.definition["tools"] if tool["name"].startswith("list")]
    assert made.generation.ok


async def test_a_card_that_a_script_opens_is_read_by_its_address(run):
    garden = Garden()

    def find(request):
        rows = "".join(
            f'<div class="row post" data-url="/guides/{slug}/"><span class=title>{title}</span><p>{body}</p>'
            '<a href="/tags/all">all</a></div>'
            for slug, title, body in garden.find(request.query["q"])
        )
        return garden.page("Search", f"<div>{rows}</div>")

    await (await run(garden.routes(find=find))).finds_by_body("html")


async def test_a_box_that_piles_up_its_results_is_asked_through_its_address(run):
    garden = Garden("<input id=box type=search><div id=out></div>")
    garden.script = f"""{garden.in_code()}
        const show = (words) => out.insertAdjacentHTML("beforeend", `<ul>${{cards(find(words))}}</ul>`);
        box.onkeyup = () => {{ history.replaceState(0, "", `?q=${{box.value}}`); show(box.value) }};
        for (const words of new URLSearchParams(location.search).getAll("q")) show(words);"""
    await (await run(garden.routes())).finds_by_body("box")


async def test_a_site_that_shows_nothing_but_its_form_is_searched_for_common_words(run):
    articles = [(slug, title, f"{body} Take your time.") for slug, title, body in GARDEN]
    garden = Garden(articles=articles)

    def find(request):
        words = request.query["q"]
        return garden.results(words, None if len(words) > 3 else [])

    await (await run(garden.routes(find=find) | {"/": FORM})).finds_by_body("html")


async def test_pages_that_lack_their_titles_are_known_by_the_links_to_them(run):
    garden = Garden()
    pages = {f"guides__{slug}__": garden.page("Guide", f"<p>{body}</p>") for slug, _, body in GARDEN}

    def find(request):
        return garden.results(words := request.query["q"], garden.find(words, titles_only=True))

    [found] = await (await run(garden.routes(find=find, **pages))).ask("slugs")
    assert titles(found) == ["Stopping slugs"]


async def test_a_site_that_rations_searches_is_not_pressed(run):
    garden, asked = Garden(), []

    def find(request):
        asked.append(request.query["q"])
        notice = garden.page("Error", "<p>You can search once in 30 seconds. Please wait.</p>")
        return notice if asked[1:] else garden.results(asked[0])

    generation = (await run(garden.routes(find=find))).generation
    assert not generation.ok and "once in 30 seconds" in generation.notes[0]
    assert len(asked) <= 4


async def test_no_session_is_written_into_the_script_or_its_links(run):
    own = "7f" * 13
    garden = Garden(FORM.replace("<button>", f"<input type=hidden name=shop value={own}><button>"))

    def find(request):
        html = garden.results(request.query["q"])
        return html if "Cookie" in request.headers else html.replace('/"', f'/?sid={"a1" * 13}"')

    home = Reply(
        garden.page("Home", "<h1>Welcome</h1>"), headers={"Set-Cookie": f"shop={own}; Path=/; HttpOnly"}
    )
    made = await run(garden.routes(find=find) | {"/": home})
    assert own not in made.generation.script
    [found] = await made.ask("eggshells", page="/")
    assert [row["url"] for row in found["results"]] == [f"{made.site.url}/guides/slugs/"]


async def test_a_limit_that_only_the_proof_meets_ends_the_run(run):
    garden, proving = Garden(), []

    def find(request):
        if proving and request.query["q"] not in proving:
            return Reply(garden.page("Error", "<p>Your last search was 5 seconds ago. Try again.</p>"), 403)
        return garden.results(request.query["q"])

    made = await run(
        garden.routes(find=find), progress=lambda step: step.startswith("Proving") and proving.append(step)
    )
    assert not made.generation.ok and "5 seconds ago" in made.generation.notes[0]


async def test_each_search_may_write_a_token_of_its_own_into_every_link(run):
    garden, searches = Garden(), {}

    def find(request):
        searches[token := f"k{len(searches)}-0a1b2c3d4e5f"] = request.query["q"]
        return redirect(f"/list?search={token}")

    def listed(request):
        token = request.query["search"]
        orders = "".join(
            f'<a href="/list?search={token}&by={by}">By the {by}</a>' for by in ("name", "date", "size")
        )
        found = cards(garden.find(searches[token])).replace('/"', f'/?search_key={token}"')
        return garden.page("Search", f"<div class=search-order>{orders}</div>{found}")

    made = await run(garden.routes(find=find, list=listed))
    assert made.search["connection"]["type"] == "html" and not made.generation.dropped
    assert titles((await made.ask("eggshells"))[0]) == ["Stopping slugs"]


async def test_a_jump_that_only_the_proof_meets_is_learned(run):
    garden, proving = Garden(), []

    def find(request):
        found = garden.find(request.query["q"])
        jumps = len(found) == 1 and proving
        return redirect(f"/guides/{found[0][0]}/") if jumps else garden.results(request.query["q"])

    def note(step):
        proving.extend([step] * step.startswith("Proving"))

    made = await run(garden.routes(find=find), progress=note)
    await made.finds_by_body("html")
    assert not made.generation.dropped


# The list, and each of its rows. Only some results have a part, which is {3}.
SHAPES = {
    "pictures alone": (
        "<div id=pictures>{}</div>",
        '<div class=thumb><a href="/guides/{0}/"><img alt="{1}"></a></div>',
    ),
    "followed by rows that only go on about them": (
        "<ul id=results>{}</ul>",
        '<li><a href="/guides/{0}/"><div class=title>{1}</div></a>'
        '<li><a href="/guides/{0}/"><div class=excerpt>{2}</div></a>',
    ),
    "options that hold their address, and a heading or not": (
        "<ul id=results>{}</ul>",
        '<li role=option data-uri="/guides/{0}/"><div><span class=title>{1}</span></div>'
        "{3}<div class=context>{2}</div>",
    ),
}


@pytest.mark.parametrize(("whole", "row"), SHAPES.values(), ids=SHAPES)
async def test_results_may_be(run, whole, row):
    garden = Garden()

    def find(request):
        rows = "".join(
            row.format(*article, "<div class=part>Part one</div>" * (len(article[0]) % 2))
            for article in garden.find(request.query["q"])
        )
        return garden.page("Search", whole.format(rows))

    await (await run(garden.routes(find=find))).finds_by_body("html")


def in_lines(garden, words, link):
    """Each result is three lines of one table, under a line that heads them all."""
    lines = "".join(
        f"<tr><td colspan=2>{link.format(slug, title)}<tr><td colspan=2>{body}"
        '<tr><td>Undated<td><p>In <a href="/">Guides</a>'
        for slug, title, body in garden.find(words)
    )
    return garden.page("Search", f"<table class=cells><tr><td>Results in pages{lines}</table>" * bool(lines))


async def test_a_result_may_take_several_lines_that_look_alike(run):
    garden, link = Garden(), '<a href="/guides/{}/">{}</a>'
    made = await run(garden.routes(find=lambda request: in_lines(garden, request.query["q"], link)))
    await made.finds_by_body("html")


async def test_lines_without_links_do_not_stand_in_for_results_whose_links_fail(run):
    garden, link = Garden(), '<a href="/gone/{}/">{}</a>'
    made = await run(garden.routes(find=lambda request: in_lines(garden, request.query["q"], link)))
    assert not made.generation.ok


async def test_pages_that_are_all_alike_lead_to_others_by_a_word_that_they_share(run):
    body = "A morning of weeding, watering, pruning and some damp."
    notes = [(f"note-{n}", f"Diary entry {n}", body) for n in range(6)]
    shown, garden = Garden(articles=notes), Garden(articles=[GARDEN[2], *notes])

    def find(request):
        words = "".join(letter for letter in request.query["q"] if not letter.isdigit())
        return shown.results(words, garden.find(words))

    slugs = shown.page(GARDEN[2][1], f"<h1>{GARDEN[2][1]}</h1><p>{GARDEN[2][2]}</p>")
    made = await run(shown.routes(find=find, guides__slugs__=slugs))
    assert not made.generation.dropped
    assert titles((await made.ask("eggshells", page="/"))[0]) == ["Stopping slugs"]
