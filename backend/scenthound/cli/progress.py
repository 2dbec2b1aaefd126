"""Progress on standard error."""

import sys
import threading

from scenthound.analysis.output.text import printable
from scenthound.cli.output import note

_QUIET_SECONDS = 1.0
_TERMINAL_INTERVAL = 0.2
_LOG_INTERVAL = 5.0


class Progress:
    """Shows `text`, which the work may change at any time, once the work has taken a second.

    A terminal gets one line that is redrawn; a log gets a new line now and then.
    """

    def __init__(self, text: str) -> None:
        self.text = text
        self._done = threading.Event()
        self._painter = threading.Thread(target=self._paint, daemon=True)

    def __enter__(self) -> "Progress":
        self._painter.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._done.set()
        self._painter.join()

    def _paint(self) -> None:
        if self._done.wait(_QUIET_SECONDS):
            return
        if sys.stderr.isatty():
            self._redraw()
            return
        note(shown := self.text)
        while not self._done.wait(_LOG_INTERVAL):
            if self.text != shown:
                note(shown := self.text)

    def _redraw(self) -> None:
        from rich.console import Console
        from rich.text import Text

        with Console(stderr=True).status(Text(printable(self.text))) as status:
            while not self._done.wait(_TERMINAL_INTERVAL):
                status.update(Text(printable(self.text)))
