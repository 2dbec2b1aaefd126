"""Refuses feedback that a search cannot take. Withdrawing any part leaves the rest valid."""

from collections.abc import Sequence

from scenthound.analysis.conditions import Condition, cover_of
from scenthound.analysis.feedback import Feedback, Leaning, Pin, Rating, Seed
from scenthound.analysis.rules import Rule
from scenthound.analysis.task import Task
from scenthound.errors import InputError, unknown_name


def check_feedback(task: Task, feedback: Sequence[Feedback]) -> None:
    searched = [column.name for column in task.columns]
    banned_columns: set[str] = set()
    banned_labels: set[str] = set()
    pinned: list[Condition] = []
    for each in feedback:
        if isinstance(each, Rating):
            _check_rating(each)
        elif isinstance(each, Seed):
            _check_seed(task, each.rule, searched, banned_columns, banned_labels)
        elif isinstance(each, Pin):
            _check_column(task, each.condition.column, searched)
            pinned += [] if each.condition in pinned else [each.condition]
        else:
            _check_leaning(task, each, searched)
            if each.type == "ban":
                banned = banned_labels if each.column is None else banned_columns
                banned.add(str(each.label) if each.column is None else each.column)
    if banned_labels and banned_labels >= set(task.labels):
        raise InputError("That would ban every label, and leave nothing to conclude on.")
    if pinned:
        _check_pins(task, pinned, banned_columns)
    if banned_columns | {condition.column for condition in pinned} >= set(searched):
        raise InputError("That would leave no descriptor to make rules from.")


def _check_column(task: Task, name: str, searched: Sequence[str]) -> None:
    if name not in searched:
        if any(column.name == name for column in task.dataset.columns):
            raise InputError(f"This search does not use the column “{name}”.")
        raise unknown_name("descriptor", name, searched)


def _check_label(task: Task, name: str) -> None:
    if name not in task.labels:
        if task.is_numeric or name in task.dataset.labels:
            raise InputError(f"This search concludes only on “{task.target}”.")
        raise unknown_name("label", name, task.labels)


def _check_leaning(task: Task, leaning: Leaning, searched: Sequence[str]) -> None:
    if (leaning.column is None) == (leaning.label is None):
        raise InputError(f"Name one column or one label to {leaning.type}.")
    if leaning.column is not None:
        _check_column(task, leaning.column, searched)
    elif leaning.label == task.target:
        raise InputError(f"Every rule of this search concludes on “{task.target}”.")
    else:
        _check_label(task, str(leaning.label))


def _check_rating(rating: Rating) -> None:
    if rating.reason and rating.type == "like":
        raise InputError("Only a dislike takes a reason.")
    columns = [condition.column for condition in rating.rule.conditions]
    if rating.column is not None and rating.column not in columns:
        raise unknown_name("column in this rule", rating.column, columns)


def _check_seed(
    task: Task,
    rule: Rule,
    searched: Sequence[str],
    banned_columns: set[str],
    banned_labels: set[str],
) -> None:
    columns = {condition.column for condition in rule.conditions}
    for name in sorted(columns):
        _check_column(task, name, searched)
    for label in () if task.is_numeric else rule.labels:
        _check_label(task, label)
    if task.target is not None and task.target not in rule.labels:
        raise InputError(f"Every rule of this search concludes on “{task.target}”.")
    if banned := columns & banned_columns or set(rule.labels) & banned_labels:
        raise InputError(f"This rule uses “{min(banned)}”, which is banned. Undo the ban first.")
    settings = task.settings
    if not 0 < len(set(rule.labels)) <= settings.max_labels:
        raise InputError(f"The labels in a conclusion are limited to {settings.max_labels}.")
    if settings.max_conditions and len(columns) > settings.max_conditions:
        raise InputError(
            f"This rule uses {len(columns)} columns, but the longest rule of this search "
            f"has {settings.max_conditions}."
        )
    if not rule.matches(task.dataset).any():
        raise InputError("This rule covers no row, so there is nothing to start from.")


def _check_pins(task: Task, pinned: Sequence[Condition], banned_columns: set[str]) -> None:
    columns = [condition.column for condition in pinned]
    for name in columns:
        if columns.count(name) > 1:
            raise InputError(f"A condition on “{name}” is pinned already. Undo that pin first.")
        if name in banned_columns:
            raise InputError(f"“{name}” cannot be both banned and pinned. Undo one first.")
    longest = task.settings.max_conditions
    if longest and len(pinned) >= longest:
        raise InputError(
            f"The longest rule of this search has {longest} condition{'s' * (longest > 1)}, "
            "so this pin would leave none to search for."
        )
    conclusions = task.labels if task.target is None else [task.target]
    needed = min(task.goal([label]).min_support for label in conclusions)
    if (left := int(cover_of(pinned, task.dataset).sum())) < needed:
        raise InputError(
            f"The pinned conditions leave {left} of the rows, and a rule must cover {needed}."
        )
