"""Small pure functions that turn an LLM's completion into its answer and its reward."""

from typing import TYPE_CHECKING as _TYPE_CHECKING

from . import hosts
from .core._combinators import attempt, each, ensure, extract, fields, first_of, or_else
from .core._explain import candidates, explain
from .core._found import Found, NoAnswer
from .core._pipeline import Pipeline, pipe
from .core._step import Extractor, step
from .core._trace import Trace
from .extractors._after import After
from .extractors._boxed import Boxed, boxed
from .extractors._code import CodeBlock, code_block
from .extractors._grid import Grid, grid
from .extractors._into import Into
from .extractors._items import Items, items
from .extractors._json import JsonValue, json_value
from .extractors._key import Key
from .extractors._literal import literal
from .extractors._pattern import Pattern
from .extractors._tag import Tag
from .extractors.field._field import Field
from .extractors.labels._label import Label
from .extractors.labels._multi_select import MultiSelect, multi_select
from .extractors.labels._preference import Preference, preference
from .extractors.prose._choice import Choice, choice
from .extractors.prose._final_answer import final_answer
from .extractors.prose._judge_score import JudgeScore, judge_score
from .extractors.prose._number import Number, number
from .extractors.prose._verdict import Verdict, verdict
from .extractors.tool_calls._step import ToolCall, ToolCalls, tool_calls
from .facades._handlers import cleanup, teardown
from .facades._judge_rubric import JudgeRubric
from .facades._math_rubric import MathRubric
from .facades._parser import Parser
from .facades._quirks import extract_boxed_answer, extract_hash_answer
from .facades._rubric import Rubric
from .facades._rubric_group import RubricGroup
from .facades._score import Score
from .facades._think_parsers import MaybeThinkParser, ThinkParser
from .facades._xml_parser import XMLParser
from .load import load
from .messages._cut_off import unless_cut_off
from .messages._select import select_last_assistant
from .messages._text import all_replies, join_text_parts, reply_text
from .rewards._exact import ExactMatch, exact_match
from .rewards._f1 import token_f1
from .rewards._formats import TagFormat, ThinkFormat, think_format
from .rewards._judged import Judged
from .rewards._matcher import Undecided
from .rewards._number import NumberMatch, number_match
from .rewards._phrase import PhraseMatch, phrase_match
from .rewards._reward import Grade, Reward
from .rewards._route import Route
from .rewards._set import SetMatch, set_match
from .rewards.math._match import MathMatch, math_match
from .think._dialects import Dialect
from .think._split import SplitThink, ThinkSplit, split_think
from .think._stream import ThinkStream
from .think._strip import StripThink, strip_think

if _TYPE_CHECKING:
    from . import runs as runs
else:

    def __getattr__(name: str) -> object:
        """`runs` is imported on first use, which keeps this import quick."""
        if name != "runs":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return __import__(f"{__name__}.runs", fromlist=["__all__"])


__version__ = "0.2.0"

__all__ = [
    "After",
    "Boxed",
    "Choice",
    "CodeBlock",
    "Dialect",
    "ExactMatch",
    "Extractor",
    "Field",
    "Found",
    "Grade",
    "Grid",
    "Into",
    "Items",
    "JsonValue",
    "JudgeRubric",
    "JudgeScore",
    "Judged",
    "Key",
    "Label",
    "MathMatch",
    "MathRubric",
    "MaybeThinkParser",
    "MultiSelect",
    "NoAnswer",
    "Number",
    "NumberMatch",
    "Parser",
    "Pattern",
    "PhraseMatch",
    "Pipeline",
    "Preference",
    "Reward",
    "Route",
    "Rubric",
    "RubricGroup",
    "Score",
    "SetMatch",
    "SplitThink",
    "StripThink",
    "Tag",
    "TagFormat",
    "ThinkFormat",
    "ThinkParser",
    "ThinkSplit",
    "ThinkStream",
    "ToolCall",
    "ToolCalls",
    "Trace",
    "Undecided",
    "Verdict",
    "XMLParser",
    "all_replies",
    "attempt",
    "boxed",
    "candidates",
    "choice",
    "cleanup",
    "code_block",
    "each",
    "ensure",
    "exact_match",
    "explain",
    "extract",
    "extract_boxed_answer",
    "extract_hash_answer",
    "fields",
    "final_answer",
    "first_of",
    "grid",
    "hosts",
    "items",
    "join_text_parts",
    "json_value",
    "judge_score",
    "literal",
    "load",
    "math_match",
    "multi_select",
    "number",
    "number_match",
    "or_else",
    "phrase_match",
    "pipe",
    "preference",
    "reply_text",
    "select_last_assistant",
    "set_match",
    "split_think",
    "step",
    "strip_think",
    "teardown",
    "think_format",
    "token_f1",
    "tool_calls",
    "unless_cut_off",
    "verdict",
]
