"""
Below every hook, Hermes repeats an MCP call when the connection breaks, and a command after any error of its own, even
once the command has run. This lets only the first one out.
"""

import contextlib
import json
from collections.abc import Awaitable, Callable, Iterator
from contextvars import ContextVar
from typing import Any

from .seams import find, wrap

# JSON-RPC's "method not found" and "invalid params". The SDK makes up other codes itself when a connection fails.
REFUSALS = (-32601, -32602)


class Delivery:
    """What became of one call on its way to the server."""

    sent = False
    status = "unknown"


# Hermes' event loop runs a call in a copy of its caller's context.
_current: ContextVar[Delivery | None] = ContextVar("hermes_action_delivery", default=None)


async def _call_tool(original: Callable[..., Awaitable[Any]], *args: object, **kwargs: object) -> object:
    delivery = _current.get()
    if delivery is None:
        return await original(*args, **kwargs)
    if delivery.sent:
        raise RuntimeError("The server gave no answer. The call may have been made, so it was not sent again.")
    delivery.sent = True
    try:
        result = await original(*args, **kwargs)
    except Exception as error:
        if getattr(getattr(error, "error", None), "code", None) in REFUSALS:
            delivery.status = "failed"
        raise
    delivery.status = "failed" if getattr(result, "isError", getattr(result, "is_error", False)) else "done"
    return result


@contextlib.contextmanager
def at_most_once() -> Iterator[Delivery]:
    from mcp import ClientSession

    wrap(ClientSession, "call_tool", _call_tool)
    delivery = Delivery()
    token = _current.set(delivery)
    try:
        yield delivery
    finally:
        _current.reset(token)


class _BrokeOff(BaseException):
    """It is no Exception, so that it gets past Hermes' retry."""


_is_in_command = ContextVar("hermes_action_in_command", default=False)


def _execute(original: Callable[..., object], *args: object, **kwargs: object) -> object:
    try:
        return original(*args, **kwargs)
    except Exception as error:
        if _is_in_command.get():
            raise _BrokeOff(f"{type(error).__name__}: {error}") from error
        raise


def run_command_once(call: Callable[[], object]) -> object:
    if environments := find("BaseEnvironment", "tools.environments.base"):
        wrap(environments, "execute", _execute)
    token = _is_in_command.set(True)
    try:
        return call()
    except _BrokeOff as error:
        return json.dumps({"error": f"Command execution failed: {error}. It may have run, so it was not run again."})
    finally:
        _is_in_command.reset(token)
