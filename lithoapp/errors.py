"""The one exception that users see."""


class LithoError(Exception):
    """A refusal, with a message that a geologist can act on."""


OUT_OF_MEMORY = "This computer ran out of memory. Use fewer wells or zones, or a smaller model."


def first_line(error: Exception) -> str:
    """A library's error, short enough to quote in a message."""
    return str(error).strip().partition("\n")[0] or type(error).__name__
