"""One mining session with a simulated expert, and the unguided one that it is held against."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Literal, NamedTuple

import numpy as np

from benchmarks.planted import jaccard
from benchmarks.steering.tastes import Likes
from scenthound.analysis.feedback import Rating
from scenthound.analysis.rules import Rule
from scenthound.analysis.search import Search
from scenthound.analysis.settings import Settings
from scenthound.datasets.dataset import Dataset, Mask
from scenthound.sessions.actions import Action
from scenthound.sessions.session import MiningSession

ROUNDS, RATINGS, WRONG = 5, 10, 0.1
_OVERLAP = 0.5
WIDE_TOP = 100  # an unguided search then keeps 400 rules, plenty for a re-ranking to choose from


class Round(NamedTuple):
    proposals: list[Rule]
    seen: list[Rule]  # the proposals and the result
    seconds: float = 0.0  # from the last click before it to its proposals


class Control(NamedTuple):
    rounds: list[Round]
    search: Search


def distinct(rules: Iterable[Rule], dataset: Dataset) -> Iterator[Rule]:
    """Leaves out each rule that is a near copy of an earlier one."""
    covers: dict[tuple[str, ...], list[Mask]] = {}
    for rule in rules:
        cover, rivals = rule.matches(dataset), covers.setdefault(rule.labels, [])
        if all(jaccard(cover, rival) <= _OVERLAP for rival in rivals):
            rivals.append(cover)
            yield rule


def _clicks(likes: Likes, seed: int) -> Callable[[Rule], Literal["like", "dislike"]]:
    """The expert gives no reasons, and now and then presses the wrong button."""
    random = np.random.default_rng(seed)
    return lambda rule: "like" if likes(rule) != (random.random() < WRONG) else "dislike"


def guided(dataset: Dataset, settings: Settings, likes: Likes) -> Iterator[Round]:
    session, click = MiningSession.start(dataset, settings), _clicks(likes, settings.seed)
    clicked, frame = time.perf_counter(), session.frame
    for number in range(ROUNDS):
        # The last round's ratings would come too late to change anything that is measured.
        for rule in frame.proposals:
            clicked = time.perf_counter()
            session.act(Action(type=click(rule), rule_id=rule.id))
        if number:
            session.act(Action(type="resume"))
        frame = session.run()
        seconds = time.perf_counter() - clicked
        yield Round(list(frame.proposals), [*frame.proposals, *frame.rules], seconds)


def unguided(dataset: Dataset, settings: Settings, top: int = WIDE_TOP) -> Control:
    """Nobody clicks. Each round offers the best ten rules unlike those offered before."""
    session = MiningSession.start(dataset, settings.model_copy(update={"top": top}))
    offered: list[Rule] = []
    rounds = []
    for _ in range(ROUNDS):
        found = distinct([*offered, *session.run().rules], dataset)
        proposals = list(islice(found, len(offered), len(offered) + RATINGS))
        offered += proposals
        rounds.append(Round(proposals, proposals))
        session.act(Action(type="resume"))
    return Control(rounds, session.search)


def reranked(finished: Search, likes: Likes) -> Iterator[Round]:
    """The same expert and the same preference model, on a search that takes no further step."""
    click = _clicks(likes, finished.task.settings.seed)
    ratings: list[Rating] = []
    for _ in range(ROUNDS):
        finished.steer(ratings)
        proposals = finished.proposals()
        result = map(finished.space.rule, finished.miner.rules(Settings().top))
        yield Round(proposals, [*proposals, *result])
        ratings += [Rating(type=click(rule), rule=rule) for rule in proposals]


def share_liked(rounds: list[Round], likes: Likes) -> float:
    """A place that stayed empty counts as not liked."""
    return sum(likes(rule) for each in rounds for rule in each.proposals) / (RATINGS * len(rounds))


def best_liked(rounds: list[Round], likes: Likes, dataset: Dataset) -> float:
    """The mean quality of the ten best liked rules unlike each other; a missing one is 0."""
    seen = {rule.id: rule for each in rounds for rule in each.seen}.values()
    best = distinct(filter(likes, sorted(seen, key=lambda rule: -rule.quality)), dataset)
    return sum(rule.quality for rule in islice(best, 10)) / 10
