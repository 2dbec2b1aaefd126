"""The features, and the targets that some of them must meet."""

import math
from typing import Any

SIZES = ("small", "large", "tenfold")


class Feature:
    """A method of the drivers, with its arguments. A driver without the method lacks it."""

    def __init__(self, title: str, method: str, limit: float = math.inf, **arguments: Any) -> None:
        self.title, self.method, self.limit, self.arguments = title, method, limit, arguments


def _page(name: str, address: str, usable: str = "main h1") -> Feature:
    return Feature(f"Page: {name}", "open_page", limit=1, address=address, usable=usable)


FEATURES = (
    Feature("Import molecules", "read_molecules"),
    Feature("Import descriptors", "read_table"),
    Feature("MCTS", "search"),
    Feature("Beam", "search", algorithm="beam"),
    Feature("Exhaustive, one condition", "search", algorithm="exhaustive", max_conditions=1),
    Feature("Relevant, 2,000 iterations", "search", algorithm="relevant", iterations=2000),
    Feature("The thesis's MCTS", "search", preset="thesis"),
    Feature("Every label", "search", target=None),
    Feature("Sets of two labels", "search", target=None, max_labels=2),
    *(
        Feature(f"Measure: {measure}", "search", measure=measure)
        for measure in ("wracc", "racc", "binomial", "rf1", "wrf1", "rfbeta", "wrfbeta")
    ),
    Feature("Measure: mean-shift", "search", target="logP"),
    Feature("First rules", "first_rules"),
    Feature("Pause", "pause"),
    Feature("Steered round, MCTS", "steer"),
    Feature("Steered round, beam", "steer", algorithm="beam"),
    Feature("Inspect, every panel", "inspect"),
    Feature("Edit a bound", "edit"),
    Feature("Improve", "improve"),
    Feature("Combine, with the front", "combine"),
    Feature("Validated search", "validate"),
    Feature("Validated combination", "validate_combination"),
    Feature("Atlas of two labels", "atlas"),
    Feature("Seal", "seal"),
    Feature("Transfer", "transfer"),
    Feature("Apply", "apply"),
    Feature("Export: report", "report"),
    Feature("Export: Excel", "export", form="xlsx"),
    Feature("Export: rows as CSV", "export", form="rows.csv"),
    Feature("Export: JSON", "export", form="json"),
    Feature("Replay", "replay"),
    Feature("Verify", "verify"),
    Feature("Export and import a session", "move"),
    Feature("From a restart to the sixth round", "reopen"),
    _page("home", "/"),
    _page("import", "/import"),
    _page("dataset", "{dataset}"),
    _page("settings", "{dataset}/search"),
    _page("live view", "{session}", ".rule-card"),
    _page("workbench", "{dataset}/workbench?session={id}", "#summary > *"),
    _page("atlas", "{dataset}/atlas"),
    _page("finder", "/admin/sessions"),
    _page("replay", "/admin{session}", "#boards .rule-card"),
)


# For each input, the waits that have a limit on it, and the interface that each is timed through.
TARGETS = {
    "the demo": (
        ("Command", Feature("`--help`", "help", 0.3)),
        ("Command", Feature("`mine --no-validate`", "search", 2)),
        ("Python", Feature("A new process that imports, loads and mines", "launch", 2)),
        ("HTTP", Feature("From `serve` to the home page", "launch", 2)),
    ),
    "olfaction": (
        ("Browser", Feature("From the first `serve` to rules, compiling", "first_launch", 60)),
        ("Browser", Feature("First rules, MCTS", "first_rules", 0.3)),
        ("Browser", Feature("First rules, beam", "first_rules", 0.3, algorithm="beam")),
        ("Browser", Feature("Pause", "pause", 0.1)),
        ("Command", Feature("Validated search", "validate", 8)),
        # Last, since their validation goes on in the background.
        ("Browser", Feature("Steered round, MCTS", "steer", 0.5, validating=True)),
        (
            "Browser",
            Feature("Steered round, beam", "steer", 0.5, validating=True, algorithm="beam"),
        ),
    ),
    "Arctander": (
        ("Command", Feature("Import molecules", "read_molecules", 5)),
        ("Command", Feature("Atlas of 31 odors", "whole_atlas", 180)),
        ("Browser", Feature("Edit a bound", "edit", 0.1)),
        ("Browser", Feature("Edit a bound, to the scatter", "edit", 0.1, result="#scatter .point")),
    ),
    "100,000 rows": (
        ("Browser", Feature("Inspect, every panel", "inspect", 5)),
        ("Browser", Feature("Edit a bound", "edit", 0.2)),
    ),
}
