"""`Tag`, `After` and `Pattern`, and the `pick` that all extractors share."""

import re

import pytest

import functional_parsers as fp


@pytest.mark.parametrize(
    ("step", "text", "expected"),
    [
        (fp.Tag("a"), "Use <a>. <a>\n1\r\n2\n</a>", "1\r\n2"),
        (fp.Tag("a"), "<a> </a>", ""),
        (fp.Tag("a"), "<a>&lt; <b>1</b></a>", "&lt; <b>1</b>"),
        (fp.Tag("a"), "<a>1</a> and a stray </a>", "1"),
        (fp.Tag("a"), "<a>1</a><a>2", "1"),
        (fp.Tag("a"), "</a>1<a>", None),
        (fp.Tag("a.b"), "<axb>1</axb>", None),
        (fp.After("A:"), "A: 1 \r\nmore", "1"),
        (fp.After("A:"), "A: 1, no, A: 2", "2"),
        (fp.After("A:", pick="first"), "A: 1, no, A: 2", "1, no, A: 2"),
        (fp.After("A:"), "A:\n1", ""),
        (fp.After("A:"), "B: 1", None),
        (fp.Pattern(r"\d+"), "1 and 23", "23"),
        (fp.Pattern(r"a(\d)|b"), "a1 b", "1"),
        (fp.Pattern(re.compile("A(.)", re.I | re.S)), "a\n", "\n"),
        (fp.Pattern("a"), "b", None),
    ],
)
def test_extractors(step, text, expected):
    assert step(text) == expected


@pytest.mark.parametrize(
    ("make", "form"),
    [
        (fp.Boxed, "\\boxed{%s}"),
        (lambda pick: fp.Tag("a", pick), "<a>%s</a>"),
        (lambda pick: fp.After("#", pick), "# %s\n"),
        (lambda pick: fp.Pattern(r"\d", pick), "%s"),
    ],
)
@pytest.mark.parametrize(
    ("pick", "answers", "expected"),
    [
        ("last", "123", "3"),
        ("first", "123", "1"),
        ("only", "11", "1"),
        ("only", "121", None),
        ("all", "121", ("1", "2", "1")),
        ("all", "", None),
    ],
)
def test_pick(make, form, pick, answers, expected):
    assert make(pick)(" ".join(form % answer for answer in answers)) == expected


@pytest.mark.parametrize(
    ("build", "error", "cause"),
    [
        (lambda: fp.Boxed(pick="second"), ValueError, "pick must be one of 'last'.*'second'"),
        (lambda: fp.Tag("<a>"), ValueError, "Write 'a'"),
        (lambda: fp.Tag(["a"]), TypeError, "name must be a string"),
        (lambda: fp.After(""), ValueError, "marker must not be empty"),
        (lambda: fp.Pattern("("), ValueError, "not valid"),
        (lambda: fp.Pattern(b"a"), TypeError, "bytes"),
    ],
)
def test_a_bad_option_is_named(build, error, cause):
    with pytest.raises(error, match=cause):
        build()


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({"ignore_case": True}, "İ <A>1</a> <a>2</A>", "2"),
        ({"ignore_case": True}, '<a n="1">1</a>', None),
        ({"attributes": True}, "<A>1</A>", None),
        ({"attributes": True}, "<a n=1 m='x>y' >1</a>", "1"),
        ({"attributes": True}, "<a>1</a>", "1"),
        ({"attributes": True}, '<ab n="1">1</a>', None),
        ({"attributes": True}, '<a n="1"/>1</a>', None),
        ({"attributes": True}, "<a>x <a and b> y</a>", "x <a and b> y"),
        ({"attributes": True}, '<a n="1">1', None),
    ],
)
def test_a_tags_case_and_attributes_count_unless_waived(options, text, expected):
    assert fp.Tag("a", **options)(text) == expected


def test_a_pattern_gives_the_group_that_matched_or_all_that_have_names():
    assert fp.Pattern(r"A=(\d)|B=(\d)")("B=2") == "2"
    assert fp.Pattern(r"(?P<a>\d)(?P<b>x)?", groups=True)("1") == {"a": "1", "b": None}
    with pytest.raises(ValueError, match="needs a group"):
        fp.Pattern(r"(\d)", groups=True)
