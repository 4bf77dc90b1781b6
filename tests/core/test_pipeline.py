import pytest
import toolz

import functional_parsers as fp

from ..chat import assistant


def test_steps_run_left_to_right_and_flatten():
    nested = fp.pipe(fp.pipe(str.strip, fp.pipe(str.upper)), len)
    assert nested.steps == (str.strip, str.upper, len)
    assert nested(" ab ") == 2


def test_an_empty_pipeline_is_the_identity():
    assert fp.pipe()("a") == "a"


@pytest.mark.parametrize("answer", ["", 0, False, ()])
def test_only_none_stops_a_pipeline(answer):
    assert fp.pipe(lambda _: answer, lambda found: [found])("text") == [answer]
    assert fp.pipe(lambda _: None, pytest.fail)("text") is None


@pytest.mark.parametrize("completion", [[], [assistant("<think>a")], [assistant(r"\boxed{1}")]])
def test_toolz_pipe_gives_the_same(completion):
    answer_of = fp.pipe(fp.reply_text, fp.strip_think, fp.boxed, fp.extract(int))
    assert toolz.pipe(completion, *answer_of.steps) == answer_of(completion)


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (("some text", fp.boxed), r"toolz\.pipe"),
        ((fp.boxed, 3), r"Argument 2 of pipe .* int \(3\)"),
        ((fp.Boxed,), r"the class Boxed\. Build it first"),
    ],
)
def test_a_mistake_is_named_when_the_pipeline_is_built(steps, message):
    with pytest.raises(TypeError, match=message):
        fp.pipe(*steps)
