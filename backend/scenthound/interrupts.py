"""A Ctrl-C that asks the work to stop, so that what it has found is kept."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any


class Interrupted(KeyboardInterrupt):
    """`result` is what the call would have returned, as far as it got."""

    def __init__(self, result: Any) -> None:
        super().__init__("The best so far is its `result`: in a notebook, sys.last_value.result")
        self.result = result


@contextmanager
def on_interrupt(handler: Callable[[int, FrameType | None], None] | int) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():  # which alone gets signals
        yield
        return
    before = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def polite_interrupt() -> Iterator[threading.Event]:
    """The first Ctrl-C sets the event, for the work to stop at; a second one stops it at once."""
    interrupted = threading.Event()

    def ask_to_stop(number: int, frame: FrameType | None) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with on_interrupt(ask_to_stop):
        yield interrupted
