"""Text on its way to a terminal."""

import re

# Control characters, and those that reverse the direction of what follows.
_COMMANDS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str, keep_lines: bool = False) -> str:
    """A user's text with its control characters spelled out, so that a terminal only shows it."""
    if not keep_lines:
        text = " ".join(text.split())
    return _COMMANDS.sub(lambda match: ascii(match[0])[1:-1], text)


def describe(error: Exception) -> str:
    """An error as one plain message, without Python's error numbers."""
    if isinstance(error, OSError) and error.strerror:
        cause = error.strerror.lower()
        return f"{error.filename}: {cause}" if error.filename else cause
    return str(error)
