"""The dynamic model's constants. `python -m benchmarks.tune` refits them.

They minimise the walk-forward error on five European leagues before July 2016. The three about xG come from 2016/17,
the first season that has it. Strengths are on the scale of log goals, and a drift is a variance gained in a year.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Constants:
    # How teams differ and change. Quality adds to a team's goals and takes from its opponent's; pace adds to both.
    quality_sd: float = 0.22
    pace_sd: float = 0.067
    quality_drift: float = 0.003
    pace_drift: float = 0.0008
    quality_summer: float = 0.004  # the variance gained between seasons
    pace_summer: float = 0.0015
    pace_kept: float = 0.75  # the share that lasts through a summer; all of the quality does
    form_sd: float = 0.065  # a passing part of quality
    pace_form_sd: float = 0.05
    form_days: float = 65  # in which it fades to 1/e

    # Teams new to a division.
    promotion_gap: float = 0.18  # below the division's mean quality, until the file shows otherwise
    newcomer_sd: float = 0.1
    returner_kept: float = 0.8  # the share of its old strength that a team brings back after a time away

    # The league.
    home_drift: float = 0.00006
    level_drift: float = 0.0006
    rho: float = -0.08  # Dixon and Coles's correction

    # Shots and xG. A weight is the number of goals a match that would tell as much.
    shots_weight: float = 5
    on_target_weight: float = 2
    shots_power: float = 0.6  # shots rise as the goal rate to this power
    chances_for_pace: float = 1.5  # scales the weights where they speak of pace
    goals_beside_chances: float = 0.9  # scales the weight of goals where there are shots or xG
    finishing_sd: float = 0.1  # how far a team's chances misjudge its quality
    style_sd: float = 0.065  # and its pace
    finishing_days: float = 830
    xg_weight: float = 2
    xg_power: float = 0.9
    shots_beside_xg: float = 0.6

    # The odds of matches already played.
    odds_sd: float = 0.06  # the noise in one match's implied supremacy
    odds_pace_sd: float = 0.09
    odds_stretch: float = 1.0  # the true supremacy for each unit that is implied
    play_beside_odds: float = 1.3  # scales the weights of goals and chances where there are odds
    reputation_sd: float = 0.045  # how far the market misjudges a team's quality
    pace_reputation_sd: float = 0.065
    reputation_days: float = 220
