"""Goals, cards and substitutions by the minute, joined to the matches that they belong to."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd

from ..basics import DATA, Bools, Floats, Ints, TouchlineError
from ..basics.text import counted
from ..basics.vocabulary import key
from ..clubs.index import TeamIndex
from ..matches import Matches
from ..reading.cells import as_text
from ..reading.files import Source
from ..reading.side import Columns
from . import clock

SAMPLE_EVENTS = DATA / "premier-league-events.csv"
GOAL, OWN_GOAL, YELLOW, RED, SUB = range(5)


@dataclass(frozen=True, eq=False)
class Events:
    """The events of those matches whose goals add up to their score."""

    history: Matches  # every match, as the past from which pre-match rates are learnt
    rows: Ints  # the rows of `history` that have events, rising
    table: pd.DataFrame  # match (into `rows`), when, side, kind, player, player_in; by match and then time
    notices: tuple[str, ...] = ()

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def matches(self) -> Matches:
        return self.history[self.rows]

    def __getitem__(self, run: slice) -> Self:
        """The events of a run of these matches."""
        first, end, _ = run.indices(len(self))
        table = self.table[self.table.match.between(first, end, "left")]
        return replace(self, rows=self.rows[run], table=table.assign(match=table.match - first))

    def count(self, kinds: tuple[int, ...], moments: Floats) -> Ints:
        return tally(self.table, kinds, len(self), moments)

    def score(self, moments: Floats) -> Ints:
        return self.count((GOAL, OWN_GOAL), moments)


def tally(table: pd.DataFrame, kinds: tuple[int, ...], matches: int, moments: Floats) -> Ints:
    """(2, matches, moments): how many events of these kinds each side has had by each of the rising moments."""
    table = table[table.kind.isin(kinds)]
    counts = np.zeros((2, matches, len(moments) + 1), np.int16)
    np.add.at(counts, (table.side, table.match, np.searchsorted(moments, table.when)), 1)
    return counts.cumsum(-1, dtype=np.int16)[..., :-1]


def read_events(source: Source, matches: Matches) -> Events:
    """Read one event a row. An own goal may be listed under either side, as long as the whole file does the same."""
    columns = Columns(source, "events")
    row, side = locate(columns, matches)
    kind = columns.codes("event", "event_kinds", "goal", "own_goal", "yellow", "red", "sub")
    table = pd.DataFrame({"match": row, "when": _moments(columns, kind >= 0), "side": side, "kind": kind})
    table = table.assign(player=columns.text("player").to_numpy(), player_in=columns.text("player_in").to_numpy())
    table = table[(row >= 0) & (kind >= 0) & ~columns.skipped]
    flipped = table.assign(side=table.side.where(table.kind != OWN_GOAL, 1 - table.side))
    table = max(table, flipped, key=lambda version: _adds_up(version, matches).sum())
    listed = np.bincount(table.match, minlength=len(matches)) > 0
    sound = _adds_up(table, matches) & ~matches.awarded
    kept = sound & (listed | _well_covered(listed, matches))
    if not kept.any():
        raise TouchlineError("No match in the results has events whose goals add up to its score.")
    others = ", ".join(columns.text("event")[kind < 0].unique()[:5])
    counts = {
        ("event", "events", "that cannot be read"): columns.skipped.sum(),
        ("event", "events", "of matches that are not among these results"): (row < 0).sum(),
        ("event", "events", f"other than goals, cards and substitutions ({others})"): (kind < 0).sum(),
        ("match", "matches", "whose goals do not add up to the score"): (listed & matches.played & ~sound).sum(),
        ("match", "matches", "with no result by the cut-off"): (listed & ~matches.played).sum(),
    }
    table = table[kept[table.match]].assign(match=lambda table: (kept.cumsum() - 1)[table.match])
    notices = tuple(
        f"Left out: {counted(count, *nouns)} {cause}." for (*nouns, cause), count in counts.items() if count
    )
    return Events(matches, np.flatnonzero(kept), table.sort_values(["match", "when"], ignore_index=True), notices)


def locate(columns: Columns, matches: Matches) -> tuple[Ints, Ints]:
    """For each row of a file, its row of `matches` or -1, and its side: 0 at home and 1 away."""
    ids = next((name for name in matches.other if key(name) in ("matchid", "gameid", "fixtureid", "id")), None)
    if ids and "match_id" in columns:
        ours = [matches.extras[ids].map(as_text)]
        theirs = [columns.text("match_id")]
    else:
        cause = (
            "must name each match: by a match_id column that the results also have, or by date, home and away columns"
        )
        columns.require("date", "home", "away", cause=cause)
        ours = [matches.day, *matches.sides]
        theirs = [columns.days("date"), _teams(columns.text("home"), matches), _teams(columns.text("away"), matches)]
    index = pd.MultiIndex.from_arrays(ours)
    single = np.flatnonzero(~index.duplicated(keep=False))
    row = np.r_[single, -1][index[single].get_indexer(pd.MultiIndex.from_arrays(theirs))]
    if (row < 0).all():
        raise TouchlineError(f"None of the matches in the {columns.what} file is in the results.")
    side = columns.codes("side", "sides", "home", "away")
    if (side < 0).any():
        named = _teams(columns.text("side"), matches) == matches.sides[:, row]
        side = np.select([side >= 0, *named], [side, 0, 1], -1)
    columns.refuse((side < 0) & (row >= 0), "side", "is not home, away or one of the match's teams")
    return row, side


def _teams(names: pd.Series, matches: Matches) -> Ints:
    clubs = TeamIndex(matches.teams).pair_off(names.unique())
    return pd.Index(matches.teams).get_indexer(names.map(clubs))


def _moments(columns: Columns, wanted: Bools) -> Floats:
    cells, texts = pd.factorize(columns.text("minute"))
    minute, added = texts.str.extract(f"^{clock.MINUTE}$").to_numpy(float)[cells].T
    added = np.nan_to_num(np.where(np.isnan(added) & (minute <= clock.FULL), columns.numbers("added_time"), added))
    when = clock.moment(np.maximum(minute, 1), added)  # nothing is known at kick-off, even a goal in "minute 0"
    columns.refuse(np.isnan(when) & wanted, "minute", "is not a time like 60 or 45+2")
    return when


def _adds_up(table: pd.DataFrame, matches: Matches) -> Bools:
    goals = table[table.kind <= OWN_GOAL]
    totals = np.bincount(goals.side * len(matches) + goals.match, minlength=2 * len(matches))
    return (totals.reshape(2, -1) == matches.goals).all(0)


def _well_covered(listed: Bools, matches: Matches) -> Bools:
    """A goalless match may have nothing to list. It counts where the file covers most of its league's season."""
    covered = pd.Series(listed).where(matches.played)
    return covered.groupby([matches.season, matches.competition]).transform("mean").to_numpy(float) > 0.5
