"""The projection's answer in a fan's words, in every format. Each is plain text, which may hold the user's.

Where the rules do not say who is champion or who goes down, they say who finishes first and last.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from ..basics import Bools, Ints
from ..basics.text import counted, listed
from ..season import Projection, Season
from ..season.answers.clinching import Bounds
from ..season.answers.settlement import share_in
from ..season.engine.outcomes import Outcome
from .chances import chances_of
from .kits import kits
from .text import Chance, percent

_CLEAR_LEAD = 0.25  # with a smaller lead than this, the second favourite is named too
_MOST_NAMED = 4


def projection_answer(projection: Projection, bounds: Bounds) -> str:
    season = projection.season
    if season.finished:
        return f"{'The season is' if season.has_league else 'It is all'} over: {outcome(season)}."
    if not season.snapshot.known.played.any():
        return "There are no results yet to tell the teams apart."
    clauses = [_top(projection, bounds)]
    if promoted := season.prize("promotion"):
        clauses.append(_going(projection, bounds, promoted, "up"))
    if relegated := season.prize("relegation"):
        clauses.append(_going(projection, bounds, relegated, "down"))
    elif season.has_league and not season.prize("title"):
        clauses.append(_last(projection, bounds))
    return f"{'; '.join(filter(None, clauses))}."


def outcome(final: Season) -> str:
    """Who won a season, who went up and who went down, as far as its results have settled that."""
    clauses = [_winners(final)]
    if (promoted := final.prize("promotion")) and (up := final.achieved(promoted)).any():
        clauses.append(f"{teams(final, _in_table_order(final, up))} went up")
    if (relegated := final.prize("relegation")) and (down := final.achieved(relegated)).any():
        fate = "went down" if relegated.parts else f"finished in the relegation place{'s' if down.sum() > 1 else ''}"
        clauses.append(f"{teams(final, _in_table_order(final, down)[::-1])} {fate}")
    elif final.has_league and not final.prize("title"):
        clauses.append(f"{teams(final, _sharing(final, final.places - 1))} finished last")
    return ", and ".join(clauses) if len(clauses) < 3 else "; ".join(clauses)


def hindsight(projection: Projection, later: Season) -> str:
    """What the results after the cut-off show."""
    season = projection.season
    checks_the_table = later.has_league and later.league_finished and not season.league_finished
    if not (later.finished or checks_the_table):
        more = later.snapshot.current.played.sum() - season.snapshot.current.played.sum()
        return f"the data hold {counted(more, 'more result')} after this point."
    if not checks_the_table:
        return f"{outcome(later)}."
    points = later.standings["points"].to_numpy()
    inside = (projection.points_quantile(0.1) <= points) & (points <= projection.points_quantile(0.9))
    return (
        f"{outcome(later)}. {inside.sum()} of {len(points)} teams ended inside their likely range, "
        f"and the projection was out by {abs(projection.expected_points - points).mean():.1f} points on average."
    )


def teams(season: Season, chosen: Iterable[int]) -> str:
    """Their short names, as a phrase."""
    among = kits(season.names)
    return listed([among[season.names[team]].name for team in chosen])


def _top(projection: Projection, bounds: Bounds) -> str:
    season = projection.season
    if title := season.prize("title"):
        return _favourites(projection, bounds, title, "have won the title", "of the title", "title favourites")
    if season.has_league:
        first, sure = Outcome("First", "other", range(1)), "finished" if season.league_finished else "will finish"
        return _favourites(projection, bounds, first, f"{sure} first", "to finish first", "favourites to finish first")
    last = season.targets[-1]
    chances = projection.chance(last)
    likeliest = np.argsort(-chances, kind="stable")[: min(max(round(chances.sum()), 1), _MOST_NAMED)]
    named = _with_chances(season, likeliest, chances_of(projection, last, bounds))
    return f"{last.name}: {named} have the best chance"


def _favourites(projection: Projection, bounds: Bounds, prize: Outcome, won: str, of_it: str, favourites: str) -> str:
    season, chances = projection.season, chances_of(projection, prize, bounds)
    first, second = np.argsort(-projection.chance(prize), kind="stable")[:2]
    leader, best, next_best = teams(season, [first]), chances[first], chances[second]
    if best.proved:
        return f"{leader} {won}"
    if best.value > 0.99:
        return f"{leader} are all but certain {of_it}"
    if percent(best) == percent(next_best):
        return f"{teams(season, [first, second])} are joint {favourites} at {best}"
    if best.value - next_best.value < _CLEAR_LEAD:
        return f"{leader} are {favourites} at {best}, ahead of {teams(season, [second])} at {next_best}"
    return f"{leader} are {favourites} at {best}"


def _going(projection: Projection, bounds: Bounds, prize: Outcome, way: str) -> str:
    """Who goes "up" or "down"."""
    season, values, chances = projection.season, projection.chance(prize), chances_of(projection, prize, bounds)
    is_decided = np.array([chance.proved for chance in chances])
    likeliest = np.lexsort([~is_decided, -values])[: round(values.sum())]
    sure, likely = likeliest[is_decided[likeliest]], likeliest[~is_decided[likeliest]][:_MOST_NAMED]
    named = _with_chances(season, likely, chances)
    if not len(sure):
        return named and f"{named} are the likeliest to go {way}"
    gone = f"{teams(season, sure)} are {way}"
    return f"{gone}, and {named} are the likeliest to join them" if named else gone


def _last(projection: Projection, bounds: Bounds) -> str:
    season, chances = projection.season, projection.positions[:, -1]
    team = int(chances.argmax())
    if bounds.best[team] == season.places:
        return f"{teams(season, [team])} {'finished' if season.league_finished else 'will finish'} last"
    return f"{teams(season, [team])} ({percent(chances[team])}) are the likeliest to finish last"


def _winners(final: Season) -> str:
    title = final.prize("title")
    if title and title.parts and (champion := final.achieved(title)).any():
        finalists = final.achieved(Outcome("Final", "round", parts=((title.parts[0][0], "losers"),)))
        winner, loser = (teams(final, np.flatnonzero(own)) for own in (champion, finalists))
        return f"{winner} won the title, beating {loser} in the final"
    if final.has_league:
        first = _sharing(final, 0)
        won = "won the title" if len(first) == 1 else "shared the title"
        return f"{teams(final, first)} {won if title and title.places else 'finished first'}"
    if not final.rounds:
        return f"{teams(final, _sharing(final, 0))} finished first in their groups"
    last = final.rounds[-1]
    through = np.flatnonzero(final.achieved(last._replace(parts=((last.parts[0][0], "winners"),))))
    named = teams(final, through) if len(through) <= _MOST_NAMED else counted(len(through), "team")
    return f"{named} won in the last round played ({last.name})"


def _with_chances(season: Season, chosen: Ints, chances: Sequence[Chance]) -> str:
    return listed([f"{teams(season, [team])} ({chances[team]})" for team in chosen])


def _sharing(final: Season, place: int) -> Ints:
    """The teams in a place, counted from 0, or level with the one that is."""
    positions = final.standings["position"].to_numpy()
    return np.flatnonzero(share_in(positions, range(place, place + 1)) if final.has_league else positions == place + 1)


def _in_table_order(final: Season, chosen: Bools) -> Ints:
    order = np.argsort(final.standings["position"].to_numpy(), kind="stable") if final.has_table else np.argsort(chosen)
    return order[chosen[order]]
