"""Laying more files over an open league's download, so that each match is there once with all that either says."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..basics import TouchlineError
from ..basics.text import counted, first_few
from ..basics.vocabulary import mentions
from ..clubs.index import TeamIndex
from ..matches import NUMBERS, TEXTS, Matches
from .answers import Answers
from .files import File
from .history import DAYS_APART, examine_beside, under_our_names, with_history
from .merge.seasons import teams_in
from .problems import Doubt, quoted, some
from .reader import Reading

_GOALS = list(NUMBERS["goals"])
_RESULT = [*_GOALS, *NUMBERS["after_extra_time"], "shoot_out", "extra_time", "awarded", "double_forfeit"]
_FIGURES = [*(name for kind in ("shots", "on_target", "xg", "odds") for name in NUMBERS[kind]), "attendance"]
_COLUMNS = ["date", "home", "away", "season", "competition", "stage", "group", "knockout", *_RESULT, *_FIGURES, *TEXTS]
_EARLY, _LATE = pd.Timedelta(days=14), pd.Timedelta(days=45)  # how far a season may reach beyond its listed matches
_MOST_NAMED = 4


class Overlay(NamedTuple):
    matches: Matches  # ours, with what the other source adds
    rest: Matches  # its matches of other seasons and competitions
    likely_teams: dict[str, str]  # for some of its names that we lack, the team of ours that may be meant


def examine_with_files_on_top(
    examine_own: Callable[[Answers], Reading], files: Sequence[File], answers: Answers
) -> Reading:
    """The user's files prevail. What they have of other seasons and competitions is history."""
    if not files:
        return examine_own(answers)
    own, other, merge = examine_beside(examine_own, files, answers)
    joined, rest, likely_teams = laid_over(own.matches, other.matches, "Your files", prevails=True, merge=merge)
    joined = replace(joined, notices=(*joined.notices, *(f"Your files: {one}" for one in other.matches.notices)))
    both = with_history(joined, rest, merge) if len(rest) else None
    log = replace(own.log, doubts=[*own.doubts, *other.doubts])
    if likely_teams:
        guesses = some([f"{quoted(name)} may be {quoted(team)}" for name, team in likely_teams.items()])
        message = f"Your files have teams that the league lacks, whose matches are set aside: {guesses}."
        log.doubt(Doubt("; ".join(likely_teams), message, {"They are those teams": Answers.of(merge=likely_teams)}))
    return Reading(replace(joined, notices=(both or joined).notices), other.layouts, log, both)


def laid_over(
    matches: Matches, more: Matches, source: str, prevails: bool, merge: Mapping[str, str] | None = None
) -> Overlay:
    """`more` laid over the matches. Unless it `prevails`, it gives only the results that are lacking."""
    ours, theirs = _as_frame(matches), _as_frame(more)
    theirs["season"] = _our_seasons(theirs, ours)
    theirs = _with_our_teams(theirs, ours, merge or {})
    if teams_in(theirs).isdisjoint(teams_in(ours)):
        raise TouchlineError(f"{source}: none of this league's teams is there. Check the file, or merge their names.")
    theirs = _with_our_hosts(theirs, ours)
    pairs = _same_matches(theirs, ours)
    is_of_league = theirs["season"].notna() & theirs["competition"].isin(pairs["competition"][:1])
    unlisted = theirs[is_of_league].drop(index=pairs["theirs"])
    strangers = _strangers(unlisted, ours)
    added = unlisted[~unlisted[["home", "away"]].isin(strangers).any(axis=1)]
    added = _in_our_stages(added if prevails else added.dropna(subset=_GOALS), theirs, ours, pairs)

    same = theirs.loc[pairs["theirs"]].set_axis(pairs["ours"])
    filled, gained, corrected = _filled_in(ours, same, prevails)
    notices = _account(source, len(same) if prevails else 0, gained, len(added), ours.loc[corrected], strangers)
    frame = pd.concat([pd.concat([filled, matches.extras], axis=1), added], ignore_index=True)
    joined = Matches.from_frame(frame, [*matches.notices, *notices])
    unnamed = TeamIndex(sorted(teams_in(ours[ours["season"].isin(unlisted["season"])]) - teams_in(theirs)))
    likely_teams = {name: team for name in strangers if (team := unnamed.suggest(name))} | unnamed.pair_off(strangers)
    return Overlay(joined, more[~is_of_league.to_numpy()], likely_teams)


def _as_frame(matches: Matches) -> pd.DataFrame:
    """With every column that is joined, and with plain numbers in place of flags."""
    frame = matches.to_frame()
    frame = frame.reindex(columns=list(dict.fromkeys([*_COLUMNS, *frame])))
    labels = ["season", "competition", "stage", "group", *TEXTS]
    numbers = frame.columns.difference(["date", "home", "away", *labels])
    frame = frame.astype(dict.fromkeys(numbers, float) | dict.fromkeys(labels, object))
    return frame.fillna(dict.fromkeys(labels, "") | {"knockout": 0})


def _our_seasons(theirs: pd.DataFrame, ours: pd.DataFrame) -> pd.Series:
    """The season of ours that each row is in, by its date or else its label. A row with neither is the latest's."""
    spans = ours.groupby("season")["date"].agg(["min", "max"]).sort_values("min")
    labelled = theirs["season"].replace("", spans.index[-1])
    seasons = labelled.where(labelled.isin(spans.index))
    for season, (first, last) in spans.iterrows():
        seasons[theirs["date"].between(first - _EARLY, last + _LATE)] = season
    return seasons


def _with_our_teams(theirs: pd.DataFrame, ours: pd.DataFrame, merge: Mapping[str, str]) -> pd.DataFrame:
    index = TeamIndex(teams_in(ours))
    spellings = {name: team for name in teams_in(theirs) if (team := index.same(name))}
    days = theirs["date"].dropna()
    at_the_time = ours[ours["date"].between(days.min(), days.max())] if len(days) else ours
    return under_our_names(theirs, at_the_time if len(at_the_time) else ours, spellings | dict(merge))


def _with_our_hosts(theirs: pd.DataFrame, ours: pd.DataFrame) -> pd.DataFrame:
    """On neutral ground either team may be listed first, so a match that we have the other way round is turned."""
    near = [ours["date"] + pd.Timedelta(days=days) for days in range(-DAYS_APART, DAYS_APART + 1)]
    reverse = {match for days in near for match in zip(ours["away"], ours["home"], days, strict=True)}
    is_turned = theirs["date"].notna() & pd.MultiIndex.from_frame(theirs[["home", "away", "date"]]).isin(reverse)
    other_side = {
        name: name.replace(old, new)
        for old, new in (("home", "away"), ("away", "home"))
        for name in theirs
        if old in name
    }
    turned = theirs[is_turned].rename(columns=other_side).assign(shoot_out=1 - theirs["shoot_out"][is_turned])
    return pd.concat([theirs[~is_turned], turned]).sort_index() if len(turned) else theirs


def _same_matches(theirs: pd.DataFrame, ours: pd.DataFrame) -> pd.DataFrame:
    """The rows, `ours` and `theirs`, of each match in both: a season's pairing, on the nearest days that are free.

    Only their competition with most of our matches counts, so that a cup tie is not taken for a league fixture.
    """
    pairing, about = ["season", "home", "away"], ["date", "knockout"]
    left = theirs[[*pairing, *about, "competition"]].dropna(subset="season").reset_index(names="theirs")
    both = left.merge(ours[pairing + about].reset_index(names="ours"), on=pairing, suffixes=("", "_ours"))
    both["days_apart"] = (both["date"] - both["date_ours"]).abs().dt.days
    cups = [name for name in set(both["competition"]) if mentions(name, "stages", "cup", "friendly")]
    may_have_moved = (both["knockout"] == both["knockout_ours"]) & ~both["competition"].isin(cups)
    both = both[may_have_moved | (both["days_apart"] <= DAYS_APART)]
    both = both[both["competition"].isin(both["competition"].mode()[:1])]
    taken: dict[int, int] = {}
    for pair in both.sort_values(["days_apart", "theirs", "ours"]).itertuples():
        if pair.ours not in taken and pair.theirs not in taken.values():
            taken[pair.ours] = pair.theirs
    return both[both["ours"].map(taken) == both["theirs"]]


def _strangers(rows: pd.DataFrame, ours: pd.DataFrame) -> list[str]:
    """The teams that their season does not have. Their matches may be ours under another name."""
    seasons = rows.groupby("season")
    return sorted({team for label, own in seasons for team in teams_in(own) - teams_in(ours[ours["season"] == label])})


def _in_our_stages(added: pd.DataFrame, theirs: pd.DataFrame, ours: pd.DataFrame, pairs: pd.DataFrame) -> pd.DataFrame:
    """Matches that we lack, under the names that we have for their competition, stage and group."""
    for label in ("competition", "stage", "group"):
        names = dict(zip(theirs[label][pairs["theirs"]], ours[label][pairs["ours"]], strict=True))
        added = added.assign(**{label: added[label].map(names).fillna(added[label])})
    return added


def _filled_in(ours: pd.DataFrame, same: pd.DataFrame, prevails: bool) -> tuple[pd.DataFrame, int, pd.Index]:
    """Our matches with what the `same` add, the number that have gained a result, and the rows that have another."""
    filled, listed = ours.copy(), ours.loc[same.index]
    has_result, had_result = same["home_goals"].notna(), listed["home_goals"].notna()
    scores, our_scores = _final_scores(same), _final_scores(listed)
    agrees = (scores == our_scores).all(1) | (same[_GOALS] == listed[_GOALS]).all(axis=1)
    gains = has_result & ~had_result
    corrects = has_result & had_result & ~agrees & (listed["awarded"] != 1) & prevails
    filled.loc[same.index[gains | corrects], _RESULT] = same.loc[gains | corrects, _RESULT]

    # A day's difference may be one of time zones, unless the user says so of a match that is still to come.
    days_apart = (same["date"] - listed["date"]).abs().dt.days
    is_put_off = prevails & ~has_result & ~had_result & (days_apart != 0)
    has_moved = same["date"].notna() & ((gains & ~(days_apart <= DAYS_APART)) | is_put_off)
    filled.loc[same.index[has_moved], ["date", "kick_off"]] = same.loc[has_moved, ["date", "kick_off"]]
    if prevails:
        filled.update(same[_FIGURES])
        filled.update(same[["ground"]].where(same[["ground"]] != ""))
        is_timed = (days_apart == 0) & (same["kick_off"] != "") & (~had_result | (listed["kick_off"] == ""))
        filled.update(same.loc[is_timed, ["kick_off"]])
    return filled, int(gains.sum()), same.index[corrects]


def _final_scores(rows: pd.DataFrame) -> np.ndarray:
    after_extra_time = rows[list(NUMBERS["after_extra_time"])].to_numpy()
    return np.where(np.isnan(after_extra_time), rows[_GOALS], after_extra_time)


def _account(
    source: str, same: int, gained: int, added: int, corrected: pd.DataFrame, strangers: list[str]
) -> list[str]:
    scores = [f"{row.home} {row.home_goals:.0f}-{row.away_goals:.0f} {row.away}" for row in corrected.itertuples()]
    facts = {
        f"{counted(same, 'match', 'matches')} joined to the download's": same,
        f"{counted(gained, 'result')} filled in": gained,
        f"{counted(added, 'match', 'matches')} added": added,
        f"another score is taken for {first_few(scores, _MOST_NAMED)}": scores,
        f"matches of {first_few(strangers, _MOST_NAMED)} are set aside, as the season has no such team": strangers,
    }
    told = [fact for fact, holds in facts.items() if holds]
    return [f"{source}: {'; '.join(told)}."] if told else []
