"""Below every hook, some of Hermes' own tools try again, even after a try that may have had its effect."""

import functools
import json
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from typing import Any, NamedTuple

from .seams import Json, find, wrap

TOO_DEEP = "The expression ran, but its value is too deep to return."

_tool = ContextVar("hermes_action_tool", default="")


class _BrokeOff(BaseException):
    """It is no Exception, so that it gets past Hermes' retry."""


def _execute(original: Callable[..., object], *args: object, **kwargs: object) -> object:
    """Hermes runs a command again after any error of its own."""
    try:
        return original(*args, **kwargs)
    except Exception as error:
        # Only its kind: the text could hold a secret, and would get past Hermes' masking.
        raise _BrokeOff(type(error).__name__) from error


def _recreate_container(original: Callable[..., object], *args: object, **kwargs: object) -> bool:
    """True runs the command again. Hermes takes any failure that prints "is not running" for a lost container."""
    original(*args, **kwargs)
    return False


def _reason_to_use_chrome(*_args: object, **_kwargs: object) -> None:
    """Given one, Hermes repeats in Chrome what has failed in Lightpanda, even by a timeout."""


async def _ask_chrome(original: Callable[..., Awaitable[Json]], *args: Any, **kwargs: object) -> Json:
    """If the value of an expression is too deep, Hermes evaluates it again, for a description."""
    if any(isinstance(params, dict) and params.get("returnByValue") is False for params in args):
        return {"result": {"result": {"type": "object", "description": TOO_DEEP}}}
    return await original(*args, **kwargs)


def _telegram_delay(original: Callable[..., object], error: Exception, *args: object, **kwargs: object) -> object:
    """After a 502 the message may have gone out. Only Telegram's request to wait says that it has not."""
    return None if getattr(error, "retry_after", None) is None else original(error, *args, **kwargs)


class _Retry(NamedTuple):
    tools: tuple[str, ...]
    parent: str
    owner: str
    function: str
    instead: Callable[..., object]


BROWSER = ("browser_click", "browser_press", "browser_console")
COMMANDS = ("terminal", "execute_code")
RETRIES = (
    _Retry(("terminal",), "tools.environments.base", "BaseEnvironment", "execute", _execute),
    _Retry(COMMANDS, "tools.environments.docker", "DockerEnvironment", "_recreate_container", _recreate_container),
    _Retry(BROWSER, "tools", "browser_tool", "_lightpanda_fallback_reason", _reason_to_use_chrome),
    _Retry(("browser_console",), "tools.browser_supervisor", "CDPSupervisor", "_cdp", _ask_chrome),
    _Retry(("send_message",), "tools", "send_message_tool", "_telegram_retry_delay", _telegram_delay),
)


def _within(retry: _Retry, original: Callable[..., object], *args: object, **kwargs: object) -> object:
    return retry.instead(original, *args, **kwargs) if _tool.get() in retry.tools else original(*args, **kwargs)


def run_once(name: str, call: Callable[[], object]) -> object:
    for retry in RETRIES:
        if name in retry.tools and hasattr(owner := find(retry.owner, retry.parent), retry.function):
            wrap(owner, retry.function, functools.partial(_within, retry))
    token = _tool.set(name)
    try:
        return call()
    except _BrokeOff as error:
        return json.dumps({"error": f"Command execution failed: {error}. It may have run, so it was not run again."})
    finally:
        _tool.reset(token)
