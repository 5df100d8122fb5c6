"""One name for each team: spellings that are surely the same are merged, and near ones are offered."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations
from typing import Self

import numpy as np
import pandas as pd

from ...basics import Dates, Floats, Ints, TouchlineError
from ...basics.text import fold
from ...basics.vocabulary import SIDES
from ...clubs import aliases
from ...clubs.index import TeamIndex
from ...clubs.likeness import look_alike, words
from ...matches import MAX_TEAMS, Matches
from ..cells import arrays, reworded
from ..problems import Log, quoted, some

_DISAGREEMENT = 0.2  # the share of days on which two sources may differ about one team, through rearranged matches
MOST_NAMES = 2 * MAX_TEAMS  # before spellings are merged
_COMMON = 50  # a word that this many names share, such as "United", is no sign of one team


@dataclass(frozen=True)
class Diary:
    """Who played whom and when, to tell whether two names can be one team."""

    sides: Ints
    goals: Floats
    date: Dates
    file: Ints

    @classmethod
    def of(cls, rows: pd.DataFrame) -> Self:
        return cls(sides_of(rows), np.array(arrays(rows, "home_goals", "away_goals")), *arrays(rows, "date", "file"))

    def meet(self, one: int, other: int) -> bool:
        return bool(np.isin(self.sides, (one, other)).all(0).any())

    def apart(self, one: int, other: int) -> bool:
        """Whether two teams meet, or have different matches on the same days.

        Two sources that list one match agree on its score, though they may spell the opponent differently.
        """
        either = (self.sides == one) | (self.sides == other)
        side, row = np.nonzero(either & ~np.isnat(self.date))
        first = self.sides[side, row] == one
        _, here, there = np.intersect1d(self.date[row[first]], self.date[row[~first]], return_indices=True)
        facts = np.vstack([side, self.goals[:, row], self.sides[1 - side, row], self.file[row]])
        differs = abs(facts[:, first][:, here] - facts[:, ~first][:, there]) > 0
        clash = differs[:3].any(0) | (differs[3] & ~differs[4])
        return self.meet(one, other) or bool(clash.sum() > _DISAGREEMENT * len(clash))


def unify(rows: pd.DataFrame, log: Log) -> None:
    """Give each team one name, and add the column `pair`, which numbers each pairing of a host and a visitor."""
    written = _number(rows)
    now = {name: name for name in written}

    def rename(renamed: dict[str, str], why: str) -> None:
        if renamed:
            for side in SIDES:
                rows[side] = reworded(rows[side], lambda name: renamed.get(name, name))
            now.update({name: renamed.get(current, current) for name, current in now.items()})
            log.say(f"{why}: {some(sorted(f'{quoted(old)} is {quoted(new)}' for old, new in renamed.items()))}.")
            _number(rows)

    rename(_commonest(rows, written, fold), "Names that differ only in case, spaces or accents are one team")
    names = sorted(set(now.values()))
    rename(_commonest(rows, names, _without_fc), 'Names that differ only by "FC" or "AFC" are one team')
    index, folded = TeamIndex(written), set(map(fold, written))
    merges = [(old, new) for old, new in log.answers.merge if fold(old) in folded or fold(new) not in folded]
    for old, _ in set(log.answers.merge) - set(merges):  # a newer copy of the file may have been corrected
        log.say(f"No team is called {quoted(old)}, so there is nothing to merge.")
    for old, new in merges:
        source, target = (now[index.resolve(name)] for name in (old, new))
        if source != target and rows[list(SIDES)].isin([source, target]).all(axis=1).any():
            raise TouchlineError(f"{quoted(old)} and {quoted(new)} play each other, so they cannot be one team.")
        rename({source: target} if source != target else {}, "As you asked")
    kept = [now[index.resolve(new)] for _, new in merges]
    rename(aliases.joins(rows, kept), "Some clubs go by several names, and each is read as one team")


def _number(rows: pd.DataFrame) -> list[str]:
    """Number the teams in the order of their names, and return those."""
    codes, names = pd.factorize(np.concatenate(arrays(rows, *SIDES)), sort=True)
    if len(names) > MOST_NAMES:
        raise TouchlineError(f"There are {len(names):,} team names, and the limit is {MAX_TEAMS:,} teams.")
    home, away = codes.reshape(2, -1)
    rows["pair"] = home * MOST_NAMES + away
    return names.tolist()


def sides_of(rows: pd.DataFrame) -> Ints:
    """The numbers of the home and the away teams, (2, rows)."""
    return np.array(np.divmod(rows["pair"].to_numpy(), MOST_NAMES))


def _without_fc(name: str) -> str:
    """A known club that has gained a "CF" is left to `aliases.joins`, so that it goes by its latest name."""
    return fold(name) if name.endswith("CF") and aliases.clubs_called(name) else aliases.without_fc(name)


def _commonest(rows: pd.DataFrame, names: list[str], key: Callable[[str], str]) -> dict[str, str]:
    """The most used spelling for each of the others that share its key. Ties go to mixed case, whatever the order."""
    spellings = defaultdict(list)
    renamed: dict[str, str] = {}
    for team, name in enumerate(names):
        spellings[key(name)].append(team)
    for teams in (teams for teams in spellings.values() if len(teams) > 1):
        diary = Diary.of(rows)
        are_two = diary.meet if key is fold else diary.apart
        if not any(are_two(*pair) for pair in combinations(teams, 2)):
            uses = np.bincount(diary.sides.ravel())
            best = max(teams, key=lambda team: (uses[team], not names[team].isupper(), not names[team].islower(), team))
            renamed |= {names[team]: names[best] for team in teams if team != best}
    return renamed


def near_names(matches: Matches) -> list[tuple[str, str]]:
    """Pairs of names that may be one team, the rarer first. They look alike, and never meet or play on one day."""
    names, sharing = matches.teams, defaultdict(set)
    for team, name in enumerate(names):
        initials = "".join(word[0] for word in words(name))  # QPR
        for start in (*(word[:3] for word in words(name)), initials, name[-3:]):
            sharing[start].add(team)
    pairs = {pair for teams in sharing.values() if len(teams) < _COMMON for pair in combinations(sorted(teams), 2)}
    diary = Diary(matches.sides, matches.goals, matches.date, file=matches.row)  # any two may be of two sources
    uses = np.bincount(matches.sides.ravel(), minlength=len(names))
    near = [(a, b) for a, b in sorted(pairs) if look_alike(names[a], names[b]) and not diary.apart(a, b)]
    clubs = aliases.clubs_of(names)
    near = [(a, b) for a, b in near if len({clubs.get(names[a]), clubs.get(names[b])} - {None}) < 2]  # not two known
    return [(names[a], names[b]) if uses[a] <= uses[b] else (names[b], names[a]) for a, b in near]
