"""Standing feedback, turned into what a miner takes."""

from collections.abc import Sequence
from functools import cached_property

from scenthound.analysis.feedback import Feedback
from scenthound.analysis.rules import Rule
from scenthound.analysis.space import Space
from scenthound.analysis.steering.biases import biases_for, strict_bias
from scenthound.analysis.steering.checks import check_feedback
from scenthound.analysis.steering.preference import Preference
from scenthound.analysis.steering.sketches import Sketcher, sketch_finds
from scenthound.analysis.steering.statements import Statements, preference_of
from scenthound.analysis.steering.survey import Survey
from scenthound_miners.arrays import Floats, Ints
from scenthound_miners.bias import DISLIKED, LIKED, SEED, Rated
from scenthound_miners.finds import Finds
from scenthound_miners.guidance import Guide

# The Jaccard index above which a cover falls with a disliked one, by the reason given. A rule
# with the wrong descriptor or too many may well cover the right rows.
NEAR_COPY = {None: 0.7, "descriptor": 1.0, "too_long": 1.0, "molecules": 0.5, "known": 0.5}
_MENDABLE_COPY = 0.9  # where no reason was given, but the model sees a fault to mend


class Steering:
    """A pure function of the feedback. `earlier` only lends what it has worked out already."""

    def __init__(
        self,
        space: Space,
        feedback: Sequence[Feedback] = (),
        prior: Sequence[Feedback] = (),
        earlier: "Steering | None" = None,
    ) -> None:
        check_feedback(space.task, feedback)
        self.space, self.statements = space, Statements(space.task, feedback, prior)
        self.survey: Survey = earlier.survey if earlier else Survey(space)
        self.sketch: Sketcher = earlier.sketch if earlier else Sketcher(space)
        self._coded: dict[object, Rated | None] = earlier._coded if earlier else {}
        self.is_neutral = not (feedback or prior)

    @cached_property
    def preference(self) -> Preference:
        return preference_of(self.statements, self.survey, self.sketch)

    @cached_property
    def guide(self) -> Guide | None:
        if self.is_neutral:
            return None
        strict = strict_bias(self.space, self.statements)
        return Guide(strict, biases_for(self.preference, strict), self._judge)

    def _judge(self, finds: Finds, without: Ints) -> Floats:
        pins = len(self.statements.pinned)
        return self.preference.taste(sketch_finds(self.space, finds, without, pins), lenient=True)

    @property
    def rated(self) -> list[Rated]:
        rated = [self._code(rule, SEED, 1.0) for rule in self.statements.seeds]
        ratings = self.statements.ratings
        sketches = self.sketch([each.rule for each in ratings])
        for rating, faulted in zip(ratings, self.preference.finds_fault(sketches), strict=True):
            radius = (
                _MENDABLE_COPY if rating.reason is None and faulted else NEAR_COPY[rating.reason]
            )
            rated.append(
                self._code(rating.rule, LIKED if rating.type == "like" else DISLIKED, radius)
            )
        return [each for each in rated if each]

    def _code(self, rule: Rule, opinion: int, max_overlap: float) -> Rated | None:
        key = (rule.id, opinion, max_overlap)
        if key not in self._coded:
            self._coded[key] = self.space.rated(rule, opinion, max_overlap)
        return self._coded[key]
