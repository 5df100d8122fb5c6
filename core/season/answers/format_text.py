"""What a format does, stage by stage, in a fan's words. It is plain text, which may hold the user's."""

from collections.abc import Sequence

from ...basics.text import counted, how_often, listed, ordinal
from ..engine.knockouts import RoundSoFar
from ..engine.season import Season
from ..engine.tables import TableSoFar
from ..infer.schedule import LISTED_ONLY

_PAIRINGS = {
    "bracket": "",
    "seeded": "The best placed meets the worst.",
    "pots": "The better half are drawn against the others.",
    "draw": "The ties are drawn by lot.",
}
_PRIZES = {
    "title": "The winner is champion.",
    "promotion": "The winner goes up.",
    "relegation": "The loser goes down.",
    "europe": "The winner plays in Europe.",
}


def format_in_words(season: Season) -> list[tuple[str, str]]:
    """Each stage's name and what happens in it, and then the zones of the table."""
    parts = [
        (this.stage.name, _round(season, this) if isinstance(this, RoundSoFar) else _table(season, this))
        for this in season.stages
    ]
    if zones := [f"{zone.name} ({_places(places)})" for zone, places in season.zones.items()]:
        parts.append(("Zones", f"{listed(zones)}."))
    return parts


def _table(season: Season, this: TableSoFar) -> str:
    if this is season.stages[0]:
        where = "one table" if this.is_ladder else f"{len(this.sizes)} groups"
        pair = "each pair" if this.is_ladder else "each pair in a group"
        schedule = "the listed matches count" if season.meetings == LISTED_ONLY else f"{pair} {_meets(season.meetings)}"
        return f"{len(season.teams)} teams play in {where}, and {schedule}."
    parts = [
        f"{group.name} has {counted(size, 'team')} with {_carried(group.carry)}; each pair {_meets(group.meetings)}."
        for group, size in zip(this.stage.groups, this.sizes, strict=True)
    ]
    return " ".join([*parts, "No team then leaves its part of the table."] if this.earlier else parts)


def _round(season: Season, this: RoundSoFar) -> str:
    stage = this.stage
    length = {1: "one match", 2: "two legs"}.get(stage.legs, f"{stage.legs} legs")
    length = f"the best of {stage.legs}" if stage.best_of else length
    grounds = " on neutral ground" if stage.venue == "neutral" else ""
    entrants = listed(_entrants(season, this))
    sentences = [
        f"{entrants[:1].upper()}{entrants[1:]} play {length}{grounds}.",
        f"{counted(stage.byes, 'team has', 'teams have')} a bye." if stage.byes else "",
        _PAIRINGS[stage.pairing] if this.size > 1 else "",
        _PRIZES.get(stage.prize, ""),
    ]
    return " ".join(filter(None, sentences))


def _entrants(season: Season, this: RoundSoFar) -> list[str]:
    """Those from a table are summed up by their places, whichever slots they fill."""
    always: set[int] = set()
    others = [counted(len(this.named), "new team" if this.sources else "team")] if len(this.named) else []
    pooled = sum(source.kind == "pooled" for source in this.sources)
    for source in this.sources:
        earlier = season.stages[source.stage]
        if isinstance(earlier, RoundSoFar):
            others.append(f"the {earlier.stage.name} {source.kind}")
        elif source.kind == "places":
            always |= set(source.places(season.places))
        elif source.kind == "either" or source.numbers[:-1] == (len(earlier.sizes),):
            always |= {place - 1 for place in (source.numbers if source.kind == "either" else source.numbers[1:])}
        else:
            best = pooled or source.numbers[0]
            others.append(f"the best {best} of those placed {ordinal(source.numbers[-1])}")
    within = "" if season.has_league else " in each group"
    from_table = [f"the teams placed {_places(sorted(always))}{within}"] if always else []
    return [*from_table, *dict.fromkeys(others)]


def _places(places: Sequence[int]) -> str:
    """Places that are counted from 0, as "3rd to 6th" or "5th and 7th"."""
    if len(places) > 2 and places[-1] - places[0] == len(places) - 1:
        return f"{ordinal(places[0] + 1)} to {ordinal(places[-1] + 1)}"
    return listed([ordinal(place + 1) for place in places])


def _meets(meetings: int) -> str:
    return f"meets {how_often(meetings)}" if meetings else "does not meet"


def _carried(carry: str) -> str:
    named = {"nothing": "no points", "all": "all their points"}
    return named.get(carry, carry.replace("half", "half their points"))
