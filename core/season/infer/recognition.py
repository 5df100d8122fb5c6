"""Choosing rules: a named competition's, a settings file's, or those that the data point to."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from ...basics import TouchlineError
from ...basics.text import fold
from ...clubs import aliases
from ...clubs.index import TeamIndex
from ...keys import SeasonLabel
from ...reading.problems import Awaited
from ...snapshot import Snapshot
from .. import templates
from ..rules.deductions import known_deductions
from ..rules.presets import CUP, POINTS_AND_TIES, STANDARD, Entry, preset_in, presets, rules_of
from ..rules.settings import MAX_BYTES, from_settings
from ..rules.stages import Knockout, Table
from ..rules.value import INFERRED, Rules
from .formats import inferred_rules
from .opening import opening_groups, opening_rows
from .schedule import LISTED_ONLY


def rules_for(
    stopped: Snapshot, choice: str | Path | None = None, code: str = "", awaited: Sequence[Awaited] = ()
) -> Rules:
    """The rules of the preset or settings file `choice`. Without one, the competition is recognised where it can be.

    `code` is openfootball's name for it, such as en.1, where the source gives it. `awaited` are the
    ties that the file lists without their teams.
    """
    if not choice:
        return preset(recognise(stopped, code), stopped, lends_zones=False, awaited=awaited)
    if (name := str(choice).lower()) in presets():
        return preset(name, stopped)
    if not (path := Path(choice)).is_file():
        raise TouchlineError(f'"{choice}" is neither a settings file nor one of: {", ".join(presets())}.')
    with path.open("rb") as file:
        return from_settings(file.read(MAX_BYTES + 1))


def recognise(stopped: Snapshot, code: str = "") -> str:
    """The preset with this code or competition name, or else with this shape and a like name or its landmark clubs.

    Any league may have a division "D1" or a club called Arsenal, so those count only among the country's own clubs.
    """
    league, teams = stopped.league, stopped.teams
    title = SeasonLabel.parse(league.competitions[league.competition[0]]).words
    given = {fold(code), fold(league.competitions[league.competition[0]])}
    country = aliases.country(teams)
    named = [name for name, entry in presets().items() if given & set(map(fold, entry.get("codes", ())))]
    at_home = {name: entry for name, entry in presets().items() if entry.get("country", country) == country}
    divisions = [name for name, entry in at_home.items() if "division" in entry and fold(entry["division"]) in given]
    fits = {name: _words_in_title(entry, title) for name, entry in at_home.items() if country}
    titled = sorted(filter(fits.get, fits), key=lambda name: -fits[name])
    by_clubs = [name for name, entry in at_home.items() if _has_landmarks(entry, teams)]
    fitting = (name for name in (*titled, *by_clubs) if _own_rules(name, stopped))
    return next(iter(named + divisions), None) or next(fitting, STANDARD)


def _words_in_title(entry: Entry, title: Sequence[str]) -> int:
    """The length of the longest of a preset's names whose words are all in a title, as in "2. Fußball-Bundesliga"."""
    names = [SeasonLabel.parse(name).words for name in (entry["name"], *entry.get("titles", ()))]
    return max((len("".join(words)) for words in names if set(words) <= set(title)), default=0)


def _has_landmarks(entry: Entry, teams: list[str]) -> bool:
    index = TeamIndex(teams)
    return "clubs" in entry and all(index.with_words(club) or index.same(club) for club in entry["clubs"])


def preset(name: str, stopped: Snapshot, lends_zones: bool = True, awaited: Sequence[Awaited] = ()) -> Rules:
    """A competition's rules as they were in this season, with its deductions under the names that the data use.

    To data of another shape it lends its points and ties and, if asked, a league's zones and play-offs.
    """
    entry = preset_in(name, stopped.label)
    has_own_bracket = awaited and entry.get("bracket_varies")
    if not has_own_bracket and (own := _own_rules(name, stopped)):
        return own
    inferred = inferred_rules(stopped, awaited)
    if name == CUP:
        is_named = isinstance(inferred.stages[0], Knockout)
        cup = inferred if is_named else templates.cup(inferred, teams=len(stopped.teams))
        return replace(cup, name=entry["name"], preset=name)
    return inferred if name == STANDARD else _lent(entry, inferred, lends_zones)


def _lent(entry: Entry, inferred: Rules, lends_zones: bool) -> Rules:
    lent = rules_of(entry)
    rules = replace(inferred, **{field: getattr(lent, field) for field in POINTS_AND_TIES})
    if lent.neutral:
        rules = templates.on_neutral_grounds(replace(rules, hosts=lent.hosts))
    if lent.meetings == LISTED_ONLY and len(rules.stages) == 1:
        rules = replace(rules, meetings=LISTED_ONLY)
    is_a_league = not any(isinstance(stage, Knockout) or stage.groups for stage in (lent.stages[0], inferred.stages[0]))
    named = replace(rules, name=lent.name, preset=lent.preset)
    if lends_zones and is_a_league and entry.get("title", True):
        play_offs = () if any(isinstance(stage, Table) for stage in lent.stages[1:]) else lent.stages[1:]
        return replace(named, meetings=None, stages=(lent.stages[0], *play_offs), zones=lent.zones)
    return rules if rules.name == INFERRED else named


def _own_rules(name: str, stopped: Snapshot) -> Rules | None:
    """The preset in full, if the data have its size and its groups."""
    entry, league = preset_in(name, stopped.label), stopped.league
    if not entry.get("teams"):
        return None
    rules, teams = rules_of(entry), stopped.teams
    first = rules.stages[0]
    assert isinstance(first, Table)
    if len(teams) not in entry["teams"]:
        return None
    try:
        opening_groups(league[opening_rows(league, rules)], first)
    except TouchlineError:
        return None
    made = known_deductions(entry["codes"][0], stopped.label, teams)
    # An order that a deciding match gave is known only once the season is over.
    is_over = league.played.sum() >= len(teams) * (len(teams) - 1) and not stopped.hides_results
    order = map(TeamIndex(teams).same, entry.get("order", ()) if is_over else ())
    return replace(rules, deductions=made, order=tuple(filter(None, order)))
