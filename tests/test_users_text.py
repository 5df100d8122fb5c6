"""No page, chart or download renders or runs what a user wrote."""

import csv
import io
import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from app import PAGES
from core import Analysis, CutOff, League
from core.reading import File
from core.season import Award, Deduction, Withdrawal, Zone
from core.season.rules.stages import Knockout, Table

from .leagues import simulated, with_evidence
from .season.tournaments import GROUPS_AND_KNOCKOUT, tournament

MARKDOWN = ("![i](z.png)", ":red[x]", "$a$", "**m**")
TAG, PLACEHOLDER = "<b>z", "%{w}"
RENDERED_FIELDS = ("body", "label", "help", "text")
OPTIONS_ARE_RENDERED = ("radio", "button_group", "select_slider")


def hostile(name):
    """It starts as a formula, and holds every kind of markup."""
    return f"={name} {' '.join(MARKDOWN)} {TAG} {PLACEHOLDER} ⚽"


def league_with_play_offs():
    frame = with_evidence(simulated(8))
    frame[["home", "away"]] = frame[["home", "away"]].map(hostile)
    frame = frame.assign(competition=hostile("League"), venue=frame.home, attendance=300 + 7 * np.arange(len(frame)))
    frame[hostile("Rain")] = np.arange(len(frame)) % 5
    frame.loc[[3, *range(44, len(frame))], ["home_goals", "away_goals", "attendance"]] = np.nan
    cup = frame[:2].assign(competition=hostile("Cup"), date=np.datetime64("2024-08-13"))
    content = pd.concat([frame, cup]).to_csv(index=False).encode()
    league = League(hostile("Name"), (File(hostile("File") + ".csv", content),))
    analysis = Analysis(league, CutOff(hostile("League"))).with_adjustment(hostile("T00"), 0.3)
    rules = replace(
        analysis.rules,
        name=hostile("Rules"),
        stages=(Table(hostile("Table")), Knockout(hostile("Final"), ("2", "3"), prize="promotion")),
        zones=(Zone(hostile("Top"), 1, 1, "title"), Zone(hostile("Foot"), -2, -1, "relegation")),
        deductions=(Deduction(hostile("T01"), 2),),
        awards=(Award(frame.home[0], frame.away[0], 0, 3),),
        withdrawals=(Withdrawal(hostile("T07"), results_stand=True),),
    )
    return analysis.with_rules(rules).league


def groups():
    sheet = tournament(GROUPS_AND_KNOCKOUT, 10)[:12]
    sheet[["home", "away"]] = sheet[["home", "away"]].map(hostile)
    sheet = sheet.assign(group=sheet.pop("round").map(hostile), season=hostile("2024"))
    return League(hostile("Name"), (File("sheet.csv", sheet.to_csv(index=False).encode()),))


def elements(node):
    yield node
    for child in getattr(node, "children", {}).values():
        yield from elements(child)


def strings(value):
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from strings(inner)
    elif isinstance(value, str):
        yield value


def markup_in(element):
    """The user's texts that reach the browser in a form which it would render."""
    proto = getattr(element, "proto", None)
    if element.type == "html":
        return [proto.body] if TAG in proto.body else []
    if element.type == "plotly_chart":
        return [text for text in strings(json.loads(proto.spec)) if TAG in text or PLACEHOLDER in text]
    if element.type in ("code", "text"):
        return []
    texts = [getattr(proto, field, "") for field in RENDERED_FIELDS]
    texts += element.options if element.type in OPTIONS_ARE_RENDERED else []
    return [text for text in strings(texts) if any(mark in text for mark in MARKDOWN)]


def markup_in_download(name, content):
    if name.endswith(".csv"):
        return [cell for row in csv.reader(io.StringIO(content)) for cell in row if cell.startswith("=")]
    return [name] if name.endswith(".html") and TAG in content else []


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize("league", [league_with_play_offs, groups])
def test_names_stay_text(league, page, open_page, downloads):
    app = open_page(page, league())
    assert bool(app.session_state["analysis"].rulebook.own) == (league is league_with_play_offs)
    sections = [name for group in app.button_group if group.key == "show" for name in group.options]
    for section in sections or [None]:
        if section:
            app.session_state["show"] = section
            app.run()
        assert not app.exception
        assert not [text for root in (app.main, app.sidebar) for one in elements(root) for text in markup_in(one)]
    assert not [text for download in downloads for text in markup_in_download(*download)]
