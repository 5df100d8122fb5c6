"""A league beside its matches, with every team, season and match that it speaks of under its present name.

Names move when the data change: a club is spelt another way, a season gains dates, a match is rearranged. The league
keeps what the user said, and this finds what it means now.
"""

import datetime
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..betting.prices import Price, Prices
from ..clubs.index import TeamIndex
from ..keys import MatchKey, applies_to, traced_seasons
from ..matches import Matches
from ..models.adjustments import DatedAdjustment, DatedAdjustments, with_adjustment
from ..season import Rules
from ..snapshot import usual_competition
from .entries import Entry, rows_by_key, sides_of
from .teams import rules_renamed
from .value import League, Scope, WhatIf

RULINGS = ("deductions", "awards", "withdrawals")  # the parts of the rules that are about one season
RESOLVED = ("entries", "what_ifs", "prices", "rules", "adjustments")  # the parts of a league that hold names


@dataclass(frozen=True, eq=False)
class ResolvedLeague:
    """What is about a season or a team that the files lack is left as it is. A change gives a new `League`."""

    stored: League
    listing: Matches  # the files alone, under the names on show and with their keys
    _rows: dict[str, dict[MatchKey, int]] = field(default_factory=dict)  # of the seasons that have been asked about

    @cached_property
    def teams(self) -> TeamIndex:
        return TeamIndex(dict.fromkeys([*self.listing.teams, *self.stored.added_teams]), self.stored.former_names)

    @cached_property
    def entries(self) -> tuple[Entry, ...]:
        return self._on_their_matches(self.stored.entries)

    @cached_property
    def what_ifs(self) -> tuple[WhatIf, ...]:
        return self._on_their_matches(self.stored.what_ifs)

    @cached_property
    def prices(self) -> Prices:
        return self._on_their_matches(self.stored.prices)

    @cached_property
    def adjustments(self) -> DatedAdjustments:
        return tuple(one._replace(team=self.teams.same(one.team) or one.team) for one in self.stored.adjustments)

    @cached_property
    def rules(self) -> dict[Scope, Rules]:
        """Rules that were set under today's names prevail over any that are traced to them."""
        traced, unmoved = {}, {}
        for scope, rules in self.stored.rules.items():
            if (now := self._scope_now(scope)) == scope:
                unmoved[scope] = rules
            else:
                traced[now] = _in_season(rules, scope[1], now[1])
        return traced | unmoved

    @cached_property
    def entries_in_force(self) -> list[Entry]:
        """The entries that are about the files' seasons and teams."""
        known = set(self.teams.teams)
        return [entry for entry in self._entries_of_listed_seasons if known.issuperset(sides_of(entry))]

    @cached_property
    def strays(self) -> list[str]:
        """The teams that have a typed result or a ruling, and that the files no longer have."""
        typed = {team for entry in self._entries_of_listed_seasons for team in sides_of(entry)}
        ruled_on = {name for scope in self.rules for name, team in self._ruled_on(scope).items() if not team}
        return sorted((typed - set(self.teams.teams)) | (ruled_on - typed))

    def under_present_names(self) -> League:
        """The league to start from when the user changes a name or the files, so that no name is traced twice over."""
        in_full = {}
        for scope, rules in self.rules.items():
            found = {name: team for name, team in self._ruled_on(scope).items() if team}
            in_full[scope] = rules_renamed(rules, found)
        parts: dict[str, Any] = {name: getattr(self, name) for name in RESOLVED} | {"rules": in_full}
        return replace(self.stored, **parts)

    def listed_on(self, match: MatchKey) -> datetime.date | None:
        if match.season not in self._rows:
            self._rows[match.season] = rows_by_key(self.listing, [match.season])
        row = self._rows[match.season].get(match)
        return None if row is None else self.listing.date[row].item()

    def with_records(self, part: str, changes: Mapping[MatchKey, Entry | WhatIf | Price | None]) -> League:
        """The league with other "entries", "what_ifs" or "prices" for these matches. None removes one."""
        as_stored, as_resolved = getattr(self.stored, part), getattr(self, part)
        kept = [stored for stored, now in zip(as_stored, as_resolved, strict=True) if now.match not in changes]
        records: dict[str, Any] = {part: (*kept, *filter(None, changes.values()))}
        return replace(self.stored, **records)

    def with_rules(self, scopes: Sequence[Scope], rules: Rules | None) -> League:
        """The league with these rules for the first of `scopes`, which all name one table. None removes them."""
        others = {scope: own for scope, own in self.stored.rules.items() if self._scope_now(scope) not in scopes}
        return replace(self.stored, rules=others | ({scopes[0]: rules} if rules else {}))

    def with_adjustment(self, new: DatedAdjustment) -> League:
        others = tuple(one for one in self.stored.adjustments if new.team not in (one.team, self.teams.same(one.team)))
        return replace(self.stored, adjustments=with_adjustment(others, new))

    @cached_property
    def _entries_of_listed_seasons(self) -> list[Entry]:
        if not self.entries:
            return []
        matches = self.listing
        first_rows = np.unique(matches.competition * len(matches.seasons) + matches.season, return_index=True)[1]
        listed = {(key.competition, key.season) for key in matches[first_rows].match_keys()}
        return [entry for entry in self.entries if (entry.match.competition, entry.match.season) in listed]

    def _ruled_on(self, scope: Scope) -> dict[str, str | None]:
        """Each name in the rulings of a season, with the team that it finds there."""
        rules, season, matches = self.rules[scope], scope[1], self.listing
        if season not in matches.seasons:
            return {}
        rulings = [
            one for kind in RULINGS for one in getattr(rules, kind) if applies_to(one.season, season, matches.seasons)
        ]
        names = [getattr(one, side) for one in rulings for side in ("team", "home", "away") if hasattr(one, side)]
        if not names and not rules.order:
            return {}
        teams = matches.names(matches[matches.season == matches.seasons.index(season)].present)
        index = TeamIndex(dict.fromkeys([*teams, *self.stored.added_teams]))
        return {name: index.find(name) for name in (*names, *rules.order)}

    @cached_property
    def _seasons_now(self) -> dict[str, str]:
        league = self.stored
        keys = [one.match for records in (league.entries, league.what_ifs, league.prices) for one in records]
        labels = {key.season for key in keys} | {season for _, season in league.rules}
        by_place = {label: season for label, season in self._names_by_place.items() if label in labels}
        return traced_seasons(labels, self.listing.seasons) | by_place

    @property
    def _names_by_place(self) -> dict[str, str]:
        """Undated files that go by the years in their names, by what they are called without: "Season 2", or ""."""
        matches = self.listing
        is_by_files = 1 < len(matches.seasons) <= len(self.stored.files) and all(map(str.isdecimal, matches.seasons))
        if matches.dated or not is_by_files:
            return {}
        as_given = [matches.seasons[index] for index in dict.fromkeys(matches.season[np.argsort(matches.row)])]
        return {"": as_given[0]} | {f"Season {place}": season for place, season in enumerate(as_given, 1)}

    def _scope_now(self, scope: Scope) -> Scope:
        """One competition is never chosen. One of several leagues must be: the first read is the one that was there."""
        (competition, season), matches = scope, self.listing
        if len(matches.competitions) == 1 and matches.competitions[0] in ("", competition):
            competition = None
        elif competition is None and len(matches.competitions) > 1 and usual_competition(matches):
            competition = matches.competitions[matches.competition[matches.row.argmin()]]
        return competition, self._seasons_now.get(season, season)

    def key_now(self, key: MatchKey) -> MatchKey:
        """A lone competition needs no name, and gains one when another joins it."""
        matches, competition = self.listing, key.competition
        home, away = (self.teams.same(team) or team for team in (key.home, key.away))
        if home == away:
            home, away = key.home, key.away
        if matches.competitions == ("",):
            competition = ""
        elif not competition and "" not in matches.competitions and home in matches.teams:
            own = (matches.sides == matches.teams.index(home)).any(0)
            competition = matches.competitions[np.bincount(matches.competition[own]).argmax()]
        return MatchKey(competition, self._seasons_now.get(key.season, key.season), home, away, key.meeting)

    def _on_their_matches[T: (Entry, WhatIf, Price)](self, records: Sequence[T]) -> tuple[T, ...]:
        """A newer file may list a pairing's meetings in another order, so a record follows its date where it can."""
        if not records:
            return ()
        keys = [self.key_now(record.match) for record in records]
        rows = rows_by_key(self.listing, {key.season for key in keys})
        day_of = dict(zip(rows, self.listing.date[list(rows.values())].tolist(), strict=True))
        on_day = {(key.pairing, day): key for key, day in day_of.items() if day}
        found: dict[MatchKey, int] = {}  # the record of each match
        for number, (key, record) in enumerate(zip(keys, records, strict=True)):
            day = record.listed_on or getattr(record, "date", None)
            if dated := key if day and day_of.get(key) == day else on_day.get((key.pairing, day)):
                found.setdefault(dated, number)
        for number in sorted(set(range(len(records))) - set(found.values())):
            found[keys[number].first_free(found) if keys[number] in found else keys[number]] = number
        return tuple(records[found[key]]._replace(match=key) for key in sorted(found, key=found.__getitem__))


def _in_season(rules: Rules, old: str, new: str) -> Rules:
    moved: dict[str, Any] = {
        kind: tuple(replace(one, season=new) if one.season == old else one for one in getattr(rules, kind))
        for kind in RULINGS
    }
    return replace(rules, **moved)
