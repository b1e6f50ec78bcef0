"""Hermes reloads its plugins when it misses a provider, as for images or speech. That empties its list of hooks."""

import threading
from collections.abc import Callable
from typing import Any

from .kept_gate import WRAPPER_NAME
from .seams import find, wrap

Hooks = dict[str, list[Callable[..., object]]]


class _Refilling(Hooks):
    """Other sessions go on during a reload. Their threads get the hooks as they were."""

    def __init__(self, before: Hooks) -> None:
        super().__init__({name: list(callbacks) for name, callbacks in before.items()})
        self._before = before
        self._loader = threading.get_ident()

    def get(self, name: str, default: Any = None) -> Any:
        return super().get(name, default) if threading.get_ident() == self._loader else self._before.get(name, default)


def _gates_in(hooks: Hooks) -> list[Callable[..., object]]:
    """Hermes names a shell hook's callback after its command."""
    return [hook for hook in hooks.get("pre_tool_call", []) if WRAPPER_NAME in getattr(hook, "__name__", "")]


def _code_if_ours(hook: object) -> object:
    is_ours = str(getattr(hook, "__module__", "")).rpartition(".")[0] == __package__
    return getattr(hook, "__code__", None) if is_ours else None


def _put_back_ours(before: Hooks, hooks: Hooks) -> None:
    """If the plugin has been disabled or broken meanwhile, its wrapped functions stay, and rely on its hooks."""
    for name, callbacks in before.items():
        present = {None, *map(_code_if_ours, hooks.get(name, ()))}
        if missing := [hook for hook in callbacks if _code_if_ours(hook) not in present]:
            hooks.setdefault(name, []).extend(missing)


def _keeping_hooks(original: Callable[..., object], manager: Any, force: bool = False, **options: object) -> object:
    if not force or not hasattr(manager, "_hooks"):
        return original(manager, force, **options)
    with vars(manager).setdefault("hermes_action_reloading", threading.RLock()):
        before = manager._hooks
        manager._hooks = _Refilling(before)
        try:
            return original(manager, force, **options)
        finally:
            hooks = dict(manager._hooks)
            # Before 0.20 Hermes believes that its shell hooks are still there, and never adds them again.
            if not _gates_in(hooks):
                hooks.setdefault("pre_tool_call", []).extend(_gates_in(before))
            _put_back_ours(before, hooks)
            manager._hooks = hooks


def keep_hooks() -> None:
    managers = find("PluginManager", "hermes_cli.plugins")
    if hasattr(managers, "discover_and_load"):
        wrap(managers, "discover_and_load", _keeping_hooks)
