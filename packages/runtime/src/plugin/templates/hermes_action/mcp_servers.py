"""Hermes' connections to MCP servers, and what those say about their tools."""

import hashlib
import json
import logging
import re
import sys
from collections.abc import Callable, Iterable
from typing import Any

from .seams import Json, find, wrap

TOOLSET_PREFIX = "mcp-"
# Hermes adds these to a server's tools. The protocol defines them as reads.
PROTOCOL_READS = ("list_resources", "read_resource", "list_prompts", "get_prompt")
# Hermes gives up on its own discovery after 120 s.
DISCOVERY_SECONDS = 130
# hermes-action waits a little longer.
CHECK_SECONDS = 1.5


def _hermes(name: str) -> Any:
    return find(name, "tools.mcp_tool", "tools.mcp_tool_discovery")


def configured() -> dict[str, Json]:
    """The enabled servers, with their secrets filled in."""
    servers: dict[str, Json] = _hermes("_load_mcp_config")()
    is_on = _hermes("_parse_boolish")
    return {name: server for name, server in servers.items() if is_on(server.get("enabled", True), default=True)}


def is_connected(name: str) -> bool:
    return getattr(_hermes("_servers").get(name), "session", None) is not None


def connect(names: Iterable[str]) -> None:
    wanted = set(names)
    if not wanted:
        return
    # A chat connects in the background, and a second attempt meanwhile would start each server twice.
    wait = getattr(sys.modules.get("hermes_cli.mcp_startup"), "wait_for_mcp_discovery", None)
    if wait:
        wait(timeout=DISCOVERY_SECONDS)
    wanted -= set(_hermes("_server_connect_errors") or ())
    _hermes("register_mcp_servers")(
        {name: {**server, "lazy": False} for name, server in configured().items() if name in wanted}
    )
    for name in wanted & set(_hermes("_lazy_server_configs") or ()):
        _hermes("_ensure_lazy_server_connected")(name)


def discover() -> list[str]:
    """Connects as a chat does. Returns the servers that it has tried, which leaves out the lazy ones."""
    from hermes_cli import mcp_startup

    mcp_startup.start_background_mcp_discovery(logger=logging.getLogger(__name__), thread_name="cli-mcp-discovery")
    mcp_startup.wait_for_mcp_discovery(timeout=DISCOVERY_SECONDS)
    return [name for name in configured() if name not in (_hermes("_lazy_server_configs") or ())]


def lend_model_only_if(is_allowed: Callable[[], bool]) -> None:
    """A server may ask Hermes' model at any time. It is refused as if it had asked too often."""
    sampling = _hermes("SamplingHandler")
    if hasattr(sampling, "_check_rate_limit"):
        wrap(sampling, "_check_rate_limit", lambda original, handler: is_allowed() and original(handler))


def is_unchanged(name: str) -> bool:
    """Whether it answers, and with the tools that Hermes knows of it."""
    try:
        connection = _hermes("_servers")[name]
        listed = _hermes("_run_on_mcp_loop")(connection.session.list_tools(), timeout=CHECK_SECONDS)
        return list(listed.tools) == list(connection._tools)
    except Exception:
        return False


def disconnect() -> None:
    if "tools.mcp_tool" in sys.modules and (shut_down := _hermes("shutdown_mcp_servers")):
        shut_down()


def _hints(server: str) -> dict[str, bool | None]:
    """Each tool's readOnlyHint. A lazy server that has not started yet is known from Hermes' cache."""
    connection = _hermes("_servers").get(server)
    if connection is None:
        return dict((_hermes("_tool_read_only_hints") or {}).get(server, {}))
    return {
        tool.name: getattr(tool.annotations, "readOnlyHint", getattr(tool.annotations, "read_only_hint", None))
        for tool in connection._tools
    }


def _spellings(server: str, tool: str) -> tuple[str, str]:
    server, tool = (re.sub(r"[^A-Za-z0-9_]", "_", part) for part in (server, tool))
    return f"mcp__{server}__{tool}", f"mcp_{server}_{tool}"


def schema_hash(name: str) -> str | None:
    """A fingerprint of the arguments that an MCP tool takes. A grant ends when it changes."""
    from tools.registry import registry

    entry = registry.get_entry(name)
    if entry is None or not entry.toolset.startswith(TOOLSET_PREFIX):
        return None
    return hashlib.sha256(json.dumps(entry.schema.get("parameters"), sort_keys=True).encode()).hexdigest()


def identity(name: str) -> Json:
    """All that hermes-action is told of a tool that is being called."""
    fingerprint = schema_hash(name)
    return {**origin(name), "schemaHash": fingerprint} if fingerprint else {}


def origin(name: str) -> Json:
    """`server`, `tool` and `readOnlyHint` of one of Hermes' tools, as far as it has them."""
    from tools.registry import registry

    toolset = registry.get_toolset_for_tool(name) or ""
    if not toolset.startswith(TOOLSET_PREFIX):
        return {}
    server = toolset.removeprefix(TOOLSET_PREFIX)
    hints = _hints(server)
    tools = [tool for tool in hints if name in _spellings(server, tool)]
    if not tools:
        reads = [tool for tool in PROTOCOL_READS if hints and name in _spellings(server, tool)]
        return {"server": server, "tool": reads[0], "readOnlyHint": True} if reads else {"server": server}
    # Hermes gives `get-x` and `get_x` one name, so neither's hint can be believed.
    hint = hints[tools[0]] if len(tools) == 1 else None
    return {"server": server, "tool": tools[-1], **({"readOnlyHint": hint} if isinstance(hint, bool) else {})}
