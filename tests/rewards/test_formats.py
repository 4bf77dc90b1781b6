import pytest

import functional_parsers as fp

from ..chat import assistant, user
from ..turns.test_split import DIALECTS

TAGS = fp.TagFormat(["a", "b"])


@pytest.mark.parametrize("name", DIALECTS)
@pytest.mark.parametrize(
    ("form", "plain", "prefilled"),
    [
        ("{0}hm{1}4{2}", 1, 1),
        ("hm{1}4{2}", 0, 1),
        ("{0}hm{1} {2}", 0, 0),
        ("{0}hm", 0, 0),
        ("4", 0, 0),
        ("Well. {0}hm{1}4{2}", 0, 0),
        ("{0}hm{1}4{0}hm{1}4", 0, 0),
    ],
)
def test_think_format_in_every_dialect(name, form, plain, prefilled):
    text = form.format(*DIALECTS[name])
    assert fp.ThinkFormat(dialect=name)(text) == fp.ThinkFormat(dialect="auto")(text) == plain
    assert fp.ThinkFormat(prefilled=True, dialect=name)(text) == prefilled


@pytest.mark.parametrize(
    ("reward", "completion", "expected"),
    [
        (fp.think_format, [assistant("4", reasoning_content="hm"), user("?"), assistant("4")], 0.5),
        (fp.think_format, [assistant("", reasoning_content="hm")], 0),
        (fp.think_format, [], 0),
        (TAGS, " <a>1</a>\n<b>2</b> ", 1),
        (TAGS, [assistant("<a>1</a><b>2</b>"), assistant("<b>2</b><a>1</a>")], 0.5),
        (TAGS, "<a> </a><b>2</b>", 0),
        (TAGS, "<a>1</a> so <b>2</b>", 0),
        (TAGS, "<a>1</a><b>2</b>.", 0),
        (TAGS, "<a>1</a><b>2", 0),
        (TAGS, "<a><b>1</b></a><b>2</b>", 0),
        (TAGS, "1</a><b>2</b>", 0),
        (fp.TagFormat(["a", "b"], prefilled=True), "1</a><b>2</b>", 1),
    ],
)
def test_format_rewards(reward, completion, expected):
    assert reward(completion, answer="ignored") == expected
