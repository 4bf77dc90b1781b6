"""What needs no host. `live/` drives the real ones."""

import json
import re
import sys
from functools import partial
from operator import itemgetter, methodcaller

import pytest
from toolz import compose, compose_left, curry, excepts, juxt, memoize

import functional_parsers as fp

from ..chat import assistant

BOX = r"\boxed{4}"
QUIZ = fp.Reward(fp.choice, from_row="options", scores={"wrong": -1, "no_answer": -0.5})
MIXED = fp.Route("data_source", {"quiz": QUIZ, "half": fp.Reward(fp.boxed, lambda *_: 0.5)})


@pytest.mark.parametrize(
    ("reward", "expected"),
    [
        (fp.Reward(fp.boxed, fp.number_match), [1.0, None]),
        (fp.Reward(fp.boxed, fp.number_match, scores={"failed": -1}), [1.0, -1.0]),
        (partial(fp.Reward(fp.boxed, fp.number_match), level=1), [1.0, None]),
        (fp.first_of(fp.boxed, fp.final_answer), [1.0, 0.0]),
        (fp.final_answer, [1.0, 0.0]),
        (fp.think_format, [0.0, 1.0]),
        (lambda completion, answer: len(answer) / 4, [0.25, 1.0]),
        (lambda completion, answer: None if answer == "4" else float("nan"), [None, None]),
    ],
)
def test_an_adapter_takes_a_reward_or_an_extractor(reward, expected):
    completions = [BOX, [assistant(f"<think>a</think>{BOX}")]]
    scores = fp.hosts.for_trl(reward)(
        prompts=["?"] * 2, completions=completions, answer=["4", "many"]
    )
    assert scores == expected


def last(count, text, strip=True, **_):
    return text[-count:]


@pytest.mark.parametrize(
    "extractor",
    [
        lambda text: text[-1],
        lambda completion: completion[-1],
        lambda completion, strict=True: completion[-1],
        lambda *texts: texts[0][-1],
        str.strip,
        int,
        json.loads,
        itemgetter(-1),
        methodcaller("strip"),
        memoize(str.strip),
        partial(last, 1),
        partial(re.sub, "x", ""),
        curry(last)(1),
        curry(last, 1, strip=False),
        compose(str.upper, str.strip),
        compose_left(int, str),
        compose_left(juxt(int, float), max),
        excepts(ValueError, int),
        fp.extract_hash_answer,
        fp.Parser().parse_answer,
        fp.reply_text,
    ],
)
def test_what_takes_one_argument_is_an_extractor(extractor):
    if extractor is int or getattr(extractor, "__name__", "") == "loads":
        with pytest.raises(TypeError, match=r"Reward\("):  # Its number could be a score.
            fp.hosts.for_trl(extractor)(["4"], answer=["4"])
        return
    completions = [[assistant("<think>5</think>4")]] * 2
    assert fp.hosts.for_trl(extractor)(completions, answer=["4", "5"]) == [1, 0]
    assert fp.hosts.for_verl(extractor, details=True)("s", "<think>5</think>4", "4")["pred"] == "4"
    assert fp.hosts.for_verifiers(extractor).reward in (extractor, fp.Reward(extractor))
    assert fp.hosts.for_lm_eval(extractor).apply([["<think>5</think>4"]]) == [["4"]]


def share(weight, completion, answer):
    return weight * (completion == answer)


async def half_later(completion, answer):
    return share(0.5, completion, answer)


@pytest.mark.parametrize(
    "reward",
    [
        lambda text, reference: share(0.5, text, reference),
        lambda text, reference, /: share(0.5, text, reference),
        lambda answer, completion: share(0.5, completion, answer),
        lambda completion, answer=None: share(0.5, completion, answer),
        lambda completion, **more: share(more["weight"], completion, more["answer"]),
        lambda **more: share(0.5, more["completion"], more["answer"]),
        lambda prompt, completion, answer, weight: share(weight, completion, answer),
        lambda data_source, solution_str, ground_truth, extra_info=None: {
            "score": share(0.5, solution_str, ground_truth)
        },
        half_later,
        partial(share, 0.5),
        partial(share, weight=0.5),
        partial(lambda completion, **more: more["prompt"] * (completion == "4"), prompt=0.5),
        curry(share)(0.5),
        curry(share, weight=0.5),
        compose(lambda score: score / 2, fp.Reward(str.strip)),
        compose_left(juxt(fp.Reward(str.strip), fp.think_format), sum, lambda score: score / 2),
        excepts(ValueError, partial(share, 0.5)),
        fp.Reward(str.strip, partial(share, 0.5)),
    ],
)
def test_what_takes_a_reference_or_the_row_is_a_reward(reward):
    columns = {"answer": "44", "weight": [0.5] * 2, "data_source": "ss", "prompts": "??"}
    columns = {name: list(column) for name, column in columns.items()}
    assert fp.hosts.for_trl(reward)(["4", "5"], **columns) == [0.5, 0]
    assert fp.hosts.for_verl(reward)("s", "4", "4", {"weight": 0.5, "prompt": "?"}) == 0.5
    assert fp.hosts.for_lm_eval(reward).process_results(
        {name.replace("prompts", "prompt"): column[0] for name, column in columns.items()}, ["4"]
    ) == {"score": 0.5, "acc": 0, "failed": 0}


@pytest.mark.parametrize("adapter", [name for name in fp.hosts.__all__ if "for_" in name])
@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("boxed", "A reward is a Reward, an extractor"),
        (fp.Boxed, "Build it first"),
        (fp.math_match, r"Reward\(final_answer, math_match\)"),
        (lambda completions, **_: [], "whole batch"),
        (lambda: 1, "no argument"),
    ],
)
def test_what_is_neither_is_refused_at_once(adapter, given, message):
    with pytest.raises(TypeError, match=message):
        getattr(fp.hosts, adapter)(given)


@pytest.mark.parametrize(
    ("reward", "message"),
    [
        (lambda completion, **_: completion, "If it is an extractor"),
        (lambda completion, answer, tests: 1, r"takes 'tests'.*\['level'\]"),
        (lambda completion, prompt: 1, "takes 'prompt'"),
    ],
)
def test_a_function_that_can_not_be_called_or_gives_no_score_is_named(reward, message):
    with pytest.raises(TypeError, match=message):
        fp.hosts.for_trl(reward)(["4"], answer=["4"], level=[1])


def test_a_missing_or_short_column_is_named():
    with pytest.raises(ValueError, match=r"no column 'answer'.*solution"):
        fp.hosts.for_trl(fp.boxed)(completions=[BOX], solution=["4"])
    with pytest.raises(ValueError, match="each of the 2 completions"):
        fp.hosts.for_trl(fp.boxed)(completions=[BOX] * 2, answer=["4"])


ROWS = [
    ("quiz", "It is blue.", "B", ["red", "blue"]),
    ("quiz", "It is blue.", "red", ["red", "green", "blue"]),
    ("quiz", "Hm.", "A", ["red", "blue"]),
    ("half", BOX, "4", None),
]


def test_every_host_hands_on_the_row_and_the_score():
    sources, texts, answers, options = map(list, zip(*ROWS, strict=True))
    # Datasets have columns with the names of `grade`'s own arguments.
    extras = [{"options": one, "answer": "?", "completion": "?", "self": 1} for one in options]
    trl = fp.hosts.for_trl(MIXED, "gold")
    verl, lm_eval = fp.hosts.for_verl(MIXED), fp.hosts.for_lm_eval(MIXED, answer_field="gold")
    docs = [
        {**e, "data_source": s, "gold": a} for e, s, a in zip(extras, sources, answers, strict=True)
    ]
    columns = {name: [doc[name] for doc in docs] for name in docs[0]}
    for scores in [
        trl(texts, trainer_state=object(), **columns),
        list(map(verl, sources, texts, answers, extras)),
        verl(data_sources=sources, solution_strs=texts, ground_truths=answers, extra_infos=extras),
        [lm_eval.process_results(d, [t])["score"] for d, t in zip(docs, texts, strict=True)],
    ]:
        assert scores == [1, -1, -0.5, 0.5]
    assert lm_eval.apply([[text] for text in texts[:3]], docs[:3]) == [["B"], ["C"], ["[invalid]"]]


@pytest.mark.parametrize(
    "reward", [fp.Reward(fp.boxed, fp.math_match), fp.Judged(fp.boxed, lambda _: "yes")]
)
def test_a_filter_refuses_a_reward_whose_matcher_or_judge_it_would_drop(reward):
    with pytest.raises(TypeError, match=r"never be asked.*process_results"):
        fp.hosts.for_lm_eval(reward).apply([[BOX]])


def test_verl_gets_the_same_keys_on_every_row():
    score = fp.hosts.for_verl(fp.boxed, details=True)
    assert score("s", BOX, "4") == {"score": 1, "acc": 1, "no_answer": 0, "failed": 0, "pred": "4"}
    assert score("s", "?", "4") == {"score": 0, "acc": 0, "no_answer": 1, "failed": 0, "pred": ""}


def test_verl_names_the_arguments_that_it_lacks():
    with pytest.raises(TypeError, match="in that order"):
        fp.hosts.for_verl(fp.boxed)(BOX, "4")


def test_verl_logs_the_share_that_a_judge_decided():
    reward = fp.Route("data_source", {"a": fp.boxed}, fp.Judged(fp.boxed, lambda _: "yes"))
    score = fp.hosts.for_verl(reward, details=True)
    assert [score(source, "Four.", "4")["judged"] for source in "ab"] == [0, 1]


def test_verl_reads_a_dict_of_targets_and_fails_on_any_other():
    score = fp.hosts.for_verl(fp.Tag("a"), details=True)
    assert score("s", "<a>Oslo</a>", {"target": ["Kristiania", "Oslo"]})["score"] == 1
    assert score("s", "<a>Oslo</a>", {"city": "Oslo"})["failed"] == 1


def test_a_filter_refuses_a_function_that_only_scores():
    with pytest.raises(TypeError, match="process_results"):
        fp.hosts.for_lm_eval(lambda completion, answer: 1.0).apply([["4"]])
    assert fp.hosts.for_lm_eval(lambda *args, **more: args[0]).apply([["4"]]) == [["4"]]


def test_for_inspect_names_its_host(monkeypatch):
    monkeypatch.setitem(sys.modules, "inspect_ai.scorer", None)
    with pytest.raises(ImportError, match="pip install inspect-ai"):
        fp.hosts.for_inspect(fp.boxed)


def test_a_filter_takes_any_function_that_a_text_alone_can_call():
    def shout(completion, **_):
        return completion.upper()

    assert fp.hosts.for_lm_eval(shout).apply([["<think>a</think>b"]]) == [["B"]]


def test_a_row_may_have_a_column_called_self():
    assert fp.Reward(fp.boxed).grade(r"\boxed{4}", "4", self=1).status == "correct"


def test_a_users_own_object_with_grade_goes_where_a_reward_goes():
    class Mine:
        __name__ = "mine"

        def __call__(self, completion, answer, **row):
            return self.grade(completion, answer).score

        def grade(self, completion, answer, **row):
            return fp.Grade(0.5, completion, "wrong")

    routed = fp.Route("data_source", {"a": Mine()})
    assert fp.hosts.for_trl(Mine())(completions=["4"], answer=["5"]) == [0.5]
    assert fp.hosts.for_verl(routed, details=True)("a", "4", "5")["pred"] == "4"
    assert fp.runs.score([{"completion": "4", "answer": "5"}], Mine()).mean_score == 0.5
