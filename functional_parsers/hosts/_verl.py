"""verl's `compute_score`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from attrs import NOTHING, field
from toolz import merge

from ..core._record import builder, record
from ..matchers._answers import as_text
from ..rewards._columns import WORDING, Row, columns_of
from ..rewards._composed import part_names, scores_of_parts
from ..rewards._grade import Grade
from ..rewards._judged import asks_a_judge
from ..rewards._protocol import AnyReward
from ._adapter import Adapter, with_inferred


def _flag_or_names(details: Any) -> Any:
    if isinstance(details, list | tuple) and all(isinstance(name, str) for name in details):
        return tuple(details)
    if not isinstance(details, bool):
        raise TypeError(f"for_verl's details must be True, False or a list of keys: {details!r}.")
    return details


@record
class VerlScore(Adapter):
    details: bool | tuple[str, ...] = field(default=False, converter=_flag_or_names)

    def _maker(self) -> Callable[..., Any]:
        return for_verl

    def __call__(
        self,
        data_source: Any = None,
        solution_str: Any = NOTHING,
        ground_truth: Any = NOTHING,
        extra_info: Any = None,
        **more: Any,
    ) -> Any:
        """One row's score, or a list of scores for the plural keywords of the batch manager."""
        if "solution_strs" in more:
            logged = list(map(self._logged, self._grader._grade_batch(_rows(**more))))
            blank = {key: 0.0 for one in logged for key in one} if self.details else None
            return [blank | one for one in logged] if blank else logged
        if solution_str is NOTHING or ground_truth is NOTHING:
            raise TypeError(
                "A compute_score takes data_source, solution_str and ground_truth, in that order, "
                "or data_sources, solution_strs and ground_truths by name."
            )
        row = _row(data_source, solution_str, ground_truth, extra_info, **more)
        return self._logged(self._grader.grade(**row))

    def _logged(self, grade: Grade) -> Any:
        if not self.details:
            return grade.score
        # verl averages each key that holds numbers, and needs the same keys on every row.
        judged = (
            {"judged": float(grade.decided_by == "judge")} if asks_a_judge(self._grader) else {}
        )
        return {
            **dict.fromkeys(() if self.details is True else self.details, 0.0),
            **scores_of_parts(grade, part_names(self._grader)),
            "acc": float(grade.status == "correct"),
            "no_answer": float(grade.status == "no_answer"),
            "failed": float(grade.status == "failed"),
            "pred": "" if grade.answer is None else as_text(grade.answer),
            **judged,
            **_details_of(grade),
            "score": grade.score,
        }


def _details_of(grade: Grade) -> dict[str, Any]:
    """The keys of a function's own dict, wherever in a composed reward that function is."""
    return dict(merge(*map(_details_of, grade.parts.values()), grade._details))


def _row(
    data_source: Any, solution_str: str, ground_truth: Any, extra_info: Any = None, **more: Any
) -> Row:
    fields = {**more, **extra_info} if isinstance(extra_info, Mapping) else more
    given = {"data_source": data_source, "extra_info": extra_info}
    return {**columns_of(fields), **given, "completion": solution_str, "answer": ground_truth}


def _rows(
    data_sources: Iterable[Any],
    solution_strs: list[str],
    ground_truths: Iterable[Any],
    extra_infos: Iterable[Any] | None = None,
    **more: Any,
) -> list[Row]:
    extras = [None] * len(solution_strs) if extra_infos is None else extra_infos
    rows = zip(data_sources, solution_strs, ground_truths, extras, strict=True)
    return with_inferred([_row(*row, **more) for row in rows], _prompt_of)


def _prompt_of(row: Row) -> str:
    """What one prompt's samples share, since verl passes neither the prompt nor its id."""
    return repr([row.get(name) for name in ("data_source", "answer", "index", *WORDING)])


@builder
def for_verl(reward: AnyReward, details: bool | Sequence[str] = False) -> VerlScore:
    """A `compute_score` for verl. With `details`, it logs the answer, the status and each part.

    A function's own keys are logged too. List them as `details` to have them on every row.
    `data_source` and the keys of `extra_info` are the row, for `from_row`, a `Route` and a judge.

    >>> from functional_parsers import boxed
    >>> for_verl(boxed)(data_source="maths", solution_str=r"\\boxed{4}", ground_truth="4")
    1.0
    """
    return VerlScore(reward, details)
