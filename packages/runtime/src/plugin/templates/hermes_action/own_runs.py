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


class Run:
    def __init__(self, link: Link, own_tools: set[str]) -> None:
        self._turns = Turns()
        self._passed = PassedCalls()
        self._reports = Reports()
        self._link = link
        self.own_tools = own_tools

    def add_to(self, ctx: PluginContext) -> None:
        """All that Hermes takes away when it reloads its plugins."""
        if self.own_tools:
            round_tools.register(ctx, self._link)
        ctx.register_hook("pre_llm_call", codex_runtime.refuse)
        ctx.register_hook("pre_llm_call", self._turns.start)
        ctx.register_hook("pre_llm_call", lambda **_: subagents.wait_for_those_of(lambda _session: True))
        # This Hermes ends with its turn, so collecting what it has loaded would only delay the turn and its end.
        ctx.register_hook("pre_llm_call", lambda **_: gc.freeze())
        ctx.register_hook("pre_tool_call", self.before_call)
        ctx.register_hook("post_tool_call", self._passed.after_call)
        ctx.register_hook("post_llm_call", self._passed.after_answer)
        ctx.register_hook("on_session_end", self.end_turn)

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

        if name in self.own_tools:
            return call()
        try:
            task_id = str(context.get("task_id") or "")
            session = self._turns.session_of(context.get("session_id"), task_id)
            # This is no hook, so Hermes' limit on hooks does not apply.
            answer = self._ask(name, args, task_id, session, {"waitSeconds": 0})
        except Exception as error:
            return json.dumps({"error": hook_order.not_made(error)})
        if not answer["pass"]:
            return json.dumps({"result": answer["text"]}, ensure_ascii=False)
        return outcome.make(name, call, self._reporter(answer["actionId"])) if answer.get("actionId") else call()

    def before_call(
        self, tool_name: str = "", args: Json | None = None, task_id: str = "", session_id: str = "", **_: object
    ) -> Json | None:
        """The pre_tool_call hook, for the tools that the agent runs itself."""

        def judge(final: Json) -> str | None:
            session = self._turns.session_of(session_id, task_id)
            if tool_name in LOOKUP_TOOLS or not is_run_by_agent(tool_name):
                return None
            answer = self._ask(tool_name, final, task_id, session, shell_hook.patience())
            if answer["pass"] and answer.get("actionId"):
                self._passed.add(Passed(tool_name, final, task_id, session, self._reporter(answer["actionId"])))
            return None if answer["pass"] else str(answer["text"])

        return None if hook_order.put_off("run", judge) else hook_order.directive(judge, args or {})

    def end_turn(self, session_id: str = "", task_id: str = "", **_: object) -> None:
        self._passed.abandon(self._turns.end(session_id, task_id))
        self._reports.send_kept()


_run: Run | None = None


def register(ctx: PluginContext, settings: Settings, link: Link | None = None) -> None:
    from tools.registry import registry

    global _run
    if _run:
        _run.add_to(ctx)
        return
    link = link or Link(settings)
    link.start()
    # Or it could be taken for something that the run has left behind.
    atexit.register(link.close)
    _run = Run(link, round_tools.NAMES if settings.mode == "guard" and settings.rounds else set())
    wrap(registry, "dispatch", _run.dispatch)
    hook_order.arrange()
    _run.add_to(ctx)

    def say_hello(tools: list[Json]) -> set[str]:
        withheld = link.ask("hello", version=VERSION, tools=tools).get("withheld", [])
        # Only now, so that the hook still stands if any of the above has failed.
        shell_hook.intercept(lambda _run, _payload: shell_hook.PASSED)
        return set(withheld)

    if settings.mode == "guard":
        proxies.offer(settings.toolsets, _run.own_tools, say_hello)
    else:
        say_hello([])
