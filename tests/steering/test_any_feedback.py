"""Random feedback of every kind, on tables with categories and missing values."""

import json
import random

import pytest

from scenthound.analysis.feedback import Leaning, Pin, Seed
from scenthound.analysis.search import Search
from scenthound.analysis.settings import Settings
from scenthound.errors import InputError
from tests.miners.tables import dataset_of, random_frame
from tests.steering.tables import columns_of, dislike, like

TASKS = [
    {"target": "sweet", "max_conditions": 1},
    {"target": "sour", "negations": True, "max_conditions": 0},
    {"max_labels": 2},
    {"target": "rating"},
]


def any_feedback(draw, rule):
    condition = draw.choice(rule.conditions)
    reason = draw.choice([None, None, "descriptor", "molecules", "too_long", "known"])
    name = draw.choice([{"column": condition.column}, {"label": rule.labels[0]}])
    leaning = Leaning(type=draw.choice(["ban", "favour"]), **name)
    others = [leaning, Pin(type="pin", condition=condition), Seed(type="seed", rule=rule)]
    return draw.choice([like(rule), dislike(rule, reason)] * 2 + others)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("algorithm", ["mcts", "beam"])
@pytest.mark.parametrize("seed", range(len(TASKS)))
def test_whatever_is_said_the_new_rules_obey_it(algorithm, seed):
    draw, dataset = random.Random(seed), dataset_of(random_frame(seed))
    settings = Settings(algorithm=algorithm, iterations=60, node_cap=2_000, **TASKS[seed])
    search, feedback, checked = Search(dataset, settings), [], 0
    for _ in range(25):
        search.step()
        if feedback and (draw.random() < 0.25 or not search.proposals()):
            del feedback[draw.randrange(len(feedback))]
            search.steer(feedback)  # what is left after an undo is never refused
        elif search.proposals():
            more = [*feedback, any_feedback(draw, draw.choice(search.proposals()))]
            try:
                search.steer(more)
                feedback = more
            except InputError:
                pass
        json.dumps(search.insight(), allow_nan=False)
        rated = {each.rule.id for each in feedback if each.type in ("like", "dislike")}
        leanings = {
            each.column or each.label: each.type for each in feedback if type(each) is Leaning
        }
        banned = {name for name, kind in leanings.items() if kind == "ban"}
        for rule in search.proposals():
            checked += 1
            assert rule.id not in rated
            assert not banned & {*columns_of(rule), *rule.labels}
            assert all(each.condition in rule.conditions for each in feedback if each.type == "pin")
            assert rule == search.task.score(rule.conditions, rule.labels, rule.direction)
    assert checked > 25
