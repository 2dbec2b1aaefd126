"""Runs SubDisc or pysubgroup. Started with the Python of the environment that has them."""

import json
import os
import sys
import time
from functools import cache
from typing import Any

import numpy as np
import pandas as pd

Job = dict[str, Any]
Answer = tuple[float, list[list[int]]]


@cache
def read(path: str) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", keep_default_na=False)


def subdisc(job: Job) -> Answer:
    import pysubdisc  # type: ignore[import-not-found]

    frame = read(job["table"])
    named = frame.assign(target=frame["target"].map({0: "no", 1: "yes"}))
    search = pysubdisc.singleNominalTarget(named, "target", "yes")
    search.qualityMeasure = {"wracc": "WRACC", "f1": "F_MEASURE"}[job["measure"]]
    search.qualityMeasureMinimum = 0
    search.searchStrategy = "BEAM"
    search.searchStrategyWidth = job["width"]
    search.searchDepth = job["max_conditions"]
    search.minimumCoverage = job["min_support"]
    search.maximumCoverageFraction = 1
    search.maximumSubgroups = job["top"]
    search.nrThreads = 1
    search.numericStrategy = job["strategy"]
    if job["strategy"] == "NUMERIC_INTERVALS":
        search.numericOperatorSetting = "INTERVALS"
        search.filterSubgroups = False
    started = time.process_time()
    search.run(verbose=False)
    seconds = time.process_time() - started
    members = [subgroup.getMembers() for subgroup in search._sd.getResult()]
    return seconds, [np.asarray(each.stream().toArray()).tolist() for each in members]


def pysubgroup(job: Job) -> Answer:
    import pysubgroup as ps  # type: ignore[import-not-found]

    frame = read(job["table"])
    started = time.process_time()
    task = ps.SubgroupDiscoveryTask(
        frame,
        ps.BinaryTarget("target", 1),
        ps.create_selectors(frame, nbins=10, intervals_only=False, ignore=["target"]),
        result_set_size=job["top"],
        depth=job["max_conditions"],
        qf=ps.WRAccQF(),
        constraints=[ps.MinSupportConstraint(job["min_support"])],
    )
    found = ps.Apriori().execute(task).to_descriptions()
    seconds = time.process_time() - started
    return seconds, [rule.covers(frame).nonzero()[0].tolist() for _, rule in found]


if __name__ == "__main__":
    # The peers print as they go, so the answers get standard output to themselves.
    answers = os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    peer = {"subdisc": subdisc, "pysubgroup": pysubgroup}[sys.argv[1]]
    for line in sys.stdin:
        print(json.dumps(peer(json.loads(line))), file=answers, flush=True)
