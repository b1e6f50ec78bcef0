"""The hook's own program, kept running, so that a call does not wait for Node to start."""

import os
import shlex
import threading

from .link import FAULTS, Link, Settings
from .seams import Json

# The `$0` of the shell that wraps the hook. The gate's command follows it, after a deadline and a refusal.
WRAPPER_NAME = "hermes-action-gate"
# Hermes changes these with each session, and no verdict depends on their values.
CHANGING = ("HERMES_SESSION_", "TERMINAL_CWD")


def _gate_in(hook: str) -> list[str]:
    """From the entry that Hermes holds in memory. No file that a model could write has a say."""
    words = shlex.split(hook)
    if words[:2] != ["/bin/sh", "-c"] or words[3:4] != [WRAPPER_NAME] or "gate" not in words[6:]:
        raise ValueError("the entry is not as hermes-action prints it")
    return [*words[6:], "--lines"]


class KeptGates:
    """One for each hook. It is replaced when the hook would be started in another directory or environment."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[str, tuple[object, Link]] = {}

    def start(self, hook: str) -> None:
        self._link_for(hook).start()

    def ask(self, hook: str, text: str) -> Json | None:
        """None if no gate has seen the text, so that the hook itself must be run."""
        try:
            link = self._link_for(hook)
        except FAULTS:
            return None
        return link.ask_if_ready("gate", hookInput=text)

    def _link_for(self, hook: str) -> Link:
        env = os.environ.copy()
        surroundings = os.getcwd(), {name: value for name, value in env.items() if not name.startswith(CHANGING)}
        with self._lock:
            before, old = self._kept.get(hook, (None, None))
            if old and before == surroundings:
                return old
            link = Link(Settings(mode="", job="", toolsets=None, rounds=False, env=env), _gate_in(hook))
            self._kept[hook] = surroundings, link
        if old:
            # To wait for one that hangs would take from the time that Hermes gives the call.
            threading.Thread(target=old.close, daemon=True).start()
        return link
