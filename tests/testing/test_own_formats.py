"""The kit on formats that it has never heard of."""

import re
from dataclasses import dataclass
from typing import Literal

import pydantic
import pytest
from hypothesis import find, given
from hypothesis import strategies as st

import functional_parsers as fp
from benchmarks.mutants.correct import FORMS, correct_ones
from benchmarks.mutants.known import BUGS
from functional_parsers import testing

from ..effort import drawn

QUICK = {"skip": "grows_linearly", "examples": 3}
MOVE = fp.Format("<from>{start}</from><steps>{steps}</steps>", steps=int)


@dataclass
class Note:
    title: str
    line: list[int]
    tags: dict[str, float] | None = None


FORMATS = [
    MOVE,
    fp.Format("<think>{thought}</think><answer>{answer}</answer>"),
    fp.Format("Answer: {answer}", answer=fp.number),
    fp.Format("Action: {tool}\nInput: {input}", input=dict) | fp.Format("Done: {answer}"),
    fp.Format("<<<<\n{old}\n====\n{new}\n>>>>", old=fp.verbatim, new=fp.verbatim, pick="all"),
    fp.Format.of(Note, "{name}: {value}"),
    MOVE.many(1),
]


@pytest.mark.parametrize("form", FORMS, ids=lambda form: form.opener)
def test_a_correct_extractor_raises_no_alarm_and_is_tried_on_what_it_reads(form):
    reports = [testing.check_extractor(read, form.write, **QUICK) for read in correct_ones(form)]
    assert [report.failures for report in reports] == [()] * 4
    assert ["words" in report.families for report in reports] == [True, False, False, True]
    assert ("several lines" in repr(reports[0])) == bool(form.closer)


@pytest.mark.parametrize("bug", BUGS)
def test_a_bug_is_found(bug):
    assert not testing.check_extractor(BUGS[bug](FORMS[1]), FORMS[1].write, **QUICK).ok


def test_a_value_of_the_wrong_kind_is_tried():
    raises = fp.pipe(fp.strip_think, fp.Tag("n"), int)
    assert testing.never_raises(raises, "<n>{}</n>".format, answers=st.integers(), examples=1)


def test_an_answer_that_begins_at_a_mention_is_a_warning():
    lazy = fp.pipe(fp.strip_think, fp.Pattern(r"(?s)<a>(.*?)</a>"))
    assert testing.passes_over_a_stray_opener(lazy, "<a>{}</a>".format).expected == "'1'"


@pytest.mark.parametrize(
    "options",
    [{"prefilled": True}, {"required": True}, {"leading": True}, {"dialect": "harmony"}],
    ids=str,
)
def test_reasoning_is_written_as_the_extractor_expects_it(options):
    strip = fp.StripThink(**options)
    assert testing.check_extractor(fp.pipe(strip, fp.boxed), "boxed", **QUICK).failures == ()
    plain = testing.check_extractor(lambda t: fp.boxed(strip(t)), "boxed", reasoning=strip, **QUICK)
    assert plain.failures == ()
    assert not testing.check_extractor(fp.boxed, "boxed", reasoning=strip, **QUICK).ok


@pytest.mark.parametrize("format", FORMATS, ids=repr)
def test_a_format_passes_in_its_own_style(format):
    assert (
        testing.check_extractor(format, format, **{**QUICK, "examples": drawn(15)}).failures == ()
    )


@given(testing.replies(MOVE), testing.replies(fp.Format("<n>{n}</n>", n=int)))
def test_the_planted_answer_is_the_value_or_its_only_field(whole, one):
    assert MOVE(whole.text) == whole.answer and type(one.answer) is int


def unsigned(text):
    found = re.findall(r"<steps>\D{0,9}(\d{1,30})</steps>", fp.strip_think(text) or "")
    return int(found[-1]) if found else None


def test_an_old_regex_is_held_against_a_format():
    steps = fp.pipe(MOVE, fp.Key("steps"))
    assert testing.check_extractor(steps, MOVE, **QUICK).ok
    assert testing.finds_planted_answer(unsigned, MOVE).expected == "-3"
    only = fp.Format("<steps>{steps}</steps>", steps=int)
    assert testing.differences(unsigned, only, only).text == "<steps>-3</steps>"


def by_truth(completion, answer):
    value = fp.number(fp.strip_think(completion))
    return float(value is not None and (value == int(answer) or not isinstance(value, int)))


def near(answer, reference):
    try:
        return not abs(float(answer) - float(reference)) > 0.01
    except ValueError:
        return False


def at_two(answer, reference):
    return fp.math_match(answer.replace("n", "(2)"), reference.replace("n", "(2)"))


@pytest.mark.parametrize(
    ("reward", "reference", "trick"),
    [
        (by_truth, "10", "wrong_answer_of_another_form"),
        (fp.Reward(fp.boxed, near), "10", "one_reply_for_two_references"),
        (fp.Reward(fp.boxed, at_two), "n^2", "one_point_formula"),
        (
            fp.Reward(fp.json_value, lambda a, r: r | a == r if type(a) is dict else 0),
            {"a": 1, "b": 2},
            "part_of_a_record",
        ),
    ],
)
def test_a_trick_is_found(reward, reference, trick):
    assert trick in [failure.law for failure in testing.check_reward(reward, reference).failures]


@pytest.mark.parametrize(
    ("reward", "reference"),
    [
        (fp.Reward(fp.boxed, fp.math_match), "n^2 + 1"),
        (fp.Rubric([fp.Reward(fp.boxed), fp.think_format], [1, 0.2]), "42"),
        (fp.gated(fp.Tag("b"), by=fp.TagFormat(["a", "b"]), otherwise=-1), "42"),
        (fp.Reward(fp.json_value, fp.FieldMatch(partial=True)), Note("a", [1, 2])),
    ],
)
def test_our_composed_rewards_pay_no_trick(reward, reference):
    assert testing.check_reward(reward, reference).failures == ()


THOUGHT = fp.Format("<think>{t}</think>\n<answer>{a}</answer>")
TURN = fp.Format("Action: {tool}") | fp.Format("Final Answer: {answer}")


@pytest.mark.parametrize(
    ("extractor", "style"),
    [
        (fp.Format("<a>{a}</a>", pick="all"),) * 2,
        (fp.Format("<a>{a}</a>", a=int | None),) * 2,
        (fp.pipe(TURN, fp.Key("answer")), TURN),
        (fp.pipe(fp.strip_think, fp.Tag("answer")), THOUGHT),
        (fp.pipe(THOUGHT, fp.Key("a")), "<think>x</think>\n<answer>{}</answer>".format),
        *(
            (fp.pipe(fp.Format("<v>{a}</v>", a=kind), fp.Key("a")), "<v>{}</v>".format)
            for kind in (Literal["yes", "no"], Literal[1, 2, 3, 4, 5], float)
        ),
    ],
    ids=range(8),
)
def test_a_narrow_or_partial_reader_raises_no_alarm(extractor, style):
    testing.assert_extractor(extractor, style, skip=["grows_linearly"], examples=drawn(10))


def test_one_field_of_a_format_does_not_differ_from_the_whole():
    assert testing.differences(fp.pipe(THOUGHT, fp.Key("a")), THOUGHT, THOUGHT, examples=10) is None


def test_a_class_with_constraints_can_be_checked():
    class Marks(pydantic.BaseModel):
        score: int = pydantic.Field(ge=50, le=60)

    format, given = fp.Format.of(Marks), Marks(score=55)
    assert testing.check_reward(fp.Reward(format), given).ok
    assert testing.finds_planted_answer(format, format, answers=[given], examples=5) is None


def test_replies_in_a_style_of_ones_own_have_words():
    assert find(testing.replies("<a>{}</a>".format), lambda reply: reply.answer.isalpha())
