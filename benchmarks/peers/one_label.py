"""The comparisons on one target label."""

from collections.abc import Iterator
from statistics import geometric_mean

from benchmarks.peers.contest import Contest
from benchmarks.peers.programs import BEAM_WIDTH, THESIS_ITERATIONS
from benchmarks.peers.scoring import Found, found_from
from benchmarks.report import Row, duration, judged, times
from benchmarks.timing import fastest, run_search

# Equal counts can give qualities that differ in the last bits.
ROUNDING = 1e-12
_HALF_DIGIT = 5e-5  # records are kept to four decimals
_PATIENCE_SECONDS = 2


def _quality_and_time(contest: Contest, found: Found) -> str:
    return f"{contest.best(found):.4f} in {duration(found.seconds)}"


def best_rule(contests: list[Contest]) -> Iterator[Row]:
    """Best rule after 1 s of the default MCTS

    Floor: no lower than any peer, within 1% of the best known; 10 distinct rules on wide tables.
    """
    for contest in contests:
        table, ours = contest.table, contest.one_second()
        peers = {
            "MCTS4DM": contest.mcts4dm,
            "SubDisc": contest.subdisc,
            "subgroup-web": contest.subgroup_web,
        }
        theirs = {name: contest.best(found) for name, found in peers.items() if found}
        floor = max([0.99 * table.best_known, table.peer_record - _HALF_DIGIT, *theirs.values()])
        best, distinct = contest.best(ours), len(contest.diverse(ours))
        yield {
            "Table": table.name,
            "Scenthound": judged(f"{best:.4f}", best >= floor - ROUNDING),
            **{name: f"{value:.4f}" for name, value in theirs.items()},
            "Peers' record": f"{table.peer_record:.4f}",
            "Best known": f"{table.best_known:.4f}",
            "Distinct rules": judged(str(distinct), distinct >= 10 or not table.wide),
        }


def diverse_top(contests: list[Contest]) -> Iterator[Row]:
    """Diverse top 10 after 1 s

    Floor: 90% of the reference and 97% of MCTS4DM.
    """
    for contest in contests:
        table = contest.table
        ours = sum(contest.diverse(contest.one_second(keep_dominated=True))[:10]) / 10
        row = {"Table": table.name, "Scenthound": f"{ours:.4f}"}
        rivals = {"Reference": (table.diverse_reference, 0.90)}
        if contest.mcts4dm:
            rivals["MCTS4DM"] = (sum(contest.diverse(contest.mcts4dm)[:10]) / 10, 0.97)
        for name, (theirs, floor) in rivals.items():
            row[name] = f"{theirs:.4f}"
            row[f"Share of {name}"] = judged(f"{ours / theirs:.0%}", ours >= floor * theirs)
        yield row


def beam(contests: list[Contest]) -> Iterator[Row]:
    """Beam search

    Floor: quality no lower than SubDisc's, here or on record; 4× its speed on every table and
    10× in the geometric mean; 2× the speed of subgroup-web.
    """
    mean_floors = {"Against SubDisc": 10, "Against subgroup-web": 2}
    ratios: dict[str, list[float]] = {heading: [] for heading in mean_floors}
    for contest in contests:
        ours = contest.ours(algorithm="beam", beam_width=BEAM_WIDTH)
        today = contest.best(contest.subdisc) if contest.subdisc else 0
        behind = contest.best(ours) < max(
            today - ROUNDING, contest.table.subdisc_record - _HALF_DIGIT
        )
        row = {
            "Table": contest.table.name,
            "Scenthound": judged(_quality_and_time(contest, ours), not behind),
        }
        rivals = (("SubDisc", contest.subdisc, 4), ("subgroup-web", contest.subgroup_web, 2))
        for name, theirs, floor in rivals:
            if theirs:
                ratios[f"Against {name}"].append(ratio := theirs.seconds / ours.seconds)
                row[name] = _quality_and_time(contest, theirs)
                row[f"Against {name}"] = times(ratio, floor)
        yield row
    means = {
        heading: times(geometric_mean(values), mean_floors[heading])
        for heading, values in ratios.items()
        if values
    }
    if means:
        yield {"Table": "geometric mean", **means}


def thesis_preset(contests: list[Contest]) -> Iterator[Row]:
    """The thesis's policies, 50,000 iterations

    Floor: 10× the iterations per second of MCTS4DM.
    """
    for contest in contests:
        options = contest.table.options(preset="thesis", iterations=THESIS_ITERATIONS)
        run = run_search(contest.dataset, options)
        rate, best = (
            run.iterations / run.seconds,
            contest.best(found_from(run.rules, contest.dataset)),
        )
        row = {"Table": contest.table.name, "Scenthound": f"{best:.4f}, {rate:,.0f} a second"}
        if theirs := contest.mcts4dm:
            their_rate = theirs.iterations / theirs.seconds
            row["MCTS4DM"] = f"{contest.best(theirs):.4f}, {their_rate:,.0f} a second"
            row["Against MCTS4DM"] = times(rate / their_rate, 10)
        yield row


def _time_to_reach(contest: Contest, goal: float) -> Found:
    dataset = contest.dataset
    run = fastest(
        lambda: run_search(
            dataset,
            contest.table.options(),
            within=_PATIENCE_SECONDS,
            until=lambda rules: contest.best(found_from(rules[:1], dataset)) >= goal,
        )
    )
    return found_from(run.rules, dataset, run.seconds)


def time_to_quality(contests: list[Contest]) -> Iterator[Row]:
    """The default MCTS, until it matches MCTS4DM's best rule after 50,000 iterations

    Floor: 100× sooner.
    """
    for contest in contests:
        if theirs := contest.mcts4dm:
            goal = contest.best(theirs) - ROUNDING
            ours = _time_to_reach(contest, goal)
            reached = contest.best(ours) >= goal
            yield {
                "Table": contest.table.name,
                "Scenthound": judged(_quality_and_time(contest, ours), reached),
                "MCTS4DM": _quality_and_time(contest, theirs),
                "Sooner": times(theirs.seconds / ours.seconds, 100) if reached else None,
            }


def exact_top(contests: list[Contest]) -> Iterator[Row]:
    """Exact top 50, at most 3 conditions

    Floor: the same qualities for distinct covers, and 10× the speed of pysubgroup's Apriori.
    """
    task = {"max_conditions": 3, "top": 50}
    for contest in (each for each in contests if each.table.categorical):
        ours = contest.ours(algorithm="exhaustive", **task)
        row = {"Table": contest.table.name, "Scenthound": duration(ours.seconds)}
        peers = contest.peers
        rivals = (("pysubgroup", peers.pysubgroup, 10), ("subgroup-web", peers.subgroup_web, 0))
        for name, worker, floor in rivals:
            if worker:
                theirs = contest.theirs(worker, exact=True, **task)
                # The peers list every description of a cover, so theirs is the shorter list.
                wanted, got = (contest.diverse(each, overlap=1 - 1e-9) for each in (theirs, ours))
                same = [round(q, 9) for q in got[: len(wanted)]] == [round(q, 9) for q in wanted]
                verdict = f"{'same' if same else 'other'} top {len(wanted)}"
                row[name] = f"{duration(theirs.seconds)}, {judged(verdict, same)}"
                row[f"Against {name}"] = times(theirs.seconds / ours.seconds, floor)
        yield row
