"""The league file, the store that holds such files, and who may use it."""

import datetime
import json
import os
import random
import stat
import sys
import tomllib
from dataclasses import fields, replace
from pathlib import Path

import pytest

from core import Analysis, Answers, League, TouchlineError, load_league, sample_league, save_league
from core.betting.prices import Price
from core.keys import MatchKey
from core.league.entries import STATUSES, WITH_SCORE, Entry
from core.league.file import from_file, to_bytes
from core.league.value import WhatIf
from core.models.adjustments import Adjustment
from core.reading import File
from core.season import Award, Deduction, Rules, Withdrawal, templates
from core.serving import guard
from core.serving.guard import may_save
from core.serving.kept import Kept
from core.serving.store import Store
from core.serving.store import _writing as module_lock

from ..conftest import ROOT
from .common import drawn_up, points, with_rules

VERSION_1 = Path(__file__).with_name("version-1.touchline.json")


def any_league(seed):
    rng = random.Random(seed)

    def text():
        return "".join(rng.choices('aZ9 é東🙂"\\/<>=,\n\0\u2028', k=rng.randint(0, 7))) + rng.choice("xyz")

    def some(make):
        return tuple(make() for _ in range(rng.choice([0, 1, 4])))

    def maybe(make):
        return rng.choice([None, make()])

    def day():
        return datetime.date(2020, 1, 1) + datetime.timedelta(rng.randrange(3000))

    def score():
        return rng.randrange(201), rng.randrange(4)

    def match():
        return MatchKey(maybe(text) or "", maybe(text) or "", f"H{text()}", f"A{text()}", rng.randint(1, 4))

    def answers():
        pairs = {name: some(lambda: (text(), text())) for name in ("columns", "merge")}
        lists = {name: some(text) for name in ("sheet", "drop", "settled")}
        flags = {name: rng.random() < 0.5 for name in ("skip_bad_lines", "as_written")}
        choices = {"kind": maybe(lambda: "events"), "encoding": maybe(text), "date_order": maybe(lambda: "day-first")}
        return Answers(**pairs, **lists, **flags, **choices, meanings=some(lambda: (text(), "awarded")))

    def file():
        return File(text(), rng.choice([b"", rng.randbytes(40), text().encode("utf-8-sig")]), answers())

    def entry():
        status = rng.choice(STATUSES)
        goals = score() if status in WITH_SCORE else None
        beside = maybe(day), rng.choice([None, 0, 1]), rng.choice([None, "", "Final"]), rng.random() < 0.5
        return Entry(match(), goals, status, *beside, maybe(day), maybe(score), rng.random() < 0.5)

    def rules():
        own = Rules(
            win=rng.randint(2, 5),
            deductions=some(lambda: Deduction(text(), rng.randint(-9, 9), text(), maybe(day))),
            awards=some(lambda: Award(text(), text(), *score())),
            withdrawals=some(lambda: Withdrawal(text())),
        )
        return rng.choice([own, templates.cup(own, teams=8)])

    own, open_league = {"files": some(file), "history": some(file)}, {"files": (), "code": "de.1"}
    sample = {"files": sample_league().files, "code": "en.1"}
    return League(
        name=text(),
        **rng.choice([own, own, sample, open_league, open_league | {"up_to": "2019/20"}]),
        answers=answers(),
        rules=dict(some(lambda: ((maybe(text), text()), rules()))),
        adjustments=some(lambda: Adjustment(text(), rng.uniform(-10, 10))),
        prices=some(lambda: Price(match(), tuple(rng.uniform(1.01, 50) for _ in range(3)), maybe(day))),
        **{kind: maybe(file) for kind in ("events", "lineups", "ratings")},
        entries=some(entry),
        renames=some(lambda: (text(), text())),
        added_teams=some(text),
        what_ifs=some(lambda: WhatIf(match(), score(), maybe(day))),
    )


@pytest.fixture
def store(data_folder):
    return Store.usual()


def test_any_league_is_the_same_after_saving_and_opening(store):
    leagues = [any_league(seed) for seed in range(200)]
    for league in leagues:
        assert from_file(File("any", to_bytes(league))) == league
    for league in leagues[:10]:
        kept = Kept(league, store, is_touched=True)
        kept.save()
        assert Kept.load(store, kept.key).league == league
    # A new field fails here until the file holds it and these leagues use it.
    for kind, values in ((League, leagues), (Answers, [league.answers for league in leagues])):
        unused = [field.name for field in fields(kind) if not any(getattr(value, field.name) for value in values)]
        assert unused == (["notices", "results_first"] if kind is League else [])


class Cut(BaseException):
    pass


@pytest.mark.parametrize("seed", range(5))
def test_a_save_cut_short_at_any_point_leaves_the_old_league_or_the_new(store, seed):
    """At each line of the save, the folder is looked at as a crash would leave it, and then the save is broken off."""
    old, new, key, found = any_league(seed), any_league(seed + 100), "0" * 16, []

    def save_until(stop):
        stamp = store.save(key, old, store.stamp(key))
        steps = iter(range(1000))

        def trace(frame, event, _):
            if frame.f_code.co_name not in ("save", "write_whole"):
                return None
            if event == "line" and next(steps) == stop:
                found.append(from_file(File("saved", store.path(key).read_bytes())))
                assert list(store.names()) == [key]
                raise Cut
            return trace

        tracer = sys.gettrace()
        sys.settrace(trace)
        try:
            store.save(key, new, stamp)
        finally:
            sys.settrace(tracer)

    for stop in range(1000):
        try:
            save_until(stop)
            break
        except Cut:
            if module_lock.locked():  # cut between the last line of a `with` and its exit, as only a crash can
                module_lock.release()
            assert store.load(key)[0] == found[-1]
    assert len(found) > 10 and (found[0], found[-1]) == (old, new) and all(one in (old, new) for one in found)


def test_a_full_disk_leaves_the_old_league_and_says_so(store, monkeypatch):
    kept = Kept(any_league(1), store, is_touched=True)
    kept.save()

    def full(descriptor):
        os.ftruncate(descriptor, 10)
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        kept.change(any_league(2))
    assert "No space" in kept.failure and store.load(kept.key)[0] == any_league(1)
    assert list(store.folder.iterdir()) == [store.path(kept.key)]
    kept.save()
    assert not kept.failure and store.load(kept.key)[0] == any_league(2)


def test_version_1_opens_whole():
    analysis = Analysis(load_league(VERSION_1))
    assert analysis.title == "Sunday League 2024/25" and analysis.fitting.adjustments == (("City", -0.3),)
    # Two points a win. Rovers: 2-1, and a walkover. City: 0-0 corrected to 1-0, the walkover lost, one point off.
    assert points(analysis) == {"Rovers": 4, "City": 1, "Albion": 1, "Athletic": 1, "Wanderers": 0}
    assert list(analysis.keeping.what_if_scores.values()) == [(3, 3)] and analysis.league.prices[0].odds == (
        2.1,
        3.4,
        3.6,
    )
    assert analysis.snapshot.known.in_history.sum() == 1 and analysis.league.ratings.name == "ratings.csv"


def test_an_open_league_is_saved_as_its_code_alone():
    league = League("Mine", (File("2024/25", b"downloaded"),), code="de.1", history=(File("Others", b"downloaded"),))
    assert json.loads(to_bytes(league))["source"] == {"kind": "open league", "code": "de.1"}


def changed(**fields):
    return json.dumps(json.loads(VERSION_1.read_bytes()) | fields).encode()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (VERSION_1.read_bytes()[:400], "cut short"),
        (b"", "cut short"),
        (b"[" * 100_000, "not JSON"),
        (b'{"matches": []}', "not a Touchline league file"),
        (changed(version=3, source=None), "newer Touchline: it has version 3"),
        (changed(path="results.csv"), 'at "path", extra inputs'),
        (changed(source={"kind": "open league", "code": "../../x"}), "which this Touchline lacks"),
        (changed(source={"kind": "files", "results": [{"name": "a", "base64": "?"}]}), "damaged"),
        (changed(matches=[{"home": "A", "away": "B", "goals": [201, 0]}]), '"matches" number 1 "goals"'),
        (changed(matches=[{"home": "A", "away": "A", "goals": [1, 0]}]), "cannot play itself"),
        (changed(renames=[["A", "B" * 101]]), "at most 100 characters"),
        (changed(rules=[{"season": "", "settings": {"version": 99}}]), "version 99"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_newer_file_gets_its_cause_and_is_left_alone(content, cause, store, touchline):
    store.folder.mkdir(parents=True)
    path = store.path("0" * 16)
    path.write_bytes(content)
    with pytest.raises(TouchlineError, match=cause):
        Kept.load(store, "0" * 16)
    assert list(store.names().values()) == ["Unreadable league 000000"]
    code, _, err = touchline("table", path)
    assert code == 2 and cause in err and path.read_bytes() == content


def test_a_league_file_obeys_the_limit_on_size(monkeypatch):
    monkeypatch.setattr("core.league.file.MAX_BYTES", 500)
    for act in (lambda: load_league(VERSION_1), lambda: to_bytes(drawn_up().league)):
        with pytest.raises(TouchlineError, match="which is the limit"):
            act()


def test_commands_take_a_league_file_in_place_of_results(touchline, tmp_path):
    path = tmp_path / "any name"
    save_league(load_league(VERSION_1), path)
    assert "1,Rovers,2,2,0,0,5,1,4,0,4" in touchline("table", path, "--csv")[1]
    for command in ("matches", "project", "week", "strengths"):
        code, out, err = touchline(command, path)
        assert code == 0 and "City" in out, err
    assert "City -0.3" in touchline("project", path)[2]
    assert "give it alone" in touchline("table", path, path)[2]


def test_the_store_is_private_and_its_names_are_generated(store, data_folder):
    assert store.names() == {} and store.last_opened() is None and not data_folder.exists()
    kept = Kept(replace(drawn_up().league, name="../x"), store)
    kept.save()
    assert not data_folder.exists()
    kept.change(kept.league)
    (path,) = [path for path in data_folder.rglob("*") if path.is_file()]
    assert path.name == f"{kept.key}.touchline.json" and store.names() == {kept.key: "../x"}
    if os.name == "posix":
        assert [stat.S_IMODE(one.stat().st_mode) for one in (path, path.parent)] == [0o600, 0o700]
    with pytest.raises(TouchlineError):
        store.load("../x")


@pytest.fixture
def tabs(store):
    first = Kept(drawn_up().league, store, is_touched=True)
    first.save()
    return first, Kept.load(store, first.key)


def type_in(tab, home, away, goals):
    tab.change(Analysis(tab.league).with_result(home, away, goals).league)


def test_two_tabs_that_change_different_things_keep_both(tabs, store):
    first, second = tabs
    type_in(first, "Rovers", "Town", (1, 0))
    first.change(with_rules(Analysis(first.league), win=2).league)
    type_in(second, "Athletic", "Town", (1, 0))
    first.catch_up()
    assert first.league == second.league == store.load(first.key)[0] and first.news and second.news
    assert points(Analysis(first.league)) == {"Athletic": 2, "Rovers": 2, "Town": 0, "Wanderers": 0}
    second.undo()
    assert store.load(first.key)[0] == first.league


def test_two_tabs_that_change_one_thing_overwrite_nothing(tabs, store):
    first, second = tabs
    type_in(first, "Rovers", "Town", (1, 0))
    type_in(second, "Rovers", "Town", (0, 1))
    assert second.in_conflict and store.load(first.key)[0] == first.league != second.league
    store.delete(first.key)
    type_in(first, "Athletic", "Town", (1, 0))
    assert first.in_conflict and not store.names()


def test_undo_is_saved_too(tabs, store):
    tab, before = tabs[0], tabs[0].league
    type_in(tab, "Rovers", "Town", (1, 0))
    tab.undo()
    assert store.load(tab.key)[0] == before


LOCAL = {"Host": "localhost:8501", "Origin": "http://localhost:8501", "User-Agent": "Chrome"}


def test_saving_is_on_with_the_shipped_settings_and_a_setting_turns_it_off(monkeypatch):
    monkeypatch.delenv("TOUCHLINE_SAVE", raising=False)
    shipped = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())["server"]
    assert may_save(shipped["address"], shipped["allowedHosts"], LOCAL)
    for address in (None, "0.0.0.0", "::"):
        assert not may_save(address, shipped["allowedHosts"], LOCAL)
    for hosts in ([], ["*"], [*shipped["allowedHosts"], "example.org"]):
        assert not may_save(shipped["address"], hosts, LOCAL)
    for word in ("off", "0", "No", "of"):
        monkeypatch.setenv("TOUCHLINE_SAVE", word)
        assert not may_save(shipped["address"], shipped["allowedHosts"], LOCAL)


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {"Host": "localhost:8501"},
        LOCAL | {"Origin": "https://league.example.org"},
        LOCAL | {"Origin": "null"},
        LOCAL | {"Origin": "http://localhost:9000"},
        {"Host": "my.streamlit.app", "Origin": "https://my.streamlit.app"},
        {"Host": "localhost.example.org", "Origin": "http://localhost.example.org"},
        *(LOCAL | {name: "x"} for name in ("Forwarded", "X-Forwarded-For", "x-forwarded-host", "X-Real-Ip", "Via")),
    ],
)
def test_saving_is_off_for_any_request_that_may_be_another_person_s(headers):
    assert not may_save(guard.SHIPPED_ADDRESS, guard.SHIPPED_HOSTS, headers)
