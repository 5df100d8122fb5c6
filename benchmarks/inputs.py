"""The four sizes of input on which every interface is timed. Nothing was tuned to them for speed."""

from pathlib import Path

import pandas as pd


def write_inputs(shared: Path, folder: Path) -> dict[str, Path]:
    """Each has fixtures left: the last 90 matches of the Premier League files lose their scores."""
    england = pd.read_csv(shared / "data/premier-league-1993-2024.csv", dtype=str)
    england.loc[england.index[-90:], ["home_goals", "away_goals"]] = ""
    england.tail(380).to_csv(folder / "one-season.csv", index=False)
    england[england.season != "1993/94"].to_csv(folder / "thirty-seasons.csv", index=False)
    return {
        "amateur": shared / "inputs/hard/amateur-typed.csv",
        "one season": folder / "one-season.csv",
        "thirty seasons": folder / "thirty-seasons.csv",
        "internationals": shared / "data/internationals.csv",
    }
