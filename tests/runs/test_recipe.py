"""With no flags, the recipe follows from what the rows hold."""

import json
import shlex

import pytest

import functional_parsers as fp
from functional_parsers import runs

from ..cli.shell import run, saved, summary_of

GRID = [[1, 2], [3, 4]]


def rows_of(*pairs, **more):
    return [{"completion": reply, "answer": answer, **more} for reply, answer in pairs] * 12


KINDS = {
    "boxed --match math": rows_of((r"\boxed{\dfrac12}", r"\frac{1}{2}"), (r"\boxed{2.0}", "2")),
    "boxed --match number": rows_of((r"\boxed{1,200}", "1200")),
    "number --match number": rows_of(("She has 3 + 4 = 7 hens.", "3 + 4\n#### 7")),
    "expression --match math": rows_of(("So the area is $2x + 2$.", "2(x+1)")),
    "choice --match exact": rows_of(("It must be iron.", "B"), options=["neon", "iron"]),
    "multi_select --match set": rows_of(("The answers are A and C.", "AC"), ("B", "B")),
    """'Tag("answer")' --match phrase""": rows_of(("<answer>the Nile</answer>", "Nile")),
    """'pipe(json_value, Key("answer"))' --match number""": rows_of(
        ('{"why": "not 4", "answer": 5}', 5)
    ),
    "json_value --match exact": rows_of(('So: {"a": 1}', {"a": 1})),
    "grid --match exact": rows_of(("1 2\n3 4", GRID)),
    "items --match exact": rows_of(("<answer>cat, cot, dot</answer>", ["cat", "cot", "dot"])),
    """'Label(["no", "yes"])' --match exact""": rows_of(("Yes, it is.", "yes"), ("No.", "no")),
    "final_answer --match phrase": rows_of(("The answer is the Nile.", ["Nile", "Nil"])),
    "verdict --match exact": rows_of(("Yes, it is.", True), ("No.", False)),
    "code_block --match exact": rows_of(("So:\n```\nx = 1\ny = 2\n```", "x = 1\ny = 2")),
    "tool_calls --match set": rows_of(
        ('<tool_call>{"name": "f", "arguments": {}}</tool_call>', [{"name": "f", "arguments": {}}])
    ),
    "'first_of(final_answer, strip_think)' --match 'PhraseMatch(within=True)'": rows_of(
        ("It rises in the south, and people there have long called it the Nile river.", "Nile")
    ),
}


@pytest.mark.parametrize("flags", KINDS)
def test_the_choice_is_right_and_is_printed_as_flags_to_copy(tmp_path, flags):
    path = saved(tmp_path, KINDS[flags])
    result = run("score", path, "--json")
    assert result.err == f"Chosen from the rows: --extract {flags}\n"
    assert json.loads(result.out)["accuracy"] == 1
    assert summary_of(path, "--extract", *shlex.split(flags)) == json.loads(result.out)


def test_the_choice_does_not_follow_the_score():
    rows = rows_of((r"The answer is 4. \boxed{5}", "4"))
    summary = runs.score(rows)
    assert summary.accuracy == 0
    assert "Chosen from the rows: Reward(boxed, number_match)" in summary.heading


def test_the_whole_file_decides_and_not_its_first_rows():
    rows = rows_of((r"\boxed{4}", "4")) * 50 + rows_of((r"\boxed{\pi/2}", r"\frac{\pi}{2}")) * 50
    assert runs.score(iter(rows)).accuracy == 1


def test_a_bare_extractor_gets_the_matcher_of_the_references():
    rows = rows_of((r"\boxed{0.5}", r"\frac{1}{2}"))
    assert runs.score(rows, fp.boxed).accuracy == 1
    assert runs.score(rows, fp.Reward(fp.boxed)).accuracy == 0


def test_both_runs_of_a_diff_are_read_by_one_recipe():
    a = [{"id": n, "completion": rf"\boxed{{{n}}}", "answer": n} for n in range(20)]
    b = [{"id": n, "completion": f"She has {n} hens.", "answer": n} for n in range(20)]
    result = runs.diff(a, b)
    assert (result.accuracy_a, result.accuracy_b) == (1, 1)
    assert result.heading.count("Chosen from the rows: Reward(number, number_match)") == 1


PROSE = "People there have long said that it has to be {}, and they are right about that."


@pytest.mark.parametrize(
    ("rows", "accuracy"),
    [
        (rows_of(("<answer>7</answer>", 7), ("<answer>7</answer>", 7), ("It is 7.", 7)), 1),
        (
            rows_of(
                ("Paris? No. <answer>Rome</answer>", "Paris"), (PROSE.format("Paris?"), "Paris")
            ),
            0,
        ),
        (rows_of(("One might say yes, but no.", "yes"))[:4], 0),
        (rows_of(("Paris, Earth", ["Paris, Earth", "Paris"])), 1),
        (rows_of(("The answer is Paris.", "Paris"), labels=["geography", "easy"]), 1),
        (rows_of(("The answer is 101.", "00101")), 0),
        (rows_of(("The answer is 42.", "042")), 1),
        (rows_of(("The answer is 4.", "4"), ground_truth=None), 1),
        (rows_of(("The answer is 0.", 0.0), target="0"), 1),
    ],
    ids=range(9),
)
def test_a_look_alike_of_a_kind_gets_the_right_figure(rows, accuracy):
    assert runs.score(rows).accuracy == accuracy


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        (rows_of((PROSE.format(7), "7"), (PROSE.format("Oslo"), "Oslo")), "number 50%, words 50%"),
        (rows_of(("It is iron.", 1), options=["neon", "iron"]), "indexes into the options"),
        (rows_of(("It is 4.", "4"), meta={"ground_truth": "5"}), "'meta.ground_truth'"),
    ],
    ids=range(3),
)
def test_what_is_unclear_is_refused(rows, cause):
    with pytest.raises(ValueError, match=cause):
        runs.score(rows)


def test_an_audit_does_not_clear_a_matcher_that_pays_a_list_of_guesses():
    rows = rows_of((PROSE.format("Oslo, and Rome has its claim, as does Bern"), "Oslo"))
    assert "pays a reply that names many answers" in runs.audit(rows).findings[-1]


def test_compare_keeps_one_matcher(tmp_path):
    path = saved(tmp_path, rows_of((r"\boxed{0.5}", r"\frac12")))
    assert json.loads(run("compare", path, "--new", "boxed", "--json").out)["change"] == 0
