"""The season's simulated chances, each joined to its proof. Every page and download takes them from here."""

import pandas as pd

from ..season import Projection
from ..season.answers.bracket import paths
from ..season.answers.certainty import decided
from ..season.answers.clinching import Bounds
from ..season.answers.outlook import Outlook
from ..season.engine.outcomes import Outcome
from .colours import PALETTE
from .text import Chance, percent

_CONTENDER = 0.1  # a team is drawn if its chance was ever this high


def chances_of(projection: Projection, outcome: Outcome, bounds: Bounds) -> list[Chance]:
    """Each team's chance of an outcome, in the order of the season's names."""
    values, is_proved = projection.chance(outcome), decided(projection.season, outcome, bounds)
    supposing = "with these results" if projection.set_scores else ""
    return [Chance(value, proved, supposing) for value, proved in zip(values.tolist(), is_proved.tolist(), strict=True)]


def chances_by_points(futures: Outlook, projection: Projection, bounds: Bounds) -> pd.DataFrame:
    """A column of one team's chances for each target, by its final points. What is proved holds on any total."""
    by_points = futures.by_points()
    for target in projection.season.targets:
        proved = chances_of(projection, target, bounds)[futures.team].proved
        by_points[target.name] = [Chance(value, proved) for value in by_points[target.name]]
    return by_points


def chances_by_week(weeks: pd.DataFrame, outcome: Outcome) -> pd.DataFrame:
    """A column of chances for each team, from the rows of a race. The index is the date, or the number of results."""
    when = "date" if weeks.date.notna().all() else "results"
    own = weeks[weeks.zone == outcome.name].drop_duplicates([when, "team"], keep="last")
    own = own.assign(chance=list(map(Chance, own.chance, own.proved, strict=True)))
    return own.pivot(index=when, columns="team", values="chance")


def bracket_in_words(projection: Projection, bounds: Bounds) -> pd.DataFrame:
    """The projection's `bracket`, in which a team reads 100% wherever the picture has it sure of its slot."""
    rounds = [this for path in paths(projection, bounds) for this in path.rounds]
    slots = [(this.name, slot) for this in rounds for tie in this.ties for slot in tie.slots]
    sure = {(stage, projection.season.names[slot.teams[0]]) for stage, slot in slots if slot.is_sure}
    rows = projection.bracket()
    chances = [Chance(row.chance, row.known or (row.stage, row.team) in sure) for row in rows.itertuples()]
    return rows.assign(chance=list(map(percent, chances)))


def contenders(chances: pd.DataFrame) -> list[str]:
    """The teams of a race that are worth a line in its chart."""
    values = values_of(chances)
    peak = values.max()
    weights = (values.mean() + values.iloc[-1])[peak >= min(_CONTENDER, peak.max())]
    return list(weights.nlargest(len(PALETTE)).index)


def values_of(chances: pd.DataFrame) -> pd.DataFrame:
    return chances.map(lambda chance: chance.value, na_action="ignore")


def words_of(chances: pd.DataFrame) -> pd.DataFrame:
    return chances.map(percent, na_action="ignore")
