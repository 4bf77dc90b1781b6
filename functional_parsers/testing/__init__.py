"""Strategies and laws that find the bugs in your own extractors. Needs the `testing` extra."""

from ._answers import latex_answers, number_answers, text_answers
from ._check import assert_extractor, check_extractor
from ._differences import Difference, differences
from ._exploits import check_reward
from ._laws import (
    LAWS,
    Law,
    finds_planted_answer,
    grows_linearly,
    ignores_decoys_in_reasoning,
    leaves_input_alone,
    never_raises,
    no_answer_for_cut_off_reasoning,
    no_answer_from_an_unclosed_correction,
    no_answer_when_none_planted,
    passes_over_a_stray_opener,
    pickles,
    same_result_twice,
    span_holds_the_answer,
    takes_last_of_two,
)
from ._replies import Planted, replies
from ._report import Failure, Report
from ._strategies import chunks, conversations, hostile_text, truncated

__all__ = [
    "LAWS",
    "Difference",
    "Failure",
    "Law",
    "Planted",
    "Report",
    "assert_extractor",
    "check_extractor",
    "check_reward",
    "chunks",
    "conversations",
    "differences",
    "finds_planted_answer",
    "grows_linearly",
    "hostile_text",
    "ignores_decoys_in_reasoning",
    "latex_answers",
    "leaves_input_alone",
    "never_raises",
    "no_answer_for_cut_off_reasoning",
    "no_answer_from_an_unclosed_correction",
    "no_answer_when_none_planted",
    "number_answers",
    "passes_over_a_stray_opener",
    "pickles",
    "replies",
    "same_result_twice",
    "span_holds_the_answer",
    "takes_last_of_two",
    "text_answers",
    "truncated",
]
