"""The one exception that users see."""


class LithoError(Exception):
    """A refusal, with a message that a geologist can act on."""
