"""Calling a draft natively, through the script that it exports to."""

from typing import Any

from webmcp_workbench.build.script import export_script
from webmcp_workbench.discover.drafts import Draft, draft_problems
from webmcp_workbench.discover.generate.site import Dropped, Site, exchanges
from webmcp_workbench.model.call import Call
from webmcp_workbench.model.definition import parse_definition
from webmcp_workbench.model.limits import OUTPUT_BUDGET
from webmcp_workbench.play.page import LivePage


def script_of(drafts: list[Draft]) -> str:
    for draft in drafts:
        if problems := draft_problems(draft):
            raise Dropped(f"It cannot be written as a tool. {problems[0].message}")
    return export_script(parse_definition({"version": 1, "tools": drafts}))


async def install(page: LivePage, drafts: list[Draft]) -> None:
    """Run the exported script, and wait until its tools have replaced any of the same names."""
    tab = page.tab
    held = {draft["name"]: tab.registry.get(tab.frames.top.id, draft["name"]) for draft in drafts}

    def replaced() -> bool:
        now = {name: tab.registry.get(tab.frames.top.id, name) for name in held}
        return all(tool and tool is not held[name] for name, tool in now.items())

    await tab.run(script_of(drafts))
    if not await tab.until(replaced, 5):
        raise Dropped("The page does not let it register. `webmcp check` says why.")


async def call(site: Site, page: LivePage, name: str, **input: Any) -> Call:
    """A call that gave one answer, within the budget."""
    site.guard.words.update([input["query"]] if "query" in input else [])
    for _ in range(3):
        await site.spend()
        since = page.tab.traffic.count
        made = await page.call(name, input, timeout=20)
        refusals = [r for r in page.tab.traffic.since(since) if r.status in (429, 503)]
        if not refusals or not await site.back_off(refusals[0].status, refusals[0].response_headers):
            break
    if "query" in input and (made.status != "completed" or not made.output["results"]):
        for exchange in await exchanges(page, since):
            site.floods.watch(exchange.response.page(input["query"]))
    asked = ", ".join(f'"{value}"' for value in input.values()) or "no input"
    if made.status != "completed" or made.extra_outputs:
        raise Dropped(f"A call with {asked} failed: {made.error or 'it made the page navigate.'}")
    if len(made.output_text) > OUTPUT_BUDGET:
        raise Dropped(
            f"Its reply to {asked} has {len(made.output_text):,} characters, which is over the budget."
        )
    return made
