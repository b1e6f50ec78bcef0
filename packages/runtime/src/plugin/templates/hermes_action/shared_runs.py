"""A run of hermes-action's in a Hermes that serves others too: its API server, or from 0.22 its daemon."""

import os
import re

from . import hook_order, shell_hook, subagents
from .link import Link, Settings
from .seams import Json, PluginContext
from .turns import Turns

# How each of our prompts begins. It grants nothing, so it does not matter who else writes it.
OUR_PROMPT = re.compile(r"You are Hermes Agent, called .{0,40}through hermes-action\.")


class SharedRuns:
    def __init__(self) -> None:
        self._turns = Turns()
        self._links: dict[str, Link] = {}

    def start(self, session_id: str = "", user_message: object = "", **_: object) -> None:
        is_ours = isinstance(user_message, str) and OUR_PROMPT.search(user_message[:1000])
        if is_ours and session_id not in self._links:
            hook_order.arrange()
            self._links[session_id] = Link(Settings(mode="", job="", toolsets=None, rounds=False, env={**os.environ}))
        if self._links:
            self._turns.start(session_id)
            subagents.wait_for_those_of(lambda session: self._turns.root_of(session) in self._links)

    def before_call(self, task_id: str = "", session_id: str = "", **_: object) -> Json | None:
        """A stop does not end the turn, so it must end its calls. Hermes takes an exception for a yes."""
        if not self._links:
            return None
        try:
            root = self._turns.root_of(self._turns.session_of(session_id, task_id))
            link = self._links.get(root)
            refusal = link and link.ask("session", sessionId=root).get("refusal")
        except Exception as error:
            refusal = hook_order.not_made(error)
        return {"action": "block", "message": refusal} if refusal else None

    def end(self, session_id: str = "", task_id: str = "", **_: object) -> None:
        if session_id in self._turns.end(session_id, task_id) and (link := self._links.pop(session_id, None)):
            link.close()


_runs = SharedRuns()


def register(ctx: PluginContext) -> None:
    from hermes_cli.config import load_config

    # No environment of ours reaches here, and nothing that Hermes starts may pass for a person.
    os.environ.setdefault("XDG_HERMES_ACTION_INSIDE", "1")
    ctx.register_hook("pre_llm_call", _runs.start)
    ctx.register_hook("on_session_end", _runs.end)
    # The shell hook asks the same, and more.
    if not shell_hook.is_in(load_config()):
        ctx.register_hook("pre_tool_call", _runs.before_call)
