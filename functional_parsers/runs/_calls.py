"""The public functions: Python's arguments in, and Python's errors and warnings out."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from ..core._checks import describe
from ..core._record import short_name
from ..core._rendering import printable
from ..rewards._functions import as_reward, is_reward
from ..stored._load import load
from ._audit import Audit, audited
from ._diff import Diff, diffed
from ._grader import SampleGrader
from ._mistake import Mistake
from ._recipe import Draw, Recipe
from ._run import Input, Run, Settings, inputs_of, repeatable
from ._summary import Summary, graded_rows, scored
from .files._fields import Fields

_FIELD_OPTIONS = ("completion_field", "answer_field", "question_field", "options_field")


def score(
    rows: Any,
    reward: Any = None,
    *,
    by: str | None = None,
    jobs: int = 1,
    encoding: str | None = None,
    **fields: str,
) -> Summary:
    """Grade a run, and sum it up.

    `rows` is a path, several paths, or any iterable of rows: a list of dicts, a `datasets.Dataset`,
    a DataFrame. `reward` is a `Reward`. With none it is chosen from the rows, and so is the matcher
    of a bare extractor. `by` is a field to group by, or `"file"`, and `jobs` a number of processes.
    Where the usual names don't find a field, give its dotted path as `completion_field`,
    `answer_field`, `question_field` or `options_field`. `encoding` is that of the files.

    >>> from functional_parsers import Reward, number, number_match
    >>> rows = [{"id": 1, "completion": reply, "answer": 5} for reply in ("5", "10/2", "It is 6.")]
    >>> score(rows, Reward(number, number_match))
    the input: completions from 'completion', references from 'answer'
    Extracted with number, and graded with number_match
    <BLANKLINE>
    Accuracy 66.7% (95% interval 4.0% to 97.2%)  2 of 3
    2 correct, 1 wrong, 0 no answer, 0 failed
    1 question: pass@1 66.7%, pass@2 100.0%, pass@3 100.0%, majority vote 100.0%

    See also: `Summary`, `grades`.
    """
    with _as_value_errors() as stack:
        settings = _settings(fields, by, jobs, encoding)
        (inputs,), grader = _prepared([inputs_of(rows)], reward, settings, stack)
        summary = scored(Run(inputs, grader, settings))
    _warn(summary.warnings)
    return summary


def grades(
    rows: Any,
    reward: Any = None,
    *,
    jobs: int = 1,
    encoding: str | None = None,
    **fields: str,
) -> Iterator[dict[str, Any]]:
    """Each sample's row, with `parsed_answer`, `status`, `reason` and `score` added.

    The arguments are those of `score`. Given a `Reward`, it reads the rows as you ask for them.

    >>> [row["status"] for row in grades([{"completion": "The answer is 4.", "answer": "4"}])]
    ['correct']
    """
    with _as_value_errors():
        given, settings = inputs_of(rows), _settings(fields, None, jobs, encoding)

    def each_row() -> Iterator[dict[str, Any]]:
        with _as_value_errors() as stack:
            (inputs,), grader = _prepared([given], reward, settings, stack)
            run = Run(inputs, grader, settings)
            for batch, (outcomes,) in run.through(grader):
                yield from graded_rows(batch, outcomes)
        _warn(run.warnings())

    return each_row()


def diff(
    a: Any,
    b: Any,
    reward: Any = None,
    *,
    by: str | None = None,
    limit: int = 10,
    jobs: int = 1,
    encoding: str | None = None,
    **fields: str,
) -> Diff:
    """Tell whether run `b` is better than run `a`, on the questions that they share.

    Rows pair by their id or prompt, in any order; with neither, by position. `limit` is how many
    changed questions to keep. The other arguments are those of `score`.

    >>> a = [{"id": n, "completion": "yes" if n < 5 else "no", "answer": "yes"} for n in range(20)]
    >>> b = [{"id": n, "completion": "yes" if n < 13 else "no", "answer": "yes"} for n in range(20)]
    >>> result = diff(a, b)
    >>> result.verdict, result.difference, round(result.p_value, 3)
    ('B is better than A.', 0.4, 0.008)

    See also: `Diff`.
    """
    with _as_value_errors() as stack:
        both = [inputs_of(a, "run a"), inputs_of(b, "run b")]
        settings = _settings(fields, by, jobs, encoding)
        both, grader = _prepared(both, reward, settings, stack)
        result = diffed(both, grader, settings, _at_least(0, "limit", limit))
    _warn(result.warnings)
    return result


def audit(
    rows: Any,
    reward: Any = None,
    *,
    by: str | None = None,
    logged: str | None = None,
    limit: int = 3,
    jobs: int = 1,
    encoding: str | None = None,
    **fields: str,
) -> Audit:
    """Count the signs of a gamed or broken reward, overall and `by` step.

    `logged` is the field that holds the trainer's own reward, to check against ours. `limit` is how
    many examples of each sign to keep. The other arguments are those of `score`.

    >>> rows = [{"completion": "The answer is 5.", "answer": "4", "reward": 1.0}]
    >>> audit(rows, logged="reward").findings
    ('The logged reward disagrees: 1 row (100.0%).',)

    See also: `Audit`.
    """
    with _as_value_errors() as stack:
        settings = _settings(fields, by, jobs, encoding)
        (inputs,), grader = _prepared([inputs_of(rows)], reward, settings, stack)
        result = audited(Run(inputs, grader, settings), logged, _at_least(0, "limit", limit))
    _warn(result.warnings)
    return result


def _prepared(
    runs: list[list[Input]], reward: Any, settings: Settings, stack: ExitStack
) -> tuple[list[list[Input]], SampleGrader]:
    """The grader, with whatever the user left out chosen from the rows."""
    grader = None if reward is None else SampleGrader(reward)
    if grader and is_reward(reward):
        return runs, grader
    runs = [[repeatable(one, stack) for one in inputs] for inputs in runs]
    draw = Draw(runs, settings)
    if grader:
        recipe = Recipe(short_name(reward), draw.matcher_for(reward))
        grader = SampleGrader(as_reward(reward, recipe.matcher()))
    else:
        recipe = draw.recipe()
        grader = SampleGrader(load(recipe.as_python()))
    grader.choice = recipe.as_python()
    return runs, grader


def _settings(fields: dict[str, str], by: str | None, jobs: int, encoding: str | None) -> Settings:
    for name, path in {**fields, "by": by}.items():
        if name not in (*_FIELD_OPTIONS, "by"):
            raise TypeError(
                f"There is no option {name}. Fields are named by {', '.join(_FIELD_OPTIONS)}."
            )
        if not isinstance(path, str | None):
            raise TypeError(
                f"{name} must be a field's name or dotted path, but got {describe(path)}."
            )
    named = {name.removesuffix("_field"): path for name, path in fields.items()}
    return Settings(Fields(**named, by=by), _at_least(1, "jobs", jobs), encoding=encoding)


def _at_least(least: int, name: str, value: int) -> int:
    if not isinstance(value, int) or value < least:
        raise ValueError(f"{name} must be a whole number from {least} up, but got {value!r}.")
    return value


@contextmanager
def _as_value_errors() -> Iterator[ExitStack]:
    try:
        with ExitStack() as stack:
            yield stack
    except Mistake as mistake:
        raise ValueError(str(mistake)) from None


def _warn(messages: Iterable[str]) -> None:
    if text := "\n".join(map(printable, messages)):
        warnings.warn(text, stacklevel=3)
