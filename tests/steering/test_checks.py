import pytest

from scenthound.analysis.conditions import Interval
from scenthound.analysis.feedback import Leaning, Pin, Rating, Seed
from scenthound.analysis.settings import Settings
from scenthound.analysis.steering import check_feedback
from scenthound.analysis.task import Task
from scenthound.errors import InputError
from tests.steering.tables import DATASET

TASK = Task(DATASET, Settings(ignore=("d",)))


def ban(**name):
    return Leaning(type="ban", **name)


def pin(column, lowest=0.1):
    return Pin(type="pin", condition=Interval(column=column, min=lowest))


def seed(columns, labels=("musk",), lowest=0.1):
    conditions = [Interval(column=name, min=lowest) for name in columns]
    return Seed(type="seed", rule=TASK.score(conditions, labels))


@pytest.mark.parametrize(
    ("feedback", "cause"),
    [
        ([ban(column="Mass")], "Did you mean “mass”"),
        ([ban(column="d")], "does not use the column “d”"),
        ([ban(label="lemon")], "no label named “lemon”"),
        ([ban()], "one column or one label"),
        ([ban(label="musk"), ban(label="rose")], "every label"),
        ([ban(column=column.name) for column in TASK.columns], "no descriptor"),
        ([pin("a"), ban(column="a")], "both banned and pinned"),
        ([ban(column="a"), pin("a")], "both banned and pinned"),
        ([pin("a"), pin("a", 0.5)], "pinned already"),
        ([pin("a"), pin("b"), pin("c")], "none to search for"),
        ([pin("a", 0.9), pin("b", 0.95)], "a rule must cover"),
        ([pin("colour")], "needs a numeric column"),
        ([seed(["a", "b", "c", "mass"])], "uses 4 columns"),
        ([seed("a", ("musk", "rose"))], "limited to 1"),
        ([seed("a", lowest=2)], "covers no row"),
        ([ban(column="a"), seed("a")], "which is banned"),
        ([Rating(type="like", rule=seed("a").rule, reason="known")], "Only a dislike"),
        ([Rating(type="dislike", rule=seed("a").rule, column="b")], "in this rule named “b”"),
    ],
)
def test_feedback_that_cannot_be_taken_names_its_cause(feedback, cause):
    check_feedback(TASK, feedback[:-1])
    with pytest.raises(InputError, match=cause):
        check_feedback(TASK, feedback)


@pytest.mark.parametrize("feedback", [ban(label="musk"), ban(label="rose"), seed("a", ["rose"])])
def test_a_search_with_a_target_takes_nothing_on_labels(feedback):
    with pytest.raises(InputError, match="“musk”"):
        check_feedback(Task(DATASET, Settings(target="musk")), [feedback])
