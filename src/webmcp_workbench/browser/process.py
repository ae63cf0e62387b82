"""One browser process and its throw-away folder. Neither outlives us."""

import atexit
import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from webmcp_workbench.browser.find import candidates
from webmcp_workbench.model import settings
from webmcp_workbench.model.errors import BrowserError, WorkbenchError
lazy from webmcp_workbench.browser.confinement import Confinement

_FLAGS = (
    "--headless",
    "--remote-debugging-pipe",
    "--no-startup-window",
    # Origin-bound cookies keep a --cookie from other ports of the same host.
    "--enable-features=WebMCP,EnablePortBoundCookies",
    # A page restored from the back/forward cache announces its tools before its navigation.
    "--disable-features=BackForwardCache,Translate,MediaRouter,OptimizationHints,PaintHolding",
    # A new frame host for every navigation makes a crawl a third slower.
    "--disable-features=RenderDocument",
    # Each window would load two pages for its address bar, and each context start a process that it never uses.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess",
    # A young heap that starts small is collected again and again while pages load.
    "--js-flags=--min-semi-space-size=16",
    "--block-new-web-contents",
    "--disable-background-networking",
    "--disable-background-timer-throttling",
    "--disable-backgrounding-occluded-windows",
    "--disable-breakpad",
    "--disable-component-extensions-with-background-pages",
    "--disable-component-update",
    "--disable-default-apps",
    "--disable-dev-shm-usage",
    "--disable-extensions",
    "--disable-gpu",
    "--disable-renderer-backgrounding",
    "--disable-sync",
    "--mute-audio",
    "--no-default-browser-check",
    "--no-first-run",
    "--password-store=basic",
    "--use-mock-keychain",
)
_OTHER_PROXY_FLAGS = ("--no-proxy-server", "--proxy-pac-url", "--proxy-auto-detect")

# Chromium reads commands from descriptor 3 and answers on 4.
_REDIRECT = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null'
# Its input closes when we end, even by SIGKILL.
_JANITOR = 'read -r _; kill -s KILL -- "-$1"; sleep 0.2; rm -rf -- "$2"'

_started_early: list[Process] = []


class Process:
    """``commands`` and ``answers`` are the two ends of its DevTools pipe."""

    def __init__(
        self, executable: str, args: Sequence[str] = (), confined: Confinement | None = None
    ) -> None:
        self.executable, self._confined = executable, confined
        extra = [*settings.browser_args(), *args]
        self._folder = tempfile.TemporaryDirectory(
            prefix="webmcp-", dir=confined.temporary if confined else None, ignore_cleanup_errors=True
        )
        self.folder = self._folder.name
        self._log = os.path.join(self.folder, "log")
        flags = [*_FLAGS, *_own_flags(executable, self.folder, may_skip_sandbox=not confined), *extra]
        command = [executable, *merge_flags(flags)]
        try:
            with open(self._log, "wb") as log:
                self._spawn(command, log.fileno())
        except OSError as error:
            self._folder.cleanup()
            raise BrowserError(f"Cannot start {executable}: {error.strerror}.") from None

    if sys.platform == "win32":

        def _spawn(self, command: list[str], log: int) -> None:
            from asyncio.windows_utils import PipeHandle, pipe

            theirs_in, ours_out = pipe(duplex=True, overlapped=(False, True))
            ours_in, theirs_out = pipe(overlapped=(True, False))
            with PipeHandle(theirs_in), PipeHandle(theirs_out):
                os.set_handle_inheritable(theirs_in, True)
                os.set_handle_inheritable(theirs_out, True)
                startup = subprocess.STARTUPINFO(lpAttributeList={"handle_list": [theirs_in, theirs_out]})
                command.append(f"--remote-debugging-io-pipes={theirs_in},{theirs_out}")
                self._child = subprocess.Popen(command, startupinfo=startup, stderr=log)
            self.commands, self.answers = PipeHandle(ours_out), PipeHandle(ours_in)

        def _kill(self) -> None:
            subprocess.run(["taskkill", "/f", "/t", "/pid", str(self.pid)], capture_output=True)

    else:

        def _spawn(self, command: list[str], log: int) -> None:
            script = _REDIRECT
            options: dict[str, Any] = {"env": os.environ.copy()}
            if self._confined:
                script, command, options = self._confined.apply(script, command, self.folder)
            # Relative, because Chromium puts a socket there and a socket's path must be short.
            options["env"]["TMPDIR"] = "."
            self._child: subprocess.Popen[bytes] = subprocess.Popen(
                ["/bin/sh", "-c", script, "sh", *command],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                bufsize=0,
                start_new_session=True,
                cwd=self.folder,
                **options,
            )
            self.commands, self.answers = self._child.stdin, self._child.stdout
            if sys.platform == "linux":
                # Its threads wake each other hundreds of times a page. Now they do not also interrupt each other.
                with suppress(OSError):
                    os.sched_setscheduler(self.pid, os.SCHED_BATCH, os.sched_param(0))
            self._janitor = subprocess.Popen(
                ["/bin/sh", "-c", _JANITOR, "sh", str(self.pid), self.folder],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
                start_new_session=True,
            )

        def _kill(self) -> None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.pid, signal.SIGKILL)
            self._folder.cleanup()
            with self._janitor:
                self._janitor.kill()

    @property
    def pid(self) -> int:
        return self._child.pid

    def last_words(self) -> str:
        """The end of what the browser logged."""
        with open(self._log, errors="replace") as log:
            return log.read()[-2000:].strip()

    def stop(self) -> None:
        if self._child.returncode is None:
            self._kill()
            self._child.wait()
            self._folder.cleanup()


def _own_flags(executable: str, folder: str, *, may_skip_sandbox: bool) -> list[str]:
    # Without a profile folder the shell keeps everything in memory, which is faster.
    flags = [] if "headless-shell" in executable else [f"--user-data-dir={os.path.join(folder, 'profile')}"]
    if may_skip_sandbox and sys.platform != "win32" and os.geteuid() == 0:
        # The sandbox cannot start as root, and without it separate service processes protect nothing.
        flags += [
            "--no-sandbox",
            # The one zygote that is left makes each tab a quarter cheaper, and the start no slower.
            "--no-unsandboxed-zygote",
            "--in-process-gpu",
            "--enable-features=NetworkServiceInProcess2",
        ]
    return flags


def merge_flags(flags: Sequence[str]) -> list[str]:
    """Join repeated feature lists: a second ``--enable-features`` would replace the first."""
    lists: dict[str, list[str]] = {"--enable-features": [], "--disable-features": []}
    others: list[str] = []
    for flag in flags:
        name, _, value = flag.partition("=")
        if name in lists:
            lists[name].append(value)
        else:
            if name == "--proxy-server":
                # Chromium prefers any of these, which would switch an egress guard off.
                others = [other for other in others if not other.startswith(_OTHER_PROXY_FLAGS)]
            others.append(flag)
    return others + [f"{name}={','.join(values)}" for name, values in lists.items() if values]


def start_early() -> None:
    """Let the browser boot while the command imports the rest. A failure shows when it is needed."""
    with suppress(WorkbenchError, StopIteration):
        _started_early.append(Process(next(candidates())))
        atexit.register(_started_early[0].stop)


def start(executable: str, args: Sequence[str], confined: Confinement | None = None) -> Process:
    if _started_early and not (args or confined) and _started_early[0].executable == executable:
        return _started_early.pop()
    return Process(executable, args, confined)
