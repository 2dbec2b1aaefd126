"""Runs the peers, which live outside the project, and reads back the rows their rules cover."""

import json
import re
import resource
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from benchmarks.peers.scoring import Found, mask_of
from benchmarks.tables import MAX_CONDITIONS, Table
from scenthound.datasets.dataset import Dataset

WORKERS = Path(__file__).parent / "workers"
BEAM_WIDTH = 50
THESIS_ITERATIONS = 50_000
LABEL_SET_TASK = {"min_support": 6, "max_conditions": 10, "top": 100}
_TOP = 20  # as many rules as Scenthound returns by default
# The peers have no missing values.
_MISSING = -999.0


def descriptor_frame(dataset: Dataset) -> pd.DataFrame:
    """Columns are renamed, and categories made words, so that no peer misreads them."""
    return pd.DataFrame(
        {
            f"c{place}": np.nan_to_num(column.values, nan=_MISSING)
            if column.kind == "numeric"
            else [f"v{code}" for code in column.values]
            for place, column in enumerate(dataset.descriptors)
        }
    )


class Worker:
    """A peer that stays running between jobs, so that its just-in-time compiler is warm."""

    def __init__(self, *command: str | Path) -> None:
        self._folder = tempfile.TemporaryDirectory()
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=self._folder.name
        )

    def run(self, table: Table, dataset: Dataset, **options: Any) -> Found:
        file = Path(self._folder.name) / f"{table.name}.tsv"
        if not file.exists():
            frame = descriptor_frame(dataset).assign(target=dataset.labels[table.target] * 1)
            frame.to_csv(file, sep="\t", index=False)
        job = table.options(table=str(file), width=BEAM_WIDTH, top=_TOP) | options
        assert self._process.stdin and self._process.stdout
        print(json.dumps(job), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        if not answer:
            raise SystemExit(f"A peer stopped on {table.name}; its message is above.")
        seconds, covers = json.loads(answer)
        return Found([mask_of(rows, dataset.rows) for rows in covers], seconds)

    def close(self) -> None:
        self._process.communicate()
        self._folder.cleanup()


def _run_jar(
    jar: Path, template: Path, changes: Mapping[str, Any], dataset: Dataset, labels: list[str]
) -> tuple[str, Found]:
    """Runs one of G. Bosc's programs on its own configuration file, with some values changed."""
    values = dict(re.findall(r"^(\w+) = (.*)$", template.read_text(), re.MULTILINE))
    values |= {"attrFile": "columns.tsv", "targetFile": "labels.tsv", "objectFile": "rows.txt"}
    values |= {"resultFolderName": "run", **changes}
    names = {f"label{place}x": label for place, label in enumerate(labels)}
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        descriptor_frame(dataset).to_csv(folder / "columns.tsv", sep="\t", index=False)
        flags = pd.DataFrame({name: dataset.labels[label] * 1 for name, label in names.items()})
        flags.to_csv(folder / "labels.tsv", sep="\t", index=False)
        np.savetxt(folder / "rows.txt", np.arange(dataset.rows) + 1, fmt="%d")
        (folder / "run.conf").write_text("".join(f"{k} = {v}\n" for k, v in values.items()))
        before = _children_seconds()
        printed = subprocess.check_output(["java", "-jar", jar, "run.conf"], cwd=folder, text=True)
        seconds = _children_seconds() - before
        (results,) = folder.glob("results/run/*")
        supports = (results / "support.log").read_text().splitlines()
        _, *rules = (results / "result.log").read_text().splitlines()
    covers = [mask_of((int(row) - 1 for row in line.split()), dataset.rows) for line in supports]
    sets = [frozenset(names[name] for name in re.findall(r"label\d+x", rule)) for rule in rules]
    return printed, Found(covers, seconds, sets)


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def mcts4dm(home: Path, table: Table, dataset: Dataset) -> Found:
    """The thesis's settings. The time is that of its iterations alone, from the laps it prints."""
    changes = {
        "attrType": "Nominal" if table.categorical else "Numeric",
        "measure": table.measure,
        "minSupp": table.min_support,
        "maxLength": MAX_CONDITIONS,
        "nbIter": THESIS_ITERATIONS,
        "maxRedundancy": 0.5,
        "refineRollOut": "Direct" if table.categorical else "Large",
        "jumpingLarge": 30,
        "topKRollOut": 1,  # it takes the size of its memory from this one
    }
    printed, found = _run_jar(
        home / "MCTS4DM.jar", home / "parameters.conf", changes, dataset, [table.target]
    )
    laps = re.findall(r"(\d+) iterations in (\d+) ms", printed)
    seconds = sum(int(lap) for _, lap in laps) / 1000
    return Found(found.covers, seconds, iterations=int(laps[-1][0]))


def elmmut(home: Path, dataset: Dataset, x_beta: float, l_beta: float) -> Found:
    """The authors' beam. It logs whole seconds only, so the time is that of its process."""
    changes = {
        "measure": "RelativeFBeta",
        "xBeta": x_beta,
        "lBeta": l_beta,
        "minSupp": LABEL_SET_TASK["min_support"],
        "maxSupp": dataset.rows,
        "maxLength": LABEL_SET_TASK["max_conditions"],
        "maxOutput": LABEL_SET_TASK["top"],
        "beamWidth": BEAM_WIDTH,
        "maxRedundancy": 1.4,
    }
    beam = home / "jars" / "BEAM"
    labels = list(dataset.labels)
    return _run_jar(beam / "ELMMut.jar", beam / "conf.template", changes, dataset, labels)[1]
