"""Hermes' own sessions: cron, chat, the API server and the TUI. The gate decides, and is told more."""

import json
import logging
import uuid
from collections.abc import Callable

from . import mcp_servers, outcome, shell_hook
from .directory import directory_of
from .link import VERSION
from .passed_calls import Passed, PassedCalls
from .seams import Json, PluginContext, wrap
from .turns import Turns

# They get no receipt, so their results are not reported.
PLAIN_READS = (
    *("read_file", "search_files", "web_search", "web_extract", "skills_list", "skill_view"),
    *("todo", "todo_list", "tool_search", "tool_describe"),
)

logger = logging.getLogger(__name__)


class Sessions:
    def __init__(self) -> None:
        self.turns = Turns()
        self.passed = PassedCalls()
        self._blocked: dict[str, shell_hook.Run] = {}

    def run_hook(self, run: shell_hook.Run, text: str) -> Json:
        try:
            payload = json.loads(text)
            name, args = payload["tool_name"], payload["tool_input"] or {}
            task_id = payload["extra"].get("task_id") or ""
            session = self.turns.session_of(payload.get("session_id"), task_id)
            root, call_id = self.turns.root_of(session), str(uuid.uuid4())
            payload["extra"]["hermes_action"] = {
                "version": VERSION,
                "callId": call_id,
                "sessionId": session,
                **({"parentSessionId": root} if root != session else {}),
                "directory": directory_of(name, args, task_id),
                **mcp_servers.identity(name),
                **shell_hook.patience(),
            }
        except Exception:
            # Hermes would take an exception for a yes.
            logger.exception("hermes-action could not describe a call")
            return run(text)

        def report(status: str, result: str) -> None:
            event = {"hook_event_name": "hermes_action_result", "callId": call_id}
            # The hook's own answer does not say whether the call gets a receipt.
            if answer.get("wants_result", True):
                run(json.dumps({**event, "status": status, "result": result}))

        answer = run(json.dumps(payload))
        if answer["stdout"].strip() != "{}":
            self._blocked[root] = run
        elif name not in PLAIN_READS:
            self.passed.add(Passed(name, args, task_id, session, report))
        return answer

    def dispatch(self, original: Callable[..., object], name: str, args: Json, **context: object) -> object:
        call = self.passed.take(name, args, str(context.get("task_id") or ""))
        if call is None:
            return original(name, args, **context)
        return outcome.make(name, lambda: original(name, args, **context), call.report)

    def end_turn(self, session_id: str = "", task_id: str = "", **_: object) -> None:
        ended = self.turns.end(session_id, task_id)
        self.passed.abandon(ended)
        # A subagent's calls belong to its parent's turn, unless it has outlived that.
        for root in {self.turns.root_of(session) for session in ended}:
            if not self.turns.is_running(root) and (run := self._blocked.pop(root, None)):
                run(json.dumps({"hook_event_name": "hermes_action_turn_end", "sessionId": root}))


def register(ctx: PluginContext) -> None:
    from hermes_cli.config import load_config

    config = load_config()
    if not shell_hook.is_in(config):
        return
    from agent import shell_hooks
    from tools.registry import registry

    # The desktop, TUI and `hermes serve` back ends never do this.
    shell_hooks.register_from_config(config, accept_hooks=False)
    # A gateway may load the plugin once for each of its profiles, and they share the wrapped functions.
    sessions = vars(shell_hooks).setdefault("hermes_action_sessions", Sessions())
    wrap(registry, "dispatch", sessions.dispatch)
    shell_hook.intercept(sessions.run_hook)
    ctx.register_hook("pre_llm_call", sessions.turns.start)
    ctx.register_hook("pre_llm_call", lambda **_: shell_hook.start_ahead(config))
    ctx.register_hook("post_tool_call", sessions.passed.after_call)
    ctx.register_hook("post_llm_call", sessions.passed.after_answer)
    ctx.register_hook("on_session_end", sessions.end_turn)
