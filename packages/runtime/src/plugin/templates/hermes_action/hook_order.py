"""Hermes follows the first hook that decides. So another plugin's `approve` would put aside our `block`."""

from collections.abc import Callable

from .seams import wrap


def _invoke_hook(original: Callable[..., list[object]], hook_name: str, **details: object) -> list[object]:
    answers = original(hook_name, **details)
    if hook_name != "pre_tool_call":
        return answers
    return sorted(answers, key=lambda answer: not (isinstance(answer, dict) and answer.get("action") == "block"))


def put_blocks_first() -> None:
    from hermes_cli import plugins

    wrap(plugins, "invoke_hook", _invoke_hook)
