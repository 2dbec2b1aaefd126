"""Beam search with exact best intervals and a diverse beam."""

import weakref
from collections import defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np

from scenthound_miners.arrays import Floats
from scenthound_miners.bias import DISLIKED, LIKED
from scenthound_miners.bits import unpack
from scenthound_miners.expansion import FIRST_PIECES, Shortlist, expand, polish_all
from scenthound_miners.finds import Finds, join, new_finds, rescore, take
from scenthound_miners.miner import PROPOSALS, STEP_EFFORT, Miner
from scenthound_miners.next_rules import seek_next_rules
from scenthound_miners.pool import Pool
from scenthound_miners.problem import Problem, bare_conclusions
from scenthound_miners.rule import RuleArray
from scenthound_miners.sifting import Shape

_LAYERS = 5
_CHILDREN = 4  # kept of a level, for each place in the beam
_POLISHED = 5  # rules of the last level
_NEXT_RULES_STEPS = 8  # after each later descent
_AVOIDED = 0.6  # what a positive counts as in a later descent, when a kept rule covers it


class Beam(Miner):
    """The first descent is a round a level; after it, each round is a whole fresh descent."""

    def __init__(self, problem: Problem, seed: int, width: int) -> None:
        super().__init__(problem, seed)
        self._width = width
        # Generators get a weak reference, which a bound method would undo: in a cycle, each of a
        # validation's searches would hold its index until the next collection.
        self._rounds = Beam._search(weakref.proxy(self), seed)

    def step(self) -> None:
        self._end_step(round_over=next(self._rounds))

    def _search(self, seed: int) -> Iterator[bool]:
        """Yields after each step whether it ended a round."""
        # Rules that were taken up may hold all that a first descent finds, so it ends no round.
        afresh = not len(self._stock)
        for level_over in Beam._descend(self, None):
            yield level_over and afresh
        kept = np.count_nonzero(self._pool.layers == 0)
        if kept < min(self.problem.limits.top, PROPOSALS) and not self._is_settled():
            # On a narrow table the descent ends in copies of one rule.
            self._seek_next_rules(min(STEP_EFFORT, int(self._work.effort[0]) // 2))
        self.budget_spent = afresh
        yield afresh
        random = np.random.default_rng(seed)
        while True:
            for _ in Beam._descend(self, self._away_from_kept(random)):
                yield False
            for _ in range(_NEXT_RULES_STEPS):
                yield False
                self._next_bias()
                self._seek_next_rules(STEP_EFFORT)
            self.budget_spent = True
            yield True

    def _is_settled(self) -> bool:
        """Whether a rule covers the one label's positives and no other row: it dominates all."""
        problem, facts = self.problem, self._pool.finds.facts
        if (
            self.guide
            or len(problem.labels) > 1
            or not problem.limits.drop_dominated
            or not len(facts)
        ):
            return False
        return bool(
            facts["support"][0] == facts["hits"][0] == np.bitwise_count(problem.labels).sum()
        )

    def _descend(self, row_shares: Floats | None) -> Iterator[bool]:
        """Yields between steps. Each step reads the bias anew, as feedback may have come."""
        limits = self.problem.limits
        members = np.array(bare_conclusions(self.problem))
        levels = limits.max_conditions + limits.max_labels - 1
        for level in range(1, levels + 1):
            scored_under, children = self.problem, []
            each = -(-_CHILDREN * max(self._width, limits.top) // len(members))
            while True:
                done, finds = self._expand(self._aimed(row_shares), members, max(each, _CHILDREN))
                members = members[done:]
                children.append(self._keep(finds, row_shares))
                if not len(members):
                    break
                yield False
            if self._is_settled():
                return
            candidates = join(children)
            if level == levels or not len(candidates.facts):
                break
            yield True
            if scored_under is not self.problem:
                candidates = rescore(self._aimed(row_shares), self._work, candidates.rules)
            members = np.concatenate([self._seeds, self._beam_of(candidates)])
            if not len(members):
                break
        yield from Beam._polish_best(self)

    def _beam_of(self, candidates: Finds) -> RuleArray:
        """Layers of rules unlike each other; where they run short, the best of any kind."""
        several = len(self.problem.labels) > 1
        layer_size = len(candidates.facts) if several else -(-self._width // _LAYERS)
        disliked = take(self._rated, self._rated.facts["opinion"] == DISLIKED)
        beam = Pool(Shape(_LAYERS, layer_size, self._width, False), disliked)
        beam.add(candidates)
        chosen = beam.layers.argsort(kind="stable")[len(disliked.facts) :]
        if several:
            # Conclusions take turns, or the easiest label would fill the beam.
            turns: defaultdict[int, Iterator[int]] = defaultdict(count)
            turn = [next(turns[each]) for each in beam.finds.facts["conclusion"][chosen].tolist()]
            chosen = chosen[np.argsort(turn, kind="stable")]
        return beam.finds.rules.take(chosen[: self._width], 0)

    def _expand(self, problem: Problem, members: RuleArray, each: int) -> tuple[int, Finds]:
        shortlist = Shortlist(
            np.empty(each),
            np.empty((each, 3), dtype=np.int64),
            np.empty((FIRST_PIECES + 1, 2), dtype=np.int64),
        )
        finds = new_finds(problem, each * len(members))
        done, found = expand(problem, self._work, members, STEP_EFFORT, shortlist, finds)
        self.iterations += done
        return done, take(finds, slice(found))

    def _polish_best(self) -> Iterator[bool]:
        kept = self._pool.first_layer()
        opinions = kept.facts["opinion"]
        members = np.concatenate([kept.rules[opinions == each][:_POLISHED] for each in (0, LIKED)])
        appeal = np.ones(len(self.problem.index.distinct))
        while len(members):
            yield False
            finds = new_finds(self.problem, len(members))
            done, found = polish_all(self.problem, self._work, members, STEP_EFFORT, appeal, finds)
            self._pool.add(take(finds, slice(found)))
            members = members[done:]

    def _seek_next_rules(self, effort: int) -> None:
        finds = new_finds(self.problem, 200)
        found = seek_next_rules(self.problem, self._work, self._standing(), effort, finds, 0)
        self._pool.add(take(finds, slice(found)))

    def _keep(self, finds: Finds, row_shares: Floats | None) -> Finds:
        plain = row_shares is None
        self._pool.add(finds if plain else rescore(self.problem, self._work, finds.rules))
        return finds

    def _away_from_kept(self, random: np.random.Generator) -> Floats:
        """What each row counts as in a descent that avoids a random half of the kept rules."""
        covers = self._pool.first_layer().covers
        avoided = covers[random.random(len(covers)) < 0.5]
        times_covered = unpack(avoided, self.problem.scoring.rows).sum(axis=0)
        return np.asarray(_AVOIDED ** (2 * times_covered / max(times_covered.max(), 1)))

    def _aimed(self, row_shares: Floats | None) -> Problem:
        if row_shares is None:
            return self.problem
        bias = self.problem.bias
        gains = bias.hit_gains * row_shares
        return self.problem._replace(bias=bias._replace(hit_gains=gains, weighs_rows=True))
