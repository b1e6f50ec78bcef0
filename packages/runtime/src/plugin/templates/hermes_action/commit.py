"""Makes an approval's actions, in order, through Hermes' own tools. No model and no hook takes part."""

import functools
import importlib
import json

from . import catalog, directory, mcp_servers, outcome, standby
from .link import Link
from .seams import Json

TASK_ID = "default"
# Loading all of Hermes' tools takes longer than most calls.
MODULES = {"terminal": "tools.terminal_tool", **dict.fromkeys(directory.FILE_TOOLS, "tools.file_tools")}


def _available() -> list[str]:
    from tools.registry import registry
    from toolsets import TOOLSETS

    built_in = {name for toolset in TOOLSETS.values() for name in toolset.get("tools", ())}
    return sorted((built_in | set(registry.get_all_tool_names())) - set(catalog.LOOP_TOOLS))


@functools.cache
def _prepare_built_in_tools() -> str:
    """Returns the directory for an action that names none."""
    from tools.approval import enable_session_yolo, get_current_session_key

    directory.load_terminal_settings()
    # A person has said yes to these very commands, and nobody is here to say it again.
    enable_session_yolo(get_current_session_key())
    return directory.directory_of("terminal", {}, TASK_ID)


def _prepare(action: Json) -> Json:
    """Returns the arguments. Nothing has been done yet if this raises."""
    name, args = action["name"], json.loads(action["argsJson"])
    if not isinstance(args, dict):
        raise ValueError("its arguments are no object")
    if mcp_servers.origin(name):
        return args
    start = _prepare_built_in_tools()
    importlib.import_module(MODULES.get(name, "model_tools"))
    if action.get("directory"):
        return directory.enter(action["directory"], name, args, TASK_ID)
    directory.enter(start, name, {}, TASK_ID)
    return args


def _make(link: Link, action: Json) -> None:
    from tools.registry import registry

    def report(status: str, result: str) -> None:
        link.ask("result", actionId=action["id"], status=status, result=result)

    try:
        args = _prepare(action)
    except Exception as error:
        report("failed", json.dumps({"error": f"The call was not made: {error}"}))
        return
    outcome.make(action["name"], lambda: registry.dispatch(action["name"], args, task_id=TASK_ID), report)


def commit(link: Link, approval_id: str) -> None:
    mcp_servers.connect(link.ask("open", approvalId=approval_id)["servers"])
    available = _available()
    schemas = {name: fingerprint for name in available if (fingerprint := mcp_servers.schema_hash(name))}
    action = link.ask("next", available=available, schemas=schemas)["action"]
    while action is not None:
        _make(link, action)
        action = link.ask("next")["action"]


def await_commit(link: standby.EarlyLink, servers: list[str], built_in: bool) -> None:
    """Does first whatever a commit can do without a yes."""
    if servers:
        mcp_servers.lend_model_only_if(lambda: bool(link.job))
    mcp_servers.connect(servers)
    _available()
    if built_in:
        directory.load_terminal_settings()
        importlib.import_module("model_tools")
    commit(link, standby.wait(servers, link)["args"][-1])
