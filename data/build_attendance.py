"""Rebuild simulated-attendance.csv: `python data/build_attendance.py`. Every club, result and crowd is made up."""

from pathlib import Path

import numpy as np
import pandas as pd

TOWNS = {
    "Alderwick": ("City", "Rovers"),
    "Brackenby": ("Town",),
    "Coldharrow": ("United",),
    "Dunmere": ("Athletic", "Wanderers"),
    "Eastmarch": ("Albion",),
    "Fernhollow": ("Town",),
    "Greyhaven": ("United",),
    "Highcombe": ("County",),
    "Ironmouth": ("Athletic",),
    "Kestrelby": ("Rangers",),
    "Larkmoor": ("Town",),
    "Millhithe": ("Rovers",),
    "Northwold": ("City",),
    "Otterfield": ("Albion",),
}
FIRST_SATURDAY = np.datetime64("2025-08-09")
ROUNDS_PLAYED = 24
WEEKDAY_EFFECTS = {-3: -0.25, -1: -0.1, 0: 0.0, 1: -0.05}  # in log crowd, by days from Saturday


def season(seed: int = 0) -> pd.DataFrame:
    """A double round-robin whose crowds follow the clubs, the day, derbies, the points so far and the rain."""
    rng = np.random.default_rng(seed)
    clubs = pd.DataFrame([(town, f"{town} {end}") for town in TOWNS for end in TOWNS[town]], columns=["town", "club"])
    count = len(clubs)
    quality, points = rng.normal(0, 0.2, count), np.zeros(count)
    support = np.log(12_000) + 1.5 * quality + rng.normal(0, 0.25, count)
    capacity = np.exp(support + rng.uniform(0.05, 0.6, count)).round(-2)
    rows = []
    for week in range(2 * (count - 1)):
        circle = np.r_[0, np.roll(np.arange(1, count), week)]
        sides = np.array([circle[: count // 2], circle[: count // 2 - 1 : -1]])[:: 1 if week % 2 else -1]
        home, away = sides
        days = rng.choice(list(WEEKDAY_EFFECTS), len(home), p=[0.15, 0.1, 0.55, 0.2])
        rain = (rng.exponential(5, len(home)) * (rng.random(len(home)) < 0.4)).round(1)
        demand = support[home] + 0.2 * (support[away] - support.mean()) + [WEEKDAY_EFFECTS[day] for day in days]
        demand += 0.3 * (clubs.town.to_numpy()[home] == clubs.town.to_numpy()[away]) + 0.15 * (week < 2)
        demand += 0.01 * (points[home] - points.mean()) - 0.015 * rain + rng.normal(0, 0.06, len(home))
        crowd = np.minimum(np.exp(demand), capacity[home] * rng.uniform(0.985, 1, len(home))).round()
        goals = rng.poisson(np.exp([[0.4], [0.15]] + quality[sides] - quality[sides[::-1]]))
        points[sides] += 3 * (goals > goals[::-1]) + (goals == goals[::-1])
        after = {"home_goals": goals[0], "away_goals": goals[1], "attendance": crowd, "Rain (mm)": rain}
        before = {
            "competition": "Simulated league",
            "date": FIRST_SATURDAY + (7 * week + days) * np.timedelta64(1, "D"),
            "home": clubs.club.to_numpy()[home],
            "away": clubs.club.to_numpy()[away],
            "city": clubs.town.to_numpy()[home],
            "capacity": capacity[home],
        }
        rows.append(pd.DataFrame(before | after if week < ROUNDS_PLAYED else before))
    games = pd.concat(rows).sort_values(["date", "home"], ignore_index=True)
    games.loc[100, "attendance"] = 0  # one game behind closed doors
    return games.convert_dtypes()


if __name__ == "__main__":
    season().to_csv(Path(__file__).with_name("simulated-attendance.csv"), index=False, lineterminator="\n")
