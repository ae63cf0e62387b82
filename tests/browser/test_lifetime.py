"""No browser process or file outlives us."""

import os
import signal
import subprocess
import sys
import time
from functools import partial
from shutil import which

import psutil
import pytest

from tests.support.pages import names, page, tool
from webmcp_workbench import Browser, check_page_async


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("program", ["chromium-headless-shell", "chromium"])
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_nothing_is_left_behind(serve, tmp_path, program, how):
    if not which(program):
        pytest.skip(f"{program} is not installed")
    site = serve({"/": page("navigator.sendBeacon('/running'); setTimeout(() => { for (;;); }, 50)")})
    command = [sys.executable, "-m", "webmcp_workbench", "check", site.url, "--real-time", "--wait", "60"]
    environment = os.environ | {"TMPDIR": str(tmp_path), "WEBMCP_BROWSER": program}
    # A test run in the background of a shell ignores SIGINT, and so would the command.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, env=environment, stderr=subprocess.PIPE, preexec_fn=heed) as ours:
        assert eventually(lambda: len(site.requests) > 1)
        children = psutil.Process(ours.pid).children(recursive=True)
        assert len(children) > 2 and list(tmp_path.iterdir())
        ours.send_signal(how)
        assert b"Traceback" not in ours.communicate(timeout=30)[1]
    assert eventually(lambda: not any(map(alive, children)) and not list(tmp_path.iterdir()))


def test_a_command_that_fails_early_leaves_nothing(webmcp, tmp_path):
    assert webmcp("check", "--no-such-option", env={"TMPDIR": str(tmp_path)}).returncode == 2
    assert list(tmp_path.iterdir()) == []


async def test_a_browser_that_died_is_started_again(serve):
    site = serve({"/": page(tool())})
    async with Browser(spare=True) as browser:
        await check_page_async(site.url, browser=browser)
        async with browser.tab() as tab:
            os.killpg(browser.pid, signal.SIGKILL)
            assert await tab.until(lambda: tab.gone, 30)
        assert names(await check_page_async(site.url, browser=browser)) == ["find_plants"]
