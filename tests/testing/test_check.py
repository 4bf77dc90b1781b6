import json
import os
import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

import functional_parsers as fp
from functional_parsers import testing
from functional_parsers.testing import _growth

from ..effort import drawn

BUILT_IN = [
    (fp.boxed, "boxed"),
    (fp.Tag("answer"), "tag"),
    (fp.After("####"), "hash"),
    (fp.final_answer, "hash"),
    (fp.number, "number"),
    (fp.choice, "choice"),
    (fp.json_value, "json"),
    (fp.code_block, "code"),
    (fp.Tag("answer", ignore_case=True, attributes=True), "loose_tag"),
    (fp.multi_select, "multi_select"),
    (fp.items, "items"),
    (fp.grid, "grid"),
    (fp.literal, "literal"),
]
SEEDS = range(int(os.environ.get("SEEDS", "1")))


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("step", "style"), BUILT_IN, ids=[style for _, style in BUILT_IN])
def test_our_own_extractors_keep_every_law(step, style, seed):
    # That law reads the clock. `benchmarks.growth` measures it for our own steps.
    options = {"examples": drawn(40), "seed": seed, "skip": ["grows_linearly"]}
    report = testing.check_extractor(fp.pipe(fp.strip_think, step), style, **options)
    assert len(report.passed) == len(testing.LAWS) - 1, report


def regex(pattern, flags=0):
    def last_match(text):
        return (re.findall(pattern, text, flags) or [None])[-1]

    return fp.pipe(fp.strip_think, last_match)


def with_memory():
    last = []

    def remembers(text):
        last[:] = [fp.boxed(text) or (last and last[0])]
        return last[0] or None

    return remembers


def pops(completion):
    return completion.pop()["content"]


@fp.step
class Between(fp.Extractor[str]):
    opener: str
    closer: str
    shift: tuple[int, int] = (0, 0)

    def find(self, text):
        start = text.rfind(self.opener) + len(self.opener)
        if self.opener in text and (end := text.find(self.closer, start)) >= 0:
            yield fp.Found(text[start:end], (start + self.shift[0], end + self.shift[1]))


def from_the_last_line(text):
    line = text.rpartition("#### ")[2].partition("\n")[0]
    return fp.Found(line, span=(0, len(line))) if "#### " in text else None


FAULTY = [
    (Between("<<", ">>", (1, 0)), None, "span_holds_the_answer"),
    (Between("<<", ">>", (0, 99)), "<<{}>>".format, "span_holds_the_answer"),
    (
        fp.pipe(fp.strip_think, Between("[", "]", (-1, -1)), str.upper),
        None,
        "span_holds_the_answer",
    ),
    (fp.extract(from_the_last_line), "hash", "span_holds_the_answer"),
    (fp.step(from_the_last_line), "hash", "span_holds_the_answer"),
    (regex(r"\\boxed\{(.*)\}", re.DOTALL), "boxed", "finds_planted_answer"),
    (regex(r"\[\[(.*)\]\]", re.DOTALL), "[[{}]]".format, "finds_planted_answer"),
    (regex(r"\\boxed\{([^}]+)\}"), "boxed", "finds_planted_answer"),
    (fp.pipe(fp.strip_think, fp.Boxed("first")), "boxed", "takes_last_of_two"),
    (fp.extract_boxed_answer, "boxed", "no_answer_when_none_planted"),
    (lambda text: re.search(r"#### (.*)", text).group(1), "hash", "never_raises"),
    (lambda text: fp.boxed(text.split("</think>")[-1]), "boxed", "no_answer_for_cut_off_reasoning"),
    (regex(r"<answer>(.*)</answer>"), "tag", "finds_planted_answer"),
    (regex(r"<answer>\s*(.*?)\s*</answer>", re.DOTALL), "tag", "grows_linearly"),
    (regex(r"\d+"), "number", "finds_planted_answer"),
    (regex(r"\{.*?\}", re.DOTALL), "json", "finds_planted_answer"),
    (with_memory(), "boxed", "same_result_twice"),
    (fp.boxed, "boxed", "ignores_decoys_in_reasoning"),
    (regex(r"\b[A-D]\b"), "choice", "no_answer_when_none_planted"),
    (fp.pipe(fp.code_block, str.strip), "code", "finds_planted_answer"),
    (fp.pipe(fp.boxed, int), None, "never_raises"),
    (json.loads, None, "never_raises"),
    (lambda text: random.random(), None, "same_result_twice"),
    (pops, None, "leaves_input_alone"),
    (regex(r"^(\w+\s?)*$"), None, "grows_linearly"),
    (fp.Pattern(r"RESULT=(x+x+)+y"), None, "grows_linearly"),
]


@pytest.mark.parametrize(("fn", "style", "law"), FAULTY)
def test_a_fault_is_caught_by_its_own_law(fn, style, law):
    failure = getattr(testing, law)(fn, style)
    assert failure.law == law
    if law != "grows_linearly":
        assert len(repr(failure.input)) < 100
        with pytest.raises((AssertionError, AttributeError, ValueError)):
            exec(failure.test, {"fp": fp, "extractor": fn, getattr(fn, "__name__", "boxed"): fn})


@pytest.mark.parametrize("at_a_time", [1, -1], ids=["quadratic", "linear"])
def test_a_quadratic_rescan_is_told_from_a_linear_one(monkeypatch, at_a_time):
    scanned = [0]
    monkeypatch.setattr(_growth, "time", SimpleNamespace(process_time=lambda: scanned[0] * 1e-7))

    def rescans(text):
        while "@@" in text:
            scanned[0] += len(text)
            text = text.replace("@@", "", at_a_time)
        return text

    assert (testing.grows_linearly(rescans, None) is None) == (at_a_time == -1)


def test_a_right_span_passes_whatever_becomes_of_the_value():
    step = fp.pipe(fp.strip_think, Between("<<", ">>"), len)
    assert testing.span_holds_the_answer(step, "<<{}>>".format) is None


def test_the_report_names_only_the_laws_that_are_broken():
    with pytest.raises(AssertionError, match="12 passed, 1 failed") as raised:
        testing.assert_extractor(fp.pipe(fp.strip_think, fp.Boxed("first")), "boxed", examples=3)
    assert "FAILED takes_last_of_two" in str(raised.value)
    assert "got:      '1'\n  expected: '2'" in str(raised.value)


def test_a_law_can_be_skipped_and_pickling_only_warns():
    first = fp.pipe(fp.strip_think, lambda text: fp.After("ANSWER =", "first")(text))
    skip = ["takes_last_of_two", testing.grows_linearly]
    report = testing.check_extractor(
        first, "ANSWER = {}".format, answers=["a", "b"], skip=skip, examples=10
    )
    assert report.ok
    assert [warning.law for warning in report.warnings] == ["pickles"]


def test_an_exponential_regex_does_not_hang_a_thread_either():
    with ThreadPoolExecutor() as threads:
        report = threads.submit(testing.check_extractor, regex(r"(.+)+\0\0"), "boxed").result()
    assert [failure.law for failure in report.failures] == ["grows_linearly"]


def test_a_crash_is_reported():
    report = testing.check_extractor(lambda text: text == "Hmm." and os._exit(1))
    assert (report.failures[0].input, report.failures[0].law) == ("Hmm.", "never_raises")


def test_a_seed_gives_the_same_failure():
    def dislikes_quotes(text):
        return None if "> Measure" in text else fp.boxed(text)

    options = {"seed": 3, "examples": 100}
    one, other = (testing.finds_planted_answer(dislikes_quotes, "boxed", **options) for _ in "12")
    assert one == other
    assert len(one.input) < 40


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"style": "box"}, "style must be one of"),
        ({"skip": "linear"}, "no law 'linear'"),
        ({"answers": ["1"]}, "need a style"),
        ({"style": "tag", "answers": "1"}, "strategy or a list"),
        ({"style": lambda answer: 1 / 0}, "division"),
    ],
)
def test_a_mistake_is_named(options, cause):
    with pytest.raises((TypeError, ValueError, ZeroDivisionError), match=cause):
        testing.check_extractor(fp.boxed, **options)


def test_without_hypothesis_the_error_names_the_extra():
    program = "import sys; sys.modules['hypothesis'] = None; import functional_parsers.testing"
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stderr
    assert "functional-parsers[testing]" in printed


@pytest.mark.parametrize(
    "reader",
    [fp.last_turn, fp.LastTurn(prefilled=True), fp.LastTurn(prefilled=True, dialect="mistral")],
)
def test_reasoning_is_written_as_the_reader_of_turns_expects_it(reader):
    options = {"skip": "grows_linearly", "examples": drawn(15)}
    assert testing.check_extractor(fp.pipe(reader, fp.boxed), "boxed", **options).ok
    first = fp.pipe(reader, fp.Boxed(pick="first"))
    failures = testing.check_extractor(first, "boxed", **options).failures
    assert [failure.law for failure in failures] == ["takes_last_of_two"]
