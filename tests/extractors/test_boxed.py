import pytest
from hypothesis import given
from hypothesis import strategies as st

import functional_parsers as fp


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\boxed{ \sqrt{\frac{a}{b}} }", r"\sqrt{\frac{a}{b}}"),
        (r"\boxed{\left\{ y \right.} }", r"\left\{ y \right."),
        (r"\boxed{\left. y \right\}}", r"\left. y \right\}"),
        (r"\boxed{a \\}", "a \\\\"),
        ("\\boxed\n {5}", "5"),
        (r"$\boxed 52$.", "52"),
        (r"\boxed -1.5.", "-1.5"),
        (r"\boxed7", "7"),
        (r"\(\boxed \frac{1}{2}\)", r"\frac{1}{2}"),
        (r"$\boxed B$", "B"),
        (r"\boxed{1} then \fbox{2}", "2"),
        (r"\boxed{\boxed{3}}", "3"),
        (r"\boxed{x = \fbox{3}}", "3"),
        (r"\boxed{\frac{\boxed{7}}{2}}", r"\frac{\boxed{7}}{2}"),
        (r"\boxed{-\boxed{7}} \text{ or so}", r"-\boxed{7}"),
        (r"\boxed{\boxed{1} \text{ or } \boxed{2}}", r"\boxed{1} \text{ or } \boxed{2}"),
        (r"\boxed{2 + \boxed 7}", r"2 + \boxed 7"),
        (r"\text{So \boxed{7}}", "7"),
        (r"\\boxed{7}", "7"),
        (r"\boxed 7\sqrt{2}", None),
        (r"\boxed 7^2", None),
        (r"\boxed 7 + x", None),
        (r"\boxed 7x", None),
        (r"\boxed 7 or 8", None),
        (r"\boxed \frac{1}{2}\pi", None),
        (r"\boxed 7, as I said", "7"),
        (r"\(\boxed 7\) - that is all", "7"),
        (r"\boxed{a box}", "a box"),
        (r"\boxed{1} \boxed{ }", "1"),
        (r"\boxed{1} \boxed{{2}", "1"),
        (r"\boxed{1 \boxed{2}", "2"),
        (r"\boxed{1}, using \boxed as told", "1"),
        (r"I will use \boxed notation", None),
        (r"\boxed \frac{1}{", None),
        (r"\boxedup{1}", None),
        ("boxed{1}", None),
        ("", None),
    ],
)
def test_boxed(text, expected):
    assert fp.boxed(text) == expected


def test_deep_nesting_needs_no_recursion():
    inner = "{" * 100_000 + "1" + "}" * 100_000
    assert fp.boxed(rf"\boxed{{{inner}}}") == inner


@given(
    st.lists(st.sampled_from([r"\boxed{", r"\boxed", r"\fbox{", "box", *"{}}\\ 7x"])).map("".join)
)
def test_a_plain_call_gives_the_last_of_all_the_boxes(text):
    assert fp.boxed(text) == fp.explain(fp.boxed, text).value
    assert fp.boxed(text) == (fp.Boxed(pick="all")(text) or [None])[-1]
