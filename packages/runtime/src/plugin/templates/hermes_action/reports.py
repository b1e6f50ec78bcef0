"""What hermes-action is told after a call. A report that it cannot take, as on a full disk, is sent until it can."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable
from typing import NamedTuple

FIRST_RETRY_SECONDS = 0.25
LONGEST_RETRY_SECONDS = 30
LOST_BEFORE = "an earlier call may or may not have been made, and that could not be recorded yet"

# It raises unless the report was taken. To send one twice does no harm.
Send = Callable[[], object]

logger = logging.getLogger(__name__)


class _Kept(NamedTuple):
    send: Send
    lost_in: str | None


def _is_taken(send: Send) -> bool:
    try:
        send()
    except Exception as error:
        logger.warning("hermes-action did not take a report: %s", error)
        return False
    return True


class Reports:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: list[_Kept] = []
        self._sender: threading.Thread | None = None

    def send(self, send: Send, lost_in: str | None = None) -> None:
        """It never raises: the call has been made, and an error would invite the model to repeat it."""
        if not _is_taken(send):
            self.send_later(send, lost_in)

    def send_later(self, send: Send, lost_in: str | None = None) -> None:
        """`lost_in` is the session, if the report says that a call's outcome is unknown."""
        with self._lock:
            self._kept.append(_Kept(send, lost_in))
            if not (self._sender and self._sender.is_alive()):
                self._sender = threading.Thread(target=self._keep_sending, daemon=True)
                # Hermes would take an exception for a yes. Without a thread, the end of the turn sends it.
                with contextlib.suppress(RuntimeError):
                    self._sender.start()

    def has_lost_call(self, session: str) -> bool:
        """Until hermes-action knows of it, it would let the model make that call again."""
        with self._lock:
            return any(kept.lost_in == session for kept in self._kept)

    def send_kept(self) -> None:
        """Stops at the first that is not taken, which goes to the back in case it never will be."""
        for kept in list(self._kept):
            is_taken = _is_taken(kept.send)
            with self._lock:
                if kept in self._kept:
                    self._kept.remove(kept)
                    if not is_taken:
                        self._kept.append(kept)
            if not is_taken:
                return

    def _keep_sending(self) -> None:
        seconds = FIRST_RETRY_SECONDS
        while True:
            time.sleep(seconds)
            seconds = min(seconds * 2, LONGEST_RETRY_SECONDS)
            self.send_kept()
            with self._lock:
                if not self._kept:
                    self._sender = None
                    return
