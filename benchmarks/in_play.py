"""The in-play models on five leagues, trained to 2016/17 and tested on 2017/18."""

from pathlib import Path

import pandas as pd

import core
from core.in_play.events import read_events
from core.in_play.lineups import read_lineups
from core.in_play.study import Study, study
from core.pre_match.squads.ratings import read_ratings

from .common import arguments, report

TESTED_FROM = "2017-07-01"


def with_shots_and_odds(shared: Path) -> pd.DataFrame:
    """The matches, joined to the league files. A club's name there is the one that most often shares its scores."""
    ours = pd.read_csv(shared / "data/inplay/matches.csv")
    theirs = pd.concat(map(pd.read_csv, (shared / "data/leagues").glob("*.csv"))).drop(columns="season")
    score = ["home_goals", "away_goals"]
    alike = ours.merge(theirs, on=["date", *score], suffixes=("_ours", ""))
    names = alike.groupby("home").home_ours.agg(lambda names: names.mode()[0])
    theirs = (
        theirs.assign(home=theirs.home.map(names)).drop(columns="away").drop_duplicates(["date", "home"], keep=False)
    )
    return ours.merge(theirs, "left", ["date", "home", *score])


def five_leagues(shared: Path, evidence: bool = False) -> Study:
    folder = shared / "data/inplay"
    ratings = read_ratings(shared / "data/player-ratings.csv")
    matches = core.read(with_shots_and_odds(shared) if evidence else folder / "matches.csv")
    events = read_events(folder / "events.csv", matches)
    lineups = read_lineups(folder / "lineups.csv", events, ratings)
    return study(events, lineups, TESTED_FROM, options=core.Options(ratings=ratings))


def agreement(prepared: Study, shared: Path) -> float:
    """How often the join by name finds the player that the file's own model-labelled `fifa_id` names."""
    ours = prepared.lineups.players.query("starter and found != ''")
    ours = ours.assign(match_id=prepared.events.matches.extras.match_id.to_numpy()[ours.match])
    theirs = pd.read_csv(shared / "data/inplay/lineups.csv").dropna(subset="fifa_id")
    both = ours.merge(theirs, on=["match_id", "player"])
    return (both.person.astype(float) == both.fifa_id).mean()


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--search", action="store_true", help="also compare sizes of network, on validation matches")
    parser.add_argument(
        "--evidence", action="store_true", help="learn pre-match rates from past shots, xG and odds too"
    )
    chosen = parser.parse_args()
    prepared = five_leagues(chosen.shared, chosen.evidence)
    print(
        *prepared.lineups.notices, f"{agreement(prepared, chosen.shared):.2%} of the joins agree with the file's ids."
    )
    results = prepared.run()
    report(f"Mean of the seven steps. {results.verdict()}", results.overall)
    for measure in ("accuracy", "rps", "calibration_error"):
        report(measure, results.by_step.pivot(index="model", columns="minute", values=measure).round(3).reset_index())
    if chosen.search:
        report("Sizes", prepared.search())


if __name__ == "__main__":
    main()
