import os
import re
import subprocess
import sys
from contextlib import ExitStack

import pytest
from hypothesis import HealthCheck, settings
from xdist.scheduler import LoadFileScheduling

from tests.support.servers import case_route, serving

# Chromium can reach our loopback servers and nothing else. Names under .test stand in for public sites.
RESOLVER_RULES = "MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
os.environ["WEBMCP_BROWSER_ARGS"] = f"'--host-resolver-rules={RESOLVER_RULES}' --no-proxy-server"

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

# The files that one pattern matches run in one worker, and so share their servers.
TOGETHER = (
    r"tests/hosted/test_(accounts|browsing|credits|isolation|ledger|operations)\.py",
    r"tests/web/test_(api|builder|checker|guard|help|journeys|live|own_tools|playground)\.py",
)
SLOWEST = ("hosted", "web", "generate", "check", "starter", "crawl")


class Scheduler(LoadFileScheduling):
    def _split_scope(self, nodeid):
        file = super()._split_scope(nodeid)
        return next((pattern for pattern in TOGETHER if re.fullmatch(pattern, file)), file)


def pytest_xdist_make_scheduler(config, log):
    return Scheduler(config, log)


def pytest_collection_modifyitems(items):
    """The slow folders go first, so that no worker is left alone with one at the end."""
    places = {folder: place for place, folder in enumerate(SLOWEST)}
    items.sort(key=lambda item: places.get(item.path.parent.name, len(places)))


@pytest.fixture(scope="session", autouse=True)
def data_dir(tmp_path_factory):
    os.environ["WEBMCP_DATA_DIR"] = str(tmp_path_factory.mktemp("data"))


@pytest.fixture
def serve():
    """Starts a Site for the given routes; all stop with the test."""
    with ExitStack() as stack:
        yield lambda routes: stack.enter_context(serving(routes))


@pytest.fixture(scope="session")
def cases():
    with serving({"*": case_route}) as site:
        yield site


@pytest.fixture(scope="session")
async def browser():
    """One warm browser for the whole run. Each tab has a fresh context."""
    from webmcp_workbench.browser import Browser

    async with Browser() as running:
        yield running


@pytest.fixture(scope="session")
def webmcp():
    """Runs the real command."""

    def run(*args, env=None, input="", **options):
        command = [sys.executable, "-m", "webmcp_workbench", *map(str, args)]
        environment = os.environ | (env or {})
        return subprocess.run(
            command, env=environment, input=input, capture_output=True, text=True, **options
        )

    return run
