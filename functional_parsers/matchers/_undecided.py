"""How a matcher says that it can't decide."""


class Undecided(Exception):
    """Raise this in a matcher that can't decide. The grade is then `"failed"`, with your reason.

    >>> from functional_parsers import Reward, boxed
    >>> def same_length(answer, reference):
    ...     if not isinstance(reference, str):
    ...         raise Undecided("the reference is not text")
    ...     return len(answer) == len(reference)
    >>> Reward(boxed, same_length).grade(r"\\boxed{4}", 7).reason
    'the reference is not text'
    """

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason


class UndecidedAnswer(Undecided):
    """The reply itself made the grade fail, so it takes the penalty of a wrong answer."""
