"""A Hermes that is started before its job. It has no token and no request until hermes-action hands it one."""

import json
import os
import sys

from . import mcp_servers
from .link import JOB_VARIABLE, Link, Settings
from .seams import Json

READY = "HERMES_ACTION_READY"


class EarlyLink(Link):
    """One whose program has loaded before there is a job."""

    job = ""

    def __init__(self, settings: Settings) -> None:
        # The program loads its code at once if this is set. It opens nothing: each request shows the job's secret.
        super().__init__(settings._replace(env={**settings.env, JOB_VARIABLE: "none"}))
        self.start()

    def ask(self, op: str, **fields: object) -> Json:
        return super().ask(op, job=self.job, **fields)


def _stamp(path: str) -> tuple[int, int] | None:
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_ino, status.st_ctime_ns


def _loaded_files() -> set[str]:
    # Asking a lazy module for an attribute would load it.
    paths = (getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values()))
    return {path for path in paths if isinstance(path, str)}


def _say_ready_and_listen() -> Json:
    print(f"\n{READY}", flush=True)
    line = sys.stdin.readline()
    if not line:
        raise SystemExit(0)
    message: Json = json.loads(line)
    return message


def wait(servers: list[str], link: EarlyLink, *others: Link) -> Json:
    """
    Returns the job. It comes only after a check, which names the servers that the job may use. If anything is not as
    a new process would find it, this one leaves, and the job gets a new one.
    """

    def ping() -> None:
        for one in (link, *others):
            one.ask("ping")

    ping()
    stamps = {path: _stamp(path) for path in _loaded_files()}
    needed = _say_ready_and_listen()["servers"]
    if any(_stamp(path) != stamp for path, stamp in stamps.items()):
        raise SystemExit("Hermes or a plugin has changed.")
    if not all(mcp_servers.is_unchanged(name) for name in servers if needed is None or name in needed):
        raise SystemExit("An MCP server has gone or changed.")
    ping()
    job = _say_ready_and_listen()
    link.job = job["secret"]
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return job
