"""The one exception that Touchline raises on purpose."""


class TouchlineError(Exception):
    """Bad input or an impossible request. The message names the cause in a user's words, as plain text."""
