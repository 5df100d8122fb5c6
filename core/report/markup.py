"""All of our HTML is made by the Jinja templates in `templates/`, which escape whatever they are given."""

from functools import cache
from pathlib import Path
from typing import Any

lazy from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..basics.text import counted
from .colours import SKY, shaded
from .text import percent


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


def macros(template: str = "parts.html") -> Any:
    """A template's macros as functions. What one gives is marked as markup, so that another does not escape it."""
    return _environment().get_template(template).module


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals |= {"shaded": shaded, "SKY": SKY, "counted": counted, "zip": zip}
    environment.filters["percent"] = percent
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    return environment
