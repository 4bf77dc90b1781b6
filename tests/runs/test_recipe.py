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
    "strip_think --match 'PhraseMatch(within=True)'": rows_of(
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
