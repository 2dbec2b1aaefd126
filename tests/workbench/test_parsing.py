from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scenthound.analysis.conditions import Interval, NoneOf, OneOf
from scenthound.analysis.parsing import parse_rule
from scenthound.analysis.rules import Rule
from scenthound.errors import InputError
from tests.workbench.tables import category, numeric, table

PIECES = [*'"≤≥≠→{},=<>!- \n\taA1.', "and", "in", "is", "not", "present", "every row", "high"]
names = st.lists(st.sampled_from(PIECES), max_size=4).map("".join) | st.text(max_size=4)
bounds = st.none() | st.floats(allow_nan=False, allow_infinity=False)
DATA = table(numeric("MW", [100, 200, 250.5]), category("cap", ["flat", "bell", "a b"]))


@st.composite
def rules_with_their_tables(draw):
    columns, conditions = [numeric("unused", [1])], []
    for name in draw(st.lists(names, max_size=3, unique=True)):
        kind = draw(st.sampled_from([Interval, OneOf, NoneOf]))
        if kind is Interval:
            pair = [draw(bounds), draw(bounds)]
            low, high = pair if None in pair else sorted(pair)
            columns.append(numeric(name, [1]))
            conditions.append(Interval(column=name, min=low, max=high))
        else:
            values = draw(st.lists(names, min_size=1, max_size=3, unique=True))
            columns.append(category(name, values))
            conditions.append(kind(column=name, values=values))
    direction = draw(st.sampled_from([None, "high", "low"]))
    labels = draw(st.lists(names, min_size=1, max_size=1 if direction else 2))
    rule = Rule(conditions=conditions, labels=labels, direction=direction, support=0, quality=0)
    return rule, table(*columns)


@settings(max_examples=300)
@given(rules_with_their_tables())
def test_a_printed_rule_parses_back(case):
    rule, dataset = case
    assert parse_rule(rule.text, dataset) == (rule.conditions, rule.labels, rule.direction)


@settings(max_examples=200)
@given(st.lists(st.sampled_from([*PIECES, "MW", "cap", "flat", " and ", "1e999"])).map("".join))
def test_any_text_gives_a_rule_on_the_table_or_a_message(text):
    with suppress(InputError):
        assert {each.column for each in parse_rule(text, DATA).conditions} <= {"MW", "cap"}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("mw>=200", "MW ≥ 200"),
        ("MW>200 -> musk", "MW ≥ 250.5"),
        ("200 <= MW", "MW ≥ 200"),
        ("100<MW<=300", "200 ≤ MW ≤ 300"),
        ("300 ≥ MW ≥ −5", "-5 ≤ MW ≤ 300"),
        ("MW >= 1 AND MW <= 2", "1 ≤ MW ≤ 2"),
        ("MW==200", "MW = 200"),
        ("cap=Flat", "cap = flat"),
        ("cap != a b", "cap ≠ a b"),
        ("cap in{flat,bell}", "cap in {flat, bell}"),
    ],
)
def test_rules_as_people_type_them(typed, meant):
    assert [each.text for each in parse_rule(typed, DATA).conditions] == [meant]


def test_a_name_with_signs_in_it_stands_beside_a_tightly_typed_condition():
    dataset = table(numeric("C=O", [1]), numeric("MW", [1]))
    conditions = parse_rule("C=O ≥ 1 and MW=3", dataset).conditions
    assert [each.text for each in conditions] == ["C=O ≥ 1", "MW = 3"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("MWW ≥ 1", "Did you mean “MW”"),
        ("MW ≥ 1,5", "decimal point"),
        ("MW ≥ heavy", "not a number"),
        ("MW ≥ nan", "not a number"),
        ("MW ≥ 1 or cap = flat", "no “or”"),
        ("MW ≥ 3 and MW ≤ 2", "above its upper bound"),
        ("MW ≥ 3 and", "missing"),
        ("cap ≥ 1", "holds no numbers"),
        ("cap = flt", "Did you mean “flat”"),
        ('"MW ≥ 1', "not closed"),
        ("MW", "not a condition"),
    ],
)
def test_a_slip_is_named(typed, cause):
    with pytest.raises(InputError, match=cause):
        parse_rule(typed, DATA)
