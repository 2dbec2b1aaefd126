import math

import pytest

from scenthound.sessions import reopening


@pytest.fixture(autouse=True)
def replay_limit(monkeypatch):
    """Sets how long a replay may be. The machine's speed must not choose how a session reopens."""

    def set_to(seconds):
        monkeypatch.setattr(reopening, "QUICK_REPLAY_SECONDS", seconds)

    set_to(math.inf)
    return set_to
