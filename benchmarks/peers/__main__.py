"""Runs Scenthound beside its peers and prints the tables of docs/benchmarks.md.

A peer whose path is not given is left out. The exit status is 1 if a floor is missed.
"""

import argparse
import inspect
from contextlib import ExitStack, closing, nullcontext
from pathlib import Path

from benchmarks.peers import one_label, scale
from benchmarks.peers.contest import Contest, Peers
from benchmarks.peers.label_sets import label_sets
from benchmarks.peers.programs import WORKERS, Worker
from benchmarks.report import MISSED, hardware, markdown
from benchmarks.tables import TABLES
from benchmarks.timing import one_core
from scenthound.analysis.search import compile_kernels

COMPARISONS = {
    "best": one_label.best_rule,
    "diverse": one_label.diverse_top,
    "beam": one_label.beam,
    "thesis": one_label.thesis_preset,
    "catch-up": one_label.time_to_quality,
    "exact": one_label.exact_top,
    "label-sets": label_sets,
    "threads": scale.threads,
    "scale": scale.large_tables,
    "memory": scale.tree_memory,
}


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    # Not resolved: a virtual environment's Python is a link that must stay one.
    return Path(text).absolute()


def parse_arguments(arguments: list[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.peers", description=__doc__)
    add = parser.add_argument
    add("--data", type=existing, required=True, help="holds benchmarks/ and multilabel/")
    add("--only", nargs="+", choices=COMPARISONS, default=COMPARISONS, help="comparisons to run")
    add("--tables", nargs="+", choices=TABLES, default=TABLES, help="tables to run them on")
    add("--subdisc", type=existing, metavar="PYTHON", help="a Python that has pysubdisc")
    add("--pysubgroup", type=existing, metavar="PYTHON", help="a Python that has pysubgroup")
    add("--subgroup-web", type=existing, metavar="DIR", help="holds dist/index.js")
    add("--mcts4dm", type=existing, metavar="DIR", help="holds MCTS4DM.jar and parameters.conf")
    add("--elmmut", type=existing, metavar="DIR", help="holds jars/BEAM/ELMMut.jar")
    return parser.parse_args(arguments)


def start_peers(given: argparse.Namespace, running: ExitStack) -> Peers:
    commands: dict[str, tuple[str | Path, ...]] = {
        name: (python, "-I", "-Wignore", WORKERS / "python_peers.py", name)
        for name in ("subdisc", "pysubgroup")
        if (python := getattr(given, name))
    }
    if given.subgroup_web:
        entry = given.subgroup_web / "dist" / "index.js"
        commands["subgroup_web"] = ("node", WORKERS / "subgroup_web.mjs", entry)
    with one_core():
        workers = {
            name: running.enter_context(closing(Worker(*command)))
            for name, command in commands.items()
        }
    return Peers(mcts4dm=given.mcts4dm, elmmut=given.elmmut, **workers)


def main(arguments: list[str] | None = None) -> int:
    given = parse_arguments(arguments)
    compile_kernels()
    print(f"Measured on {hardware()}.")
    missed = 0
    with ExitStack() as running:
        peers = start_peers(given, running)
        contests = [Contest(TABLES[name], given.data, peers) for name in given.tables]
        for comparison in (COMPARISONS[name] for name in given.only):
            with nullcontext() if comparison is scale.threads else one_core():
                rows = list(comparison(contests))
            if rows:
                table = markdown(rows)
                missed += table.count(MISSED)
                print(f"\n### {inspect.getdoc(comparison)}\n\n{table}", flush=True)
    print(f"\nFigures that miss their floor: {missed}.")
    return 1 if missed else 0


if __name__ == "__main__":
    raise SystemExit(main())
