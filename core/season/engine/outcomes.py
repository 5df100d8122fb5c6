"""The things that a team can achieve or suffer in a format: a zone, a round, the title, promotion."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..rules.stages import round_name
from ..rules.value import EUROPE, Zone
from .knockouts import RoundSoFar
from .layout import StageSoFar

_BY_KIND = {"title": "Champion", "promotion": "Promoted", "relegation": "Relegated"}


class Outcome(NamedTuple):
    """Finishing in some places of the league's table, or having some part in a knockout round."""

    name: str
    kind: str  # a kind of zone, or "round"
    places: range = range(0)  # counted from 0, within each group if the table has groups
    parts: tuple[tuple[int, str], ...] = ()  # the index of a stage, and its "entrants", "winners" or "losers"
    column: str = ""  # in `Projection.table`
    note: str = ""  # what else its places depend on

    @classmethod
    def of(cls, zone: Zone, teams: int) -> Outcome:
        return cls(zone.name, zone.kind, zone.places(teams), column=_column(zone.name), note=zone.note)

    @property
    def is_bad(self) -> bool:
        """Whether it is to be avoided. A target's places run to the top of the table or to the bottom."""
        return "relegation" in self.kind or self.places.start > 0


def rounds(stages: Sequence[StageSoFar]) -> list[Outcome]:
    """Reaching each round. One that holds all those left on the way to a final has its usual column."""
    knockouts = {index: this for index, this in enumerate(stages) if isinstance(this, RoundSoFar)}
    whole = [index for index in road_to_the_final(stages) if not knockouts[index].stage.byes]
    columns = {index: _column(round_name(knockouts[index].size)) for index in whole}
    for index, this in knockouts.items():
        own = _column(this.stage.name)
        columns.setdefault(index, f"{own}_stage_{index + 1}" if own in columns.values() else own)
    return [
        Outcome(this.stage.name, "round", parts=((index, "entrants"),), column=columns[index])
        for index, this in knockouts.items()
    ]


def road_to_the_final(stages: Sequence[StageSoFar]) -> list[int]:
    """The final for the title or else for promotion, and the rounds before it that each have twice the teams."""
    knockouts = {index: this for index, this in enumerate(stages) if isinstance(this, RoundSoFar)}
    finals = [
        index
        for prize in ("title", "promotion")
        for index, this in knockouts.items()
        if this.stage.prize == prize and this.size == 1
    ]
    road = finals[:1]
    while road:
        this = knockouts[road[0]]
        feeders = {source.stage for source in this.sources if source.kind == "winners"}
        if len(feeders) != 1 or _places_in(knockouts[min(feeders)]) != 2 * _places_in(this):
            break
        road.insert(0, min(feeders))
    return road


def _places_in(this: RoundSoFar) -> int:
    """How many teams a round sends on: the winners of its ties, and those with byes."""
    return this.size + this.stage.byes


def prizes(stages: Sequence[StageSoFar], zones: dict[Zone, range]) -> list[Outcome]:
    """The title, promotion and relegation, by a place or through a round, and whatever else a round is played for."""
    knockouts = [(index, this.stage) for index, this in enumerate(stages) if isinstance(this, RoundSoFar)]
    found = []
    for kind, name in _BY_KIND.items():
        places = [place for zone, own in zones.items() if zone.kind == kind for place in own]
        role = "losers" if kind == "relegation" else "winners"
        parts = tuple((index, role) for index, stage in knockouts if stage.prize == kind)
        if places or parts:
            span = range(min(places), max(places) + 1) if places else range(0)
            found.append(Outcome(name, kind, span, parts, _column(name)))
    for_europe = [(index, "winners") for index, stage in knockouts if stage.prize == "europe"]
    if for_europe and (zone := next((zone for zone in zones if zone.name == EUROPE), None)):
        found.append(Outcome(EUROPE, "europe", zones[zone], tuple(for_europe), _column(EUROPE), zone.note))
    for part in for_europe:
        name = f"{stages[part[0]].stage.name} winner"
        found.append(Outcome(name, "europe", parts=(part,), column=_column(name)))
    return found


def _column(name: str) -> str:
    words = re.findall(r"\w+", name.lower())
    return "_".join(["p", *words] if not "".join(words).isdecimal() else ["p", "round", *words])
