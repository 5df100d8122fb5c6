"""The commands. Each is a function that adds its options and one that returns a table to print."""

from . import forecasts, inputs

COMMANDS = inputs.COMMANDS | forecasts.COMMANDS
