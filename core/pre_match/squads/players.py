"""Matching players' names, which one file writes as Geoff Cameron, the next as G. Cameron and a third as Cameron G."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

import pandas as pd
lazy from rapidfuzz.fuzz import token_set_ratio, token_sort_ratio

from ...clubs.index import TeamIndex
from ...clubs.likeness import words

_ALIKE = 85  # out of 100: allows one slip in a surname of seven letters
_CLUB_VOTES = 3


class Roster:
    """People, each under one or more names."""

    def __init__(self, named: Iterable[tuple[str, str]]) -> None:
        self._named = [(words(name), person) for name, person in set(named) if words(name)]

    @cached_property
    def _spellings(self) -> dict[tuple[str, ...], set[str]]:
        spellings = defaultdict(set)
        for (first, *rest), person in self._named:
            for start in (first, first[0]) if rest else (first,):
                spellings[tuple(sorted([start, *rest]))].add(person)
        return spellings

    def exactly(self, name: str) -> str | None:
        """The one person with this name, whatever the order of its words, and perhaps with an initial for the first."""
        people = self._spellings.get(tuple(sorted(words(name))), ())
        return next(iter(people)) if len(people) == 1 else None

    def fuzzily(self, name: str) -> str | None:
        """The one person whose name is most like this, if it is close and no initial contradicts it."""
        asked, best = words(name), dict[str, tuple[float, float]]()
        for theirs, person in self._named:
            likeness = token_set_ratio(_spelt_out(asked), _spelt_out(theirs), score_cutoff=_ALIKE)
            if likeness and _initials_fit(asked, theirs) and _initials_fit(theirs, asked):
                fit = likeness, token_sort_ratio(" ".join(asked), " ".join(theirs))
                best[person] = max(fit, best.get(person, fit))
        leaders = [person for person, fit in best.items() if fit == max(best.values())]
        return leaders[0] if len(leaders) == 1 else None


class Editions:
    """The player ratings from just before a season to just after it. Later ones only say who played for which club."""

    def __init__(self, ratings: pd.DataFrame, first_day: int, last_day: int) -> None:
        days = ratings.known
        outside = (days < days[days <= first_day].max()) | (days > days[days > last_day].min())
        self._rows = ratings[~outside & (ratings.player != "")]
        self._everyone = _roster(self._rows)
        self._clubs = self._rows.groupby("person").club.agg(set).to_dict()

    def identify(self, team: str, squad: Sequence[str], others: Sequence[str]) -> dict[str, tuple[str, str]]:
        """For each name in a team's line-ups or among its `others` that is found, the person and how they were found.

        The team's club is the one with a name like its own, or with most of its squad: AC Florenz is Fiorentina.
        """
        votes = Counter(club for name in squad for club in sorted(self._clubs.get(self._everyone.exactly(name), ())))
        least = max(_CLUB_VOTES, max(votes.values(), default=0) / 2)
        clubs = [club for club, count in votes.items() if count >= least]
        roster = _roster(
            self._rows[self._rows.club.isin(clubs or TeamIndex(self._rows.club.unique()).pair_off([team]).values())]
        )
        found = {}
        for name in (*squad, *others):
            for how, find in (("exact", roster.exactly), ("fuzzy", roster.fuzzily), ("exact", self._everyone.exactly)):
                if person := find(name):
                    found[name] = person, how
                    break
        return found


def _roster(ratings: pd.DataFrame) -> Roster:
    return Roster(
        zip([*ratings.player.tolist(), *ratings.full_name.tolist()], 2 * ratings.person.tolist(), strict=True)
    )


def _spelt_out(name: tuple[str, ...]) -> str:
    return " ".join(word for word in name if len(word) > 1)


def _initials_fit(name: tuple[str, ...], other: tuple[str, ...]) -> bool:
    initials = {word for word in name if len(word) == 1}
    forenames = {word[0] for word in other if len(word) == 1 or word not in name}
    return not initials or not forenames or bool(initials & forenames)
