"""Sequences of every kind of edit from two tabs, against a plain dictionary of what was meant."""

import shutil
import tempfile
from dataclasses import replace
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as some
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from core import Answers, load_league
from core.keys import MatchKey
from core.league.edits import Edit
from core.league.file import to_bytes
from core.reading import File
from core.season import Deduction
from core.serving.store import Store

from .common import TEAMS, another_tab, drawn_up, saved

START = drawn_up()
PAIRS = [("Rovers", "Town"), ("Town", "Athletic")]
OPEN_PAIR = ("Wanderers", "Athletic")  # it takes odds and what-ifs, and never a result
RENAMED = "Town"
FILES = {
    name: File(name, f"date,home,away,score\n2023-09-09,Rovers,Athletic,{n}-0\n".encode())
    for n, name in enumerate("ab")
}
SCORES = some.sampled_from([None, (1, 0), (7, 1)])
VALUES = {
    **{("score", pair): SCORES for pair in PAIRS},
    ("what if", OPEN_PAIR): SCORES,
    ("odds", OPEN_PAIR): some.sampled_from([None, (2.0, 3.5, 4.0), (1.5, 4.0, 7.0)]),
    ("adjustment", "Rovers"): some.sampled_from([None, 0.3, -0.5]),
    ("rules", None): some.sampled_from([None, (2, 0), (3, 4)]),  # the points for a win, and those taken from Rovers
    ("name", None): some.sampled_from([None, "Ours", "Theirs"]),
    ("history", None): some.sampled_from([None, "a", "b"]),
    ("answers", None): some.sampled_from([None, "day-first"]),
}
WISHES = some.sampled_from(list(VALUES)).flatmap(lambda about: some.tuples(some.just(about), VALUES[about]))
TABS = some.sampled_from([0, 1])


def analysed(league):
    return replace(START, league=league)


def name_now(league, team):
    return dict(league.renames).get(team, team)


def wished(league, about, value):
    """The league as a page would have it after this wish."""
    (kind, which), analysis = about, analysed(league)
    if kind == "score":
        home, away = (name_now(league, team) for team in which)
        return analysis.with_result(home, away, value, "played" if value else "fixture").league
    if kind == "odds":
        return analysis.with_price(MatchKey("", "2024/25", *which), value).league
    if kind == "what if":
        fixture = analysis.tables.keys_remaining().index(MatchKey("", "2024/25", *which))
        return analysis.keeping.league_with_what_ifs({fixture: value} if value else {})
    if kind == "adjustment":
        return analysis.with_adjustment(which, value or 0).league
    if kind == "rules":
        win, off = value or (3, 0)
        return analysis.with_rules(
            replace(START.rules, win=win, deductions=(Deduction("Rovers", off),) * bool(off))
        ).league
    whole = {"name": value or "Sunday", "history": (FILES[value],) if value in FILES else ()}
    return replace(league, **{kind: Answers(date_order=value) if kind == "answers" else whole[kind]})


def held(league):
    """What a league holds, in the terms of the wishes."""
    first_names = {name_now(league, team): team for team in TEAMS}
    found = {("score", (first_names[e.match.home], first_names[e.match.away])): e.goals for e in league.entries}
    found |= {("what if", one.match[2:4]): one.goals for one in league.what_ifs}
    found |= {("odds", one.match[2:4]): one.odds for one in league.prices}
    found |= {("adjustment", team): goals for team, goals, *_ in league.adjustments}
    for rules in league.rules.values():
        found["rules", None] = rules.win, sum(one.points for one in rules.deductions)
    found["history", None] = "".join(file.name for file in league.history)
    found |= {("name", None): league.name != "Sunday" and league.name, ("answers", None): league.answers.date_order}
    assert len(league.entries) == sum(kind == "score" for kind, _ in found)
    return {about: value for about, value in found.items() if value}


class TwoTabs(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        first = saved(START.league, Store(self.folder))
        self.tabs = [first, another_tab(first)]
        self.meant, self.team_name = {}, RENAMED
        self.applied = []  # each edit, what it is about, what was there and what was wanted
        self.steps = self.names = 0

    def teardown(self):
        shutil.rmtree(self.folder)

    def send(self, tab, edit, about, was, wanted, insists):
        now = self.meant.get(about)
        tab.apply(edit)
        is_stale = was != wanted and now not in (was, wanted)
        assert tab.questions == [edit] * is_stale and not tab.failure
        if is_stale:
            tab.answer(edit, insists)
        if was != wanted and now != wanted and (insists or not is_stale):
            self.meant[about] = wanted
            self.steps += 1
            self.applied.append((tab.history.edits[-1], about, now, wanted))

    @rule(tab=TABS, wish=WISHES, insists=some.booleans())
    def edit(self, tab, wish, insists):
        tab, (about, wanted) = self.tabs[tab], wish
        edit = Edit.between(tab.league, wished(tab.league, about, wanted))
        self.send(tab, edit, about, held(tab.league).get(about), wanted, insists)

    @precondition(lambda self: self.applied)
    @rule(tab=TABS, data=some.data())
    def repeat(self, tab, data):
        self.tabs[tab].apply(data.draw(some.sampled_from(self.applied))[0])
        assert not self.tabs[tab].questions

    @precondition(lambda self: self.applied)
    @rule(tab=TABS, data=some.data(), insists=some.booleans())
    def undo(self, tab, data, insists):
        edit, about, was, wanted = data.draw(some.sampled_from(self.applied))
        tab = self.tabs[tab]
        tab.refresh()
        step = next(step for step in tab.history.steps if step.id == edit.id)
        self.send(tab, step.inverse(), about, wanted, was, insists)

    @rule(tab=TABS)
    def rename(self, tab):
        tab, self.names = self.tabs[tab], self.names + 1
        tab.refresh()
        old, self.team_name = self.team_name, f"City {self.names}"
        tab.apply(Edit.between(tab.league, analysed(tab.league).with_team_renamed(old, self.team_name).league))
        self.steps += 1

    @rule(tab=TABS)
    def restart(self, tab):
        self.tabs[tab] = another_tab(self.tabs[tab])

    @invariant()
    def the_store_and_its_download_hold_what_was_meant(self):
        stored = another_tab(self.tabs[0])
        assert held(stored.league) == {about: value for about, value in self.meant.items() if value}
        assert name_now(stored.league, RENAMED) == self.team_name and len(stored.history.steps) == self.steps
        assert (
            load_league(to_bytes(stored.league)) == stored.league and not analysed(stored.league).data.resolved.strays
        )


TestTwoTabs = TwoTabs.TestCase
TestTwoTabs.settings = settings(max_examples=40, stateful_step_count=25, deadline=None, derandomize=True, database=None)
