"""Properties of the inference, without a browser."""

import json
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webmcp_workbench.browser.traffic import Request
from webmcp_workbench.discover.drafts import draft_problems, query_input
from webmcp_workbench.discover.generate.content import Content
from webmcp_workbench.discover.generate.evidence import Evidence
from webmcp_workbench.discover.generate.fields import read_fields
from webmcp_workbench.discover.generate.markup import text_without
from webmcp_workbench.discover.generate.pages import Page, address_key
from webmcp_workbench.discover.generate.readings import selectable
from webmcp_workbench.discover.generate.rows import find_listings, leads_to_search
from webmcp_workbench.discover.generate.templates import RequestTemplate, address_template, in_address
from webmcp_workbench.discover.generate.wording import name_of, shared_name
from webmcp_workbench.discover.generate.words import item_words, naming_words
from webmcp_workbench.model.definition.templates import names_in, texts_in

LAYOUTS = [
    ("<ul>", "<li><a href='{url}'>{title}</a><a href='{url}'><p>{text}</p></a></li>", "</ul>"),
    ("<ul>", "<li><a href='{url}'>{title}</a><p>{text}</p></li>", "</ul>"),
    ("<dl>", "<dt><a href='{url}'>{title}</a></dt><dd>{text}</dd>", "</dl>"),
    (
        "<table><tr><th>Name",
        "<tr><td><a href='{url}'>7</a><td>{title}<td><a href='/ann'>Ann</a><td>{text}",
        "</table>",
    ),
    ("<div>", "<h3><a href='{url}'>{title}</a></h3><p>{text}</p>", "</div>"),
    ("<div>", "<a href='{url}'>{title}</a><p>{text}</p>", "</div>"),
    ("<div>", "<a href='{url}'><h4>{title}</h4><span>{text}</span></a>", "</div>"),
    ("<div>", "<a href='{url}'><b>{title}</b><small>{url}</small></a>", "</div>"),
    ("<div>", "<article><h2>{title}</h2><p>{text}</p><a href='{url}'>Read more</a></article>", "</div>"),
    (
        "<div>",
        "<div><div><a href='{url}'><img></a></div><div><a href='{url}'>{title}</a></div></div>",
        "</div>",
    ),
]
TITLES = ["Tree ferns", "Shade borders", "Winter care", "Woodland paths", "Potting on", "Damp corners"]


def results(word, layout, count, name):
    start, row, end = layout
    text = f"A few lines that mention {word}, in entry"
    rows = (
        row.format(url=f"/page/{n}", title=title, text=f"{text} {n}.")
        for n, title in enumerate(TITLES[:count])
    )
    menu = "".join(f"<li><a href='/page/{n}'>{title}</a>" for n, title in enumerate(TITLES))
    listed = (
        f"{start}{''.join(rows)}{end}<a href='/find?q={word}&sort=date'>By date</a>"
        if count
        else "<p>None</p>"
    )
    html = f'<nav><ul>{menu}</ul></nav><div id="{escape(name)}" class="{escape(name)}"><h1>{word}</h1>{listed}</div>'
    return Page(f"https://site.test/find?q={word}", html, word=word)


def read(hit, miss, *opened):
    """``opened`` is the markup of the pages that the first rows lead to."""
    found, link, rows, _ = next(selectable([hit], miss))
    pages = [(row, Page(row.link.url, html)) for row, html in zip(found.rows, opened, strict=False)]
    return {"rows": rows, "fields": read_fields(found, link, pages)}


@given(st.sampled_from(LAYOUTS), st.integers(2, 6), st.text(max_size=12))
def test_rows_and_titles_are_found_in_any_layout_under_any_name(layout, count, name):
    hit, miss = results("frond", layout, count, name), results("zqx", layout, 0, name)
    reading = read(hit, miss)
    assert [
        row.css_first(reading["fields"]["title"] or "*").text() for row in hit.css(reading["rows"])
    ] == TITLES[:count]
    assert not miss.css(reading["rows"])


@given(st.dictionaries(st.text('abc{}"', min_size=1), st.text() | st.integers(), max_size=4))
def test_a_requests_other_values_never_become_placeholders(others):
    request = Request(
        "https://site.test/find", "POST", "Fetch", 0, post_data=json.dumps(others | {"words": "frond*"})
    )
    connection = RequestTemplate("frond", Page("https://site.test/", ""), "", True).connection(
        request, "http"
    )
    assert [name for _, text in texts_in(connection) for name in names_in(text)] == ["query"]
    draft = {
        "name": "t",
        "description": "t",
        "effect": "read",
        "inputs": [query_input()],
        "connection": connection,
    }
    assert draft_problems(draft) == []


def test_the_word_is_told_from_a_key_that_holds_it():
    request = Request("https://site.test/find?order=update_time&filter=name LIKE 'time*'", "GET", "Fetch", 0)
    found = RequestTemplate("time", Page("https://site.test/", ""), "", True).connection(request, "http")
    assert found["query"] == {"order": "update_time", "filter": "name LIKE '{query}*'"}


def test_a_title_may_be_one_of_several_labelled_lines():
    row = "<li><div>Key: {url}</div><div>Title: {title}</div><div>{text}</div><a href='{url}'>Open</a></li>"
    hit, miss = (results(word, ("<ul>", row, "</ul>"), n, "") for word, n in (("frond", 3), ("zqx", 0)))
    assert read(hit, miss)["fields"]["title"] == {"selector": "div:nth-child(2)", "match": ": (.+)"}


def test_text_that_the_page_already_had_is_no_result():
    html = "<ul><li>Ferns for the shade<li>Potting <b>ferns</b> on</ul>"
    assert (
        find_listings([Page("https://site.test/", html, word="ferns")], Page("https://site.test/", html))
        == []
    )


def test_the_heading_of_a_group_of_suggestions_is_no_row():
    html = "<ul class=menu><li class=group-title>Ferns and mosses<li class=hit>Hardy ferns<li class=hit>Tree ferns</ul>"
    hit = Page("https://site.test/", html, word="ferns")
    reading = read(hit, Page("https://site.test/", "", word="zqx"))
    assert [row.text() for row in hit.css(reading["rows"])] == ["Hardy ferns", "Tree ferns"]


def test_the_word_is_told_from_the_sites_own_path():
    assert address_template("/guides/find?q=guides", "guides") == "/guides/find?q={query}"
    assert address_template("/find/guides?sort=new", "guides") == "/find/{query}?sort=new"
    assert not in_address("https://guides.test/allguides.html", "guides")


def test_a_lone_result_is_told_from_its_list_and_its_title_from_its_badge():
    row = "<a href='/ferns'><div class=name><span class=typename>guide</span> Tree ferns</div><p>On ferns.</p></a>"
    html = (
        f"<section id=found><h1>Results of your search in every guide</h1><ul class=hits>{row}</ul></section>"
    )
    reading = read(Page("https://site.test/", html, word="ferns"), Page("https://site.test/", ""))
    assert (reading["rows"], reading["fields"]["title"]) == ("ul.hits > a", "div.name")


def test_a_pages_name_is_a_word_that_only_its_heading_and_its_link_have():
    menu = "<nav><a href='/help'>Help</a></nav><a href='/ferns'>Garden ferns</a><a href='/moss'>More</a>"
    pages = [
        Page(f"https://site.test/{path}", f"<h1>Garden {path}</h1>{menu}")
        for path in ("", "help", "ferns", "moss")
    ]
    assert list(naming_words(pages).items()) == [("ferns", pages[2]), ("help", pages[1])]


def test_a_link_loses_only_the_parameter_that_repeats_the_word():
    [link] = Page("https://site.test/", "<a href='/read?id=7&mark=ferns#top'>Ferns</a>").links
    assert link.without("ferns").url == "https://site.test/read?id=7#top"
    assert link.without("moss") == link


async def test_a_row_without_a_link_is_known_by_its_pages_heading():
    page = Page("https://site.test/ferns", "<h1>Class garden.Ferns</h1>")
    evidence = Evidence(None, Content(None, page))
    await evidence.weigh("ferns", [{"title": "ferns"}, {"title": "Ferns on sale"}], page)
    assert not any(finding.foretold for finding in evidence.findings)
    await evidence.weigh("ferns", [{"title": "garden.Ferns"}], page)
    assert evidence.findings[-1].foretold


def test_options_are_rows_even_without_a_link_or_the_word():
    rows = "".join(f"<div role=option class='sc-aBcDeF gHiJkL'>{title}</div>" for title in TITLES[:3])
    menu = "<div role=menu><div role=menuitem>Settings</div><div role=menuitem>Help</div></div>"
    hit = Page("https://site.test/", f"{menu}<div role=listbox>{rows}</div>", word="frond")
    reading = read(hit, Page("https://site.test/", menu, word="zqx"))
    assert [row.text().strip() for row in hit.css(reading["rows"])] == TITLES[:3]
    assert "gHiJkL" not in reading["rows"]


def test_a_kind_of_page_is_not_the_sites_name():
    def name(*titles):
        return shared_name([Page("https://site.test/", f"<title>{title}</title>") for title in titles])

    assert name("Home", "Class: Fern", "Class: Moss") == ""
    assert name("Garden", "Garden: Fern", "Garden: Moss") == "Garden"


CARDS = [
    "<li><a href='{url}'>May {n}, 2024</a> by <b>Ann {n}</b> in <i>{title}</i></li>",
    "<li><a href='{url}'>Continue reading {title}</a><div>{title}</div></li>",
    "<li>{title}<a href='{url}'></a></li>",
    "<a href='{url}'>{title}<span class=count>{n}</span><p>All about ferns.</p></a>",
    "<li><nav><a href='/part/{n}'>Part {n} of the fern book</a></nav><a href='{url}'>{title}</a></li>",
]


@pytest.mark.parametrize("card", CARDS)
def test_the_title_is_the_part_of_a_row_that_heads_its_page(card):
    names = ["Hardy ferns", "Tree ferns"]
    rows = "".join(card.format(url=f"/guide/{n}", n=n, title=name) for n, name in enumerate(names, 1))
    hit = Page("https://site.test/", f"<ul id=found>{rows}</ul>", word="ferns")
    reading = read(hit, Page("https://site.test/", ""), *(f"<h1>{name}</h1>" for name in names))
    field = reading["fields"]["title"]
    field = {"selector": field} if isinstance(field, str) else field
    parts = [row.css_first(field.get("selector", "*")) for row in hit.css(reading["rows"])]
    assert [text_without(part, field.get("remove")) for part in parts] == names


def test_a_result_may_share_its_path_and_the_words_with_the_search():
    search = "https://site.test/index.php?route=search&q=fern"
    assert not leads_to_search("https://site.test/index.php?route=product&item=4&q=fern", search, "fern")
    assert leads_to_search(f"{search}&page=2", search, "fern")


def test_the_names_of_products_are_tried_before_a_shops_slogans():
    tiles = "".join(
        f"<div><img><h3><a href='/p/{n}'>{title}</a></h3></div>"
        for n, title in enumerate(["Fern pot", "Fern saw"])
    )
    menu = "<nav><a href='/a'>Delivery terms</a><a href='/b'>Delivery times</a></nav>"
    assert (
        item_words([Page("https://site.test/", f"{menu}<p>Amazing offers every day.</p>{tiles}")])[0]
        == "fern"
    )


def test_a_placeholder_is_not_the_sites_name():
    assert (
        name_of([Page("https://site.test/", "<title>ferns - [no description]</title>")], "no description")
        == "ferns"
    )


def test_a_parameter_that_usually_holds_the_words_may_name_the_page():
    assert address_key("https://site.test/?q=node/1") != address_key("https://site.test/?q=node/2")
    assert address_key("https://site.test/show.php?ref=1") != address_key("https://site.test/show.php?ref=2")
    assert address_key("https://site.test/ferns?q=frond") == address_key("https://site.test/ferns")


@pytest.mark.parametrize(
    "fixed",
    [
        "<li><a href='/guide/new?title={word}'>Create {word}</a>",
        "<li><a href='/help'>Help with searching</a>",
    ],
)
def test_a_row_that_every_word_gets_is_left_out(fixed):
    def page(word, titles):
        rows = "".join(f"<li><a href='/guide/{n}'>{title}</a>" for n, title in enumerate(titles))
        return Page("https://site.test/", f"<ul id=found>{rows}{fixed.format(word=word)}</ul>", word=word)

    hit, miss = page("ferns", ["Hardy ferns", "Tree ferns"]), page("zqx", [])
    rows = read(hit, miss)["rows"]
    assert ([row.text() for row in hit.css(rows)], miss.css(rows)) == (["Hardy ferns", "Tree ferns"], [])


def linked_rows(results, menu=""):
    """The likeliest rows of a page with three results, and of one with none."""
    hit = Page("http://site.test/find", f"<div>{menu}</div><div class=found>{results}</div>", word="fern")
    miss = Page("http://site.test/find", f"<div>{menu}</div><div class=found></div>", word="zzqq")
    reading = read(hit, miss)
    assert "url" in reading["fields"]
    return [node.text() for node in hit.css(reading["rows"])]


def test_a_result_may_be_in_the_menu_too():
    links = [f'<a class=page href="wiki?{name}">{name} fern</a>' for name in ("Home", "Tree", "Sword")]
    assert linked_rows("<br>".join(links), menu=links[0]) == ["Home fern", "Tree fern", "Sword fern"]
    assert address_key("http://site.test/wiki?Home") != address_key("http://site.test/wiki?Tree")


def test_a_count_and_breadcrumbs_between_the_results_are_not_rows():
    row = '<li><a class=breadcrumb href="./{0}/">{0}</a><li><a class=hit href="./{0}/"><b>{0}</b> A fern.</a>'
    rows = linked_rows(f"<ul><li>3 results{''.join(map(row.format, ['Oak', 'Tree', 'Sword']))}</ul>")
    assert [" ".join(text.split()) for text in rows] == ["Oak A fern.", "Tree A fern.", "Sword A fern."]


def test_a_title_leaves_out_the_address_that_is_shown_in_it():
    row = "<a href='{url}'><div class=title>{title} <span class=place>{url}</span></div><p>{text}</p></a>"
    layout = ("<div>", row, "</div>")
    reading = read(results("frond", layout, 3, "main"), results("zqx", layout, 0, "main"))
    assert reading["fields"]["title"] == {"selector": "div.title", "remove": "span.place"}


def test_a_blog_may_put_its_name_after_a_guillemet():
    titles = ["Fern Diary « Home", "Moss : comments « Fern Diary", "Shade : comments « Fern Diary"]
    assert (
        shared_name([Page("https://site.test/", f"<title>{title}</title>") for title in titles])
        == "Fern Diary"
    )


@pytest.mark.parametrize("count", [4, 60])
def test_a_list_of_any_length_is_read_without_the_terms_that_group_it(count):
    def page(word, count):
        rows = "".join(f"<dd><a class=wiki href=/page/{n}>Page{n}</a>" for n in range(count))
        html = (
            f"<div class=found><dl>{'<dt><a class=wiki href=/all>Group</a>' * bool(count)}{rows}</dl></div>"
        )
        return Page(f"https://site.test/find?q={word}", html, word=word)

    hit = page("frond", count)
    reading = read(hit, page("zqx", 0))
    assert [row.text().strip() for row in hit.css(reading["rows"])] == [f"Page{n}" for n in range(count)]


def test_a_result_may_repeat_the_words_under_a_route_of_any_name():
    search = "https://site.test/index.php?rt=product/search&keyword=fern"
    assert not leads_to_search("https://site.test/index.php?rt=product/show&keyword=fern&n=7", search, "fern")
    assert leads_to_search(f"{search}&sort=price", search, "fern")


def test_the_links_of_a_previewed_page_are_not_the_results():
    rows = "".join(f"<a class=card href=/page/{n}><h3>{title}</h3></a>" for n, title in enumerate(TITLES[:4]))
    preview = "".join(f"<li><a href=https://{n}.example/>Frond garden {n}</a>" for n in "ab")
    hit = Page(
        "https://site.test/", f"<div id=results>{rows}</div><ul id=preview-pane>{preview}</ul>", word="frond"
    )
    assert len(hit.css(read(hit, Page("https://site.test/", "", word="zqx"))["rows"])) == 4
