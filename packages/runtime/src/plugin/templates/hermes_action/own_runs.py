"""A run that hermes-action started: each call is made only if the link says so."""

import atexit
import functools
import gc
import json
from collections.abc import Callable

from . import codex_runtime, hook_order, mcp_servers, outcome, proxies, round_tools, shell_hook, subagents
from .directory import directory_of
from .link import VERSION, Link, LinkError, Settings
from .passed_calls import Passed, PassedCalls, is_run_by_agent
from .reports import LOST_BEFORE, Reports
from .seams import Json, PluginContext, wrap
from .turns import Turns

# From Hermes 0.20 these stand in front of other tools. The call that they lead to is judged.
LOOKUP_TOOLS = ("tool_search", "tool_describe", "tool_call")
# A lost call stops the actions of all its sessions.
WHOLE_RUN = "run"


def _not_made(error: Exception) -> str:
    return f"The call was not made: {error}. Do not work around it; tell the user."


class Run:
    def __init__(self, link: Link, own_tools: set[str]) -> None:
        self.turns = Turns()
        self.passed = PassedCalls()
        self._reports = Reports()
        self._link = link
        self._own_tools = own_tools

    def _ask(self, name: str, args: Json, task_id: str, session: str, patience: Json) -> Json:
        if self._reports.has_lost_call(WHOLE_RUN):
            raise LinkError(LOST_BEFORE)
        answer = self._link.ask(
            "call",
            name=name,
            **mcp_servers.identity(name),
            argsJson=json.dumps(args, ensure_ascii=False, allow_nan=False),
            **({"sessionId": session} if session else {}),
            directory=directory_of(name, args, task_id),
            **patience,
        )
        is_refusal = answer.get("pass") is False and isinstance(answer.get("text"), str) and answer["text"]
        if answer.get("pass") is not True and not is_refusal:
            raise LinkError("hermes-action gave no decision")
        return answer

    def _reporter(self, action_id: str) -> outcome.Report:
        def report(status: str, result: str) -> None:
            send = functools.partial(self._link.ask, "result", actionId=action_id, status=status, result=result)
            self._reports.send(send, WHOLE_RUN if status == "unknown" else None)

        return report

    def dispatch(self, original: Callable[..., object], name: str, args: Json, **context: object) -> object:
        def call() -> object:
            with proxies.permit():
                return original(name, args, **context)

        if name in self._own_tools:
            return call()
        try:
            task_id = str(context.get("task_id") or "")
            session = self.turns.session_of(context.get("session_id"), task_id)
            # This is no hook, so Hermes' limit on hooks does not apply.
            answer = self._ask(name, args, task_id, session, {"waitSeconds": 0})
        except Exception as error:
            return json.dumps({"error": _not_made(error)})
        if not answer["pass"]:
            return json.dumps({"result": answer["text"]}, ensure_ascii=False)
        return outcome.make(name, call, self._reporter(answer["actionId"])) if answer.get("actionId") else call()

    def before_call(
        self, tool_name: str = "", args: Json | None = None, task_id: str = "", session_id: str = "", **_: object
    ) -> Json | None:
        """The pre_tool_call hook, for the tools that the agent runs itself. Hermes takes an exception for a yes."""
        try:
            session = self.turns.session_of(session_id, task_id)
            if tool_name in LOOKUP_TOOLS or not is_run_by_agent(tool_name):
                return None
            answer = self._ask(tool_name, args or {}, task_id, session, shell_hook.patience())
            if not answer["pass"]:
                return {"action": "block", "message": answer["text"]}
            if answer.get("actionId"):
                self.passed.add(Passed(tool_name, args or {}, task_id, session, self._reporter(answer["actionId"])))
            return None
        except Exception as error:
            return {"action": "block", "message": _not_made(error)}

    def end_turn(self, session_id: str = "", task_id: str = "", **_: object) -> None:
        self.passed.abandon(self.turns.end(session_id, task_id))
        self._reports.send_kept()


def register(ctx: PluginContext, settings: Settings, link: Link | None = None) -> None:
    from tools.registry import registry

    link = link or Link(settings)
    link.start()
    # Or it could be taken for something that the run has left behind.
    atexit.register(link.close)
    own_tools = round_tools.register(ctx, link) if settings.mode == "guard" and settings.rounds else set()
    run = Run(link, own_tools)
    wrap(registry, "dispatch", run.dispatch)
    hook_order.put_blocks_first()
    ctx.register_hook("pre_llm_call", codex_runtime.refuse)
    ctx.register_hook("pre_llm_call", run.turns.start)
    ctx.register_hook("pre_llm_call", lambda **_: subagents.wait_for_those_of(lambda _session: True))
    # This Hermes ends with its turn, so collecting what it has loaded would only delay the turn and its end.
    ctx.register_hook("pre_llm_call", lambda **_: gc.freeze())
    ctx.register_hook("pre_tool_call", run.before_call)
    ctx.register_hook("post_tool_call", run.passed.after_call)
    ctx.register_hook("post_llm_call", run.passed.after_answer)
    ctx.register_hook("on_session_end", run.end_turn)

    def say_hello(tools: list[Json]) -> set[str]:
        withheld = link.ask("hello", version=VERSION, tools=tools).get("withheld", [])
        # Only now, so that the hook still stands if any of the above has failed.
        shell_hook.intercept(lambda _run, _payload: shell_hook.PASSED)
        return set(withheld)

    if settings.mode == "guard":
        proxies.offer(settings.toolsets, own_tools, say_hello)
    else:
        say_hello([])
