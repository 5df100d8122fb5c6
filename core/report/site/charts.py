"""Chances over time as lines, in per cent of a chart's width and height. The template draws them with no script."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...basics.text import counted, long_date
from ..chances import values_of
from ..labels import spread
from ..text import percent

_LABEL_HEIGHT = 0.09  # of the chart's


class ChartLine(NamedTuple):
    name: str
    colour: str
    dash: str
    points: str
    now: str
    label_height: float


class Chart(NamedTuple):
    title: str
    lines: list[ChartLine]
    start: str
    end: str


def chart(title: str, chances: pd.DataFrame, styles: Mapping[str, Mapping[str, str]], names: list[str]) -> Chart:
    """`chances` has a row for each week and a column for each line, which has one of the `styles` and `names`."""
    values = values_of(chances).astype(float)
    moments = values.index.to_numpy().astype("int64")
    across = 100 * (moments - moments[0]) / max(np.ptp(moments), 1)
    heights = 100 * spread(values.iloc[-1].to_numpy(), min(_LABEL_HEIGHT, 1 / len(names)))
    lines = []
    for column, name, height in zip(chances, names, heights, strict=True):
        points = " ".join(f"{x:.1f},{100 - 100 * y:.1f}" for x, y in zip(across, values[column], strict=True) if y >= 0)
        style = styles[column]
        lines.append(ChartLine(name, style["color"], style["dash"], points, percent(chances[column].iloc[-1]), height))
    start, end = (
        long_date(moment) if values.index.name == "date" else f"After {counted(moment, 'result')}"
        for moment in values.index[[0, -1]]
    )
    return Chart(title, lines, start, end)
