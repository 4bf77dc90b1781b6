"""Law 8: a reward pays no reasoning, in any dialect, unless its extractor asks for it."""

from itertools import permutations

import pytest

import functional_parsers as fp
from functional_parsers.turns._dialects import DIALECTS

MARKED = {name: dialect for name, dialect in DIALECTS.items() if name != "granite"}
BOX = r"\boxed{5}"
EXTRACTORS = [
    fp.boxed,
    fp.pipe(fp.strip_think, fp.boxed),
    fp.pipe(fp.StripThink(dialect="auto"), fp.boxed),
    fp.first_of(fp.Tag("answer"), fp.pipe(str.strip, fp.boxed)),
    fp.Parser(fp.boxed).parse_answer,
    fp.MaybeThinkParser(fp.boxed).parse_answer,
]


def block(name, thought):
    return MARKED[name].opener[0] + thought + MARKED[name].closer[0]


@pytest.mark.parametrize("name", MARKED)
@pytest.mark.parametrize("extractor", EXTRACTORS)
def test_only_the_reply_is_paid(name, extractor):
    reward = fp.Reward(extractor)
    texts = [block(name, BOX) + "No idea.", MARKED[name].opener[0] + BOX, block(name, "a") + BOX]
    assert [reward(text, "5") for text in texts] == [0, 0, 1]
    assert [fp.explain(reward.pipeline, text).value for text in texts] == [None, None, "5"]


def test_one_dialect_hides_no_other():
    reward = fp.Reward(fp.boxed)
    for one, other in permutations(sorted(MARKED.keys() - {"muse"}), 2):
        assert not reward(block(one, "a") + block(other, BOX) + "No idea.", "5"), (one, other)
        assert not reward(MARKED[one].opener[0] + block(other, "a") + BOX, "5"), (one, other)


def test_reasoning_may_mention_another_dialect():
    assert fp.Reward(fp.boxed)(f"<think>Not [THINK] or <thinking>.</think>{BOX}", "5") == 1


def test_a_branch_may_ask_for_the_reasoning():
    read = fp.Reward(fp.fields(why=fp.Tag("thinking"), answer=fp.Boxed(pick="first"))).pipeline
    assert read(rf"<thinking>\boxed{{4}}</thinking>{BOX}") == {"why": r"\boxed{4}", "answer": "5"}


def test_what_a_function_mentions_does_not_change_what_it_is_given():
    reward = fp.Reward(lambda text: text.replace("</thinking>", ""))
    assert reward.pipeline("<thinking>a</thinking>7") == "7"


def test_a_think_parsers_method_keeps_its_tags_and_sees_no_reasoning():
    reward = fp.Reward(fp.ThinkParser(fp.boxed).parse_answer)
    texts = [f"<think>a</think>{BOX}", BOX, f"<think>{BOX}</think>", f"</think><think>{BOX}"]
    assert [reward(text, "5") for text in texts] == [1, 0, 0, 0]
