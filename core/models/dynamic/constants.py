"""The dynamic model's constants. `python -m benchmarks.tune` refits them.

They minimise the walk-forward error on five European leagues before July 2016. The three about xG come from 2016/17,
the first season that has it. Strengths are on the scale of log goals, and a drift is a variance gained in a year.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
    # How teams differ and change. Quality adds to a team's goals and takes from its opponent's; pace adds to both.
    quality_sd: float = 0.198
    pace_sd: float = 0.0629
    quality_drift: float = 0.00269
    pace_drift: float = 0.000627
    quality_summer: float = 0.00396  # the variance gained between seasons
    pace_summer: float = 0.00143
    pace_kept: float = 0.68  # the share that lasts through a summer; all of the quality does
    form_sd: float = 0.0713  # a passing part of quality
    pace_form_sd: float = 0.048
    form_days: float = 44.1  # in which it fades to 1/e

    # Teams new to a division.
    promotion_gap: float = 0.165  # below the division's mean quality, until the file shows otherwise
    newcomer_sd: float = 0.0999
    returner_days: float = 1500  # away from the division, in which the link to its old strength fades to 1/e

    # The league.
    home_drift: float = 0.000041
    level_drift: float = 0.000277
    rho: float = -0.0854  # Dixon and Coles's correction

    # Shots and xG. A weight is the number of goals a match that would tell as much.
    shots_weight: float = 7.04
    on_target_weight: float = 3.09
    shots_power: float = 0.501  # shots rise as the goal rate to this power
    chances_for_pace: float = 1.41  # scales the weights where they speak of pace
    goals_beside_chances: float = 0.701  # scales the weight of goals where there are shots or xG
    finishing_sd: float = 0.124  # how far a team's chances misjudge its quality
    style_sd: float = 0.0575  # and its pace
    finishing_days: float = 1030
    xg_weight: float = 1.96
    xg_power: float = 0.492
    shots_beside_xg: float = 0.595

    # The odds of matches already played.
    odds_sd: float = 0.061  # the noise in one match's implied supremacy
    odds_pace_sd: float = 0.0949
    odds_stretch: float = 1.01  # the true supremacy for each unit that is implied
    play_beside_odds: float = 2.72  # scales the weights of goals and chances where there are odds
    reputation_sd: float = 0.033  # how far the market misjudges a team's quality
    pace_reputation_sd: float = 0.0559
    reputation_days: float = 194


# Goals alone cannot tell passing form from lasting quality, so that file gets a simpler model with its own constants.
GOALS_ONLY = Constants(
    quality_sd=0.186,
    pace_sd=0.0484,
    quality_drift=0.00531,
    pace_drift=0.000521,
    quality_summer=0.00205,
    pace_summer=0.00107,
    pace_kept=0.722,
    form_sd=0,
    pace_form_sd=0.064,
    form_days=66.1,
    promotion_gap=0.174,
    newcomer_sd=0.103,
    returner_days=1500,
    home_drift=0.000049,
    level_drift=0.000185,
    rho=-0.0912,
)
