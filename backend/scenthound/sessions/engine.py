"""A search driven by a log: the same entries at the same steps give the same rules."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from scenthound.analysis.feedback import Feedback
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Dataset
from scenthound.errors import InputError
from scenthound.sessions.records import Entry, Frame, Origin
from scenthound.sessions.reopening import latest_origin
from scenthound.sessions.standing import standing_feedback

if TYPE_CHECKING:
    from scenthound.analysis.search import Search


class Engine:
    search: "Search"
    origin: Origin

    def __init__(self, dataset: Dataset, settings: Settings) -> None:
        self._dataset, self._settings = dataset, settings
        self.step = self._applied = 0

    def begin(self, origin: Origin, log: Sequence[Entry], step: int) -> None:
        """A new search at `step`, which takes the feedback that stands in `log`."""
        from scenthound.analysis.search import Search

        # Sessions share the cores between them, and results do not depend on the threads.
        # With the same seed, a search that is carried over would retrace the first.
        own = {"threads": 1, "seed": self._settings.seed + step}
        self.search = Search(self._dataset, self._settings.model_copy(update=own))
        self.origin, self.step, self._applied = origin, step, len(log)
        self.search.start_from(origin.rules)
        self._steer(log)

    def follow(self, log: Sequence[Entry]) -> None:
        """Apply the entries that take effect at the present step."""
        while self._applied < len(log) and log[self._applied].step <= self.step:
            self._applied += 1
            if log[self._applied - 1].steers:
                self._steer(log[: self._applied])

    def advance(self) -> None:
        self.search.step()
        self.step += 1

    def approach(self, log: Sequence[Entry], step: int) -> bool:
        """At most one step of a replay, from the log's latest origin; true once it has arrived."""
        seq, origin = latest_origin(log)
        if self._applied < seq:
            self.begin(origin, log[:seq], log[seq - 1].step)
        self.follow(log)
        if self.step < step:
            self.advance()
            self.follow(log)
        return self.step >= step

    @property
    def budget_spent(self) -> bool:
        """Iterations of MCTS count across a carry. The other searches have to start again."""
        limit = self._settings.iterations if self._settings.algorithm == "mcts" else None
        done = self.origin.iterations + self.search.iterations
        return self.search.budget_spent or bool(limit and done >= limit)

    def _steer(self, log: Sequence[Entry]) -> None:
        self.search.steer(standing_feedback(log), self.origin.prior)

    def check(self, feedback: Sequence[Feedback]) -> None:
        from scenthound.analysis.steering import check_feedback

        check_feedback(self.search.task, feedback)

    def snapshot(self, earlier: Frame) -> Frame:
        """`earlier` brought up to date. A long run of frames shares the rules that stay."""
        known = {rule.id: rule for rule in earlier.rules + earlier.proposals}
        found = {"rules": self.search.rules(), "proposals": self.search.proposals()}
        shared = {
            name: tuple(known[rule.id] if known.get(rule.id) == rule else rule for rule in rules)
            for name, rules in found.items()
        }
        counts = {
            "step": self.step,
            "round": self.origin.round + self.search.rounds,
            "iterations": self.origin.iterations + self.search.iterations,
            "complete": self.search.complete,
        }
        return earlier.model_copy(update=shared | counts)

    def shows(self, stored: Frame) -> bool:
        if stored.step == 0 and not stored.rules:  # stored before there was a search to ask
            return True
        present, compared = self.snapshot(Frame()), {"rules", "proposals"}
        return present.model_dump(include=compared) == stored.model_dump(include=compared)


def differences(
    dataset: Dataset, settings: Settings, log: Sequence[Entry], frames: Iterable[Frame]
) -> Iterator[Frame | None]:
    """Run the log again, a step at a time. Yields each frame that comes out otherwise, or None."""
    engine = Engine(dataset, settings)
    for frame in frames:
        try:
            while not engine.approach(log[: frame.seq], frame.step):
                yield None
        except InputError:  # feedback that only another engine version took
            yield frame
            return
        yield None if engine.shows(frame) else frame
