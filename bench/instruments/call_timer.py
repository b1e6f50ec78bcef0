"""A Hermes plugin that notes, for each tool call, how long the other plugins and the hooks took around the tool."""

import os
import time
from collections.abc import Callable
from typing import Any

EVENTS = ("pre_tool_call", "post_tool_call")

spent: list[float] = []


def timed(function: Callable[..., object], sign: int) -> Callable[..., object]:
    def call(*args: object, **kwargs: object) -> object:
        start = time.perf_counter()
        try:
            return function(*args, **kwargs)
        finally:
            spent.append(sign * (time.perf_counter() - start))

    return call


def register(ctx: Any) -> None:
    from hermes_cli import plugins
    from tools.registry import registry

    # It must load first, so that hermes-action wraps this, and the tool's own time can be taken off.
    assert not hasattr(registry.dispatch, "hermes_action_original")
    registry.dispatch = timed(registry.dispatch, -1)

    def start_turn(**_: object) -> None:
        assert hasattr(registry.dispatch, "hermes_action_original")
        registry.dispatch = timed(registry.dispatch, 1)
        # The gate judges after the hooks have returned, so their caller is timed.
        invoke = plugins.invoke_hook
        assert hasattr(invoke, "hermes_action_original")
        plugins.invoke_hook = lambda event, **details: (timed(invoke, 1) if event in EVENTS else invoke)(
            event, **details
        )
        ctx.register_hook("post_api_request", note)

    def note(**_: object) -> None:
        if spent:
            with open(os.path.join(os.path.dirname(__file__), "times"), "a") as times:
                print(sum(spent) * 1000, file=times)
        spent.clear()

    ctx.register_hook("pre_llm_call", start_turn)
