"""Chooses, from many priced rules, the few whose union is worth most."""

from typing import NamedTuple

from scenthound_miners.arrays import Bits, Floats, Ints
from scenthound_miners.bits import count, popcount
from scenthound_miners.jit import kernel, routine

NO_RULE = -1
# Mined rules lose more recall than precision on new rows, so a false alarm counts less than a miss.
FALSE_ALARM = 0.8
_GAIN = 1e-9


class Offer(NamedTuple):
    covers: Bits  # (rules, words)
    prices: Floats  # (rules,) in units of F1; infinite for a rule that is not allowed
    positives: Bits  # among the rows that count, as is the next
    negatives: Bits
    union: Bits  # scratch


@routine
def _best_for(offer: Offer, members: Ints, place: int) -> tuple[int, float]:
    """The best rule for this place beside the other members, and the union's worth with it."""
    union, spent, positives = offer.union, 0.0, count(offer.positives)
    for word in range(len(union)):
        union[word] = 0
    for other in range(len(members)):
        if other != place and members[other] != NO_RULE:
            spent += offer.prices[members[other]]
            for word in range(len(union)):
                union[word] |= offer.covers[members[other], word]
    best, most = NO_RULE, -1e9
    for rule in range(len(offer.prices)):
        if 1 - spent - offer.prices[rule] <= most:
            continue
        cover, hits, alarms = offer.covers[rule], 0, 0
        for word in range(len(union)):
            hits += popcount((union[word] | cover[word]) & offer.positives[word])
            alarms += popcount((union[word] | cover[word]) & offer.negatives[word])
        worth = 2 * hits / (hits + FALSE_ALARM * alarms + positives) - spent - offer.prices[rule]
        if worth > most:
            best, most = rule, worth
    return best, most


@kernel
def unite(offer: Offer, unions: Ints) -> None:
    """Row k of `unions`, which comes full of NO_RULE, gets a union of at most k + 1 rules.

    Each adds the best rule to the row above, and then swaps rules for as long as that helps.
    """
    worth = -1e8
    for size in range(len(unions)):
        members, trial_worth, place, idle = unions[size], -1e8, size, 0
        for earlier in range(size):
            members[earlier] = unions[size - 1, earlier]
        while idle <= size:
            rule, with_rule = _best_for(offer, members, place)
            if with_rule > trial_worth + _GAIN:
                members[place], trial_worth, idle = rule, with_rule, 0
            place, idle = (place + 1) % (size + 1), idle + 1
        if trial_worth > worth + _GAIN:
            worth = trial_worth
        elif size:
            for place in range(size + 1):
                members[place] = unions[size - 1, place]
