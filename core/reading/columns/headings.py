"""The rows of a table that are not matches, and what they say about those that are."""

import re

import numpy as np
import pandas as pd

from ...basics import Bools, Ints, TouchlineError
from ...basics.text import listed
from ...basics.vocabulary import SIDES, mentions, says
from ...keys import SeasonLabel
from ..cells import tidy
from ..dates import is_date
from ..merge import doubts
from ..merge.calendar import split_title
from ..problems import PART, ByeRow, Log
from .stages import stage_of
from .table import HeadedTable

_HEADING = "it is a title, heading or note and not a match"
_BYE = "it is a bye"
_STAGE_WORDS = ("matchday", "round", "group", "knockout", "friendly")
_ROUND_MARKS = "»▪: "  # Football.TXT's


def _fill_down(table: HeadedTable, heading: Bools, log: Log) -> None:
    """Where a date, round or season is written once above its matches, or in a merged cell, give it to each.

    A label on a few rows further down, or "Cup" on any, marks those rows as exceptions instead.
    """
    for role in filter(table.has, ("date", "round", "group", "season", "competition")):
        texts = table[role]
        if texts.all():
            continue
        written = texts[texts != ""]
        sparse = 0 < len(written) < 0.7 * len(texts) and (written[1:] != written[:-1]).all()
        if role == "date":
            written_once = sparse or (any(map(is_date, texts[heading])) and not texts[~heading].any())
        else:
            written_once = sparse and texts[0] and not all(stage_of(text, "", "").knockout for text in written)
        if written_once:
            table.add(role, table.roles[role], _from_above(texts))
            log.say(f"{table.name}: rows with no {role} take the one above them.")


def _from_above(texts: np.ndarray) -> np.ndarray:
    return pd.Series(texts, dtype=object).where(texts != "").ffill().fillna("").to_numpy()


def keep_matches(table: HeadedTable, log: Log) -> None:
    """Set aside titles, repeated headers, headings, byes and totals, and keep what they say of the matches."""
    headers = set(map(_as_written, table.cells.columns))
    home, away = (table[side] for side in SIDES)
    no_teams = {
        name for name in {*home, *away} if not name or name in headers or says(name, "bye", "undecided", "total")
    }
    odd = (home == away) | np.isin(home, [*no_teams]) | np.isin(away, [*no_teams])
    rows = zip(table.places[odd], table.cells[odd].to_dict("records") if odd.any() else [], strict=True)
    reasons = np.array([_why_no_match(table, cells, headers, log.line(place)) for place, cells in rows], object)
    heading, match = odd.copy(), ~odd
    heading[odd], match[odd] = reasons == _HEADING, reasons == ""
    log.note([*table.titles.index, *table.places[heading]], f"set aside, as {_HEADING}")
    if heading.any() or len(table.titles):
        teams = {*home[match], *away[match]}
        doubts.about_lines_set_aside(_texts(table.titles) | _texts(table.cells[heading]), teams, log)
    for reason in sorted(set(reasons) - {"", _HEADING, _BYE}):
        log.note(table.places[odd][reasons == reason], f"set aside, as {reason}")
    if heading.any():
        _use_headings(table, heading, match, log)
    _fill_down(table, heading, log)
    if _BYE in reasons:
        _keep_byes(table, np.flatnonzero(odd)[reasons == _BYE], match, log)
    if not match.all():
        table.cells = table.cells[match]
    if len(table) == 0:
        raise TouchlineError("there are no matches under its header.")


def _keep_byes(table: HeadedTable, rows: Ints, match: Bools, log: Log) -> None:
    """Keep each bye with the nearest match of its round, which will show whether that round is a cup's."""
    labels = np.array([table[role] for role in ("season", "competition", "stage", "round")])
    for row in rows:
        teams = [name for side in SIDES if not says(name := table[side][row], "bye", "undecided")]
        alike = np.flatnonzero(match & (labels == labels[:, [row]]).all(0))
        beside = table.places[alike[abs(alike - row).argmin()]] if any(teams) and len(alike) else -1
        log.byes.append(ByeRow(tidy("".join(teams)), table.places[row], beside))


def _texts(rows: pd.DataFrame) -> dict[int, str]:
    """Each row's distinct cells as one text, by its place."""
    texts = (" ".join(dict.fromkeys(filter(None, cells))) for cells in rows.to_numpy())
    return dict(zip(rows.index, texts, strict=True))


def _as_written(header: str) -> str:
    return re.sub(r" \(\d+\)$", "", header)


def _why_no_match(table: HeadedTable, cells: dict[str, str], headers: set[str], where: str) -> str:
    own = {role: cells[header] for role, header in table.roles.items() if header}
    names = {own[side] for side in SIDES}
    if names <= headers:
        if any(text in cells and _as_written(table.roles[role]) != _as_written(text) for role, text in own.items()):
            raise TouchlineError(f"{where} starts a table with other columns. Give each table a file of its own.")
        return "it repeats the header"
    damaged = all(re.search(r"\d", text) for text in (own.get("date", ""), own.get("score", own.get("home_goals", ""))))
    summed = ("" in names or len(names) == 1) and any(says(text, "total") for text in cells.values())
    if len(set(cells.values()) - {""}) == 1 or summed or (names == {""} and not damaged):
        return _HEADING
    if any(says(name, "bye") for name in names):
        return _BYE
    return "it has a team still to be decided" if any(says(name, "undecided") for name in names) else ""


def _use_headings(table: HeadedTable, heading: Bools, match: Bools, log: Log) -> None:
    """Headings give the matches below their date, round or season, or their division if no team is under two."""
    rows = [*table.titles.to_numpy(), *table.cells[heading].to_numpy()]
    positions = [0] * len(table.titles) + np.flatnonzero(heading).tolist()
    said = [_labels(max(row, key=len)) for row in rows]
    taken = []
    for role in ("date", "round", "season", "competition"):
        texts = np.full(len(table), "", object)
        for position, labels in zip(positions, said, strict=True):
            texts[position] = labels.get(role) or texts[position]
        texts = _from_above(texts)
        titled = any(role in labels and "title" in labels for labels in said)
        tells = len(set(texts[match])) > 1 or (texts[match].any() and (titled or role == "date"))
        if tells and role not in table.roles and (role != "competition" or titled or _divides(table, texts, match)):
            table.add(role, f"Headings{PART}{role}", texts)
            taken.append(role)
    if taken:
        log.say(f"{table.name}: each match takes its {listed(taken)} from the headings above it.")


def _labels(text: str) -> dict[str, str]:
    """What one heading gives, by role. In Football.TXT "=" marks the title, and "#" a comment."""
    text = text.partition("#")[0].strip()
    if text.startswith("="):
        competition, season = split_title(text.strip("= "))
        return {"title": text, "competition": competition, "season": season}
    if text.startswith(tuple(_ROUND_MARKS)):
        return {"round": text.partition("|")[0].strip(_ROUND_MARKS)}
    if not text or re.search(r"\d'|\|", text):  # scorers, or a list of a group's teams
        return {}
    label = SeasonLabel.parse(text)
    labels = {"season": label.years} if label.is_winter and not is_date(text) else {}
    labels |= {"date": text} if is_date(text) else {}
    stage = re.split(r" [-–] |[(:]", text)[0] if labels else text
    if mentions(stage, "stages", *_STAGE_WORDS) and not mentions(stage, "cells", "title") and not is_date(stage):
        labels["round"] = stage
    return labels or {"competition": text}


def _divides(table: HeadedTable, headings: np.ndarray, match: Bools) -> bool:
    entries = {entry for side in SIDES for entry in zip(table[side][match], headings[match], strict=True)}
    return len(entries) == len({team for team, _ in entries})
