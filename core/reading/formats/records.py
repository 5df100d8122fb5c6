"""JSON to cells: a row for each match wherever it is nested, and a dotted header for each of its values."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import pandas as pd

from ...basics import TouchlineError
from ...basics.vocabulary import SIDES, key, known, says
from ..cells import as_text, trimmed
from ..columns.headers import meanings
from ..limits import check_size
from ..merge.calendar import split_title

Record = dict[str, str]
_LONGEST_LABEL = 200
_FEW = 4  # items in a list of sides or periods; a longer one is of scorers, players or matches


def from_json(text: str) -> pd.DataFrame:
    """The header is record 0. The text may be one document, or one on each line."""
    try:
        lines = re.match(r"\s*\{.*\}\s*\n\{", text)
        document = [json.loads(line) for line in text.splitlines() if line.strip()] if lines else json.loads(text)
        records = list(_matches(document, {})) or [_flat(record) for record in _longest_list(document)]
    except json.JSONDecodeError as error:
        raise TouchlineError(f"line {error.lineno} is not valid JSON: {error.msg}.") from None
    except RecursionError, ValueError:
        raise TouchlineError("its JSON is nested too deeply, or has a number that is too long.") from None
    if not records:
        raise TouchlineError("its JSON has no list of matches.")
    header = list(dict.fromkeys(name for record in records for name in record))
    check_size(len(records), len(header))
    rows = ([record.get(name, "") for name in header] for record in records)
    return trimmed([[*map(as_text, header)], *rows])


def _matches(node: Any, around: Record, under: str = "") -> Iterator[Record]:
    """The records that name two teams, with the labels of what they are listed in. `under` is the node's own key."""
    if isinstance(node, list):
        if re.fullmatch(r"(\D+ )?\d\d?", under):  # a list for each round, under "1" or "Matchday 1"
            around = around | {"round": under}
        found = [list(_matches(item, around, under)) for item in node]
        for item, matches in zip(node, found, strict=True):
            # A match that lacks a team must be reported, and not lost.
            is_damaged = not matches and isinstance(item, dict) and _roles(tuple(_flat(item))) & set(SIDES)
            yield from [around | _flat(item)] if is_damaged and any(found) else matches
    elif isinstance(node, dict):
        record = _flat(node)
        roles = _roles(tuple(record))
        if roles >= set(SIDES) or roles >= {"team", "opponent"}:
            yield around | record
            return
        around = around | _labels(record, under)
        for name, child in node.items():
            yield from _matches(child, around, name)


@lru_cache(maxsize=256)
def _roles(headers: tuple[str, ...]) -> set[str]:
    return {role for header in headers for role in meanings(header)}


def _labels(parent: Record, under: str) -> Record:
    """What an object says of the matches inside it. Its `name` is a round's if it is listed in "rounds"."""
    wanted = {"season", "competition", "round", "stage", "group", "date"} if under else {"season", "competition"}
    labels = {name: text[:_LONGEST_LABEL] for name, text in parent.items() if wanted & set(meanings(name))}
    name = parent.get("name", "")[:_LONGEST_LABEL]
    if name and not under:
        return dict(zip(("competition", "season"), split_title(name), strict=True)) | labels
    singular = under.removesuffix("s")
    return labels | ({singular: name} if name and wanted & set(meanings(singular)) else {})


def _longest_list(node: Any) -> list[dict[str, Any]]:
    """The records to ask about, where no keys are known to name teams."""
    if isinstance(node, dict):
        return max(map(_longest_list, node.values()), key=len, default=[])
    return [item for item in node if isinstance(item, dict)] if isinstance(node, list) else []


def _flat(node: dict[str, Any], prefix: str = "") -> Record:
    """One level of text: {"score": {"ft": [2, 1]}} gives "score.ft" as "2-1"."""
    flat: Record = {}
    for name, value in node.items():
        if isinstance(value, dict):
            flat |= _flat(value, f"{prefix}{name}.")
        elif not isinstance(value, list):
            flat[prefix + name] = as_text(value)
        elif len(value) == 2 and not isinstance(value[0], dict | list):  # a bare `score` is the score at full time
            flat[prefix + ("score.ft" if name == "score" else name)] = "-".join(map(as_text, value))
        elif 0 < len(value) <= _FEW and all(isinstance(item, dict) for item in value):
            flat |= _flat(_by_label(name, value), prefix)
    return flat


def _by_label(name: str, items: list[dict[str, Any]]) -> dict[str, Any]:
    """The items of a short list, under the side or the period that each is about. Others, such as scorers, go."""
    if len(items) == 1 and key(name) in known("headers", "wrappers"):
        return {name: items[0]}
    labelled = {}
    for place, item in enumerate(items, 1):
        words = [text.lower() for text in _flat(item).values() if text.lower() in SIDES or says(text, "period")]
        if says(name, "two_teams") and len(items) == 2:
            labelled[next((word for word in words if word in SIDES), f"team{place}")] = item
        elif words and words[0] not in SIDES:
            labelled[words[0]] = item
    return labelled
