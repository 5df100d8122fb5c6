"""The commands. A module lists its own in `COMMANDS`, each with a function to add options and one to give a table."""

import importlib
import pkgutil

COMMANDS = {
    name: command
    for module in pkgutil.iter_modules(__path__)
    for name, command in getattr(importlib.import_module(f".{module.name}", __name__), "COMMANDS", {}).items()
}
