"""Hermes can hand a whole turn to Codex, which has a shell and MCP servers of its own, and asks no hook."""

import sys
from collections.abc import Callable

from .seams import Json, wrap

HAND_OVER = "_run_codex_app_server_turn"
REFUSAL = (
    "hermes-action stopped this turn: Hermes would hand it to Codex (codex_app_server), whose calls no gate sees. "
    "Send `/codex-runtime auto` in this profile's chat, or take `codex_app_server` out of its config.yaml."
)


def _refuse(_original: Callable[..., Json], _agent: object, *_args: object, **turn: object) -> Json:
    ended = {"messages": turn.get("messages") or [], "api_calls": 0, "completed": False, "failed": True}
    return {**ended, "final_response": REFUSAL, "error": REFUSAL}


def refuse(**_: object) -> None:
    """The pre_llm_call hook. Only by then is the agent's module whole."""
    agents = getattr(sys.modules.get("run_agent"), "AIAgent", None)
    if hasattr(agents, HAND_OVER):
        wrap(agents, HAND_OVER, _refuse)
