"""The DevTools protocol: commands, their answers, and events, over a pipe or a WebSocket."""

import asyncio
import itertools
import json
from collections.abc import Callable
from typing import Any

from webmcp_workbench.browser.process import Process
from webmcp_workbench.model.errors import BrowserError

Message = dict[str, Any]
Handler = Callable[[Message], object]


class ProtocolError(BrowserError):
    """The browser refused a command, or its target went away first."""


class Session:
    """The browser itself, a page, an out-of-process frame or a worker."""

    def __init__(self, connection: Connection, session_id: str) -> None:
        self.connection = connection
        self.id = session_id
        self.ended: str | None = None
        self._handlers: dict[str, list[Handler]] = {}
        self._waiting: dict[int, asyncio.Future[Message]] = {}

    def send(self, method: str, /, **params: Any) -> asyncio.Future[Message]:
        """The command goes without being awaited, so several can be in flight. Its answer may be left unread."""
        answer: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
        answer.add_done_callback(lambda done: done.cancelled() or done.exception())
        if self.ended:
            answer.set_exception(ProtocolError(self.ended))
            return answer
        message = {"id": (number := next(self.connection.numbers)), "method": method, "params": params}
        self._waiting[number] = answer
        self.connection.write(json.dumps(message | {"sessionId": self.id} if self.id else message))
        return answer

    def on(self, event: str, handler: Handler) -> None:
        """Besides the protocol's events there is ``ended``."""
        self._handlers.setdefault(event, []).append(handler)

    def receive(self, message: Message) -> None:
        if "method" in message:
            for handler in self._handlers.get(message["method"], ()):
                handler(message.get("params", {}))
        elif (answer := self._waiting.pop(message["id"], None)) and not answer.done():
            if "error" in message:
                answer.set_exception(ProtocolError(message["error"]["message"]))
            else:
                answer.set_result(message["result"])

    def fail_waiting(self, reason: str) -> None:
        for number in list(self._waiting):
            self.receive({"id": number, "error": {"message": reason}})

    def end(self, reason: str) -> None:
        if self.ended:
            return
        self.ended = reason
        self.connection.sessions.pop(self.id, None)
        self.fail_waiting(reason)
        self.receive({"method": "ended"})
        self._handlers.clear()


def answered(result: Message) -> asyncio.Future[Message]:
    """In place of a command whose answer is known."""
    answer: asyncio.Future[Message] = asyncio.get_running_loop().create_future()
    answer.set_result(result)
    return answer


class Connection:
    write: Callable[[str], object]
    close: Callable[[], object]

    def __init__(self) -> None:
        self.numbers = itertools.count(1)
        self.sessions: dict[str, Session] = {}
        self.root = self.session("")

    def session(self, session_id: str) -> Session:
        if session_id not in self.sessions:
            self.sessions[session_id] = Session(self, session_id)
        return self.sessions[session_id]

    def receive(self, text: str | bytes) -> None:
        try:
            message = json.loads(text if isinstance(text, str) else text.decode(errors="replace"))
            if session := self.sessions.get(message.get("sessionId", "")):
                session.receive(message)
        except Exception as error:  # One message that we cannot handle must not cut off every other tab.
            asyncio.get_running_loop().call_exception_handler({"message": "DevTools", "exception": error})
            return
        if message.get("method") == "Target.detachedFromTarget" and (
            child := self.sessions.get(message["params"]["sessionId"])
        ):
            child.end("The page was closed.")

    def lost(self) -> None:
        for session in list(self.sessions.values()):
            session.end("The browser closed unexpectedly.")


class _PipeReader(asyncio.Protocol):
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._begun: list[bytes] = []

    def data_received(self, data: bytes) -> None:
        *whole, rest = data.split(b"\0")
        for end in whole:
            text, self._begun = b"".join([*self._begun, end]), []
            self._connection.receive(text)
        self._begun.append(rest)

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.lost()


async def over_pipe(process: Process) -> Connection:
    loop, connection = asyncio.get_running_loop(), Connection()
    reader, _ = await loop.connect_read_pipe(lambda: _PipeReader(connection), process.answers)
    writer, _ = await loop.connect_write_pipe(asyncio.Protocol, process.commands)

    unsent: list[str] = []

    def write(text: str) -> None:
        """Each write wakes the browser, so the commands of one turn of the loop go together."""
        if not unsent:
            loop.call_soon(flush)
        unsent.append(text)

    def flush() -> None:
        if not writer.is_closing():
            writer.write("\0".join([*unsent, ""]).encode())
        unsent.clear()

    def close() -> None:
        reader.close()
        writer.close()

    connection.write, connection.close = write, close
    return connection
