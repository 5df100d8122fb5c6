"""The in-play models on five leagues, trained to 2016/17 and tested on 2017/18."""

from pathlib import Path

import pandas as pd

import core
from core.in_play.events import read_events
from core.in_play.lineups import read_lineups
from core.in_play.study import Study, study
from core.squads import read_ratings

from .common import arguments, report

TESTED_FROM = "2017-07-01"


def five_leagues(shared: Path) -> Study:
    folder = shared / "data/inplay"
    ratings = read_ratings(shared / "data/player-ratings.csv")
    events = read_events(folder / "events.csv", core.read(folder / "matches.csv"))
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
    chosen = parser.parse_args()
    prepared = five_leagues(chosen.shared)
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
