"""Filling the template of an HTML report."""

from collections.abc import Callable, Mapping
from importlib.resources import files
from typing import Any

from pagegrain.output.cells import encodable
from pagegrain.output.terminal import counted


def resource(name: str) -> str:
    """The text of a file that is installed in or below this package."""
    return files(__package__).joinpath(name).read_text("utf-8")


def filled(template: str, filters: Mapping[str, Callable[..., str]] | None = None, /, **values: Any) -> str:
    """The named template with these values, each escaped, so that a page's text stays text."""
    from jinja2 import Environment, StrictUndefined

    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    environment.filters.update(filters or {}, counted=counted)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return encodable(environment.from_string(resource(template)).render(values))
