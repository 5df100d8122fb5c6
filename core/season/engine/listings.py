"""What has really happened in each stage, as frames to print."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
import pandas as pd

from ...basics import TouchlineError
from ...basics.text import find, fold
from .knockouts import UNDECIDED, RoundSoFar, Tie
from .layout import StageSoFar
from .tables import TableSoFar

_TIE_COLUMNS = ["stage", "tie", "team", "opponent", "score", "winner"]
_PLACED = {1: "Group winners", 2: "Runners-up", 3: "Third-placed", 4: "Fourth-placed"}


def stage_table(stages: Sequence[StageSoFar], name: str | None) -> pd.DataFrame:
    """The table of the stage or group that has this name, or whose name alone has these words."""
    all_tables = [stage for stage in stages if isinstance(stage, TableSoFar)]
    if name is None:
        begun = [table for table in all_tables if table.has_begun or table is all_tables[0]]
        return begun[-1].table() if begun else ties(stages)
    choices = tables(stages)
    groups = {group.name: partial(_group, table, group.name) for table in all_tables for group in table.stage.groups}
    exact = [own for own in (*choices, *groups) if _letters(own) == _letters(name)]
    alike = [own for own in choices if _letters(name) in _letters(own) or _letters(name).startswith(_letters(own))]
    found = exact[:1] or alike
    if len(found) != 1:
        found = [list(choices)[find(name, list(choices), "stage")]]
    return (groups | choices)[found[0]]()


def tables(stages: Sequence[StageSoFar]) -> dict[str, Callable[[], pd.DataFrame]]:
    found: dict[str, Callable[[], pd.DataFrame]] = {}
    for index, this in enumerate(stages):
        if isinstance(this, TableSoFar):
            found[this.stage.name] = partial(_table, this)
            for place in _places_compared(stages, index):
                found[_PLACED.get(place, f"Placed {place}")] = partial(_across_groups, this, place)
        else:
            found[this.stage.name] = partial(ties, [this])
    return found


def ties(stages: Sequence[StageSoFar]) -> pd.DataFrame:
    """A row for each known tie. `team` is at home in its first match, and the score has that team's goals first."""
    rows = [
        (this.stage.name, position + 1, *_tie_in_words(tie))
        for this in stages
        if isinstance(this, RoundSoFar)
        for position, tie in sorted(zip(this.positions, this.ties, strict=True), key=lambda placed: placed[0])
        if len(tie.matches)
    ]
    return pd.DataFrame(rows, columns=_TIE_COLUMNS)


def _tie_in_words(tie: Tie) -> tuple[str, str, str, str]:
    matches = tie.matches
    team, opponent = matches.sides[:, 0]
    scores = []
    for row in np.flatnonzero(matches.played):
        side = int(matches.sides[0, row] != team)
        ours, theirs = matches.final_goals[[side, 1 - side], row]
        score = f"{ours:.0f}-{theirs:.0f}" + (" aet" if matches.extra_time[row] else "")
        if not np.isnan(matches.shoot_out[row]):
            score += " (won on penalties)" if matches.shoot_out[row] == side else " (lost on penalties)"
        scores.append(score)
    first_won = tie.winner == tie.teams[int(tie.reversed[0])]
    winner = "" if tie.winner == UNDECIDED else matches.teams[team if first_won else opponent]
    return matches.teams[team], matches.teams[opponent], ", ".join(scores), winner


def _table(table: TableSoFar) -> pd.DataFrame:
    if table.group is None:
        raise TouchlineError(f'The stage "{table.stage.name}" has not begun.')
    return table.table()


def _group(table: TableSoFar, name: str) -> pd.DataFrame:
    whole = _table(table)
    return whole[whole["group"] == name].reset_index(drop=True)


def _places_compared(stages: Sequence[StageSoFar], table: int) -> list[int]:
    """The places of a table's groups from which only the best teams go through."""
    sources = [source for this in stages if isinstance(this, RoundSoFar) for source in this.sources]
    groups = len(getattr(stages[table], "sizes", ()))
    pooled = {source.numbers[0] for source in sources if source.stage == table and source.kind == "pooled"}
    best = [source.numbers for source in sources if source.stage == table and source.kind == "best"]
    return sorted(pooled | {place for count, place in best if count < groups})


def _across_groups(table: TableSoFar, place: int) -> pd.DataFrame:
    if table.group is None:
        return _table(table)
    standing = table.as_it_stands(np.random.default_rng(0))
    teams = standing.placed(place)[:, 0]
    records = standing.record[:, teams, 0].T.tolist()
    positions = [1 + sum(other > record for other in records) for record in records]
    compared = table.standings.iloc[teams].assign(position=positions)
    return compared.sort_values("position", kind="stable", ignore_index=True)


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, fold(name)))
