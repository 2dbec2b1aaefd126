"""The search settings: one model for the command line, the API, the form and the docs."""

from typing import TYPE_CHECKING, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from scenthound.options import option, parse_options
from scenthound_miners.measures import MEASURES
from scenthound_miners.thesis.policies import VALUES, preset_of

Algorithm = Literal["mcts", "beam", "relevant", "exhaustive"]

if TYPE_CHECKING:  # which cannot read a list of names
    MeasureName = str
    Select = str
    Expand = str
    Duplicates = str
    RollOut = str
    Reward = str
    Memory = str
    Update = str
else:
    MeasureName = Literal[*MEASURES]
    Select, Expand = Literal[*VALUES["select"]], Literal[*VALUES["expand"]]
    Duplicates, RollOut = Literal[*VALUES["duplicates"]], Literal[*VALUES["roll_out"]]
    Reward, Memory = Literal[*VALUES["reward"]], Literal[*VALUES["memory"]]
    Update = Literal[*VALUES["update"]]


def _policy(name: str, title: str, description: str, **limits: Any) -> Any:
    values = [f"{value} ({meaning})" for value, meaning in VALUES.get(name, {}).items()]
    listed = f": {', '.join(values)}" if values else ""
    described = f"{description}{listed}. Preset: {preset_of(name)}."
    return option(None, "policies", title, described, **limits)


class Settings(BaseModel):
    """None stands for a default that depends on the data or on other settings."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    target: str | None = option(
        None,
        "basic",
        "Target",
        "The label that every rule concludes on, column=value for a category, or a numeric "
        "column. Default: every label.",
    )
    algorithm: Algorithm = option(
        "mcts",
        "basic",
        "Search",
        "mcts improves for as long as it runs; beam adds one condition a round; exhaustive and "
        "relevant are exact, for small tables.",
    )
    max_conditions: int | None = option(
        None,
        "basic",
        "Longest rule",
        "Distinct columns in a rule; 0 is no limit. Default: 3 (relevant takes only 0).",
        ge=0,
    )
    min_support: int | None = option(
        None,
        "basic",
        "Fewest rows covered",
        "Rows that a rule must cover. Default: a tenth of the positives (2% of the rows for a "
        "numeric target), at least 5.",
        ge=1,
    )
    measure: MeasureName | None = option(
        None,
        "rules",
        "Quality measure",
        "How rules are scored. Default: f1 for one label, rfbeta for every label, mean-shift for "
        "a number, wracc for relevant.",
    )
    top: int = option(20, "rules", "Rules kept", "Rules returned.", ge=1, le=10_000)
    max_labels: int = option(
        1,
        "rules",
        "Labels in a conclusion",
        "Above 1, sets of labels are searched too.",
        ge=1,
        le=1_000,
    )
    max_overlap: float | None = option(
        None,
        "rules",
        "Highest overlap",
        "Highest Jaccard index between two returned covers with the same labels; 1 turns the "
        "filter off. Default: 0.5, or 1 for the exact searches.",
        ge=0,
        le=1,
    )
    keep_dominated: bool = option(
        False,
        "rules",
        "Keep dominated rules",
        "Keep a rule although a shown one has all its hits and no other false alarms.",
    )
    negations: bool = option(
        False,
        "rules",
        "Allow sets and negations",
        "On category columns, also allow sets of values and “not in”.",
    )
    ignore: tuple[str, ...] = option(
        (), "rules", "Columns left out", "A column never to use in a rule."
    )
    direction: Literal["high", "low", "both"] = option(
        "both", "rules", "Direction", "For a numeric target: seek high values, low ones or both."
    )
    x_beta: float | None = option(
        None,
        "rules",
        "xβ",
        "For rfbeta and wrfbeta: the label support at which β is one half. Default: the 85th "
        "percentile of the labels' supports.",
        ge=0,
    )
    l_beta: float | None = option(
        None,
        "rules",
        "lβ",
        "How gradually β falls from 1 to 0 around xβ. Default: the 85th less the 80th percentile.",
        gt=0,
    )
    beam_width: int = option(
        50, "search", "Beam width", "Rules that the beam carries to the next level.", ge=1, le=5_000
    )
    iterations: int | None = option(
        None,
        "search",
        "Iterations",
        "The budget of MCTS or an exact search, and of each round in a guided session. Default "
        "for mcts: 2,000, or fewer on a huge table.",
        ge=1,
        le=10**12,
    )
    seconds: float | None = option(
        None,
        "search",
        "Seconds",
        "Stop after this much searching. Given alone, it lifts the limit on iterations.",
        gt=0,
    )
    seed: int = option(0, "search", "Seed", "The same seed gives the same rules.", ge=0, lt=2**53)
    trees: int = option(
        2, "search", "Trees", "Trees that MCTS grows side by side, each on a thread.", ge=1, le=64
    )
    node_cap: int = option(
        500_000,
        "search",
        "Node cap",
        "Nodes at which a tree stops growing; the search goes on.",
        ge=1,
        le=20_000_000,
    )
    preset: Literal["thesis"] | None = option(
        None,
        "policies",
        "Preset",
        "thesis runs MCTS with the policies of Bosc (2017). So does naming any policy; the others "
        "then take the preset's values.",
    )
    select: Select | None = _policy("select", "Select", "The bound by which a child is chosen")
    expand: Expand | None = _policy("expand", "Expand", "How far a bound moves")
    duplicates: Duplicates | None = _policy(
        "duplicates", "Duplicates", "If a rule can be reached in several ways"
    )
    roll_out: RollOut | None = _policy("roll_out", "Roll-out", "What a roll-out does")
    reward: Reward | None = _policy("reward", "Reward", "What a roll-out is worth")
    memory: Memory | None = _policy(
        "memory", "Memory", "Which of a roll-out's scored rules may enter the result"
    )
    update: Update | None = _policy("update", "Update", "A node's value, from its rewards")
    jump_length: int | None = _policy(
        "jump_length",
        "Longest jump",
        "Minimal changes in one jump of large-freq; without numeric columns the preset takes 1",
        ge=1,
        le=10**6,
    )
    path_length: int | None = _policy(
        "path_length", "Longest path", "Minimal changes in a naive roll-out", ge=1, le=10**6
    )
    reward_k: int | None = _policy(
        "reward_k", "Scores in a reward", "The k of the top-k-mean reward", ge=1, le=100
    )
    memory_k: int | None = _policy(
        "memory_k", "Rules remembered", "The k of the top-k memory", ge=1, le=100
    )
    update_k: int | None = _policy(
        "update_k", "Rewards in a value", "The k of the top-k-mean update", ge=1, le=20
    )
    widening: int | None = _policy(
        "widening",
        "Progressive widening",
        "A node's children grow as this root of its visits; 2 and 4 are usual",
        ge=1,
        le=10,
    )
    rave: bool = option(
        False, "policies", "RAVE", "Expand first by the changes that did best in any roll-out."
    )
    guided: bool = option(
        True, "run", "Pause after each round", "In a live session, wait for likes and dislikes."
    )
    no_validate: bool = option(
        False, "run", "Skip validation", "Skip cross-validation and the noise floor."
    )
    folds_by: Literal["molecule", "scaffold"] | str = option(
        "molecule",
        "run",
        "Hold out by",
        "What stays together in a fold: the copies of a molecule; all molecules with one "
        "scaffold, which tests rules on new kinds of molecule; or, given a column's name, the rows "
        "with one value, such as an animal's.",
    )
    threads: int | None = option(
        None,
        "run",
        "Threads",
        "Threads to work on; results do not depend on it. Default: all cores.",
        ge=1,
        le=1_024,
    )

    @field_validator("ignore", mode="before")
    @classmethod
    def _one_or_several(cls, names: Any) -> Any:
        return (names,) if isinstance(names, str) else names

    @model_validator(mode="after")
    def _fit_the_algorithm(self) -> Self:
        if self.algorithm != "mcts" and self.policies:
            name = next(iter(self.policies))
            raise ValueError(f"“{name}” is a setting of mcts, not of {self.algorithm}")
        if self.select == "dfs-uct" and self.duplicates not in (None, "lectic"):
            raise ValueError("dfs-uct corrects for the lectic order, so duplicates must be lectic")
        if self.algorithm == "relevant" and self.max_conditions:
            raise ValueError(
                "The relevant search takes no limit on conditions. Set it to 0, or use exhaustive"
            )
        return self

    @property
    def policies(self) -> dict[str, Any]:
        """Those of the thesis's MCTS that are named."""
        return {name: getattr(self, name) for name in _POLICIES if getattr(self, name)}

    @classmethod
    def parse(cls, options: dict[str, Any]) -> Self:
        """Settings from a user's options, or an InputError that names the one at fault."""
        return parse_options(cls, options)


_POLICIES = [
    name
    for name, field in Settings.model_fields.items()
    if field.json_schema_extra == {"group": "policies"}
]
