"""Matches to a frozen fitted model to a score grid."""

import importlib
import pkgutil

from .fitted import Forecaster, ScoreModel, pairing
from .registry import DEFAULT, EVIDENCE, Options, fit, model_named, models

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f".{_module.name}", __name__)
