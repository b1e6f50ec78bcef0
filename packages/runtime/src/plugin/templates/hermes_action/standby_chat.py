"""Does the imports and the MCP connections of `hermes chat` ahead, and then is that command, once."""

import contextlib
import gc
import importlib
import os
import sys
from collections.abc import Callable

from . import limits, mcp_servers, standby
from .link import JOB_VARIABLE, Link, Settings
from .seams import find

# In the order of a chat, since `cli` puts the config into the environment.
MODULES = ("cli", "run_agent")
# A turn loads these as it goes. Not every install has them all.
LATE_MODULES = (
    *("openai.resources.chat", "anthropic", "httpcore", "h2.connection", "hermes_state", "hermes_cli.models"),
    *("agent.agent_init", "agent.agent_runtime_helpers", "agent.conversation_loop", "hermes_cli.nous_subscription"),
)


def _load() -> None:
    from hermes_cli.config import load_config

    for name in MODULES:
        importlib.import_module(name)
    for name in LATE_MODULES:
        with contextlib.suppress(ImportError):
            importlib.import_module(name)
    # It runs python3 and pip for a line of the system prompt, once in each process.
    probe = find("get_environment_probe_line", "tools.env_probe")
    if probe and (load_config().get("agent") or {}).get("environment_probe", True):
        probe()


def chat(settings: Settings, attach: Callable[[Link], None]) -> None:
    """`attach` gives the plugin the part that it would have taken at the start of that chat."""
    link = standby.EarlyLink(settings)
    others = [limits.keep(standby.EarlyLink(limits.settings()))] if limits.has_budget() else []
    _load()
    mcp_servers.lend_model_only_if(lambda: bool(link.job))
    servers = mcp_servers.discover()
    # Python would go through all of this at each full collection, and again as it ends.
    gc.freeze()
    job = standby.wait(servers, link, *others)

    os.environ[JOB_VARIABLE] = job["secret"]
    vars(os)["hermes_action_link"] = job.get("link")
    attach(link)
    sys.argv[1:] = job["args"]
    importlib.import_module("hermes_cli.main").main()
