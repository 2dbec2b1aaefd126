import pytest

from benchmarks.steering.planted import SIZES, planted_table
from benchmarks.steering.sessions import Round, best_liked, share_liked
from benchmarks.steering.tastes import working_columns
from scenthound.analysis.conditions import Interval
from scenthound.analysis.settings import Settings
from scenthound.analysis.task import Task

DATASET, PLANTED = planted_table(SIZES["close"], 0)
TASK = Task(DATASET, Settings(target="hit"))
OWN = [condition.column for condition in PLANTED.conditions]
OTHER = next(column.name for column in DATASET.columns if column.name not in OWN)


def with_more(**bound):
    return TASK.score([*PLANTED.conditions, Interval(column=OTHER, **bound)], ["hit"])


@pytest.mark.parametrize("bound", [{"min": 0.05}, {"max": 0.5}])
def test_an_expert_sees_through_a_condition_that_cuts_little_or_adds_no_precision(bound):
    assert working_columns(with_more(**bound), DATASET) == OWN


def test_near_copies_and_empty_places_earn_nothing():
    plain, copy = TASK.score(PLANTED.conditions, ["hit"]), with_more(min=0.1)
    rounds = [Round([plain, copy], [plain, copy])]
    assert share_liked(rounds, bool) == 0.2
    assert best_liked(rounds, bool, DATASET) == plain.quality / 10
