"""inspect-ai's scorers."""

from importlib import import_module
from typing import Any

from ..matchers._answers import as_text
from ..rewards._columns import Row, columns_of
from ..rewards._composed import scores_of_parts
from ..rewards._functions import as_grader
from ..rewards._protocol import AnyReward, Reads
from ._adapter import is_unscored


def for_inspect(reward: AnyReward) -> Any:
    """A task's `scorer`, with accuracy and its standard error.

    A grade that failed through no fault of the reply is left unscored.

    The sample's metadata, input and choices are the row, for `from_row`, a `Route` and a judge.

    >>> from functional_parsers import Reward, boxed, math_match
    >>> for_inspect(Reward(boxed, math_match))  # doctest: +SKIP
    <function ...>
    """
    grader = as_grader(reward)
    try:
        host = import_module("inspect_ai.scorer")
    except ImportError as error:
        raise ImportError("for_inspect needs its host: pip install inspect-ai") from error
    # The host counts these letters as 1, 0 and 0, so any other score goes to it as a number.
    letters = {
        ("correct", 1.0): host.CORRECT,
        ("wrong", 0.0): host.INCORRECT,
        ("no_answer", 0.0): host.NOANSWER,
    }

    async def score(state: Any, target: Any) -> Any:
        row, output = _row(state), state.output
        reference = target.text if len(target) == 1 else list(target)
        completion = output if grader._for_row(row)._reads is Reads.FORM else _submitted(output)
        grade = await grader.agrade(completion, reference, **row)
        value = float("nan") if is_unscored(grade) else grade.score
        parts = {"parts": scores_of_parts(grade)} if grade.parts else {}
        if grader._for_row(row)._reads is not Reads.ANSWER:
            return host.Score(value=value, explanation=grade.reason, metadata=parts or None)
        return host.Score(
            value=letters.get((grade.status, grade.score), value),
            answer=None if grade.answer is None else as_text(grade.answer),
            explanation=grade.reason,
            metadata={"status": grade.status, "decided_by": grade.decided_by, **parts},
        )

    register = host.scorer(metrics=[host.accuracy(), host.stderr()], name=grader.__name__)
    return register(lambda: score)()


def _submitted(output: Any) -> Any:
    """What an agent handed in. Where that is the message's text, the message has more to tell."""
    is_the_message = not output.empty and output.completion == output.message.text
    return output if is_the_message else output.completion


def _row(state: Any) -> Row:
    choices = sorted(state.choices, key=lambda choice: choice.original_position)
    options = [choice.value for choice in choices] or None
    row = {"prompt": state.input, "options": options, **columns_of(state.metadata or {})}
    return row if state.output.empty else row | {"stop_reason": state.output.stop_reason}
