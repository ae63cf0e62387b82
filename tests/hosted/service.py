"""The real `webmcp serve --hosted` and its workers, and the people who use it."""

import os
import re
import sqlite3
import subprocess
import sys
import uuid
from contextlib import closing
from itertools import count
from pathlib import Path

import httpx2
import psutil
import psycopg

from tests.hosted.postgres import programs
from tests.web.workbench import Workbench, eventually

PASSWORD = "moss on a north wall"
PATIENCE = 60

_people = count()


class Service:
    """Its browser may open `localhost`, which stands in for public sites. 127.0.0.1 stays refused."""

    def __init__(self, folder, database_url="", *, options=(), module="tests.hosted.command", **settings):
        self.folder, self.database_url, self.options, self.module = (
            Path(folder),
            database_url,
            options,
            module,
        )
        self.folder.mkdir(exist_ok=True)
        given = {"data_dir": self.folder / "data", "database_url": database_url, "allow_hosts": "localhost"}
        given |= {"rate_factor": 1000, "takeover_seconds": 10} | settings
        self.env = {
            name: text
            for name, text in os.environ.items()
            if not name.startswith(("OPENAI", "ANTHROPIC", "WEBMCP_MODEL"))
        }
        self.env |= {f"WEBMCP_{name.upper()}": str(value) for name, value in given.items()}
        if database_url:
            self.env["PATH"] = f"{programs()}:{os.environ['PATH']}"
        self.port, self.processes, self._clients = 0, [], []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        for process in self.processes:
            process.kill()
            process.communicate()
        for client in self._clients:
            client.close()

    def start(self):
        """A later start takes the same port."""
        self.server, self.port = self._spawn(
            "serve", "--hosted", "--no-open", "--port", self.port, *self.options
        )
        self.url = f"http://127.0.0.1:{self.port}"

    def worker(self):
        return self._spawn("worker")[0]

    def _spawn(self, *arguments):
        with open(self.folder / "log", "a") as log:
            command = [sys.executable, "-m", self.module, *map(str, arguments)]
            root = Path(__file__).parents[2]
            process = subprocess.Popen(
                command, env=self.env, cwd=root, stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.processes.append(process)
        line = process.stdout.readline()
        assert line, self.log
        port = int(found[1]) if (found := re.search(r"127.0.0.1:(\d+)", line)) else self.port
        httpx2.get(f"http://127.0.0.1:{port}/healthz", trust_env=False, timeout=PATIENCE).raise_for_status()
        return process, port

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def command(self, *arguments):
        command = [sys.executable, "-m", "webmcp_workbench", "hosted", *map(str, arguments)]
        return subprocess.run(command, env=self.env, capture_output=True, text=True)

    def client(self, base="", **options):
        self._clients.append(
            httpx2.Client(base_url=self.url + base, trust_env=False, timeout=PATIENCE, **options)
        )
        return self._clients[-1]

    def sql(self, statement):
        if self.database_url:
            connection = psycopg.connect(self.database_url, autocommit=True)
        else:
            connection = sqlite3.connect(
                self.folder / "data/hosted.sqlite3", isolation_level=None, timeout=20
            )
        with closing(connection):
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else []

    def member(self):
        person = Person(self)
        person.sign_up()
        person.use_token(person.make_token())
        return person


class Person(Workbench):
    """``pages`` keeps cookies, as a browser does. ``api`` uses those too, until it is given a token."""

    def __init__(self, service):
        self.service, self.url, self.port = service, service.url, service.port
        self.email = f"person{next(_people)}-{uuid.uuid4().hex[:6]}@example.test"
        self.pages = service.client(follow_redirects=True)
        self.api = service.client("/api/v1", cookies=self.pages.cookies.jar)
        self.bearer = {}

    def submit(self, path, shown_at=None, **fields):
        form = self.pages.get(shown_at or path)
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form.text)[1]
        return self.pages.post(path if shown_at else form.url, data=fields | {"csrfmiddlewaretoken": token})

    def sign_up(self):
        return self.submit("/accounts/signup/?next=/account", email=self.email, password1=PASSWORD)

    def sign_in(self, password=PASSWORD):
        return self.submit("/accounts/login/?next=/account", login=self.email, password=password)

    def make_token(self, name="tests"):
        return re.search(
            r'id="new-token">(.+?)<', self.submit("/account/tokens", "/account", name=name).text
        )[1]

    def use_token(self, token):
        self.token, self.bearer = token, {"Authorization": f"Bearer {token}"}
        self.api = self.service.client("/api/v1", headers=self.bearer)

    @property
    def account(self):
        return self.get("/session")["account"]

    @property
    def credits(self):
        return self.account["credits"]

    def ledger(self):
        """The kind and amount of each entry, oldest first."""
        return self.service.sql(
            "SELECT kind, amount FROM hosted_entry e JOIN hosted_account a ON a.id = e.account_id "
            f"JOIN auth_user u ON u.id = a.user_id WHERE u.email = '{self.email}' ORDER BY e.id"
        )

    def finished(self, job):
        return eventually(lambda: (now := self.get(f"/jobs/{job['id']}"))["finished"] and now, PATIENCE)


def browser_of(process):
    """The browser's main process, below a server or worker."""
    below = psutil.Process(process.pid).children(recursive=True)
    for child in below:
        try:
            line = " ".join(child.cmdline())
            if (
                "--remote-debugging-pipe" in line
                and "--type=" not in line
                and child.name().startswith("chrom")
                and not line.startswith("/bin/sh")
            ):
                return child
        except psutil.Error:
            continue
    return None


def refusal(response):
    return response.status_code, response.json()["error"]["code"]
