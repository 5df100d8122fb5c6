"""Promotion play-offs, as England runs them."""

import numpy as np

from ..types import Floats, Ints

_EXTRA_TIME = 1 / 3  # of a match


def play_off(seeds: Ints, rates: Floats, semi_final_legs: int, rng: np.random.Generator) -> Ints:
    """The winner in each season, given its teams in finishing order, (seeds, seasons).

    Each round pairs the best left with the worst, and the best get any byes. Earlier rounds are one match at the
    higher seed's ground, and the final is at a neutral one. `rates` is (2, draws, home, away), and season `s` uses
    draw `s % draws`.
    """
    draw = np.arange(seeds.shape[1]) % rates.shape[1]
    alive = np.indices(seeds.shape)[0]
    while len(alive) > 1:
        through = 1 << (len(alive) - 1).bit_length() - 1
        byes = 2 * through - len(alive)
        higher, lower = alive[byes:through], alive[: through - 1 : -1]
        one, other = (np.take_along_axis(seeds, side, 0) for side in (higher, lower))
        at_home, away = rates[:, draw, one, other], rates[::-1, draw, other, one]
        last_leg = np.sqrt(at_home * away) if through == 1 else at_home
        goals = rng.poisson(last_leg + away if through == 2 and semi_final_legs == 2 else last_leg)
        goals += (goals[0] == goals[1]) * rng.poisson(last_leg * _EXTRA_TIME)
        on_penalties = rng.random(higher.shape) - 0.5
        alive = np.sort(np.vstack([alive[:byes], np.where(goals[0] + on_penalties > goals[1], higher, lower)]), axis=0)
    return np.take_along_axis(seeds, alive, 0)[0]
