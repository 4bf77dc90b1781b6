"""What may be said of a judge's error."""


def error_summary(error: Exception) -> str:
    """The error's type and HTTP status. Its text is left out, since that can hold a key.

    >>> error = OSError("refused: https://judge.example/v1?key=abc")
    >>> error.status_code = 403
    >>> error_summary(error)
    'OSError with status 403'
    """
    for holder in (error, getattr(error, "response", None)):
        for name in ("status_code", "status", "code"):
            if isinstance(status := getattr(holder, name, None), int):
                return f"{type(error).__name__} with status {status:d}"
    return type(error).__name__
