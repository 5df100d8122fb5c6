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
from pydantic import ValidationError

from core import Analysis, Answers, League, TouchlineError, load_league, sample_league, save_league
from core.betting.prices import Price
from core.keys import MatchKey
from core.league.edits import Edit
from core.league.entries import STATUSES, WITH_SCORE, Entry
from core.league.file import from_file, to_bytes
from core.league.history import History
from core.league.schema import SavedLeague
from core.league.value import WhatIf
from core.models.adjustments import DatedAdjustment
from core.reading import File
from core.season import Award, Deduction, Rules, Withdrawal, templates
from core.serving.guard import is_direct, saves
from core.serving.opened import OpenedLeague
from core.serving.store import Store

from ..conftest import ROOT
from ..stand_in import SHEET
from .common import drawn_up, points, saved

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
        lists = {name: some(text) for name in ("sheet", "drop", "settled", "same_season", "new_season")}
        flags = {name: rng.random() < 0.5 for name in ("skip_bad_lines", "as_written")}
        choices = {"kind": maybe(lambda: "events"), "encoding": maybe(text), "date_order": maybe(lambda: "day-first")}
        choices["competition"] = maybe(text)
        words = {"meanings": "awarded", "extra_matches": "split", "split_points": "kept"}
        pairs |= {name: ((text(), word),) for name, word in words.items() if rng.random() < 0.5}
        return Answers(**pairs, **lists, **flags, **choices)

    def file():
        return File(
            text(), rng.choice([b"", rng.randbytes(40), text().encode("utf-8-sig")]), answers(), rng.choice(["", SHEET])
        )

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

    own, open_league = {"files": some(file), "history": some(file)}, {"files": (), "code": "de.1", "on_top": some(file)}
    sample = {"files": sample_league().files, "code": "en.1"}
    return League(
        name=text(),
        **rng.choice([own, own, sample, open_league, open_league | {"up_to": "2019/20"}]),
        answers=answers(),
        rules=dict(some(lambda: ((maybe(text), text()), rules()))),
        adjustments=some(lambda: DatedAdjustment(text(), rng.uniform(-10, 10), datetime.date(2024, 9, 1), 3)),
        prices=some(lambda: Price(match(), tuple(rng.uniform(1.01, 50) for _ in range(3)), maybe(day))),
        **{kind: maybe(file) for kind in ("events", "lineups", "ratings")},
        entries=some(entry),
        renames=some(lambda: (text(), text())),
        added_teams=some(text),
        predates_checks=rng.random() < 0.5,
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
        assert store.load(saved(league, store).key)[0] == league
    # A new field fails here until the file holds it and these leagues use it.
    for kind, values in ((League, leagues), (Answers, [league.answers for league in leagues])):
        unused = [field.name for field in fields(kind) if not any(getattr(value, field.name) for value in values)]
        assert unused == (["notices", "results_first", "newer_results", "outdated"] if kind is League else [])


class Cut(BaseException):
    pass


@pytest.mark.parametrize("seed", range(5))
def test_a_save_cut_short_at_any_point_leaves_the_old_league_or_the_new(store, seed):
    """At each line of the save, the folder is looked at as a crash would leave it, and then the save is broken off."""
    old, new, key, found = any_league(seed), any_league(seed + 100), "0" * 16, []

    def save_until(stop):
        with store.locked():
            store.save(key, old, History(), History())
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
            store.save(key, new, History(), History())
        finally:
            sys.settrace(tracer)

    for stop in range(1000):
        try:
            save_until(stop)
            break
        except Cut:
            assert store.load(key)[0] == found[-1]
    assert len(found) > 10 and (found[0], found[-1]) == (old, new) and all(one in (old, new) for one in found)


def test_a_full_disk_leaves_the_old_league_and_says_so(store, monkeypatch):
    before, after = drawn_up().league, drawn_up().with_result("Rovers", "Town", (1, 0)).league
    kept = saved(before, store)

    def full(descriptor):
        os.ftruncate(descriptor, 10)
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        kept.apply(Edit.between(before, after))
    assert "No space" in kept.failure and store.load(kept.key)[0] == before and kept.league == after
    assert not list(store.folder.glob("*.draft"))
    kept.apply()
    assert not kept.failure and store.load(kept.key)[0] == after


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
        (changed(matches=[{"home": "A", "away": "B", "goals": [1, 0]}] * 20_000), "the limit is 200"),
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
        store.load("0" * 16)
    assert list(store.names().values()) in (["Unreadable league 000000"], ["Sunday League"])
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
    kept = OpenedLeague(replace(drawn_up().league, name="../x"), store)
    kept.refresh()
    assert not data_folder.exists()
    kept.apply()
    (path,) = data_folder.rglob("*.json")
    assert path.name == f"{kept.key}.touchline.json" and store.names() == {kept.key: "../x"}
    if os.name == "posix":
        assert [stat.S_IMODE(one.stat().st_mode) for one in (*store.folder.iterdir(), store.folder)][-3:] == [
            0o600,
            0o600,
            0o700,
        ]
    with pytest.raises(TouchlineError):
        store.load("../x")


LOCAL = {"Host": "localhost:8501", "Origin": "http://localhost:8501", "User-Agent": "Chrome"}


def test_saving_is_on_with_the_shipped_settings_and_a_setting_turns_it_off(monkeypatch):
    monkeypatch.delenv("TOUCHLINE_SAVE", raising=False)
    shipped = tomllib.loads((ROOT / ".streamlit/config.toml").read_text())["server"]
    assert saves(shipped["address"], shipped["allowedHosts"])
    for address in (None, "0.0.0.0", "::"):
        assert not saves(address, shipped["allowedHosts"])
    for hosts in ([], ["*"], [*shipped["allowedHosts"], "example.org"]):
        assert not saves(shipped["address"], hosts)
    for word in ("off", "0", "No", "of"):
        monkeypatch.setenv("TOUCHLINE_SAVE", word)
        assert not saves(shipped["address"], shipped["allowedHosts"])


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
    assert is_direct(LOCAL) and not is_direct(headers)


def test_the_draft_of_a_killed_save_goes_at_the_next(store):
    saved(drawn_up().league, store)
    (store.folder / ".killed.draft").write_text("half")
    saved(drawn_up().league, store)
    assert not (store.folder / ".killed.draft").exists()


def test_a_save_waits_for_a_file_that_is_held_for_a_moment(store, monkeypatch):
    refusals, put_in_place = [PermissionError(), PermissionError()], Path.replace

    def held(draft, path):
        if refusals:
            raise refusals.pop()
        return put_in_place(draft, path)

    monkeypatch.setattr(Path, "replace", held)
    assert store.load(saved(drawn_up().league, store).key)[0] == drawn_up().league


def test_a_store_of_version_1_files_is_listed_by_name_without_reading_them_whole(store, monkeypatch):
    store.folder.mkdir(parents=True)
    store.path("0" * 16).write_bytes(VERSION_1.read_bytes())
    assert store.load("0" * 16)[0].entries == load_league(VERSION_1).entries
    monkeypatch.setattr("core.serving.store.from_file", None)
    assert store.names() == {"0" * 16: "Sunday League"}


def test_a_list_of_bad_records_is_refused_at_its_first():
    bad = {"matches": [0] * 1000, "answers": {"drop": [0] * 1000}, "source": {"kind": "files", "results": [0] * 400}}
    with pytest.raises(ValidationError) as refusal:
        SavedLeague.model_validate_json(json.dumps({"format": "touchline-league", "version": 2, "name": "A"} | bad))
    assert refusal.value.error_count() == 3
