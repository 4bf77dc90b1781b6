"""What a step's logic gives: an answer with its place, or the reason that there is none."""

from typing import Any, Generic, TypeVar

from attrs import field, frozen

T = TypeVar("T", covariant=True)
Span = tuple[int, int]
NOT_VALID = "the answer is missing or not valid"  # what a model is told, where only code knows why


@frozen
class Found(Generic[T]):
    """An answer, its `(start, end)` in the step's input, the `rule` that found it, and how sure.

    A plain call of the step gives only the `value`; `explain` and `candidates` show the rest.

    >>> from functional_parsers import explain, extract
    >>> initial = extract(lambda text: Found(text[:1], span=(0, 1), rule="the first letter"))
    >>> initial("abc"), explain(initial, "abc").rule
    ('a', 'the first letter')
    """

    value: T
    span: Span | None = None
    rule: str = ""
    confidence: float | None = None


@frozen
class NoAnswer:
    """Why a step found nothing, and perhaps the `span` of its input that is at fault.

    A plain call gives `None`; `explain` and a `Grade` show the reason. Where that speaks to the
    programmer, `feedback` says what to tell the model in its place.

    >>> from functional_parsers import explain, extract
    >>> initial = extract(lambda text: text[0] if text else NoAnswer("the text is empty"))
    >>> initial(""), explain(initial, "").reason
    (None, 'the text is empty')
    """

    reason: str
    span: Span | None = None
    feedback: str = field(default="", repr=False)


def unwrapped(outcome: Any) -> Any:
    """What a plain call gives for a `Found`, a `NoAnswer` or a bare value."""
    kind = type(outcome)
    return outcome.value if kind is Found else None if kind is NoAnswer else outcome
