"""inspect-ai's scorers."""

from importlib import import_module
from typing import Any

from ..rewards._matcher import as_text
from ._adapter import Adapter, AnyReward


def for_inspect(reward: AnyReward) -> Any:
    """A task's `scorer`, with accuracy and its standard error. A failed grade is left unscored.

    >>> from functional_parsers import Reward, boxed, math_match
    >>> for_inspect(Reward(boxed, math_match))  # doctest: +SKIP
    <function ...>
    """
    import asyncio

    adapter = Adapter(reward)
    try:
        host = import_module("inspect_ai.scorer")
    except ImportError as error:
        raise ImportError("for_inspect needs its host: pip install inspect-ai") from error
    values = {"correct": host.CORRECT, "wrong": host.INCORRECT, "no_answer": host.NOANSWER}

    async def score(state: Any, target: Any) -> Any:
        # In a thread, so that a slow maths check doesn't stall the other samples.
        reference = target.text if len(target) == 1 else list(target)
        grade = await asyncio.to_thread(adapter._grade, state.output, reference)
        if not adapter._needs_reference:
            return host.Score(value=grade.score)
        return host.Score(
            value=values.get(grade.status, float("nan")),
            answer=None if grade.answer is None else as_text(grade.answer),
            explanation=grade.reason,
            metadata={"status": grade.status},
        )

    register = host.scorer(metrics=[host.accuracy(), host.stderr()], name=adapter.__name__)
    return register(lambda: score)()
