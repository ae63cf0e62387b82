"""Reading a document's final state."""

import asyncio
from contextlib import suppress
from typing import NamedTuple

from webmcp_workbench.browser import scripts
from webmcp_workbench.browser.connection import ProtocolError
from webmcp_workbench.browser.frames import Frame
from webmcp_workbench.browser.patience import MOST_STRETCH, finishes
from webmcp_workbench.browser.tab import Tab
from webmcp_workbench.model.errors import PageError
from webmcp_workbench.model.evidence import Inspection, TrialToken
from webmcp_workbench.model.limits import MAX_SOURCE_BYTES


class Fetched(NamedTuple):
    status: int
    type: str
    text: str


async def inspect(tab: Tab, frame: Frame, timeout: float) -> Inspection:
    """Whatever could be read in time: a document may hang, crash or go away at any moment."""
    found, session, longest = Inspection(), frame.session, MOST_STRETCH * timeout

    async def listing() -> None:
        found.listed, found.refusal = await tab.cross_check(frame, longest)

    async def permission() -> None:
        states = (await session.send("Page.getPermissionsPolicyState", frameId=frame.id))["states"]
        found.forbidden = any(state["feature"] == "tools" and not state["allowed"] for state in states)

    async def shims() -> None:
        seen = await tab.evaluate(scripts.load("shims.js"), frame=frame, timeout=longest)
        found.shims, found.aliases = seen["shims"], seen["aliases"]

    async def srcdoc() -> None:
        if frame.url == "about:srcdoc" and (parent := tab.frames.get(frame.parent_id)):
            owner = await parent.session.send("DOM.getFrameOwner", frameId=frame.id)
            node = await parent.session.send("DOM.describeNode", backendNodeId=owner["backendNodeId"])
            pairs = node["node"]["attributes"]
            found.srcdoc = dict(zip(pairs[::2], pairs[1::2], strict=True)).get("srcdoc")

    async def tokens() -> None:
        for trial in (await session.send("Page.getOriginTrials", frameId=frame.id))["originTrials"]:
            found.tokens += [TrialToken(t["rawTokenText"], t["status"]) for t in trial["tokensWithStatus"]]

    async def html() -> None:
        world = await tab.isolated_world(frame)
        unless_huge = f"document.documentElement?.outerHTML.length > {2 * MAX_SOURCE_BYTES} || document"
        root = (await session.send("Runtime.evaluate", expression=unless_huge, contextId=world))["result"]
        if "objectId" in root:
            answer = await session.send("DOM.getOuterHTML", objectId=root["objectId"], includeShadowDOM=True)
            found.html = answer["outerHTML"]

    async def everything() -> None:
        has_tools = any(tool.frame_id == frame.id for tool in tab.registry.tools)
        jobs = listing(), shims(), srcdoc(), tokens(), html(), *([] if has_tools else [permission()])
        for result in await asyncio.gather(*jobs, return_exceptions=True):
            if result is not None and not isinstance(result, PageError | ProtocolError):
                raise result

    reading = asyncio.create_task(everything())
    try:
        if await finishes(tab, frame, reading, timeout):
            reading.result()
    finally:
        reading.cancel()
    return found


async def preload(tab: Tab, frame: Frame, url: str, timeout: float) -> None:
    """Download a script as the frame would but for its Content Security Policy. It shows in the traffic."""
    with suppress(PageError):
        await tab.evaluate(scripts.load("preload.js"), url, frame=frame, isolated=True, timeout=timeout)


async def fetch_text(tab: Tab, frame: Frame, url: str, most: int, timeout: float) -> Fetched | None:
    """The response from an address in the frame's own origin, or None. Text past ``most`` is cut.

    The browser makes the request, so it has the page's sign-in and can be steered to no other origin.
    """
    with suppress(PageError):
        got = await tab.evaluate(
            scripts.load("fetch.js"), url, most, frame=frame, isolated=True, timeout=timeout
        )
        return Fetched(**got)
    return None
