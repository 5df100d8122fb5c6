"""The `strengths` command."""

from argparse import Namespace

import pandas as pd

from .common import add_shared, fitted, stop


def _strengths(chosen: Namespace) -> pd.DataFrame:
    """Print each team's attack and defence. Higher is better for both."""
    stopped = stop(chosen)
    return fitted(chosen, stopped).strengths(stopped.current.present)


COMMANDS = {"strengths": (add_shared, _strengths)}
