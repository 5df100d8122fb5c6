"""The sizes of the in-play networks."""

from typing import NamedTuple


class Shape(NamedTuple):
    model: str  # lstm or cnn
    layers: int
    units: int  # a CNN's filters
    dropout: float
    kernel: int = 1


# The published best of each.
LSTM, CNN = Shape("lstm", 2, 32, 0.5), Shape("cnn", 1, 32, 0.5)
# Those two, and each with one setting changed.
SEARCHED = (
    LSTM,
    LSTM._replace(layers=1),
    LSTM._replace(units=16),
    LSTM._replace(dropout=0.2),
    CNN,
    CNN._replace(layers=2),
    CNN._replace(units=16),
    CNN._replace(dropout=0.2),
    CNN._replace(kernel=3),
)
