"""One page in a context of its own."""

import asyncio
import base64
import json
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from webmcp_workbench.browser import scripts
from webmcp_workbench.browser.clock import Clock
from webmcp_workbench.browser.connection import Message, ProtocolError, Session
from webmcp_workbench.browser.frames import WORLD, Frame, Frames
from webmcp_workbench.browser.intercept import Interceptor
from webmcp_workbench.browser.pulse import Pulse
from webmcp_workbench.browser.registry import Registry
from webmcp_workbench.browser.traffic import Request, Traffic
from webmcp_workbench.browser.witness import Witness, describe
from webmcp_workbench.model.errors import PageError
from webmcp_workbench.model.tool import Tool

VIEWPORT = (1280, 800)


@dataclass(slots=True)
class Dialog:
    type: str
    """``alert``, ``confirm``, ``prompt`` or ``beforeunload``."""
    message: str
    accepted: bool | None = None
    """None while it is open. The page is blocked until then."""


DialogHandler = Callable[[Dialog], Awaitable[bool | str]]
"""Answers a dialog. Text accepts a prompt with that text."""


class Tab:
    """Its parts hold the state, and ``pulse`` beats when any of it changes."""

    def __init__(self, session: Session, target_id: str, context_id: str | None) -> None:
        self.session, self.context_id = session, context_id
        self.pulse = Pulse()
        self.clock = Clock(self.pulse)
        self.frames = Frames(session, target_id, self.clock, self.pulse)
        self.traffic = Traffic(self.pulse)
        self.registry = Registry(self.frames, self.clock, self.pulse)
        self.witness = Witness(self.frames, self.traffic, self.clock, self.pulse)
        self.interceptor = Interceptor()
        self.dialogs: deque[Dialog] = deque(maxlen=200)
        self.on_dialog: DialogHandler | None = None
        """Without one, dialogs are dismissed."""
        self.crashed = False
        self.workers = 0
        self.starting: set[asyncio.Future[Message]] = set()
        """One for each frame whose document has come, and whose process is not up yet."""
        self._init_scripts: list[str] = []
        self._tasks: set[asyncio.Future[Any]] = set()
        self.frames.on_gone.append(lambda frame: self.traffic.abandon(frame.loader_id))
        session.on("Inspector.targetCrashed", self._crashed)
        session.on("ended", self._ended)
        session.on("Page.javascriptDialogOpening", self._dialog)
        self.has_domain = self._follow_page(session)
        """Fails in a browser whose protocol lacks WebMCP."""

    @property
    def url(self) -> str:
        return self.frames.top.url

    @property
    def gone(self) -> bool:
        """The page crashed, or the tab or the browser closed."""
        return self.crashed or self.session.ended is not None

    def document_request(self, frame: Frame) -> Request | None:
        hops = (r for r in reversed(self.traffic.requests) if r.type == "Document")
        return next((hop for hop in hops if hop.loader_id == frame.loader_id), None)

    async def until(self, condition: Callable[[], object], timeout: float | None) -> bool:
        """Whether the condition came true before the time ran out or the tab went away."""
        return await self.pulse.until(lambda: self.gone or condition(), timeout) and bool(condition())

    def spawn(self, job: Awaitable[Any]) -> None:
        """Run a job for as long as the tab lives."""
        self._tasks.add(task := asyncio.ensure_future(job))
        task.add_done_callback(self._tasks.discard)

    def add_init_script(self, source: str) -> None:
        """Run ``source`` before the code of every later document."""
        self._init_scripts.append(source)
        self.session.send("Page.addScriptToEvaluateOnNewDocument", source=source)

    async def evaluate(
        self,
        function: str,
        *args: Any,
        frame: Frame | None = None,
        isolated: bool = False,
        timeout: float = 10,
    ) -> Any:
        """Call a JavaScript function with JSON arguments, and await its JSON result.

        An isolated world shares the DOM, but neither the page's variables nor its Content Security Policy.
        """
        return await self.run(
            scripts.applied(function, *args), frame=frame, isolated=isolated, timeout=timeout
        )

    async def run(
        self, source: str, *, frame: Frame | None = None, isolated: bool = False, timeout: float = 10
    ) -> Any:
        """Run a whole script, and await the value of its last expression."""
        frame = frame or self.frames.top
        try:
            async with asyncio.timeout(timeout):
                context = await self.isolated_world(frame) if isolated else frame.context_id
                if context is None and frame.parent_id:
                    raise PageError("The frame runs no scripts.")
                answer = await frame.session.send(
                    "Runtime.evaluate",
                    expression=source,
                    awaitPromise=True,
                    returnByValue=True,
                    **({"contextId": context} if context else {}),
                )
        except TimeoutError:
            raise PageError(f"The page did not answer within {timeout:g} s.") from None
        except ProtocolError as error:
            raise PageError(f"The page could not answer: {error}") from None
        if thrown := answer.get("exceptionDetails"):
            raise PageError(describe(thrown.get("exception", {})) or thrown["text"])
        return answer["result"].get("value")

    async def isolated_world(self, frame: Frame) -> int:
        frame.isolated = frame.isolated or frame.session.send(
            "Page.createIsolatedWorld", frameId=frame.id, worldName=WORLD, contentSecurityPolicy=""
        )
        return int((await asyncio.shield(frame.isolated))["executionContextId"])

    async def cross_check(self, frame: Frame, timeout: float = 2) -> tuple[list[str] | None, str | None]:
        """The names that ``getTools()`` lists, or why it would not.

        Completes the registry's tools: protocol events lack the title, and drop a schema with Latin-1 text.
        """
        listing = await self.evaluate(scripts.load("listed.js"), frame=frame, isolated=True, timeout=timeout)
        for entry in listing.get("tools", ()):
            if tool := self.registry.get(frame.id, entry["name"]):
                tool.title = entry["title"]
                with suppress(ValueError, RecursionError):
                    if not isinstance(tool.input_schema, dict):
                        tool.input_schema = json.loads(entry["schema"])
                    tool.output_schema = tool.output_schema or json.loads(entry["outputSchema"])
        names = [entry["name"] for entry in listing["tools"]] if "tools" in listing else None
        return names, listing.get("refusal")

    async def submit_form(self, tool: Tool) -> str | None:
        """Submit a form tool that waits for a person. Returns what the form's own validation objects to."""
        frame = self.frames.get(tool.frame_id) or self.frames.top
        node = await frame.session.send(
            "DOM.resolveNode",
            backendNodeId=self.registry.form_node(tool),
            executionContextId=await self.isolated_world(frame),
        )
        form = {"objectId": node["object"]["objectId"]}
        answer = await frame.session.send(
            "Runtime.callFunctionOn", **form, arguments=[form], functionDeclaration=scripts.load("submit.js")
        )
        return answer["result"].get("value") or None

    async def responds(self, frame: Frame, timeout: float) -> bool:
        """False while a script keeps the frame's thread busy."""
        answered, _ = await asyncio.wait([frame.session.send("Runtime.getIsolateId")], timeout=timeout)
        return bool(answered)

    def interrupt(self, frame: Frame) -> None:
        """End the script that is running in the frame's process."""
        frame.session.send("Runtime.terminateExecution")

    async def screenshot(self, quality: int = 75) -> bytes:
        """The viewport, as a JPEG."""
        shot = self.session.send(
            "Page.captureScreenshot", format="jpeg", quality=quality, optimizeForSpeed=True
        )
        return base64.b64decode((await self.clock.during(shot))["data"])

    def _follow_page(self, session: Session) -> asyncio.Future[Message]:
        self.frames.follow(session)
        self.witness.follow(session)
        self.clock.follow(session)
        for source in self._init_scripts:
            session.send("Page.addScriptToEvaluateOnNewDocument", source=source)
        self._follow_requests(session)
        return self.registry.follow(session)

    def _follow_requests(self, session: Session) -> None:
        self.traffic.follow(session)
        self.interceptor.follow(session)
        session.on("Target.attachedToTarget", lambda event: self._attached(session, event))
        session.send("Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=True, flatten=True)

    def _attached(self, parent: Session, event: Message) -> None:
        session = parent.connection.session(event["sessionId"])
        parent.on("ended", lambda _: session.end("The page was closed."))
        if event["targetInfo"]["type"] == "iframe":
            self.frames.adopt(session, event["targetInfo"]["targetId"], event["targetInfo"]["url"])
            self.starting.add(started := self._follow_page(session))
            started.add_done_callback(self.starting.discard)
        else:
            self.workers += 1
            self._follow_requests(session)
        session.send("Runtime.runIfWaitingForDebugger")

    def _dialog(self, event: Message) -> None:
        async def answer() -> None:
            reply = await self.on_dialog(dialog) if self.on_dialog else dialog.type == "beforeunload"
            dialog.accepted = reply is not False
            text = reply if isinstance(reply, str) else event.get("defaultPrompt", "")
            self.session.send("Page.handleJavaScriptDialog", accept=dialog.accepted, promptText=text)
            self.pulse.beat()

        self.dialogs.append(dialog := Dialog(event["type"], event["message"][:2000]))
        self.spawn(answer())
        self.pulse.beat()

    def _crashed(self, _: Message) -> None:
        self.crashed = True
        self.session.fail_waiting("The page crashed.")
        self.pulse.beat()

    def _ended(self, _: Message) -> None:
        for task in self._tasks:
            task.cancel()
        self.pulse.beat()
