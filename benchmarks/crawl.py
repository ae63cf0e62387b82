"""Pages a second on a 200-page site, against a Playwright loop at its best concurrency; and memory at 2,000 pages.

Run it as: python benchmarks/crawl.py [--timer MS]... [--pages N] [--larger N]

Every page has a search tool. Of each ten pages, one more has a form tool, one gets a tool from a request, and one
gets a tool from a timer. Playwright is given the list of pages, reuses its tabs, and waits just long enough to find
the same tools, so the ratio depends on the timer. We find the pages ourselves, watch each for ten seconds and judge it.
"""

import argparse
import asyncio
import json
from functools import partial

from common import WEBMCP, memory_of_children, output, peer_browser, race
from playwright.async_api import async_playwright

from tests.support.servers import Reply, serving

# The numbers of tabs around Playwright's best, by the timer's milliseconds. A faster machine wants more.
TABS = {0: (2, 4, 8, 16), 1000: (25, 34, 50, 67, 100), 3000: (50, 67, 100)}
SCRIPT = """
const offer = (name) => document.modelContext.registerTool({
  name, description: `Does what ${name} says, for the page that is open.`, annotations: {readOnlyHint: true},
  inputSchema: {type: "object", properties: {}}, execute: () => ({}),
});
offer("search_catalogue");
if (location.pathname.endsWith("3")) fetch("/stock.json").then((r) => r.json()).then(() => offer("read_stock"));
if (location.pathname.endsWith("7")) setTimeout(() => offer("read_reviews"), TIMER_MS);
"""
FORM = """<form toolname="ask_question" tooldescription="Ask the seller a question about this product.">
<label>Question <input name="question"></label><button>Ask</button></form>"""
LIST_TOOLS = "document.modelContext.getTools().then((tools) => tools.map((tool) => tool.name))"


def routes(pages: int, timer_ms: int) -> dict[str, object]:
    def product(request):
        number = request.path.removeprefix("/p/")
        if not number.isdigit():
            return Reply("Not found", 404)
        links = "".join(
            f'<li><a href="/p/{(int(number) * 7 + n) % pages}">Product {n}</a>' for n in range(1, 21)
        )
        return (
            f'<!doctype html><title>Product {number}</title><link rel="stylesheet" href="/site.css">'
            f'<script defer src="/tools.js"></script><h1>Product {number}</h1><ul>{links}</ul>'
            + "<p>A sturdy kettle that boils a litre of water in three minutes.</p>" * 20
            + FORM * number.endswith("5")
        )

    cached = {"Cache-Control": "max-age=3600"}
    return {
        "/tools.js": Reply(f"const TIMER_MS = {timer_ms};{SCRIPT}", headers=cached),
        "/site.css": Reply("body { font: 16px sans-serif; max-width: 50em }", headers=cached),
        "/stock.json": {"left": 3},
        "*": product,
    }


def ours(site: str, pages: int) -> dict[str, list[str]]:
    reports = map(
        json.loads,
        output(WEBMCP, "check", f"{site}/p/0", "--crawl", "--max-pages", pages, "--json").splitlines(),
    )
    return {report["url"]: sorted(tool["name"] for tool in report["tools"]) for report in reports}


async def playwright_loop(urls: list[str], concurrency: int, timer_ms: int) -> dict[str, list[str]]:
    waiting, found = iter(urls), {}

    async def work(context) -> None:
        page = await context.new_page()
        for url in waiting:
            await page.goto(url)
            await asyncio.sleep(timer_ms / 1000 + 0.02)
            found[url] = sorted(await page.evaluate(LIST_TOOLS))

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=peer_browser(), args=["--enable-features=WebMCP"]
        )
        context = await browser.new_context()
        await asyncio.gather(*(work(context) for _ in range(concurrency)))
        await browser.close()
    return found


def compare(pages: int, timer_ms: int) -> None:
    with serving(routes(pages, timer_ms)) as site:
        tools = ours(site.url, pages)
        assert len(tools) == pages
        assert sum(map(len, tools.values())) == pages + sum(str(n)[-1] in "357" for n in range(pages))
        jobs = {"webmcp check --crawl": partial(ours, site.url, pages)} | {
            f"Playwright, {tabs} tabs": lambda tabs=tabs: asyncio.run(
                playwright_loop(list(tools), tabs, timer_ms)
            )
            for tabs in TABS[timer_ms]
        }
        results = race(jobs, 5)
    print(f"A timer of {timer_ms} ms")
    for name, (seconds, found) in results.items():
        missed = sum(found[url] != tools[url] for url in tools)
        print(f"  {name}: {pages / seconds:.1f} pages a second, {missed} pages differ")
    own, *theirs = (seconds for seconds, found in results.values() if found == tools)
    if theirs:
        print(f"  Ratio to the best loop that finds the same tools: {min(theirs) / own:.2f}x", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--timer", type=int, choices=TABS, action="append")
    parser.add_argument("--pages", type=int, default=200)
    parser.add_argument("--larger", type=int, default=2000, help="0 leaves memory unmeasured")
    args = parser.parse_args()
    for timer_ms in args.timer or TABS:
        compare(args.pages, timer_ms)
    # Reading memory takes processor time, so it has runs of its own.
    for count in (args.pages, args.larger) if args.larger else ():
        with serving(routes(count, 1000)) as site, memory_of_children(every=0.5) as samples:
            assert len(ours(site.url, count)) == count
        print(f"Peak memory at {count:,} pages: {max(samples):.0f} MB")


if __name__ == "__main__":
    main()
