"""A search driven by a log: the same entries at the same steps give the same rules."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from scenthound.analysis.feedback import Feedback, Seed
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Dataset
from scenthound.errors import InputError
from scenthound.sessions.records import Entry, Frame, Origin
from scenthound.sessions.standing import standing_feedback

if TYPE_CHECKING:
    from scenthound.analysis.search import Search


def engine_version() -> int:
    from scenthound.analysis.search import ENGINE_VERSION

    return ENGINE_VERSION


class Engine:
    search: "Search"
    origin: Origin

    def __init__(self, dataset: Dataset, settings: Settings, first: Entry) -> None:
        """Starts at `first`, an entry with an origin."""
        # Sessions share the cores between them, and results do not depend on this.
        self._dataset, self._settings = dataset, settings.model_copy(update={"threads": 1})
        self.step = first.step
        self._applied = first.seq - 1

    def follow(self, log: Sequence[Entry]) -> None:
        """Apply the entries that take effect at the present step."""
        while self._applied < len(log) and log[self._applied].step <= self.step:
            entry = log[self._applied]
            self._applied += 1
            if entry.origin:
                from scenthound.analysis.search import Search

                self.search, self.origin = Search(self._dataset, self._settings), entry.origin
            if entry.origin or entry.feedback or entry.undoes:
                self._steer(log[: self._applied])

    def advance(self) -> None:
        self.search.step()
        self.step += 1

    def approach(self, log: Sequence[Entry], step: int) -> bool:
        """At most one step of a replay; true once it has arrived."""
        self.follow(log)
        if self.step < step:
            self.advance()
            self.follow(log)
        return self.step >= step

    def _steer(self, log: Sequence[Entry]) -> None:
        feedback = standing_feedback(log)
        carried: list[Feedback] = []
        for rule in self.origin.rules:
            with suppress(InputError):  # such as a rule on a column that has since been banned
                self.check([*feedback, seed := Seed(type="seed", rule=rule)])
                carried.append(seed)
        self.search.steer([*feedback, *carried], self.origin.prior)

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
    engine = Engine(dataset, settings, log[0])
    for frame in frames:
        try:
            while not engine.approach(log[: frame.seq], frame.step):
                yield None
        except InputError:  # feedback that only another engine version took
            yield frame
            return
        yield None if engine.shows(frame) else frame
