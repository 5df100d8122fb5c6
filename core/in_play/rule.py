"""The rule benchmark: back the better side, and think less of any side that is outscored or has a player sent off."""

import numpy as np

from ..types import Floats, Ints

CLOSE_RATINGS = 0.5  # a gap in mean rating below which the rule says draw: about one match in fifteen
CLOSE_RATES = 0.05  # the same for the log ratio of the pre-match rates, which stands in where there are no ratings


def rule_picks(gap: Floats, rates: Floats, score: Ints, reds: Ints) -> Ints:
    """(matches, steps): 0 for a home win, 1 for a draw and 2 for an away win. `gap` is the ratings' gap at kick-off."""
    edge = np.where(np.isnan(gap), np.log(rates[0].clip(0.1) / rates[1].clip(0.1)) / CLOSE_RATES, gap / CLOSE_RATINGS)
    picks = [1 - np.sign(edge).astype(int) * (abs(edge) > 1)]
    lead = score - score[::-1]
    outscored = (np.diff(lead) < 0) | (lead[..., 1:] < 0)  # in this quarter of an hour, or in the match so far
    for home, away in np.moveaxis(outscored * 1 + (np.diff(reds) > 0), -1, 0):
        picks.append(np.clip(picks[-1] + home - away, 0, 2))
    return np.stack(picks, -1)


def rule_chances(picks: Ints, past_picks: Ints, past_outcome: Ints) -> Floats:
    """Chances for the picks, so that they can be scored like the others: how such picks turned out at that step.

    A pick that was seldom right is still given the best chance, as it is the rule's answer.
    """
    step = np.arange(picks.shape[1])
    counts = np.ones((len(step), 3, 3))
    np.add.at(counts, (step, past_picks, past_outcome[:, None]), 1)
    counts = np.maximum(counts, np.eye(3) * 1.01 * (counts * (1 - np.eye(3))).max(-1, keepdims=True))
    return (counts / counts.sum(-1, keepdims=True))[step, picks]
