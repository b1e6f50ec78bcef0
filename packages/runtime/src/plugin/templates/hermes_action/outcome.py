"""Makes one call, and tells what became of it."""

import contextlib
import json
import re
from collections.abc import Callable

from . import mcp_servers
from .run_once import run_once
from .seams import Json
from .send_once import at_most_once

MAX_RESULT_BYTES = 64 * 1024
# Hermes' words for a call that broke off, as opposed to a tool's own error.
BROKE_OFF = re.compile(
    r"Tool execution failed|Error executing|Command execution failed|Failed to execute command|timed out|interrupted",
    re.IGNORECASE,
)
# A tool's request was out, and its answer did not come. Home Assistant's timeout has no words.
NO_ANSWER = re.compile(
    r".*(Server disconnected|closed connection|Connection reset|ReadError|Bad Gateway|Gateway Time)"
    r"|Failed to call \S+: $",
    re.IGNORECASE,
)
# What follows is from the file that could not be patched.
QUOTE = re.compile(r"Did you mean one of these sections\?\n|Matches:\n")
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
    # Hermes' question before a call can time out too.
    words = "" if error.startswith("BLOCKED") else QUOTE.split(error)[0]
    if stopped or BROKE_OFF.search(words) or NO_ANSWER.match(words):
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
            result = run_once(name, call)
            status = status_of(result)
    except BaseException as error:
        report("unknown", text_of(f"{type(error).__name__}: {error}"))
        raise
    report(status, text_of(result))
    return result
