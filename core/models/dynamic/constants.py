"""The dynamic model's constants. `python -m benchmarks.tune` refits them.

They minimise the walk-forward error on five European leagues before July 2016. The three about xG come from 2016/17,
the first season that has it. Strengths are on the scale of log goals, and a drift is a variance gained in a year.
"""

from dataclasses import dataclass

YEAR = 365  # days


@dataclass(frozen=True)
class FilterConstants:
    # How teams differ and change. Quality adds to a team's goals and takes from its opponent's; pace adds to both.
    quality_sd: float = 0.202
    pace_sd: float = 0.0624
    quality_drift: float = 0.0025
    pace_drift: float = 0.000541
    quality_summer: float = 0.00408  # the variance gained between seasons
    pace_summer: float = 0.00143
    pace_kept: float = 0.682  # the share that lasts through a summer; all of the quality does
    form_sd: float = 0.0706  # a passing part of quality
    pace_form_sd: float = 0.0453
    form_days: float = 45.7  # in which it fades to 1/e

    # Teams new to a division.
    promotion_gap: float = 0.166  # below the division's mean quality, until the file shows otherwise
    relegation_gap: float = 0.12  # above it, for a team that came down
    newcomer_sd: float = 0.105
    returner_days: float = 5490  # away from the division, in which the link to its old strength fades to 1/e
    mover_kept: float = 0.5  # the share of its strength that a team brings from another division of the file
    mover_sd: float = 0.12  # how far that strength is from a usual newcomer's

    # How divisions differ. These, and the next two, are round figures: see docs/accuracy.md.
    division_sd: float = 0.15
    division_drift: float = 0.001
    division_pace_sd: float = 0.045
    division_home_sd: float = 0.02  # each side adds this to the supremacy, so the home advantage has four times it

    # Teams outside leagues, such as nations.
    ground_sd: float = 0.05  # a team's own home advantage, on the scale of `division_home_sd`
    ground_drift: float = 0.00001  # the variance that it gains in a match

    # The league.
    home_drift: float = 0.000034
    level_drift: float = 0.000174
    rho: float = -0.0854  # Dixon and Coles's correction, with which past odds are read as goal rates
    narrowing: float = 0.2  # the shape of `CloseScores`. Surer rates leave less surprise in the margin

    # Shots and xG. A weight is the number of goals a match that would tell as much.
    shots_weight: float = 6.65
    on_target_weight: float = 3
    shots_power: float = 0.531  # shots rise as the goal rate to this power
    chances_for_pace: float = 1.39  # scales the weights where they speak of pace
    goals_beside_chances: float = 0.748  # scales the weight of goals where there are shots or xG
    finishing_sd: float = 0.114  # how far a team's chances misjudge its quality
    style_sd: float = 0.0518  # and its pace
    finishing_days: float = 1060
    xg_weight: float = 2.3
    xg_power: float = 0.412
    shots_beside_xg: float = 0.567

    # The odds of matches already played.
    odds_sd: float = 0.0597  # the noise in one match's implied supremacy
    odds_pace_sd: float = 0.0847
    odds_stretch: float = 1  # the true supremacy for each unit that is implied
    play_beside_odds: float = 3.06  # scales the weights of goals and chances where there are odds
    reputation_sd: float = 0.029  # how far the market misjudges a team's quality
    pace_reputation_sd: float = 0.0491
    reputation_days: float = 180


# Goals alone cannot tell passing form from lasting quality, nor pin these down. They are the round figures of an early
# prototype, kept because refitting them does no better in cross-validation on the seasons before July 2016.
WITHOUT_FORM = FilterConstants(
    quality_sd=0.22,
    pace_sd=0.07,
    quality_drift=0.004,
    quality_summer=0.003,  # but for this, whose lower value there forecasts as well and gives truer ranges
    form_sd=0,
    pace_form_sd=0,
    promotion_gap=0.2,
    newcomer_sd=0.126,
    returner_days=365,
    narrowing=0.11,
)
