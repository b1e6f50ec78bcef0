"""Makes one call, and tells what became of it."""

import contextlib
import json
import re
from collections.abc import Callable

from . import mcp_servers
from .seams import Json
from .send_once import at_most_once, run_command_once

MAX_RESULT_BYTES = 64 * 1024
# Hermes' words for a call that broke off, as opposed to a tool's own error.
BROKE_OFF = re.compile(
    r"Tool execution failed|Error executing|Command execution failed|Failed to execute command|timed out|interrupted",
    re.IGNORECASE,
)
NEVER_SENT = re.compile(r"MCP server '.*' (is not connected|is unreachable|transport is down)|on untrusted server")
# What Hermes' terminal reports for a command that it has stopped.
STOPPED_EXIT_CODES = (124, 130)
# With the second comes an exit code and no error, although the command has not run and never will.
FAILED_STATUSES = ("error", "pending_approval")

Report = Callable[[str, str], None]


def _fields(result: object) -> Json:
    with contextlib.suppress(ValueError):
        # Hermes may append a hint to the JSON.
        parsed = json.JSONDecoder().raw_decode(result)[0] if isinstance(result, str) else result
        if isinstance(parsed, dict):
            return parsed
    return {}


def status_of(result: object) -> str:
    """For a tool of Hermes' own."""
    fields = _fields(result)
    error = str(fields.get("error") or "")
    stopped = fields.get("exit_code") in STOPPED_EXIT_CODES or fields.get("status") in ("timeout", "interrupted")
    if stopped or BROKE_OFF.search(error):
        return "unknown"
    if error or fields.get("success") is False or fields.get("status") in FAILED_STATUSES:
        return "failed"
    return "nonzero" if fields.get("exit_code") else "done"


def text_of(result: object) -> str:
    text = result if isinstance(result, str) else json.dumps(result, default=str)
    return text[:MAX_RESULT_BYTES].encode(errors="replace")[:MAX_RESULT_BYTES].decode(errors="ignore")


def _call_server(call: Callable[[], object]) -> tuple[str, object]:
    with at_most_once() as delivery:
        result = call()
    if delivery.sent:
        return delivery.status, result
    error = _fields(result).get("error")
    if not error:
        return "done", result
    return "failed" if NEVER_SENT.search(str(error)) else "unknown", result


def make(name: str, call: Callable[[], object], report: Report) -> object:
    """Reports exactly once, also when the call raises."""
    try:
        if mcp_servers.origin(name):
            status, result = _call_server(call)
        else:
            result = run_command_once(call) if name == "terminal" else call()
            status = status_of(result)
    except BaseException as error:
        report("unknown", text_of(f"{type(error).__name__}: {error}"))
        raise
    report(status, text_of(result))
    return result
