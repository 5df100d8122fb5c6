"""Random formats, drawn up from their teams and typed through to the end as an organiser would."""

import datetime
from dataclasses import replace
from random import Random

import numpy as np
import pandas as pd
import pytest

from core import Analysis, Matches, league_of_teams, snapshot
from core.league import Draw, Schedule
from core.season import Rules, Season, Withdrawal, Zone, project, templates
from core.season.answers.certainty import certainty
from core.season.answers.clinching import quick_bounds
from core.season.answers.progress import misfits, open_draw
from core.season.engine.outcomes import road_to_the_final
from core.season.rules.stages import Group, Knockout, Table

from .common import certain_model

FINAL = Knockout("Final", venue="neutral", prize="title")


def cup(rng):
    teams = rng.randint(2, 13)
    return teams, templates.cup(Rules(), teams=teams, legs=rng.randint(1, 2), third_place=rng.random() < 0.5)


def groups(rng):
    count = rng.randint(2, 4)
    teams = rng.randint(3 * count, 4 * count)
    choices = {
        "qualifiers": rng.randint(2, 2 * count + 2),
        "legs": rng.randint(1, 2),
        "third_place": rng.random() < 0.5,
    }
    return teams, templates.groups_and_knockout(Rules(), groups=count, **choices)


def play_offs(rng):
    return 6, templates.league_with_play_offs(Rules(), last=rng.randint(2, 6), legs=rng.randint(1, 2), meetings=1)


def second_groups(rng):
    first = Table(
        "First groups", (Group("A"), Group("B")), unequal_groups=rng.choice(["per match", "without the bottom"])
    )
    entrants = rng.choice([[("1A", "2A", "1B"), ("2B", "3B", "3A")], [("1A", "2B"), ("1B", "2A")]])
    second = Table("Second groups", tuple(Group(name, entrants=own) for name, own in zip("XY", entrants, strict=True)))
    return rng.randint(6, 8), Rules(meetings=1, stages=(first, second, replace(FINAL, entrants=("1X", "1Y"))), zones=())


def two_splits(rng):
    carry = rng.choice(["all", "half rounded up"])
    again = replace(templates.split(2, carry=carry), name="Second split")
    stages = (Table("Regular season"), templates.split(rng.randint(2, 4), carry=carry), again)
    return 6, Rules(meetings=1, stages=stages, zones=(Zone("Title", 1, 1, "title"),))


def series(rng):
    semi_final = Knockout("Semi-final", ("1", "3 or 4", "2", "3 or 4"), legs=3, best_of=True)
    final = replace(FINAL, legs=2, venue="higher", deciders=("away goals", "higher place"))
    return 5, Rules(meetings=1, stages=(Table(), semi_final, final), zones=())


def assert_chances_add_up(season):
    projection, bounds = project(season, certain_model(season), 200), quick_bounds(season)
    reach = {index: projection.chance(one) for index, one in zip(season.knockouts, season.rounds, strict=True)}
    for index, this in season.knockouts.items():
        assert reach[index].sum() == pytest.approx(2 * this.size + this.stage.byes)
    assert projection.champion.sum() == pytest.approx(1)
    road = [
        index
        for index in road_to_the_final(season.stages)
        if not season.has_league or season.knockouts[index].stage.entrants == ("winners",)
    ]
    chances = [*(reach[index] for index in road), projection.champion]
    assert (np.diff(chances, axis=0) <= 1e-9).all()
    for target in season.targets:
        sure, possible = certainty(season, target, bounds)
        assert np.allclose(projection.chance(target)[sure], 1) and not projection.chance(target)[~possible].any()


def assert_same_without_labels(season):
    """A file of the matches in order, a day apart and with no word of their stages, has them in the same ones."""
    frame = season.matches.to_frame()[["home", "away", "home_goals", "away_goals"]]
    frame["date"] = pd.date_range(end=datetime.date.today(), periods=len(frame))
    stages = list(season.rules.stages)
    groups = tuple(
        replace(group, teams=tuple(season.names[season.setting.group == index]))
        for index, group in enumerate(stages[0].groups)
    )
    rules = replace(season.rules, stages=(replace(stages[0], groups=groups), *stages[1:]))
    for first in (len(frame) // 2, len(frame) - 2, None):
        unlabelled = Season.of(snapshot(Matches.from_frame(frame), first=first), rules)
        assert_chances_add_up(unlabelled)
    assert [len(this.matches) for this in unlabelled.stages] == [len(this.matches) for this in season.stages]


def next_step(analysis, rng):
    """The league after one answer, or after a few more scores."""
    season, ties, book = analysis.season, analysis.ties, analysis.keeping.scorebook
    if level := ties.level():
        return ties.league_with_shoot_out(level[0], level[0].matches[0].home)
    if heat := next((this.dead_heat for this in season.stages if this.dead_heat), None):
        return ties.league_with_ahead(season.names[rng.choice(heat)])
    if draw := open_draw(season):
        return ties.league_with_draw(draw, ties.drawn(draw, rng.getrandbits(32)))
    if rng.random() < 0.15 and not season.rules.withdrawals:
        withdrawal = Withdrawal(rng.choice(list(season.names)), results_stand=True, goals=3)
        return analysis.with_rules(replace(season.rules, withdrawals=(withdrawal,))).league
    lines = [book.lines[key] for key in analysis.tables.keys_remaining()][: rng.randint(1, 8)]
    typed = {line.match: line.entry((rng.randint(0, 2), rng.randint(0, 1)), "played", line.now.date) for line in lines}
    return analysis.data.resolved.with_records("entries", typed)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("make", [cup, groups, play_offs, second_groups, two_splits, series])
def test_chances_add_up_at_every_step_to_a_winner(make, seed):
    rng = Random(seed)
    teams, rules = make(rng)
    schedule = Schedule(1, rng.choice([None, datetime.date.today()]))
    names = [f"Club {letter}" for letter in "ABCDEFGHIJKLMNOP"[:teams]]
    analysis = Analysis(league_of_teams("Test", names, "2027", schedule, rules, Draw(lot=seed)))
    for _ in range(60):
        season = analysis.season
        assert list(season.names) == names and not len(season.unplaced) and not misfits(season)
        assert_chances_add_up(season)
        if season.finished:
            break
        analysis = replace(analysis, league=next_step(analysis, rng))
    assert season.finished and season.achieved(season.prize("title")).sum() <= 1
    for this in season.stages[:1] if season.has_table else ():
        assert len(this.matches) == (this.sizes * (this.sizes - 1) // 2).sum()
    if make in (second_groups, two_splits) and not season.rules.withdrawals:
        assert_same_without_labels(season)
