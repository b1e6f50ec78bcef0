"""
Puts the gate after the other hooks, which may rewrite a call's arguments, and a block before their answers: Hermes
follows the first that decides, so another plugin's `approve` would put it aside.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any

from .seams import Json, wrap

# Gets the arguments, and gives the reason for which the call may not be made.
Judge = Callable[[Json], str | None]

_waiting: ContextVar[dict[str, Judge] | None] = ContextVar("hermes_action_judges", default=None)


def not_made(cause: object) -> str:
    return f"The call was not made: {cause}. Do not work around it; tell the user."


def put_off(name: str, judge: Judge) -> bool:
    """For a pre_tool_call hook. False if it must judge at once. A hook that Hermes has added twice judges once."""
    waiting = _waiting.get()
    if waiting is not None:
        waiting[name] = judge
    return waiting is not None


def directive(judge: Judge, args: Json) -> Json | None:
    try:
        refusal = judge(args)
    except Exception as error:
        # Hermes would take it for a yes.
        refusal = not_made(error)
    return {"action": "block", "message": refusal} if refusal else None


def _says(answer: object, action: str) -> bool:
    return isinstance(answer, dict) and answer.get("action") == action


def _is_text(message: object) -> bool:
    return isinstance(message, str) and bool(message)


def _invoke_hook(original: Callable[..., list[Any]], hook_name: str, **details: Any) -> list[object]:
    if hook_name != "pre_tool_call":
        return original(hook_name, **details)
    judges: dict[str, Judge] = {}
    token = _waiting.set(judges)
    try:
        answers = original(hook_name, **details)
    finally:
        _waiting.reset(token)
    # A call that is recorded would later be made past that hook. Hermes passes over a block without a message.
    if vetoes := [one for one in answers if _says(one, "block") and _is_text(one.get("message"))]:
        return vetoes
    args = details.get("args", {})
    for answer in answers if judges else ():
        # In Hermes' own copy, since which of these it would apply depends on its release and on their order.
        if _says(answer, "modify") and isinstance(answer.get("args"), dict):
            args.update(answer["args"])
    blocks = filter(None, [directive(judge, args) for judge in judges.values()])
    return [*blocks, *answers]


def arrange() -> None:
    from hermes_cli import plugins

    wrap(plugins, "invoke_hook", _invoke_hook)
