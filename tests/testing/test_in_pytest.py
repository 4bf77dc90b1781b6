"""The kit as a user's own tests call it."""

import hypothesis
import pytest

import functional_parsers as fp
from functional_parsers import testing

TAG = fp.pipe(fp.strip_think, fp.Tag("a"))


@pytest.mark.parametrize("law", testing.LAWS[-2:])
def test_a_law_is_its_own_id_and_a_template_is_a_style(law, request):
    assert request.node.name.endswith(f"[{law.name}]")
    assert law(TAG, "<a>{}</a>", examples=5) is None


def test_a_template_with_a_stray_brace_is_refused():
    with pytest.raises(ValueError, match="brace twice"):
        testing.check_extractor(TAG, '{"a": {}}')


def from_the_start_only(text):
    return fp.boxed(text) if text.startswith("\\boxed") else None


@pytest.mark.parametrize(
    ("last_step", "law"),
    [
        (fp.pipe(fp.boxed, lambda answer: answer + "!"), "finds_planted_answer"),
        (from_the_start_only, "finds_planted_answer"),
        (fp.pipe(fp.boxed, lambda answer: answer[10**6]), "never_raises"),
    ],
)
def test_one_bug_is_reported_once(last_step, law):
    extractor = fp.pipe(fp.strip_think, last_step)
    report = testing.check_extractor(extractor, "boxed", examples=10, skip="grows_linearly")
    assert [failure.law for failure in report.failures] == [law]


def test_a_profile_sets_how_many_examples_are_drawn(monkeypatch):
    asked = []
    monkeypatch.setattr(
        testing._laws,
        "run",
        lambda harness, _: asked.append(harness.examples) or testing.Report((), (), ()),
    )
    before = hypothesis.settings.get_current_profile_name()
    hypothesis.settings.register_profile("seven", max_examples=7)
    hypothesis.settings.load_profile("seven")
    try:
        testing.never_raises(TAG)
    finally:
        hypothesis.settings.load_profile(before)
    assert asked == [7]
