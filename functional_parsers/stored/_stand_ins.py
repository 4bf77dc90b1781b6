"""What takes the place of the names that the table lists as replaced."""

from ..core._pipeline import AnyStep, pipe
from ..turns._strip import StripThink

PlainText = str
PlainList = list
pass_through = pipe()


def strip_every_dialect(but: tuple[str, ...] = (), leading: bool = False) -> AnyStep:
    """The step that a reward's pipeline had. With `but`, another step read the reasoning."""
    return pass_through if but else StripThink(leading=leading)


class AnnotatedText(str):
    """Text that was pickled with attributes, which `pickle` can't set on a plain string."""

    def __setstate__(self, state: object) -> None:
        pass

    def __reduce__(self) -> tuple[type[str], tuple[str]]:
        return str, (str(self),)
