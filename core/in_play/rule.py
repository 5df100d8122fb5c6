"""The rule benchmark: back the better side, and think less of any side that is outscored or has a player sent off."""

import numpy as np

from ..basics import Floats, Ints
from .fit import log_edge

CLOSE_RATINGS = 0.5  # a gap in mean rating below which the rule says draw: about one match in fifteen
CLOSE_RATES = 0.05  # the same for the log ratio of the pre-match rates, which stands in where there are no ratings


def rule_picks(gap: Floats, rates: Floats, score: Ints, reds: Ints) -> Ints:
    """(matches, steps): 0 for a home win, 1 for a draw and 2 for an away win. `gap` is the ratings' gap at kick-off."""
    edge = np.where(np.isnan(gap), log_edge(rates) / CLOSE_RATES, gap / CLOSE_RATINGS)
    picks = [np.select([edge > 1, edge < -1], [0, 2], 1)]
    lead = score - score[::-1]
    outscored = (np.diff(lead) < 0) | (lead[..., 1:] < 0)  # in this quarter of an hour, or in the match so far
    sent_off = np.diff(reds) > 0
    home_setbacks, away_setbacks = outscored.astype(int) + sent_off
    for shift in (home_setbacks - away_setbacks).T:
        picks.append(np.clip(picks[-1] + shift, 0, 2))
    return np.stack(picks, -1)


def rule_chances(picks: Ints, past_picks: Ints, past_outcome: Ints) -> Floats:
    """Chances for the picks, so that they can be scored like the others: how such picks turned out at that step.

    A pick that was seldom right is still given the best chance, as it is the rule's answer.
    """
    step = np.arange(picks.shape[1])
    counts = np.ones((len(step), 3, 3))  # by step, pick and outcome
    np.add.at(counts, (step, past_picks, past_outcome[:, None]), 1)
    right = np.eye(3, dtype=bool)
    commonest_miss = np.where(right, 0, counts).max(-1, keepdims=True)
    counts = np.where(right, np.maximum(counts, 1.01 * commonest_miss), counts)
    shares = counts / counts.sum(-1, keepdims=True)
    return shares[step, picks]
