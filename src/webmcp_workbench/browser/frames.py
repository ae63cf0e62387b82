"""The documents of a tab, across processes."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass, field

from webmcp_workbench.browser.clock import Clock
from webmcp_workbench.browser.connection import Message, Session, answered
from webmcp_workbench.browser.pulse import Pulse

WORLD = "workbench"
"""The name of our isolated world."""


@dataclass(eq=False, slots=True)
class Frame:
    """One document. A navigation makes a new Frame with the same ``id``."""

    id: str
    parent_id: str | None
    session: Session
    url: str = "about:blank"
    former_urls: set[str] = field(default_factory=set, repr=False)
    """What ``url`` was before a script changed it."""
    loader_id: str = ""
    secure: bool = True
    failed: bool = False
    """The browser shows its own error page in place of ``url``."""
    replaced_soon: bool = False
    """A ``srcdoc`` document is on its way. It may wait for a process, and no request tells of it."""
    parsed: bool = False
    loaded_ms: int | None = None
    context_id: int | None = None
    isolated: asyncio.Future[Message] | None = field(default=None, repr=False)


class Frames:
    def __init__(self, session: Session, top_id: str, clock: Clock, pulse: Pulse) -> None:
        self._top_id, self._clock, self._pulse = top_id, clock, pulse
        self._frames = {top_id: Frame(top_id, None, session)}
        self.on_gone: list[Callable[[Frame], object]] = []
        self.navigating = False
        """The top frame has asked for another document, which has not arrived yet."""

    @property
    def top(self) -> Frame:
        return self._frames[self._top_id]

    def all(self) -> list[Frame]:
        return list(self._frames.values())

    def get(self, frame_id: str | None) -> Frame | None:
        return self._frames.get(frame_id or "")

    def by_context(self, session: Session, context_id: int | None) -> Frame | None:
        return next((f for f in self.all() if f.session is session and f.context_id == context_id), None)

    def follow(self, session: Session) -> None:
        session.on("Page.frameAttached", lambda event: self._attached(session, event))
        session.on("Page.frameNavigated", lambda event: self._navigated(session, event["frame"]))
        session.on("Page.navigatedWithinDocument", self._moved)
        session.on("Page.frameDetached", self._detached)
        session.on("Page.frameRequestedNavigation", self._leaving)
        session.on("Page.frameStartedNavigating", self._started)
        session.on("Page.frameStoppedLoading", self._stopped)
        session.on("Page.lifecycleEvent", self._progressed)
        session.on("Runtime.executionContextCreated", lambda event: self._context(session, event["context"]))
        session.on("ended", lambda _: self._session_ended(session))
        session.send("Page.enable")
        session.send("Page.setLifecycleEventsEnabled", enabled=True)

    def adopt(self, session: Session, frame_id: str, url: str) -> None:
        """A sandboxed ``srcdoc`` frame has its process and its document before we can listen."""
        if (frame := self.get(frame_id)) and url == "about:srcdoc":
            parent = self.get(frame.parent_id) or self.top
            frame.session, frame.url, frame.secure = session, url, parent.secure
            frame.context_id = frame.isolated = None
            frame.replaced_soon = False

    def _attached(self, session: Session, event: Message) -> None:
        self._frames.setdefault(event["frameId"], Frame(event["frameId"], event["parentFrameId"], session))

    def _navigated(self, session: Session, frame: Message) -> None:
        self._remove(frame["id"])
        self._frames[frame["id"]] = Frame(
            frame["id"],
            frame.get("parentId"),
            session,
            url=frame.get("unreachableUrl") or frame["url"] + frame.get("urlFragment", ""),
            loader_id=frame["loaderId"],
            secure=frame["secureContextType"].startswith("Secure"),
            failed="unreachableUrl" in frame,
        )
        self._set_navigating(frame["id"], False)

    def _moved(self, event: Message) -> None:
        if frame := self.get(event["frameId"]):
            if len(frame.former_urls) < 50:
                frame.former_urls.add(frame.url)
            frame.url = event["url"]
            self._set_navigating(frame.id, False)

    def _leaving(self, event: Message) -> None:
        if event.get("disposition", "currentTab") == "currentTab":
            self._set_navigating(event["frameId"], True)

    def _started(self, event: Message) -> None:
        if frame := self.get(event["frameId"]):
            frame.replaced_soon = event["url"] == "about:srcdoc"
        self._leaving(event)

    def _stopped(self, event: Message) -> None:
        if frame := self.get(event["frameId"]):
            frame.replaced_soon = False
        self._set_navigating(event["frameId"], False)

    def _set_navigating(self, frame_id: str, value: bool) -> None:
        if frame_id == self._top_id:
            self.navigating = value
        self._pulse.beat()

    def _progressed(self, event: Message) -> None:
        frame = self.get(event["frameId"])
        if frame and frame.loader_id == event["loaderId"] and event["name"] in ("DOMContentLoaded", "load"):
            frame.parsed = True
            if event["name"] == "load":
                frame.loaded_ms = self._clock.now_ms
            self._pulse.beat()

    def _context(self, session: Session, context: Message) -> None:
        about = context.get("auxData", {})
        if not (frame := self.get(about.get("frameId"))) or frame.session is not session:
            return
        if about.get("isDefault"):
            frame.context_id, frame.isolated = context["id"], None
        elif context["name"] == WORLD and not frame.isolated:  # Once made, it comes with each new document.
            frame.isolated = answered({"executionContextId": context["id"]})

    def _detached(self, event: Message) -> None:
        if event.get("reason") != "swap":  # A swap only moves the frame to another process.
            self._remove(event["frameId"])

    def _session_ended(self, session: Session) -> None:
        for frame in self.all():
            if frame.session is session and frame.id != self._top_id:
                self._remove(frame.id)

    def _remove(self, frame_id: str) -> None:
        for child in [frame for frame in self.all() if frame.parent_id == frame_id]:
            self._remove(child.id)
        if frame := self._frames.get(frame_id):
            for listener in self.on_gone:
                listener(frame)
            del self._frames[frame_id]
            self._pulse.beat()
