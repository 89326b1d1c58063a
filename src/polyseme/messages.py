"""Text on its way to a terminal."""

import re
import sys

#: Characters that command a terminal, break a line or reverse its direction, and lone surrogates.
CONTROLS = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str, keep_lines: bool = False) -> str:
    """A user's text with its control characters spelled out, so that a terminal only shows it."""
    if not keep_lines:
        text = " ".join(text.split())
    return CONTROLS.sub(lambda match: ascii(match[0])[1:-1], text)


def report(error: Exception) -> None:
    """Print an error as one plain message, without Python's error numbers."""
    message = str(error)
    if isinstance(error, OSError) and error.strerror:
        cause = error.strerror.lower()
        message = f"{error.filename}: {cause}" if error.filename else cause
    print(f"polyseme: {printable(message, keep_lines=True)}", file=sys.stderr)
