"""Which tools a profile has."""

from collections.abc import Callable, Iterable

from . import mcp_servers
from .seams import Json, find

TOOLSET = "hermes_action"
LOOP_TOOLS = ("todo", "memory", "session_search", "delegate_task", "clarify")


def loop_tools() -> set[str]:
    """The tools that the agent runs itself. They never reach the registry, and nothing can make them later."""
    return {*LOOP_TOOLS, *(find("AGENT_RUNTIME_POST_HOOK_TOOL_NAMES", "agent.agent_runtime_helpers") or ())}


def _resolve(toolsets: Iterable[str]) -> set[str]:
    from toolsets import resolve_toolset

    return {name for toolset in toolsets if toolset != TOOLSET for name in resolve_toolset(toolset)}


def load(toolsets: list[str] | None) -> set[str]:
    """Connects to the servers among these toolsets, and names the tools. None stands for the profile's defaults."""
    from hermes_cli.config import load_config

    config = load_config()
    if toolsets is None:
        from hermes_cli.tools_config import _get_platform_tools

        toolsets = list(_get_platform_tools(config, "cli"))
    everything = "all" in toolsets or "*" in toolsets
    named = {toolset.removeprefix(mcp_servers.TOOLSET_PREFIX) for toolset in toolsets} | set(toolsets)
    servers = [name for name in config.get("mcp_servers") or {} if everything or name in named]
    mcp_servers.connect(servers)
    # A server may share its name with one of Hermes' toolsets, which would hide it.
    names = _resolve([*toolsets, *(mcp_servers.TOOLSET_PREFIX + name for name in servers)])
    return names - _resolve((config.get("agent") or {}).get("disabled_toolsets") or ())


def describe(names: set[str], get_definitions: Callable[..., list[Json]]) -> list[Json]:
    """A ToolInfo for each of these tools that Hermes finds usable."""
    from tools.registry import registry

    return [
        {
            "name": tool["name"],
            "toolset": registry.get_toolset_for_tool(tool["name"]),
            **mcp_servers.origin(tool["name"]),
            "schema": tool.get("parameters") or {},
        }
        for tool in (definition["function"] for definition in get_definitions(names, quiet=True))
    ]
