"""The policies, by number. The defaults are the thesis's (section 4.4.2 and Table 11)."""

from collections.abc import Mapping
from typing import Any, NamedTuple

SELECT = ("ucb1", "uct", "ucb1-tuned", "sp-mcts", "dfs-uct")
UCB1, UCT, UCB1_TUNED, SP_MCTS, DFS_UCT = range(len(SELECT))
EXPAND = ("direct", "gen", "label")
DIRECT, GEN, BY_LABEL = range(len(EXPAND))
DUPLICATES = ("none", "lectic", "unify")
KEEP_DUPLICATES, LECTIC, UNIFY = range(len(DUPLICATES))
ROLL_OUT = ("naive", "direct-freq", "large-freq")
NAIVE, DIRECT_FREQ, LARGE_FREQ = range(len(ROLL_OUT))
REWARD = ("terminal", "random", "max", "mean", "top-k-mean")
TERMINAL_REWARD, RANDOM_REWARD, MAX_REWARD, MEAN_REWARD, TOP_K_REWARD = range(len(REWARD))
MEMORY = ("none", "all", "top-k")
NO_MEMORY, ALL_MEMORY, TOP_K_MEMORY = range(len(MEMORY))
UPDATE = ("mean", "max", "top-k-mean")
MEAN_UPDATE, MAX_UPDATE, TOP_K_UPDATE = range(len(UPDATE))

_NAMES = {
    "select": SELECT,
    "expand": EXPAND,
    "duplicates": DUPLICATES,
    "roll_out": ROLL_OUT,
    "reward": REWARD,
    "memory": MEMORY,
    "update": UPDATE,
}
ITERATIONS = 50_000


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


def policies_for(named: Mapping[str, Any], has_numbers: bool) -> Policies:
    """The thesis's, changed by those that are named."""
    preset = Policies(duplicates=LECTIC if named.get("select") == "dfs-uct" else UNIFY)
    if not has_numbers:
        preset = preset._replace(jump_length=1)
    return preset._replace(
        **{
            field: _NAMES[field].index(value) if field in _NAMES else int(value)
            for field, value in named.items()
            if field in Policies._fields
        }
    )
