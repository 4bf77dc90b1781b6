"""A user's step is as good as one of ours."""

import pickle
from functools import wraps

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import functional_parsers as fp


@fp.step
class OwnTag(fp.Extractor[str]):
    """`Tag`, written again from public names alone, and from the other end."""

    name: str

    def find(self, text):
        opener, closer = f"<{self.name}>", f"</{self.name}>"
        before, *pieces = text.split(opener)
        start = len(before)
        for piece in pieces:
            start += len(opener)
            inside, closed, _ = piece.partition(closer)
            if closed:
                first = start + len(inside) - len(inside.lstrip())
                yield fp.Found(inside.strip(), (first, first + len(inside.strip())), "a tag")
            start += len(piece)
        yield fp.NoAnswer(f"{opener} was never closed" if pieces else f"there is no {opener} tag")


@fp.step
class Words(fp.Extractor[str]):
    wanted: list
    case: bool = True
    unwanted: list = attrs.field(factory=list)

    def find_backwards(self, text):
        for word in reversed(text.split()):
            yield fp.Found(word) if word in self.wanted else fp.NoAnswer(f"{word} is not wanted")


@fp.step(takes="value")
class Half(fp.Extractor[int]):
    def read(self, number):
        return fp.NoAnswer("it is odd") if number % 2 else fp.Found(number // 2, confidence=0.5)


@fp.step
def initial(text):
    return fp.Found(text[0], (0, 1), "the first letter") if text else fp.NoAnswer("it is empty")


pieces = st.sampled_from(["<a>", "</a>", "<a", "<b>", " ", "\n", "1", "2", "<think>", "</think>"])


@given(st.lists(pieces).map("".join), st.sampled_from(["last", "first", "only", "all"]))
def test_tag_can_be_written_again_from_public_names(text, pick):
    ours, theirs = (
        fp.explain(fp.pipe(fp.strip_think, tag("a", pick=pick)), text) for tag in (fp.Tag, OwnTag)
    )
    for name in ("value", "span", "rule", "reason", "candidates"):
        assert getattr(ours, name) == getattr(theirs, name)


@pytest.mark.parametrize(
    ("step", "text"),
    [
        (OwnTag("a"), "OwnTag('a')"),
        (OwnTag(name="a", pick="all"), "OwnTag('a', pick='all')"),
        (Words(["a"], False), "Words(['a'], case=False)"),
        (fp.pipe(initial, len, Half()), "pipe(initial, len, Half())"),
    ],
)
def test_a_users_step_is_a_value(step, text):
    names = {"OwnTag": OwnTag, "Words": Words, "Half": Half, "initial": initial}
    assert repr(step) == text
    assert len({step, fp.load(text, names), pickle.loads(pickle.dumps(step))}) == 1
    assert step(None) is None
    with pytest.raises(attrs.exceptions.FrozenInstanceError):
        setattr(step, attrs.fields(type(step))[0].name, None)


@pytest.mark.parametrize(
    ("pick", "expected"), [("last", "b"), ("first", "a"), ("only", None), ("all", ("a", "b"))]
)
def test_a_scan_from_the_end_serves_every_pick(pick, expected):
    assert Words(["a", "b"], pick=pick)("a x b y") == expected


def test_the_last_answer_is_found_without_reading_the_rest():
    @fp.step
    class Last(fp.Extractor[str]):
        def find_backwards(self, text):
            yield fp.Found(text[-1])
            pytest.fail("It read on.")

    assert Last()("abc") == "c"


@pytest.mark.parametrize(
    ("step", "value", "reason"),
    [
        (Words([]), "a b", "b is not wanted"),
        (Words([], pick="first"), "a b", "b is not wanted"),
        (Words([]), "", "nothing was found"),
        (Half(), 3, "it is odd"),
        (initial, "", "it is empty"),
        (fp.extract(lambda _: fp.NoAnswer("no")), "a", "no"),
        (fp.attempt(int), "x", "invalid literal for int() with base 10: 'x'"),
        (fp.ensure(str.isdigit, reason="not digits"), "x", "not digits"),
    ],
)
def test_a_users_reason_reaches_the_trace(step, value, reason):
    assert step(value) is None
    assert fp.explain(step, value).reason == reason


@pytest.mark.parametrize("step", [initial, fp.extract(initial.__wrapped__)])
def test_a_functions_span_is_moved_into_the_replys_text(step):
    trace = fp.explain(fp.pipe(fp.strip_think, step), "<think>b</think> bb")
    assert (trace.value, trace.span, trace.rule) == ("b", (17, 18), "the first letter")


def test_a_wrapper_of_a_function_step_is_run():
    assert fp.explain(wraps(initial)(lambda text: initial(text) * 2), "ab").value == "aa"


def test_confidence_is_carried_through_a_pipeline():
    assert fp.explain(fp.pipe(len, Half(), str), "ab").confidence == 0.5
    assert fp.explain(fp.pipe(len, Half(), Half()), "abcd").confidence == 0.25
    assert fp.explain(fp.pipe(fp.boxed, int), r"\boxed{1}").confidence is None


@pytest.mark.parametrize(
    ("step", "values"),
    [
        (fp.Tag("a"), ["0", "1", "3"]),
        (fp.pipe(fp.strip_think, fp.Tag("a"), int), ["1", "3"]),
        (fp.pipe(fp.strip_think, fp.Tag("c")), []),
        (fp.pipe(fp.strip_think, fp.fields(a=fp.Tag("a"), b=fp.Tag("b"))), ["1", "2", "3"]),
        (fp.pipe(fp.strip_think, fp.first_of(fp.Tag("a", "only"), fp.Tag("b"))), ["1", "2", "3"]),
    ],
)
def test_candidates_are_in_reading_order_with_their_places(step, values):
    text = "<think><a>0</a></think><a>1</a> <b>2</b> <a>3</a>"
    found = fp.candidates(step, text)
    assert [one.value for one in found] == [text[slice(*one.span)] for one in found] == values


class Undecorated(fp.Extractor[str]):
    def find(self, text):
        yield text


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda: OwnTag("a")([{"role": "assistant"}]), "Put reply_text before it"),
        (lambda: initial(b"a"), "initial reads text, but got bytes"),
        (lambda: OwnTag("a", pick="second"), "pick must be one of"),
        (lambda: Half(pick="first"), "pick"),
        (lambda: fp.pipe(OwnTag), "Build it first"),
        (Undecorated, "Put @step above"),
        (lambda: fp.step(Undecorated)()("a"), "must give a Found or a NoAnswer"),
        (lambda: fp.step(type("Idle", (fp.Extractor,), {})), "needs a method find"),
        (lambda: fp.step(dict), "subclass of Extractor"),
        (lambda: fp.step(takes="words"), "takes must be one of"),
        (lambda: fp.attempt(int, "ValueError"), "exception class"),
    ],
)
def test_a_mistake_names_its_fix(mistake, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        mistake()


def test_attempt_catches_only_what_it_is_told_to():
    assert fp.attempt({}.__getitem__, errors=(ValueError, KeyError))("a") is None
    with pytest.raises(KeyError):
        fp.attempt({}.__getitem__)("a")
