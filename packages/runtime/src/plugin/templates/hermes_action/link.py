"""The line to hermes-action: a program that answers each JSON line with one of its own."""

import contextlib
import json
import os
import socket
import subprocess
import threading
from pathlib import Path
from typing import NamedTuple

from .seams import Json

VERSION = "1"
JOB_VARIABLE = "HERMES_ACTION_JOB"
LINK_VARIABLE = "HERMES_ACTION_LINK"
# A little more than the longest hold.
ANSWER_SECONDS = 295
# Less than a hold leaves of Hermes' own limit on hooks.
READY_SECONDS = 4
FAULTS = (OSError, ValueError, KeyError)


class LinkError(Exception):
    """There is no usable answer, so nothing may be done."""


class Settings(NamedTuple):
    mode: str
    job: str
    toolsets: list[str] | None
    rounds: bool
    env: dict[str, str]


def read_settings() -> Settings | None:
    """None unless hermes-action has started this Hermes."""
    # A Hermes that this one's shell starts is not our run. A standby replaces the text that `os` keeps.
    text = vars(os).setdefault("hermes_action_link", os.environ.pop(LINK_VARIABLE, None))
    if not text:
        return None
    given = json.loads(text)
    return Settings(
        mode=given["mode"],
        job=os.environ.get(JOB_VARIABLE, ""),
        toolsets=given.get("toolsets"),
        rounds=given.get("rounds") is True,
        env={**os.environ, **(given.get("env") or {})},
    )


class _Process:
    def __init__(self, command: list[str], env: dict[str, str]) -> None:
        # No pipe, since a file tool could open that under /proc and write answers into it.
        self._socket, theirs = socket.socketpair()
        with theirs:
            line = theirs.fileno()
            self._child = subprocess.Popen(command, stdin=line, stdout=line, stderr=subprocess.DEVNULL, env=env)
        self._answers = self._socket.makefile("rb")
        self._started_by = os.getpid()
        # One that leaves by itself would stay a zombie until the next request.
        threading.Thread(target=self._child.wait, daemon=True).start()

    def is_usable(self) -> bool:
        """A fork inherits the line, on which it could take its parent's answer for its own."""
        return self._started_by == os.getpid() and self._child.poll() is None

    def exchange(self, request: Json, seconds: float) -> Json:
        try:
            self._socket.settimeout(seconds)
            self._socket.sendall(json.dumps(request).encode() + b"\n")
            answer = json.loads(self._answers.readline())
            if not isinstance(answer, dict):
                raise ValueError("its answer is no object")
        except BaseException:
            # Its late answer would be taken for that of the next request.
            self.end(0)
            raise
        return answer

    def end(self, seconds: float = READY_SECONDS) -> None:
        self._answers.close()
        self._socket.close()
        if self._started_by != os.getpid():
            return
        try:
            self._child.wait(seconds)
        except subprocess.TimeoutExpired:
            self._child.kill()


class Link:
    """Keeps one process, and starts another only for a request that would have to wait behind a held call."""

    def __init__(self, settings: Settings, command: list[str] | None = None) -> None:
        self._settings = settings
        self._command = command
        self._idle: list[_Process] = []

    def start(self) -> None:
        """Lets a process load while Hermes does other work. The first request tells of a failure."""
        with contextlib.suppress(*FAULTS):
            self._idle.append(self._take())

    def ask(self, op: str, **fields: object) -> Json:
        return self._ask(None, op, fields)

    def ask_if_ready(self, op: str, **fields: object) -> Json | None:
        """None if no process was ready. Then none has seen the request, and it may be put to another."""
        try:
            process = self._take()
            greeting = process.exchange({"op": "ping"}, READY_SECONDS)
        except FAULTS:
            return None
        if greeting == {"version": VERSION}:
            return self._ask(process, op, fields)
        process.end(0)
        return None

    def close(self) -> None:
        with contextlib.suppress(IndexError):
            while True:
                self._idle.pop().end()

    def _take(self) -> _Process:
        with contextlib.suppress(IndexError):
            while not (process := self._idle.pop()).is_usable():
                process.end()
            return process
        # Read once, before a model has had a tool with which to change the file.
        self._command = self._command or json.loads(Path(__file__).with_name("link.json").read_bytes())["command"]
        return _Process(self._command, self._settings.env)

    def _ask(self, process: _Process | None, op: str, fields: Json) -> Json:
        try:
            process = process or self._take()
            answer = process.exchange({"op": op, "job": self._settings.job, **fields}, ANSWER_SECONDS)
        except FAULTS as error:
            raise LinkError(f"hermes-action did not answer ({error})") from error
        self._idle.append(process)
        if "error" in answer:
            raise LinkError(str(answer["error"]))
        return answer
