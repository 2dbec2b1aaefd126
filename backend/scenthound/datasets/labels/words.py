"""Columns of label words: splitting them, recognising them, and near spellings."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import combinations

from scenthound.datasets import names
from scenthound.datasets.numbers import is_no_value
from scenthound.datasets.spelling import fold, tidy
from scenthound.datasets.table import Cells

_SEPARATOR = r"[,;|\n、]"
_LIST = re.compile(r"\[.*\]|\{.*\}|c?\(\s*['\"].*\)", re.DOTALL)
_QUOTED = re.compile(r"'([^']*)'|\"([^\"]*)\"")
_ENDINGS = re.compile(r"(aceous|eous|ous|like|ish|ic|al|ed|in|ey|y|e|a|s)$")


def split_words(texts: list[str], by_space: bool = False) -> list[list[str]]:
    """The words of each text. Slashes and spaces separate only where nothing else does."""
    separator = _SEPARATOR
    if not any(re.search(separator, text) for text in texts):
        slashed = any(re.search(r"[/+&]", text) and not is_no_value(text) for text in texts)
        separator = r"[/+&]" if slashed else r"\s" if by_space and _spaced(texts) else separator
    return [_split(text, separator) for text in texts]


def _spaced(texts: list[str]) -> bool:
    """In "rose green", "green", "rose sweet" words recombine; in "black currant" they do not."""
    phrases = [text.casefold().split() for text in texts]
    uses = Counter(word for words in phrases for word in set(words))
    several = [words for words in phrases if len(words) > 1]
    return sum(all(uses[word] > 1 for word in words) for words in several) > len(several) / 2


def _split(text: str, separator: str) -> list[str]:
    if is_no_value(text):
        return []
    if _LIST.fullmatch(text):
        quoted = [single or double for single, double in _QUOTED.findall(text)]
        parts = quoted or re.split(r"[,;]", text[1:-1])
    else:
        parts = re.split(separator, text)
    return [word for part in parts if (word := tidy(part).strip("'\". "))]


def is_unrecorded(header: str, text: str) -> bool:
    """Of a category that is to be explained. NA may be a region, but it is no odor."""
    if names.is_label_words(header):
        return is_no_value(text) and text.lower() != "none"
    return text in ("", "?", "#N/A")


def word_list_evidence(name: str, cells: Cells) -> int:
    """3: written as lists. 2: separated words under a fitting header. 1: separated words that
    recur, or slashes and spaces under a fitting header. 0: not a list of words."""
    texts = [text for text in cells.distinct[:2_000].to_pylist() if not is_no_value(text)]
    if not texts or names.is_identifier(name) or names.is_name(name) or names.is_structure(name):
        return 0
    titled = names.is_label_words(name)
    split = split_words(texts, by_space=titled)
    words = [word for each in split for word in each]
    lettered = sum(any(map(str.isalpha, word)) and word.count(" ") < 3 for word in words)
    if not words or lettered < 0.9 * len(words):
        return 0
    if all(_LIST.fullmatch(text) for text in texts):
        return 3
    if all(len(each) < 2 for each in split):
        return 0
    separated = any(re.search(_SEPARATOR, text) for text in texts)
    if titled:
        return 2 if separated else 1
    return int(separated and len({fold(word) for word in words}) <= 0.7 * len(words))


def near_spellings(positives: Mapping[str, int]) -> list[tuple[str, str]]:
    """Pairs of (rarer, commoner) labels that may be one: another ending, or a slip of the hand."""
    alike: dict[str, set[str]] = {}
    for label in positives:
        for key in _keys(label):
            alike.setdefault(key, set()).add(label)
    pairs = {
        pair
        for labels in alike.values()
        for pair in combinations(
            sorted(labels, key=lambda each: (positives[each], -len(each), each)), 2
        )
    }
    return sorted(pairs)


def _keys(label: str) -> Iterable[str]:
    word = re.sub(r"[\W_]", "", label.casefold())
    if any(map(str.isdigit, word)):
        return
    yield word
    if len(stem := _ENDINGS.sub("", word)) >= 3:
        yield re.sub(r"(.)\1$", r"\1", stem)
    if 6 <= len(word) <= 40:
        yield from (word[:i] + word[i + 1 :] for i in range(1, len(word)))
