"""Calls that passed a pre_tool_call hook, until their results are known."""

import contextlib
import copy
import json
import threading
from collections.abc import Callable, Sequence
from typing import NamedTuple

from . import catalog
from .outcome import Report, status_of, text_of
from .seams import Json, find


class Passed(NamedTuple):
    name: str
    args: Json
    task_id: str
    session: str
    report: Report

    def has(self, args: Json) -> bool:
        return args == self.args or args == fitted(self.name, self.args)


def fitted(name: str, args: Json) -> object:
    """After the hooks Hermes fits arguments to their schema, as by turning text into a number or a list."""
    fit = find("coerce_tool_args", "model_tools")
    return fit(name, copy.deepcopy(args)) if fit and not is_run_by_agent(name) else args


class PassedCalls:
    """Hermes 0.14 gives a call no id, so a call is known again by its tool, task and arguments."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._calls: list[Passed] = []

    def add(self, call: Passed) -> None:
        with self._lock:
            self._calls.append(call)

    def _take(self, matches: Callable[[Passed], bool]) -> Passed | None:
        with self._lock:
            call = next(filter(matches, self._calls), None)
            if call:
                self._calls.remove(call)
            return call

    def take(self, name: str, args: Json, task_id: str) -> Passed | None:
        """Failing one with these arguments, one whose arguments have been changed since."""

        def is_alike(call: Passed) -> bool:
            return (call.name, call.task_id) == (name, task_id)

        return self._take(lambda call: is_alike(call) and call.has(args)) or self._take(is_alike)

    def after_call(self, tool_name: str, args: Json, result: object, task_id: str = "", **details: object) -> None:
        """The post_tool_call hook, for what never reaches the registry: the agent's own tools, and blocked calls."""
        if details.get("status") != "blocked" and not is_run_by_agent(tool_name):
            return
        if call := self._take(lambda call: (call.name, call.task_id, call.args) == (tool_name, task_id, args)):
            call.report(status_of(result), text_of(result))

    def after_answer(self, conversation_history: Sequence[Json] = (), **_: object) -> None:
        """The post_llm_call hook. On Hermes 0.14, only the conversation has the results of the agent's own tools."""
        results: dict[object, object] = {}
        for message in reversed(conversation_history if self._calls else ()):
            if message.get("role") == "user":
                return
            results[message.get("tool_call_id")] = message.get("content")
            for made in message.get("tool_calls") or ():
                if made["id"] in results and is_run_by_agent(made["function"]["name"]):
                    self._settle(made["function"], results[made["id"]])

    def _settle(self, function: Json, result: object) -> None:
        with contextlib.suppress(ValueError):
            wanted = (function["name"], json.loads(function["arguments"]))
            if call := self._take(lambda call: (call.name, call.args) == wanted):
                call.report(status_of(result), text_of(result))

    def abandon(self, sessions: set[str]) -> None:
        while call := self._take(lambda call: call.session in sessions):
            call.report("unknown", "The turn ended without a result.")


def is_run_by_agent(name: str) -> bool:
    from tools.registry import registry

    return name in catalog.loop_tools() or registry.get_entry(name) is None
