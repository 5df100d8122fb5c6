"""Which team a name means. The reader, typed results, rulings, adjustments, odds, links and commands all ask here."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from ..basics import TouchlineError
from ..basics.text import fold, nearest, not_found
from .aliases import Club, clubs_called, clubs_of, without_fc
from .likeness import goes_further, likeness, words

_LIKELY = 70  # of 100, by RapidFuzz's measure: a name this near is offered first


class TeamIndex:
    """Some teams, and the names that find them. `former` maps names that they have had to those that they have."""

    def __init__(self, teams: Iterable[str], former: Mapping[str, str] | None = None) -> None:
        self.teams, self._former = list(teams), former or {}

    def resolve(self, name: str, kind: str = "team") -> str:
        """The team that a user means. Otherwise the error asks, with the names to choose from."""
        if team := self.find(name):
            return team
        if partly := self.with_words(name):
            raise TouchlineError(f'There is no {kind} called "{name}". Did you mean {" or ".join(partly)}?')
        raise not_found(name, self.teams, kind)

    def find(self, name: str) -> str | None:
        """The `same` team, or else the only one that has these words in its name, as Bolton Wanderers have "Bolton".

        A known club's whole name is never taken for part of another's: Dundee are not Dundee United.
        """
        if team := self.same(name):
            return team
        team, clubs = _only(self.with_words(name)), clubs_called(name)
        return team if team and (not clubs or set(clubs) & set(clubs_called(team))) else None

    def same(self, name: str) -> str | None:
        """The team that this is a whole name of: its own, a former one, or another spelling of a known club's."""
        if name in self.teams:
            return name
        if self._former.get(name) in self.teams:
            return self._former[name]
        if team := self.written_as(name):
            return team
        clubs = clubs_called(name)
        return _only([team for team, club in self._clubs.items() if club in clubs]) if clubs else None

    def written_as(self, name: str) -> str | None:
        """The team that has this name but for its case, spaces, accents or "FC"."""
        return _only(self._by_folded_name.get(fold(name)) or self._by_bare_name.get(without_fc(name), []))

    def with_words(self, name: str) -> list[str]:
        """Every team that has all of these words in its name."""
        wanted = set(map(fold, name.split()))
        return [team for team in self.teams if wanted and wanted <= set(map(fold, team.split()))]

    def suggest(self, name: str) -> str | None:
        """The team to offer first, when asking about a name."""
        near = self.with_words(name) or nearest(name, self.teams, at_least=_LIKELY)
        return self.same(name) or next(iter(near), None)

    def pair_off(self, names: Iterable[str]) -> dict[str, str]:
        """The team for each of another source's names that has one clear best. No team serves two names.

        A whole list says more than one name does, so "Man Utd" may be matched by its likeness alone.
        """
        theirs = TeamIndex(names)
        spellings = {team: theirs.same(team) for team in self.teams if theirs._clubs}

        def fit(name: str, team: str) -> float:
            if words(name) == words(team):
                return likeness(name, team)
            is_known = team in self._clubs
            if name not in theirs._clubs:  # Inter Miami is no spelling of the Inter that we know
                is_namesake = is_known and goes_further(name, team) and self.same(name) != team
                return 0 if is_namesake else likeness(name, team)
            if spellings[team] == name or self._clubs.get(team) == theirs._clubs[name]:
                return 1.5
            # By spelling alone, Dundee would be Dundee United, and Everton would be Everton de Viña del Mar.
            return 0 if goes_further(team, name) or spellings[team] or is_known else likeness(name, team)

        fits = {(name, team): level for name in theirs.teams for team in self.teams if (level := fit(name, team))}
        return _best_pairs(fits)

    @cached_property
    def _clubs(self) -> dict[str, Club]:
        return clubs_of(self.teams)

    @cached_property
    def _by_folded_name(self) -> dict[str, list[str]]:
        return self._grouped(fold)

    @cached_property
    def _by_bare_name(self) -> dict[str, list[str]]:
        return self._grouped(without_fc)

    def _grouped(self, key: Callable[[str], str]) -> dict[str, list[str]]:
        groups: dict[str, list[str]] = {}
        for team in self.teams:
            groups.setdefault(key(team), []).append(team)
        return groups


def _only(teams: list[str]) -> str | None:
    return teams[0] if len(teams) == 1 else None


def _best_pairs(fits: Mapping[tuple[str, str], float]) -> dict[str, str]:
    """Take the best fits first, and at each level only those pairs in which neither side has another choice."""
    matched: dict[str, str] = {}
    for level in sorted(set(fits.values()), reverse=True):
        at_level = [pair for pair, fit in fits.items() if fit == level]
        free = [(name, team) for name, team in at_level if name not in matched and team not in matched.values()]
        choices, suitors = Counter(name for name, _ in free), Counter(team for _, team in free)
        matched |= {name: team for name, team in free if choices[name] == suitors[team] == 1}
    return matched
