"""The commands under `hermes hermes-action`."""

import argparse
import gc
import importlib
import json
import os
from collections.abc import Callable

from . import catalog, mcp_servers, standby_chat, walls
from .commit import await_commit, commit
from .link import JOB_VARIABLE, VERSION, Link, LinkError, Settings
from .seams import Json, PluginContext
from .standby import EarlyLink

MODES = {"commit": "commit", "await-commit": "commit", "await-chat": "chat", "tools": "inspect"}


def _print_tools(link: Link, toolsets: list[str] | None, examine: Callable[[], Json] | None) -> None:
    from tools.registry import registry

    try:
        link.ask("ping")
        answers = True
    except LinkError:
        answers = False
    importlib.import_module("model_tools")
    servers = mcp_servers.configured()
    # Cron and chat may have servers that the command line's defaults leave out.
    names = catalog.load(toolsets) | catalog.load(list(servers))
    report = {
        "version": VERSION,
        "link": answers,
        "tools": catalog.describe(names, registry.get_definitions),
        "servers": {name: mcp_servers.is_connected(name) for name in servers},
        **({"walls": examine()} if examine else {}),
    }
    print(f"\nHERMES_ACTION_TOOLS {json.dumps(report)}", flush=True)


def _add_arguments(parser: argparse.ArgumentParser) -> None:
    verbs = parser.add_subparsers(dest="verb", required=True)
    verbs.add_parser("commit", help="Make the actions of an approval").add_argument("approval_id")
    waiting = verbs.add_parser("await-commit", help="Get ready for a commit, and wait for one")
    waiting.add_argument("--built-in", action="store_true", help="Also load Hermes' own tools")
    verbs.add_parser("await-chat", help="Get ready for a chat, and wait for one")
    tools = verbs.add_parser("tools", help="List this profile's tools")
    tools.add_argument("--walls", action="store_true", help="Also try a call that must be stopped")


def register(ctx: PluginContext, settings: Settings | None, attach: Callable[[Link], None]) -> None:
    def handle(arguments: argparse.Namespace) -> None:
        if settings is None or settings.mode != MODES[arguments.verb]:
            raise SystemExit("Only hermes-action runs this. Use `hermes-action approvals` or `hermes-action tools`.")
        if arguments.verb == "await-chat":
            standby_chat.chat(settings, attach)
            return
        # An approved command must not inherit the token.
        os.environ.pop(JOB_VARIABLE, None)
        link = EarlyLink(settings) if arguments.verb == "await-commit" else Link(settings)
        try:
            if isinstance(link, EarlyLink):
                await_commit(link, settings.toolsets or [], arguments.built_in)
            elif arguments.verb == "commit":
                commit(link, arguments.approval_id)
            else:
                examine = (lambda: walls.examine(ctx, settings)) if arguments.walls else None
                _print_tools(link, settings.toolsets, examine)
        except LinkError as error:
            raise SystemExit(f"hermes-action: {error}") from error
        finally:
            mcp_servers.disconnect()
            link.close()
            # The job ends with this process, and Python would spend long on collecting what is about to go anyway.
            gc.freeze()

    ctx.register_cli_command("hermes-action", "Used by hermes-action", _add_arguments, handle)
