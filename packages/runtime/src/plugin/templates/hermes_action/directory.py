"""Where a call runs. Hermes' terminal has a directory of its own, which each release keeps in another place."""

import os
import sys

from .seams import Json, find

FILE_TOOLS = ("read_file", "search_files", "write_file", "patch")


def _is_local() -> bool:
    return os.environ.get("TERMINAL_ENV", "local") == "local"


def _terminal_directory(name: str, task_id: str) -> str:
    from tools import terminal_tool
    from tools.approval import get_current_session_key

    overrides = terminal_tool._task_env_overrides.get(task_id, {})
    start: str = overrides.get("cwd") or terminal_tool._get_env_config()["cwd"]
    if hasattr(terminal_tool, "get_session_cwd"):
        return terminal_tool.get_session_cwd(get_current_session_key(default="") or task_id) or start
    if hasattr(terminal_tool, "_resolve_command_cwd") and name != "execute_code":
        return getattr(terminal_tool.get_active_env(task_id), "cwd", None) or start
    # Whatever `cd` came before, Hermes 0.14 starts every command here, and 0.18 every script.
    return start


def directory_of(name: str, args: Json, task_id: str) -> str:
    if name in FILE_TOOLS:
        from tools.file_tools import _resolve_path_for_task

        return str(_resolve_path_for_task(".", task_id or "default"))
    directory = _terminal_directory(name, task_id)
    workdir = str(args.get("workdir") or "") if name == "terminal" else ""
    if not _is_local():
        return os.path.normpath(os.path.join(directory, workdir))
    return os.path.abspath(os.path.join(os.path.expanduser(directory), os.path.expanduser(workdir)))


def load_terminal_settings() -> None:
    """Only a chat reads `terminal:` by itself. Without it, a command meant for a container would run on the host."""
    apply = find("apply_terminal_config_to_env", "hermes_cli.config")
    if apply:
        apply()
    else:
        import cli  # noqa: F401


def enter(directory: str, name: str, args: Json, task_id: str) -> Json:
    """Makes the next call run there, and returns its arguments. Hermes would swap a missing directory for another."""
    if _is_local():
        os.chdir(directory)
    os.environ["TERMINAL_CWD"] = directory
    if terminal_tool := sys.modules.get("tools.terminal_tool"):
        if environment := terminal_tool.get_active_env(task_id):
            environment.cwd = directory
        if hasattr(terminal_tool, "record_session_cwd"):
            terminal_tool.record_session_cwd(task_id, directory)
    # The directory already includes a relative workdir.
    return {**args, "workdir": None} if name == "terminal" and args.get("workdir") else args
