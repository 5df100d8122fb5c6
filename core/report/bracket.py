"""The knockouts as HTML, with the likeliest teams in each slot. It holds no Streamlit call, and escapes all text."""

from collections.abc import Sequence
from html import escape

from ..basics.text import counted
from ..season import Projection, Season
from ..season.answers.bracket import BracketRound, BracketTie, Path, Slot, known_paths, paths
from ..season.answers.clinching import Bounds
from .colours import SKY
from .kits import Kit, kits
from .tables.team_cells import swatch
from .text import percent

_ROUNDS_IN_A_TREE = 5  # with the prize beside them, no more fit a small laptop
_CROWDED = 8  # a round of this many ties has room for only two teams in a slot
_MOST_IN_A_POOL = 16


def bracket_html(projection: Projection, bounds: Bounds) -> str:
    return _drawn(paths(projection, bounds), projection.season)


def known_bracket_html(season: Season) -> str:
    """The bracket as the results have it, with no forecast."""
    return _drawn(known_paths(season), season, "plain")


def _drawn(found: Sequence[Path], season: Season, style: str = "") -> str:
    among = kits(season.names)
    teams = [among[name] for name in season.names]
    return f'<div class="knockouts {style}">{"".join(_path(path, teams) for path in found)}</div>'


def _path(path: Path, teams: Sequence[Kit]) -> str:
    """The last rounds as a tree, and any earlier ones beneath it."""
    earlier, last = path.rounds[:-_ROUNDS_IN_A_TREE], path.rounds[-_ROUNDS_IN_A_TREE:]
    takers = _box(_candidates(path.takers, teams, 4 + path.rounds[-1].size), "prize")
    tree = "".join(_round(one, teams) for one in last) + _column(path.prize, [takers])
    listed = "".join(f'<div class="earlier">{_round(one, teams)}</div>' for one in reversed(earlier))
    return f'<div class="bracket">{tree}</div>{listed}'


def _round(this: BracketRound, teams: Sequence[Kit]) -> str:
    boxes = [_tie(tie, teams, 2 if this.size >= _CROWDED else 3) for tie in this.ties]
    if this.pool and not this.pool.teams:
        boxes.append(_box(_caption(f"{counted(this.size - len(this.ties), 'tie')} to come"), "pool"))
    elif this.pool:
        free = 2 * (this.size - len(this.ties))
        most = min(free + 2, _MOST_IN_A_POOL)
        in_doubt = "Through, or likeliest" if this.pool.sure else "Likeliest to be there"
        caption = "To be paired" if this.pool.is_sure else in_doubt
        boxes.append(_box(f"<em>{caption}</em>{_candidates(this.pool, teams, most)}", "pool"))
    if this.byes:
        resting = "".join(f"<p>{_name(teams[team])}</p>" for team in this.byes)
        boxes.append(_box(f"<em>Byes</em>{resting}", "pool"))
    return _column(this.name, boxes, "joins" if this.joins else "")


def _column(name: str, boxes: Sequence[str], style: str = "") -> str:
    return f'<section class="{style}"><h4>{escape(name)}</h4><ol>{"".join(boxes)}</ol></section>'


def _box(contents: str, style: str = "") -> str:
    return f'<li><div class="tie {style}">{contents}</div></li>'


def _tie(tie: BracketTie, teams: Sequence[Kit], most: int) -> str:
    if not tie.is_known:
        slots = "".join(f'<div class="slot">{_candidates(slot, teams, most)}</div>' for slot in tie.slots)
        return _box(_caption(tie.placings) + slots)
    sides = []
    for slot, goals in zip(tie.slots, tie.goals, strict=True):
        (team,) = slot.teams
        style = "lost" if 0 <= tie.winner != team else "sure"
        score = "".join(f"<b>{scored}</b>" for scored in goals)
        sides.append(f'<div class="slot"><p class="{style}">{_name(teams[team])}{score}</p></div>')
    return _box("".join(sides) + _caption(tie.note))


def _caption(text: str) -> str:
    return f"<em>{escape(text)}</em>" if text else ""


def _candidates(slot: Slot, teams: Sequence[Kit], most: int) -> str:
    sure = (f'<p class="sure">{_name(teams[team])}</p>' for team in slot.teams[: slot.sure])
    likely = (
        f'<p style="background:linear-gradient(90deg,{SKY}66 {chance:.0%},#0000 0)">'
        f"{_name(teams[team])}<b>{escape(percent(chance))}</b></p>"
        for team, chance in list(zip(slot.teams, slot.chances, strict=True))[slot.sure : most]
    )
    return "".join([*sure, *likely])


def _name(kit: Kit) -> str:
    return f"{swatch(kit)}<span>{escape(kit.name)}</span>"
