"""Which of a format's stages a match is in, as far as its label says."""

import re
from collections.abc import Sequence

import numpy as np

from ...basics import Ints
from ...basics.text import fold
from ...matches import Matches
from ..engine.ties import BARRED, DESCRIBED, NAMED, UNSAID, pairings
from ..rules.stages import Knockout, Stage
from .named_rounds import FOR_A_PLACE, round_label, ties_by_name


def claims_on(matches: Matches, stages: Sequence[Stage]) -> Ints:
    """(stages, matches): BARRED, UNSAID, DESCRIBED or NAMED."""
    claims = np.full((len(stages), len(matches)), UNSAID)
    labels = np.array([round_label(stage) for stage in matches.stages], object)[matches.stage]
    for label in set(labels) - {""}:
        rows = labels == label
        is_a_tie = matches.knockout[rows].all()
        if is_a_tie and not _is_one_round(matches[rows], label):
            continue
        own = np.array(
            [_claim(label, stage) if isinstance(stage, Knockout) == is_a_tie else UNSAID for stage in stages]
        )
        if own.max() > UNSAID:
            # A play-off against relegation is a final of its own, and may be called so.
            may_share_it = np.array([getattr(stage, "prize", "") == "relegation" for stage in stages])
            own[(own < own.max()) & ~may_share_it] = BARRED
        claims[:, rows] = own[:, None]
    return claims


def _is_one_round(ties: Matches, label: str) -> bool:
    """Whether the ties can be one round's, as they cannot where "Finals" stands for all the play-offs."""
    count = len({pairing.teams for pairing in pairings(ties.sides)})
    return 2 * count == len(ties.present) and count <= (ties_by_name(label) or count)


def _claim(label: str, stage: Stage) -> int:
    if _letters(label) == _letters(stage.name):
        return NAMED
    if not isinstance(stage, Knockout):
        return UNSAID
    if FOR_A_PLACE.search(label):
        return DESCRIBED if stage.is_for_losers else UNSAID
    theirs, ours = (ties_by_name(re.sub(r"(?i)play-?offs? ", "", name)) for name in (label, stage.name))
    if theirs and ours:
        return DESCRIBED if theirs == ours else BARRED
    return UNSAID


def _letters(name: str) -> str:
    """What "Semifinals" and "Semi-final" have in common."""
    return "".join(filter(str.isalnum, fold(name))).removesuffix("s")
