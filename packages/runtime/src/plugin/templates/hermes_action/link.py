"""The line to hermes-action: a program that answers each JSON line with one of its own."""

import contextlib
import json
import os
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
    # A Hermes that this one's shell starts is not our run. Hermes may load this module twice, so `os` keeps the text.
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


class Link:
    """Keeps one process, and starts another only for a request that would have to wait behind a held call."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._idle: list[subprocess.Popen[bytes]] = []

    def ask(self, op: str, **fields: object) -> Json:
        line = json.dumps({"op": op, "job": self._settings.job, **fields}).encode() + b"\n"
        try:
            answer = self._exchange(line)
        except (OSError, ValueError, KeyError) as error:
            raise LinkError(f"hermes-action did not answer ({error})") from error
        if "error" in answer:
            raise LinkError(str(answer["error"]))
        return answer

    def close(self) -> None:
        while self._idle:
            self._idle.pop().communicate()

    def _take(self) -> subprocess.Popen[bytes]:
        with contextlib.suppress(IndexError):
            while True:
                process = self._idle.pop()
                if process.poll() is None:
                    return process
        command = json.loads(Path(__file__).with_name("link.json").read_bytes())["command"]
        pipe = subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=self._settings.env)

    def _exchange(self, line: bytes) -> Json:
        process = self._take()
        assert process.stdin and process.stdout
        deadline = threading.Timer(ANSWER_SECONDS, process.kill)
        deadline.daemon = True
        deadline.start()
        try:
            process.stdin.write(line)
            process.stdin.flush()
            answer = json.loads(process.stdout.readline())
            if not isinstance(answer, dict):
                raise ValueError("its answer is no object")
        except BaseException:
            # Its late answer would be taken for that of the next request.
            process.kill()
            process.wait()
            raise
        finally:
            deadline.cancel()
        self._idle.append(process)
        return answer
