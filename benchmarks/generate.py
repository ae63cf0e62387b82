"""How often ``webmcp generate`` gives a working search on a real application, beside webmcp-gen.

    python benchmarks/generate.py                          # installs and serves each application in turn
    python benchmarks/generate.py mkdocs gitea=8114        # only these; a port names one that is already served
    python benchmarks/generate.py --no-recipes --no-peer

Neither program sees the query. A search is right if the answer is among its first three rows, and another word finds
no such row. Ours must also give each row some text, and links that open. "FALSE" is a search that was presented as
proven and is not right. Times are from a cold start.
"""

import argparse
import json
import os
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import httpx2
from common import PEERS, ROOT, WEBMCP, output, peer_browser

SITES = ROOT / "benchmarks/sites"
EXPECTED = json.loads((SITES / "expected.json").read_text())
PEER = "webmcp-gen==0.6.1"
ABSENT = "zzqq"


@contextmanager
def served(name, port):
    if port:
        yield port
        return
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    PEERS.mkdir(parents=True, exist_ok=True)
    # Some applications keep their address, so an installation is good for one port only.
    # A database may still be writing as its application stops.
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        (PEERS / f"{name}.log").open("w") as log,
    ):
        os.chmod(folder, 0o755)
        command = ["bash", SITES / f"{name}.sh", folder, str(port)]
        server = subprocess.Popen(command, stdout=log, stderr=log, start_new_session=True)
        try:
            while not listening(port):
                if server.poll() is not None:
                    sys.exit(f"{name} did not start. See {log.name}.")
                time.sleep(0.5)
            yield port
        finally:
            if server.poll() is None:
                os.killpg(server.pid, signal.SIGTERM)
                server.wait()


def listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


def is_right(found, absent, answer):
    return any(answer in row for row in found[:3]) and not any(answer in row for row in absent)


def is_sound(row, site):
    link = row.get("url") or ""
    if link and urlsplit(link).netloc == urlsplit(site).netloc:
        answer = httpx2.get(link, headers={"Accept": "text/html"}, trust_env=False, timeout=30)
        if answer.is_error:
            return False
    return any(value for name, value in row.items() if name != "url")


def ours(url, expected, flags):
    """The verdict, the seconds, and the way in which it searches."""
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        result = json.loads(output(WEBMCP, "generate", url, "-o", folder, "--json", *flags) or "{}")
        seconds = time.perf_counter() - began
        proof = next(
            (proof for proof in result.get("proofs", ()) if proof["tool"].startswith("search")), None
        )
        if not proof:
            return "none", seconds, ""
        inject = ["--inject", Path(folder, "webmcp-tools.js")]
        calls = [
            json.loads(output(WEBMCP, "call", url, proof["tool"], f"query={word}", "--json", *inject))
            for word in (expected["query"], ABSENT)
        ]
        suite = subprocess.run(
            [WEBMCP, "test", url, Path(folder, "evals.json"), *inject], capture_output=True
        )
    if suite.returncode or any(call["status"] != "completed" for call in calls):
        return "FALSE", seconds, proof["how"]
    if not all(is_sound(row, url) for row in calls[0]["output"]["results"]):
        return "FALSE", seconds, proof["how"]
    found, absent = (
        [json.dumps(row, ensure_ascii=False) for row in call["output"]["results"]] for call in calls
    )
    right = is_right(found, absent, expected["must_contain"]) and not absent
    return "right" if right else "FALSE", seconds, proof["how"]


def theirs(url, expected):
    folder = PEERS / PEER
    if not (folder / "bin/webmcp-gen").exists():
        subprocess.run(["uv", "venv", "-q", "--clear", folder], check=True)
        subprocess.run(["uv", "pip", "install", "-q", "--python", folder / "bin/python", PEER], check=True)
    script = ROOT / "benchmarks/webmcp_gen_peer.py"
    printed = output(folder / "bin/python", script, peer_browser(), url, expected["query"], ABSENT)
    if not printed:
        return "crash", 0.0
    result = json.loads(printed)
    if not result["answers"]:
        return "none", result["seconds"]
    return "right" if is_right(*result["answers"], expected["must_contain"]) else "wrong", result["seconds"]


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("sites", nargs="*", metavar="NAME[=PORT]", default=list(EXPECTED))
    parser.add_argument("--no-recipes", action="store_true")
    parser.add_argument("--no-peer", action="store_true")
    options = parser.parse_args()
    print("| Application | generate | Seconds | It uses | webmcp-gen | Seconds |\n|---|---|--:|---|---|--:|")
    rows = []
    for name, _, given in (site.partition("=") for site in options.sites):
        with served(name, given) as port:
            url = f"http://127.0.0.1:{port}{EXPECTED[name]['page']}"
            verdict, seconds, how = ours(url, EXPECTED[name], ["--no-recipes"] * options.no_recipes)
            peer, peer_seconds = ("not run", 0.0) if options.no_peer else theirs(url, EXPECTED[name])
        rows.append((verdict, seconds, peer, peer_seconds))
        print(f"| {name} | {verdict} | {seconds:.1f} | {how} | {peer} | {peer_seconds:.1f} |", flush=True)
    verdicts, times, peers, peer_times = zip(*rows, strict=True)
    print(
        f"| **Right, and median** | {verdicts.count('right')} of {len(rows)} | {statistics.median(times):.1f} | "
        f"{verdicts.count('FALSE')} false | {peers.count('right')} of {len(rows)} | "
        f"{statistics.median(peer_times):.1f} |"
    )
    sys.exit("FALSE" in verdicts)


if __name__ == "__main__":
    main()
