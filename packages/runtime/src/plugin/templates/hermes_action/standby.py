"""A Hermes that is started before its job. It has no token and no request until hermes-action hands it one."""

import json
import os
import sys
from collections.abc import Callable

from . import mcp_servers
from .seams import Json

READY = "HERMES_ACTION_READY"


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


def wait(servers: list[str], check_more: Callable[[], object] = lambda: None) -> Json:
    """
    Returns the job. It comes only after a check, which names the servers that the job may use. If anything is not as
    a new process would find it, this one leaves, and the job gets a new one.
    """
    stamps = {path: _stamp(path) for path in _loaded_files()}
    needed = _say_ready_and_listen()["servers"]
    if any(_stamp(path) != stamp for path, stamp in stamps.items()):
        raise SystemExit("Hermes or a plugin has changed.")
    if not all(mcp_servers.is_unchanged(name) for name in servers if needed is None or name in needed):
        raise SystemExit("An MCP server has gone or changed.")
    check_more()
    job = _say_ready_and_listen()
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return job
