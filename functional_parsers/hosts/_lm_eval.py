"""lm-eval's filters and metrics."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from attrs import field
from toolz import concat

from ..core._checks import non_empty
from ..core._found import NoAnswer
from ..core._record import Record, builder, record
from ..matchers._answers import as_text
from ..matchers._exact import exact_match
from ..matchers._undecided import Undecided
from ..rewards._columns import Row, columns_of
from ..rewards._composed import part_names, scores_of_parts
from ..rewards._functions import Signature, as_grader
from ..rewards._judged import asks_a_judge
from ..rewards._protocol import AnyReward, Grader, Reads
from ..rewards._reward import Reward
from ..turns._known import FIRST_ROWS, INFERRED, MOST, inferred_opener
from ._adapter import reference_in, with_inferred


@record
class LmEvalFilter(Record):
    extractor: AnyReward
    fallback: str = "[invalid]"
    answer_field: str = field(default="answer", validator=non_empty)
    _grader: Grader = field(init=False)
    _positional = 1

    def __attrs_post_init__(self) -> None:
        object.__setattr__(self, "_grader", as_grader(self.extractor))

    def _maker(self) -> Callable[..., Any]:
        return for_lm_eval

    def __call__(self) -> "LmEvalFilter":
        """lm-eval calls what it is given, to make the filter."""
        return self

    def apply(
        self, resps: Iterable[Iterable[str]], docs: Iterable[Row] | None = None
    ) -> list[list[str]]:
        """The answer in each sample of each document, as text."""
        texts = list(map(list, resps))
        # lm-eval shows a filter no prompts, but all the replies of one model.
        told = {INFERRED: inferred_opener(list(concat(texts))[:FIRST_ROWS], share=MOST)}
        rewards = map(self._reward, [{}] * len(texts) if docs is None else docs)
        answers = (
            [_answer(reward, text, told) for text in samples]
            for reward, samples in zip(rewards, texts, strict=True)
        )
        return [[self.fallback if one is None else as_text(one) for one in row] for row in answers]

    def process_results(self, doc: Row, results: Sequence[Any]) -> dict[str, float]:
        """The metrics `score`, `acc`, `failed` and each part's, as means over its samples."""
        answer = reference_in(doc, self.answer_field, self._grader, "for_lm_eval")
        samples = results[0] if isinstance(results[0], list) else results
        rows: list[Row] = [{**columns_of(doc), "completion": s, "answer": answer} for s in samples]
        grades = self._grader._grade_batch(with_inferred(rows, lambda row: None))
        names = part_names(self._grader)
        parts = [scores_of_parts(grade, names) for grade in grades]
        return {
            **{name: sum(part[name] for part in parts) / len(parts) for name in names},
            "score": sum(grade.score for grade in grades) / len(grades),
            "acc": sum(grade.status == "correct" for grade in grades) / len(grades),
            "failed": sum(grade.status == "failed" for grade in grades) / len(grades),
        }

    def _reward(self, doc: Row) -> Reward | None:
        row = columns_of(doc)
        is_plain = not (self._grader._reads is Reads.ANSWER or part_names(self._grader))
        if is_plain and len(Signature.of(self.extractor).required) <= 1:
            return Reward(self.extractor)
        rules: Reward | None = self._grader._rules(row)
        if rules is None:
            name = self._grader.__name__
            raise TypeError(
                f"A filter needs an extractor, but {name} has a reward's signature. Make "
                "for_lm_eval(reward).process_results the task's process_results."
            )
        if rules.matcher != exact_match or asks_a_judge(self._grader):
            raise TypeError(
                f"A filter only extracts, so the matcher or the judge of {self._grader.__name__} "
                "would never be asked. Make for_lm_eval(reward).process_results the task's "
                "process_results, or give the filter the extractor alone."
            )
        try:
            return rules.for_row(**row)
        except Undecided:  # The extractor refuses this document's options.
            return None


def _answer(reward: Reward | None, text: str, told: Row) -> Any:
    if reward is None or isinstance(given := reward._given(text, told), NoAnswer):
        return None
    return reward._answer_of(given)


@builder
def for_lm_eval(
    extractor: AnyReward, fallback: str = "[invalid]", answer_field: str = "answer"
) -> LmEvalFilter:
    """The `function` of a filter in a task's `filter_list`. It strips reasoning first.

    A filter only extracts, and refuses a reward with a matcher. To have a reward's own
    matcher, scores or judge decide, make this object's `process_results` the task's, and use no
    filter.

    >>> from functional_parsers import Reward, number, number_match
    >>> for_lm_eval(number).apply([["It is $1,200."], ["No idea."]])
    [['1200'], ['[invalid]']]
    >>> for_lm_eval(Reward(number, number_match)).process_results({"answer": "1/2"}, ["It is 0.5."])
    {'score': 1.0, 'acc': 1.0, 'failed': 0.0}
    """
    return LmEvalFilter(extractor, fallback, answer_field)
