import pytest
from hypothesis import find, given
from hypothesis import strategies as st

import functional_parsers as fp
from functional_parsers import testing


@given(st.data(), testing.replies("tag"))
def test_a_planted_answer_is_read_in_every_message_shape(data, reply):
    completion = data.draw(testing.conversations(reply))
    assert fp.pipe(fp.reply_text, fp.strip_think, fp.Tag("answer"))(completion) == reply.answer


@pytest.mark.parametrize("feature", ["\r\n", "**", "很", "mistake", "<think>"])
def test_replies_are_varied(feature):
    assert feature in find(testing.replies("boxed"), lambda reply: feature in reply.text).text


@given(testing.replies("Result: {}".format, st.integers(), reasoning=False, corrections=False))
def test_your_own_style_and_answers(reply):
    assert fp.After("Result:", "only")(reply.text) == str(reply.answer)


@given(testing.truncated("abc"), testing.chunks("abc"))
def test_cuts(beginning, pieces):
    assert beginning in ("", "a", "ab")
    assert "".join(pieces) == "abc"
