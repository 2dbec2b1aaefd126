"""Reads a rule back from text: exactly as it prints, or as people type it."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from scenthound.analysis.conditions import Condition, Interval, NoneOf, OneOf
from scenthound.analysis.rules import Direction
from scenthound.datasets.dataset import Column, Dataset
from scenthound.datasets.spelling import known_name
from scenthound.errors import InputError

_SIGNS = r'"(?:[^"]|"")*"|[≤≥≠→{},"]|[<>!]=|->'
# A printed name may hold = < > unquoted, so there they are signs only between spaces.
_PRINTED = re.compile(rf"({_SIGNS}|(?<!\S)(?:[=<>]|and|in|is|not)(?!\S))", re.IGNORECASE)
_TYPED = re.compile(rf"({_SIGNS}|==|[=<>]|(?<!\S)(?:and|in|is|not)(?![^\s{{]))", re.IGNORECASE)
_SPELLINGS = {"<=": "≤", ">=": "≥", "!=": "≠", "==": "=", "->": "→"}
_MIRRORED = {"≤": "≥", "≥": "≤", "<": ">", ">": "<"}
_EXAMPLES = (
    "Write conditions like “weight ≥ 200”, “2 ≤ rings ≤ 3” or “cap = flat”, joined by “and”."
)


class Statement(NamedTuple):
    """What a rule says, before any counting. No labels: the text had no conclusion."""

    conditions: tuple[Condition, ...]
    labels: tuple[str, ...] = ()
    direction: Direction | None = None


class _Token(NamedTuple):
    sign: str  # "w" for a name, value or number
    text: str
    written: str  # with any quotes


def parse_rule(text: str, dataset: Dataset) -> Statement:
    """Columns and categories are checked against the dataset; labels are left as written."""
    premise, *conclusions = _split(_tokens(text, _PRINTED), "→")
    if len(conclusions) > 1:
        raise InputError("A rule has only one arrow.")
    conditions = _premise(premise, dataset)
    return Statement(conditions, *_conclusion(conclusions[0] if conclusions else []))


def _tokens(text: str, signs: re.Pattern[str]) -> Iterator[_Token]:
    for place, piece in enumerate(signs.split(text)):
        if piece == '"':
            raise InputError("A quotation mark is opened and not closed.")
        if piece.startswith('"'):
            yield _Token("w", piece[1:-1].replace('""', '"'), piece)
        elif place % 2:
            yield _Token(_SPELLINGS.get(piece, piece.lower()), piece, piece)
        elif piece.strip():
            yield _Token("w", piece.strip(), piece.strip())


def _split(tokens: Iterable[_Token], sign: str) -> list[list[_Token]]:
    parts: list[list[_Token]] = [[]]
    for token in tokens:
        if token.sign == sign:
            parts.append([])
        else:
            parts[-1].append(token)
    return parts


def _shape(tokens: list[_Token]) -> tuple[str, list[str]]:
    return " ".join(t.sign for t in tokens), [t.text for t in tokens if t.sign == "w"]


def _conclusion(tokens: list[_Token]) -> tuple[tuple[str, ...], Direction | None]:
    shape, words = _shape(tokens)
    if shape == "w is w" and words[1].lower() in ("high", "low"):
        return (words[0],), "high" if words[1].lower() == "high" else "low"
    if not re.fullmatch("(w( and w)*)?", shape):
        raise InputError("After the arrow comes a label, or several joined by “and”.")
    return tuple(words), None


def _premise(tokens: list[_Token], dataset: Dataset) -> tuple[Condition, ...]:
    if [token.written for token in tokens] in ([], ["every row"]):
        return ()
    by_column: dict[str, Condition] = {}
    for clause in _split(tokens, "and"):
        for condition in _printed_or_typed(clause, dataset):
            earlier = by_column.get(condition.column)
            by_column[condition.column] = _both(earlier, condition) if earlier else condition
    return tuple(by_column.values())


def _printed_or_typed(tokens: list[_Token], dataset: Dataset) -> list[Condition]:
    typed = list(_tokens(" ".join(token.written for token in tokens), _TYPED))
    if len(tokens) == 1:
        return _clause(typed, dataset)
    try:
        return _clause(tokens, dataset)
    except InputError as error:
        with suppress(InputError):
            return _clause(typed, dataset)
        raise error


def _clause(tokens: list[_Token], dataset: Dataset) -> list[Condition]:
    shape, words = _shape(tokens)
    signs = shape.split()[1::2]
    if shape == "w is w" and words[1].lower() == "present":
        return [Interval(column=_column(dataset, words[0]).name)]
    if re.fullmatch("w [≤≥<>] w", shape):
        named = any(column.name == words[0] for column in dataset.columns)
        if not named and re.fullmatch(r"[-−+.\d]+", words[0]):
            return [_bound(_column(dataset, words[1]), _MIRRORED[signs[0]], words[0])]
        return [_bound(_column(dataset, words[0]), signs[0], words[1])]
    if re.fullmatch("w [≤<] w [≤<] w|w [≥>] w [≥>] w", shape):
        column = _column(dataset, words[1])
        return [_bound(column, _MIRRORED[signs[0]], words[0]), _bound(column, signs[1], words[2])]
    if re.fullmatch(r"w [=≠] w|w (not )?in \{ w( , w)* \}", shape):
        column = _column(dataset, words[0])
        if column.kind == "numeric" and shape == "w = w":
            return [_bound(column, "≥", words[1]), _bound(column, "≤", words[1])]
        return [_listing(column, words[1:], wanted=signs[0] in ("=", "in"))]

    written = " ".join(token.text for token in tokens)
    if re.search(r"\d , \d", written):
        raise InputError("Write numbers with a decimal point, and no comma.")
    if " or " in written.lower():
        raise InputError("A rule has no “or”. Write each side as a rule, and combine them.")
    if not written:
        raise InputError("A condition is missing beside an “and”.")
    raise InputError(f"“{written}” is not a condition. {_EXAMPLES}")


def _column(dataset: Dataset, name: str) -> Column:
    return dataset.column(known_name("column", name, (each.name for each in dataset.columns)))


def _bound(column: Column, sign: str, text: str) -> Interval:
    if column.kind != "numeric":
        raise InputError(f"“{column.name}” holds no numbers, so it takes no bound.")
    try:
        number = float(text.replace("−", "-"))
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        raise InputError(f"“{text}” is not a number.")
    if sign in "<>":  # bounds are inclusive, so a strict one moves to the next value in the data
        beyond = column.values[column.values > number if sign == ">" else column.values < number]
        if not len(beyond):
            raise InputError(f"No row has {column.name} {sign} {text}.")
        number = float(beyond.min() if sign == ">" else beyond.max())
    if sign in "≥>":
        return Interval(column=column.name, min=number)
    return Interval(column=column.name, max=number)


def _listing(column: Column, words: list[str], wanted: bool) -> Condition:
    if column.kind != "category":
        raise InputError(f"“{column.name}” is not a category column. {_EXAMPLES}")
    values = tuple(known_name(f"value of {column.name}", w, column.categories) for w in words)
    return (OneOf if wanted else NoneOf)(column=column.name, values=values)


def _both(one: Condition, other: Condition) -> Interval:
    if not isinstance(one, Interval) or not isinstance(other, Interval):
        raise InputError(f"“{one.column}” is used twice. List its values once, as in {{a, b}}.")
    low = max((each.min for each in (one, other) if each.min is not None), default=None)
    high = min((each.max for each in (one, other) if each.max is not None), default=None)
    if low is not None and high is not None and low > high:
        raise InputError(f"The lower bound of “{one.column}” is above its upper bound.")
    return Interval(column=one.column, min=low, max=high)
