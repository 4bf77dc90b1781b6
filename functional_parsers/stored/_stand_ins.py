"""What takes the place of the names that the table lists as replaced."""

from typing import Any

from ..core._kinds import parts_of
from ..core._pipeline import AnyStep, pipe
from ..matchers.math._match import MathMatch
from ..rewards._declared import Unreachable
from ..rewards._reward import Reward
from ..turns._steps import LastTurn
from ..turns._strip import strip_think
from ..turns._text import reply_text

PlainText = str
PlainList = list
pass_through = pipe()


def strip_every_dialect(but: tuple[str, ...] = (), leading: bool = False) -> AnyStep:
    """The step that a reward's pipeline had. With `but`, another step read the reasoning."""
    return pass_through if but else pipe(LastTurn(leading=leading), strip_think)


def math_match(*args: Any, **options: Any) -> MathMatch:
    """`timeout` and `memory_mb` were its first two arguments, and neither was a bool."""
    if args and not isinstance(args[0], bool):
        args = args[2:]
    return MathMatch(*args, **options)


def reward(extractor: AnyStep, *args: Any, **options: Any) -> Reward:
    """A reward whose pipeline reads the markers by itself now has to say so, with `read`."""
    try:
        return Reward(extractor, *args, **options)
    except Unreachable:
        if parts_of(pipe(extractor).steps[0]):  # Its other branches would see the reasoning too.
            raise
        options["read"] = reply_text
        return Reward(extractor, *args, **options)


class AnnotatedText(str):
    """Text that was pickled with attributes, which `pickle` can't set on a plain string."""

    def __setstate__(self, state: object) -> None:
        pass

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)
