"""Knows hermes-action's shell hook among a profile's hooks, and stands between it and Hermes."""

import contextlib
import functools
import json
import logging
import time
from collections.abc import Callable
from typing import Any

from . import hook_order
from .kept_gate import WRAPPER_NAME, KeptGates
from .seams import Json, find, wrap

PASSED: Json = {"returncode": 0, "stdout": "{}", "stderr": "", "timed_out": False, "elapsed_seconds": 0, "error": None}
NO_DECISION = "The hermes-action gate could not be started. Do not work around it; tell the user."
NO_ANSWER = "The hermes-action gate failed or did not answer. Do not work around it; tell the user."

Run = Callable[[str], Json]
Spawn = Callable[[Any, str], Json]

logger = logging.getLogger(__name__)
_gates = KeptGates()


def _commands_in(config: Json) -> list[str]:
    hooks = config.get("hooks")
    entries = hooks.get("pre_tool_call") if isinstance(hooks, dict) else None
    if not isinstance(entries, list):
        return []
    commands = (str(entry.get("command")).strip() for entry in entries if isinstance(entry, dict))
    return [command for command in commands if WRAPPER_NAME in command]


def is_in(config: Json) -> bool:
    return bool(_commands_in(config))


def patience() -> Json:
    """How long this Hermes waits for a hook, if it has such a limit and says so."""
    with contextlib.suppress(Exception):
        return {"waitSeconds": float(find("_resolve_hook_callback_timeout", "hermes_cli.plugins")())}
    return {}


def blocked(reason: str) -> Json:
    return {**PASSED, "stdout": json.dumps({"decision": "block", "reason": reason})}


def has_passed(answer: Json) -> bool:
    return bool(answer["stdout"].strip() == PASSED["stdout"])


def _decided(answer: Json) -> Json:
    """Before 0.20, or without `fail_closed`, Hermes makes a call whose hook gave no clear decision."""
    if not answer.get("error") and not answer.get("timed_out"):
        with contextlib.suppress(ValueError, KeyError, TypeError, AttributeError):
            if has_passed(answer):
                return answer
            said = json.loads(answer["stdout"])
            if said["decision"] == "block" and said["reason"]:
                return blocked(str(said["reason"]))
    return blocked(NO_DECISION)


def _with_time_spent(text: str, seconds: float) -> str:
    """Hermes' limit on hooks has been running since the kept gate was asked, so a hold must be shorter."""
    with contextlib.suppress(ValueError, KeyError, TypeError):
        payload = json.loads(text)
        payload["extra"]["hermes_action"]["spentSeconds"] = seconds
        return json.dumps(payload)
    return text


def _judge(spawn: Spawn, spec: Any, text: str) -> Json:
    asked_at = time.monotonic()
    try:
        answer = _gates.ask(spec.command, text)
    except Exception:
        # The call may have been recorded, so the hook must not judge it again.
        logger.exception("hermes-action did not answer about a call")
        return blocked(NO_ANSWER)
    if answer is None:
        return _decided(spawn(spec, _with_time_spent(text, time.monotonic() - asked_at)))
    if answer.get("pass") is not True:
        has_failed = answer.get("fault") or not answer.get("text")
        return {**blocked(str(answer.get("text") or NO_ANSWER)), "wants_result": bool(has_failed)}
    return {**PASSED, "wants_result": bool(answer.get("actionId"))}


def start_ahead(config: Json) -> None:
    """Lets the gate load while the model thinks, if Hermes has accepted its hook."""
    with contextlib.suppress(Exception):
        accepted = find("_registered", "agent.shell_hooks")
        for command in _commands_in(config):
            if any(command in key for key in accepted):
                _gates.start(command)


def intercept(instead: Callable[[Run, str], Json]) -> None:
    """`instead` gets a way to ask our gate, and the payload that Hermes meant for it."""
    from agent import shell_hooks

    def spawn(original: Spawn, spec: Any, payload: str) -> Json:
        if spec.event != "pre_tool_call" or WRAPPER_NAME not in spec.command:
            return original(spec, payload)
        run = functools.partial(_judge, original, spec)

        def judge(args: Json) -> str | None:
            answer = instead(run, json.dumps({**json.loads(payload), "tool_input": args}, default=str))
            return None if has_passed(answer) else str(json.loads(answer["stdout"])["reason"])

        return PASSED if hook_order.put_off(spec.command, judge) else instead(run, payload)

    wrap(shell_hooks, "_spawn", spawn)
