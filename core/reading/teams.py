"""One name for each team: spellings that are surely the same are merged, and near ones are offered."""

import re
from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd

from ..errors import TouchlineError
from ..matches import MAX_TEAMS, Matches
from ..names import find, fold
from ..types import Ints
from .column import Column
from .problems import Log, quoted, some
from .rows import Rows
from .vocabulary import words_of

_CLUB = re.compile(r"^A?\.?F\.?C\.?\s+|\s+A?\.?F\.?C\.?$", re.IGNORECASE)
_TYPO = 88  # similarity out of 100: one slip in a name of six letters or more
_DISAGREEMENT = 0.2  # the share of days on which two sources may differ about one team, through rearranged matches
_COMMON = 50  # a word that this many names share, such as "United", is no sign of one team


def unify(rows: Rows, merge: Mapping[str, str], log: Log) -> None:
    """Give each team one name, and number the teams in the order of their names."""
    names, sides = rows.teams.values, rows.sides
    uses = np.bincount(sides.ravel())
    if len(names) > 2 * MAX_TEAMS:
        raise TouchlineError(f"There are {len(names):,} team names, and the limit is {MAX_TEAMS:,} teams.")
    team = _commonest([fold(name) for name in names], names, uses)
    _report(names, np.arange(len(names)), team, "in case, spaces or accents", log)
    uses = np.bincount(team, uses, len(names))
    club = _commonest([fold(_CLUB.sub("", names[index])) for index in team], names, uses)
    for group in np.unique(club[club != team]):
        if _clash(np.unique(team[club == group]), team[sides], club[sides], rows):
            club[club == group] = team[club == group]
    _report(names, team, club, 'by "FC" or "AFC"', log)
    for old, new in merge.items():
        source, target = club[find(old, names, "team")], club[find(new, names, "team")]
        if source != target and np.isin(club[sides], (source, target)).all(0).any():
            raise TouchlineError(f"{quoted(old)} and {quoted(new)} play each other, so they cannot be one team.")
        club[club == source] = target
        log.say(f"{quoted(old)} is read as {quoted(new)}, as you asked.")
    final = sorted({names[index] for index in club})
    number = {name: code for code, name in enumerate(final)}
    rows.teams = Column(np.array([number[names[index]] for index in club]).take(sides), final)


def _commonest(keys: list[str], names: list[str], uses: Ints) -> Ints:
    """For each name, the most used of those that share its key. Ties go to mixed case, whatever the order of rows."""
    order = sorted(range(len(names)), key=lambda i: (uses[i], not names[i].isupper(), not names[i].islower(), names[i]))
    best = {keys[index]: index for index in order}
    return np.array([best[key] for key in keys])


def _clash(spellings: Ints, sides: Ints, clubs: Ints, rows: Rows) -> bool:
    """Whether two of the spellings meet, or have different matches on one day."""
    inside = np.isin(sides, spellings)
    side, row = np.nonzero(inside & rows.dated)
    days = pd.DataFrame({"team": sides[side, row], "opponent": clubs[1 - side, row]})
    within_a_file = (days.groupby([rows.files[row], rows.days[row]]).nunique() > 1).all(axis=1).any()
    pairs = combinations(spellings.tolist(), 2)
    return bool(inside.all(0).any() or within_a_file or any(_both_busy(rows, sides, *pair) for pair in pairs))


def _report(names: list[str], before: Ints, after: Ints, how: str, log: Log) -> None:
    pairs = sorted({f"{quoted(names[a])} is {quoted(names[b])}" for a, b in zip(before, after, strict=True) if a != b})
    if pairs:
        log.say(f"Names that differ only {how} are one team: {some(pairs)}.")


def near_names(matches: Matches) -> list[tuple[str, str]]:
    """Pairs of names that may be one team, the rarer first. They look alike, and never meet or play on one day."""
    from rapidfuzz import fuzz, process

    words = [words_of(_CLUB.sub("", name)) for name in matches.teams]
    texts = [" ".join(name) for name in words]
    alike = process.cdist(texts, texts, scorer=fuzz.ratio, score_cutoff=_TYPO) > 0
    starting = defaultdict(set)
    for team, name in enumerate(words):
        for word in name:
            starting[word[:3]].add(team)
        if len(name) > 2 or len(texts[team]) == 3:  # QPR
            starting["".join(word[0] for word in name) if len(name) > 2 else texts[team]].add(team)
    met = np.zeros_like(alike)
    met[tuple(matches.sides)] = True
    pairs = {(int(a), int(b)) for a, b in np.argwhere(np.triu(alike, 1))}
    pairs |= {pair for teams in starting.values() if len(teams) < _COMMON for pair in combinations(sorted(teams), 2)}
    uses = np.bincount(matches.sides.ravel(), minlength=len(texts))
    found = []
    for a, b in sorted(pairs):
        numbered = re.findall(r"\d+", texts[a]), re.findall(r"\d+", texts[b])
        if met[a, b] or met[b, a] or (all(numbered) and numbered[0] != numbered[1]):
            continue
        similar = alike[a, b] or _shortens(words[a], words[b]) or _shortens(words[b], words[a])
        if similar and not _both_busy(matches, matches.sides, a, b):
            rarer, commoner = sorted((a, b), key=lambda team: uses[team])
            found.append((matches.teams[rarer], matches.teams[commoner]))
    return found


def _shortens(short: list[str], long: list[str]) -> bool:
    """Whether each word of one name is a word of the other or is short for it, as in "Man Utd" and "Wolves"."""

    def abbreviates(part: str, word: str) -> bool:
        letters = iter(word)
        contracted = part[0] == word[0] and len(part) <= 0.6 * len(word)
        return word.startswith(part) or (contracted and all(letter in letters for letter in part.removesuffix("s")))

    if len(long) > 2 and short == ["".join(word[0] for word in long)]:
        return True
    if len(short) == 1 and len(long) == 1:
        return False
    rest = iter(long)
    return bool(short) and all(any(abbreviates(part, word) for word in rest) for part in short)


def _both_busy(matches: Matches | Rows, sides: Ints, one: int, other: int) -> bool:
    """Whether two teams have different matches on the same days. Two sources that list one match agree on its score."""
    side, row = np.nonzero(((sides == one) | (sides == other)) & ~np.isnat(matches.date))
    first = sides[side, row] == one
    _, here, there = np.intersect1d(matches.date[row[first]], matches.date[row[~first]], return_indices=True)
    facts = np.vstack([side, matches.goals[:, row]])
    differ = (abs(facts[:, first][:, here] - facts[:, ~first][:, there]) > 0).any(0)
    return bool(differ.sum() > _DISAGREEMENT * len(differ))
