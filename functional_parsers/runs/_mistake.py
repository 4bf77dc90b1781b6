"""The error that the command line shows as one message."""


class Mistake(Exception):
    """Something that the user can put right. The message names the cause and the fix."""
