"""The chances of reaching each round, from the eve of the World Cups of 2018 and 2022, beside FiveThirtyEight's."""

from pathlib import Path

import pandas as pd

from core import Analysis, CutOff, League
from core.clubs.index import TeamIndex
from core.reading import opened

from .common import arguments, report

ROUNDS = ("round_of_16", "quarter_final", "semi_final", "final", "champion")
EVES = {"2018": "2018-06-13", "2022": "2022-11-19"}
SIMULATIONS = 100_000


def on_the_eve(shared: Path, eve: str) -> Analysis:
    tournament = opened(shared / f"data/formats/world-cup-{eve[:4]}.json")
    league = League("World Cup", (tournament,), history=(opened(shared / "data/internationals.csv"),))
    analysis = Analysis(league, CutOff(until=eve))
    assert not analysis.season.matches.played.any()
    return analysis


def brier(chances: pd.DataFrame, real: pd.DataFrame) -> float:
    """The mean squared error over every team and round."""
    forecast = chances[[f"p_{name}" for name in ROUNDS]].to_numpy()
    happened = real[[f"did_{name}" for name in ROUNDS]].to_numpy()
    return float(((forecast - happened) ** 2).mean())


def main() -> None:
    shared = arguments(__doc__).parse_args().shared
    published = pd.read_csv(shared / "data/peers/fivethirtyeight-world-cups.csv")
    rows = []
    for day, theirs in published.groupby("date"):
        year = str(day)[:4]
        ours = on_the_eve(shared, EVES[year]).projection(simulations=SIMULATIONS).table().set_index("team")
        ours = ours.loc[[TeamIndex(ours.index).resolve(team) for team in theirs.team]]
        rows.append({"World Cup": year, "Touchline": brier(ours, theirs), "FiveThirtyEight": brier(theirs, theirs)})
    both = pd.DataFrame(rows).drop(columns="World Cup").mean()
    report("Brier score over five rounds", [*rows, {"World Cup": "both", **both}])


if __name__ == "__main__":
    main()
