"""The name under which pagegrain asks for pages."""

from importlib.metadata import version

USER_AGENT = f"pagegrain/{version('pagegrain')}"
