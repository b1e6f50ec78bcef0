"""Hermes repeats an MCP call when the connection breaks, below every hook. This lets only the first one out."""

import contextlib
from collections.abc import Awaitable, Callable, Iterator
from contextvars import ContextVar
from typing import Any

from .seams import wrap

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
