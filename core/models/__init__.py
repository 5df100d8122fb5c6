"""Matches to a frozen fitted model to a score grid."""

import importlib
import pkgutil

from .fitted import Forecaster, ScoreModel, pairing
from .registry import DEFAULT, EVIDENCE, Model, Options, fit, fit_forecaster, model_named, models, walk

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f".{_module.name}", __name__)

__all__ = [
    "DEFAULT",
    "EVIDENCE",
    "Forecaster",
    "Model",
    "Options",
    "ScoreModel",
    "fit",
    "fit_forecaster",
    "model_named",
    "models",
    "pairing",
    "walk",
]
