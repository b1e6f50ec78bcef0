"""Whose call it is. Hermes 0.14 tells a hook no session, and no release tells it a subagent's parent."""

import sys
import threading
from contextvars import ContextVar

# After a turn Hermes may review it in a thread of this name, under the same session id, while the next turn runs.
REVIEW = "bg-review"


def _review_of(session: object) -> str:
    return f"{session}-{REVIEW}"


class Turns:
    def __init__(self) -> None:
        self._current: ContextVar[str] = ContextVar("hermes_action_session", default="")
        self._by_task: dict[str, str] = {}
        self._roots: dict[str, str] = {}
        self._running: set[str] = set()

    def start(self, session_id: str = "", **_: object) -> None:
        session = session_id
        if threading.current_thread().name == REVIEW:
            # It counts as a subagent.
            session = _review_of(session_id)
            self._roots[session] = self.root_of(session_id)
        self._current.set(session)
        self._running.add(session)
        for agent in self._subagents().values():
            self._note_parent(agent)

    def end(self, session_id: str, task_id: str) -> set[str]:
        """Returns the turn's sessions: Hermes changes the id when it compresses a conversation."""
        ended = {session_id, self._by_task.get(task_id, ""), self._current.get()} - {""}
        if threading.current_thread().name == REVIEW:
            ended = {_review_of(session_id)}
        self._running -= ended
        for task, session in list(self._by_task.items()):
            if session in ended:
                self._by_task.pop(task, None)
        return ended

    def session_of(self, session_id: object, task_id: object) -> str:
        task, turn = str(task_id or ""), self._current.get()
        # Compression can give a turn a new id. Its job, its lost calls and its rejections are known by the first.
        is_renamed = session_id and session_id not in self._running and turn in self._running
        if is_renamed or turn == _review_of(session_id):
            session_id = turn
        subagent = getattr(self._subagents().get(task), "session_id", "")
        session = str(session_id or subagent or turn or self._by_task.get(task) or task)
        # The inner calls of execute_code come from another thread, with only the task.
        if task:
            self._by_task.setdefault(task, session)
        return session

    def root_of(self, session: str) -> str:
        return self._roots.get(session, session)

    def is_running(self, session: str) -> bool:
        return session in self._running

    def _note_parent(self, agent: object) -> None:
        child, parent = getattr(agent, "session_id", None), getattr(agent, "_parent_session_id", None)
        if child and parent:
            self._roots.setdefault(child, self.root_of(parent))

    @staticmethod
    def _subagents() -> dict[str, object]:
        running = getattr(sys.modules.get("tools.delegate_tool"), "_active_subagents", {})
        return {task: record.get("agent") for task, record in list(running.items())}
