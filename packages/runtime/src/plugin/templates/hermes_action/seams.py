"""How the plugin attaches to Hermes, whose modules move between releases."""

import functools
import importlib
from collections.abc import Callable
from typing import Any, Protocol

Json = dict[str, Any]


class PluginContext(Protocol):
    def register_hook(self, hook_name: str, callback: Callable[..., object]) -> object: ...

    def register_tool(self, name: str, toolset: str, schema: Json, handler: Callable[..., str]) -> object: ...

    def register_cli_command(
        self, name: str, help: str, setup_fn: Callable[..., None], handler_fn: Callable[..., None]
    ) -> object: ...


def find(name: str, *modules: str) -> Any:
    """The first of these modules' attributes with this name, or None if this Hermes has none."""
    for module in modules:
        try:
            return getattr(importlib.import_module(module), name)
        except (ModuleNotFoundError, AttributeError):
            continue
    return None


def wrap(owner: object, name: str, wrapper: Callable[..., object]) -> None:
    """Puts `wrapper(original, ...)` in a function's place. Hermes may load a plugin twice, so it never stacks."""
    current = getattr(owner, name)
    original = getattr(current, "hermes_action_original", current)

    @functools.wraps(original)
    def wrapped(*args: object, **kwargs: object) -> object:
        return wrapper(original, *args, **kwargs)

    vars(wrapped)["hermes_action_original"] = original
    setattr(owner, name, wrapped)
