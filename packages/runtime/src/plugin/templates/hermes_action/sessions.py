"""Hermes' own sessions: cron, chat, the API server and the TUI. The gate decides, and is told more."""

import json
import logging
import os
import uuid
from collections.abc import Callable

from . import codex_runtime, hook_order, mcp_servers, outcome, shell_hook
from .directory import directory_of
from .link import VERSION, LinkError
from .passed_calls import Passed, PassedCalls, fitted
from .reports import LOST_BEFORE, Reports, Send
from .seams import Json, PluginContext, wrap
from .turns import Turns

NOT_MADE = "It was not made, since the gate's answer did not reach Hermes."
CHANGED = "another plugin changed its arguments after the gate had judged them"

logger = logging.getLogger(__name__)


def _telling(run: shell_hook.Run, event: str, **fields: str) -> Send:
    def send() -> None:
        answer = run(json.dumps({"hook_event_name": f"hermes_action_{event}", **fields}))
        if not shell_hook.has_passed(answer):
            raise LinkError(answer["stdout"])

    return send


def _directory(name: str, args: Json, task_id: str) -> str | None:
    """A slip in the terminal's settings must not cost a payment its receipt, nor let Hermes send it twice."""
    try:
        return directory_of(name, args, task_id)
    except Exception as error:
        logger.warning("hermes-action could not tell where a call runs: %s", error)
        return None


class Sessions:
    def __init__(self) -> None:
        self.turns = Turns()
        self.passed = PassedCalls()
        self._reports = Reports()
        self._blocked: dict[str, shell_hook.Run] = {}

    def run_hook(self, run: shell_hook.Run, text: str) -> Json:
        try:
            payload = json.loads(text)
            name, args = payload["tool_name"], payload["tool_input"] or {}
            task_id = payload["extra"].get("task_id") or ""
            session = self.turns.session_of(payload.get("session_id"), task_id)
            root, call_id = self.turns.root_of(session), str(uuid.uuid4())
            payload["tool_input"] = fitted(name, args)
            payload["extra"]["hermes_action"] = {
                "version": VERSION,
                "callId": call_id,
                "pid": os.getpid(),
                "sessionId": session,
                **({"parentSessionId": root} if root != session else {}),
                "directory": _directory(name, args, task_id),
                **mcp_servers.identity(name),
                **shell_hook.patience(),
            }
        except Exception:
            # Hermes would take an exception for a yes.
            logger.exception("hermes-action could not describe a call")
            return run(text)

        if self._reports.has_lost_call(root):
            return shell_hook.blocked(hook_order.not_made(LOST_BEFORE))
        answer = run(json.dumps(payload))
        # The hook's own answer does not say whether the call has a receipt. Even a read has one if it needed a yes.
        wants_result = answer.get("wants_result", True)

        def report(status: str, result: str) -> None:
            if wants_result:
                send = _telling(run, "result", callId=call_id, status=status, result=result)
                self._reports.send(send, root if status == "unknown" else None)

        if not shell_hook.has_passed(answer):
            self._blocked[root] = run
            # A gate that has failed may have started the action first.
            if wants_result:
                self._reports.send_later(_telling(run, "result", callId=call_id, status="failed", result=NOT_MADE))
        else:
            self.passed.add(Passed(name, args, task_id, session, report))
        return answer

    def dispatch(self, original: Callable[..., object], name: str, args: Json, **context: object) -> object:
        call = self.passed.take(name, args, str(context.get("task_id") or ""))
        if call is None:
            return original(name, args, **context)
        if not call.has(args):
            refusal = json.dumps({"error": hook_order.not_made(CHANGED)})
            call.report("failed", refusal)
            return refusal
        return outcome.make(name, lambda: original(name, args, **context), call.report)

    def end_turn(self, session_id: str = "", task_id: str = "", **_: object) -> None:
        ended = self.turns.end(session_id, task_id)
        self.passed.abandon(ended)
        # Hermes may end with its turn.
        self._reports.send_kept()
        # A subagent's calls belong to its parent's turn, unless it has outlived that.
        for root in {self.turns.root_of(session) for session in ended}:
            if not self.turns.is_running(root) and (run := self._blocked.pop(root, None)):
                self._reports.send(_telling(run, "turn_end", sessionId=root))


_sessions = Sessions()


def register(ctx: PluginContext) -> None:
    from hermes_cli.config import load_config

    config = load_config()
    if not shell_hook.is_in(config):
        return
    from agent import shell_hooks
    from tools.registry import registry

    # The desktop, TUI and `hermes serve` back ends never do this.
    shell_hooks.register_from_config(config, accept_hooks=False)
    wrap(registry, "dispatch", _sessions.dispatch)
    hook_order.arrange()
    shell_hook.intercept(_sessions.run_hook)
    ctx.register_hook("pre_llm_call", codex_runtime.refuse)
    ctx.register_hook("pre_llm_call", _sessions.turns.start)
    ctx.register_hook("pre_llm_call", lambda **_: shell_hook.start_ahead(config))
    ctx.register_hook("post_tool_call", _sessions.passed.after_call)
    ctx.register_hook("post_llm_call", _sessions.passed.after_answer)
    ctx.register_hook("on_session_end", _sessions.end_turn)
