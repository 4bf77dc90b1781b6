import ast
from pathlib import Path

import pytest

pytest.importorskip("scipy")

from benchmarks.fitting.held_out import by_model
from benchmarks.fitting.replies import Row, examples, variants
from benchmarks.fitting.softmax import fit, lessons


def replies(model, form):
    return [
        Row("worked", model, "sums", form.format(n, n + 20), str(n + 20)) for n in range(10, 30)
    ]


FORM = "Ann has {1} pens. Bob has {0} pens."


def test_the_fit_learns_what_the_stated_weights_get_wrong_and_is_repeatable():
    rows = [*replies("gemma", FORM), *replies("qwen", FORM), *replies("claude", FORM)]
    assert fit(lessons(rows)) == fit(lessons(rows))
    assert all(str(one.value) == one.row.label for one in by_model(rows))


def test_a_feature_that_one_model_alone_shows_is_dropped(monkeypatch):
    monkeypatch.setattr("benchmarks.fitting.softmax.SMALLEST", 0.02)
    rows = [*replies("gemma", "Ann pays {1} now. Bob has {0} pens."), *replies("qwen", FORM)]
    fitted = fit(lessons(rows))
    assert "before: has" in fitted
    assert "before: pays" not in fitted


def test_a_variant_keeps_the_model_of_its_reply_and_is_seeded():
    rows = replies("gemma", "We add the two rows of {0}. Then we are done. So it is {1}.")
    made = list(variants(rows, ["cut off between words", "answer first"]))
    assert made == list(variants(rows, ["cut off between words", "answer first"]))
    assert {row.family for row in made} == {"gemma"}
    assert (made[0].label, made[-1].label) == (None, "49")
    assert made[-1].text.endswith("we are done.")


def test_no_example_of_the_fit_is_a_test():
    written = {
        node.value
        for path in Path(__file__).parents[2].rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant)
    }
    for name in ("numbers", "choices", "labels", "verdicts"):
        assert not written.intersection(row.text for row in examples(name))
