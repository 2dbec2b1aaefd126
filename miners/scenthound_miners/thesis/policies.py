"""The policies and their values. The settings, and so every interface, read them here.

The defaults are the thesis's (section 4.4.2 and Table 11). This file imports nothing heavy, since
`--help` reads it.
"""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

ITERATIONS = 50_000
VALUES: dict[str, dict[str, str]] = {}  # each policy's, with their meaning


def _value(policy: str, name: str, meaning: str) -> int:
    """Returns the number by which the kernels know it."""
    VALUES.setdefault(policy, {})[name] = meaning
    return len(VALUES[policy]) - 1


UCB1 = _value("select", "ucb1", "the plain bound")
UCT = _value("select", "uct", "a wider one")
UCB1_TUNED = _value("select", "ucb1-tuned", "narrower where rewards vary little")
SP_MCTS = _value("select", "sp-mcts", "wider where rewards vary")
DFS_UCT = _value("select", "dfs-uct", "uct, corrected for the lectic order")

DIRECT = _value("expand", "direct", "to the column's next value")
GEN = _value("expand", "gen", "to the next covered row")
BY_LABEL = _value("expand", "label", "to the next covered positive")

KEEP_DUPLICATES = _value("duplicates", "none", "it gets several nodes")
LECTIC = _value("duplicates", "lectic", "it is built in one order only, as dfs-uct needs")
UNIFY = _value("duplicates", "unify", "it has one shared node")

NAIVE = _value("roll_out", "naive", "a random number of minimal changes")
DIRECT_FREQ = _value("roll_out", "direct-freq", "minimal changes down to the minimum support")
LARGE_FREQ = _value("roll_out", "large-freq", "jumps down to it")

TERMINAL_REWARD = _value("reward", "terminal", "its last score")
RANDOM_REWARD = _value("reward", "random", "a random one")
MAX_REWARD = _value("reward", "max", "the best")
MEAN_REWARD = _value("reward", "mean", "their mean")
TOP_K_REWARD = _value("reward", "top-k-mean", "the mean of the best few")

NO_MEMORY = _value("memory", "none", "not one")
ALL_MEMORY = _value("memory", "all", "each")
TOP_K_MEMORY = _value("memory", "top-k", "the best few")

MEAN_UPDATE = _value("update", "mean", "their mean")
MAX_UPDATE = _value("update", "max", "the best")
TOP_K_UPDATE = _value("update", "top-k-mean", "the mean of the best few")

_TWICE_CP = math.sqrt(2)
_SP_C, _SP_D = 0.5, 10_000.0  # as in the author's program


def exploration(select: int, log_visits: float, visits: float, variance: float) -> float:
    """What a select policy adds to Q. `log_visits` is the parent's."""
    # Written with one division, and with a root that is the same for all children.
    share = 1 / visits
    width = math.sqrt(2 * log_visits) * math.sqrt(share)
    if select == SP_MCTS:
        return _SP_C * width + math.sqrt(variance + _SP_D * share)
    if select == UCB1_TUNED:
        return math.sqrt(log_visits * share * min(0.25, variance + width))
    return width if select == UCB1 else _TWICE_CP * width


class Policies(NamedTuple):
    select: int = SP_MCTS
    expand: int = BY_LABEL
    duplicates: int = UNIFY
    roll_out: int = LARGE_FREQ
    reward: int = MAX_REWARD
    memory: int = TOP_K_MEMORY
    update: int = MAX_UPDATE
    jump_length: int = 30
    path_length: int = 20
    reward_k: int = 5
    memory_k: int = 1
    update_k: int = 5
    widening: int = 0  # a node has about the root, of this degree, of its visits as children
    rave: int = 0


def preset_of(policy: str) -> str:
    number: int = getattr(Policies(), policy)
    return list(VALUES[policy])[number] if policy in VALUES else str(number or "off")


def policies_for(named: Mapping[str, Any], has_numbers: bool) -> Policies:
    """The thesis's, changed by those that are named."""
    preset = Policies(duplicates=LECTIC if named.get("select") == "dfs-uct" else UNIFY)
    if not has_numbers:
        preset = preset._replace(jump_length=1)
    return preset._replace(
        **{
            field: list(VALUES[field]).index(value) if field in VALUES else int(value)
            for field, value in named.items()
            if field in Policies._fields
        }
    )
