"""The laws. Each draws only what it is about, so a failure names the right one."""

import pickle
from collections.abc import Callable, Iterable
from copy import deepcopy
from functools import partial
from itertools import product
from numbers import Number
from typing import Any

from attrs import field, frozen

from ..core._frozen import thaw
from ._growth import find_blowup, observe
from ._guarded import Raised
from ._harness import Check, Harness, Objection, harness_for, run
from ._hypothesis import st
from ._replies import (
    Planted,
    amid_long_prose,
    cut_off,
    is_fair,
    reasoned,
    stated,
    statements,
    unanswered,
    with_afterwords,
)
from ._report import Failure
from ._sameness import is_repeat, misplaced, same_answer
from ._strategies import CHARACTERS, MARKERS, conversations
from ._styles import AnyStyle

Finder = Callable[[Harness], Objection | None]
_ALONE = ("%s", "Hmm.\n%s")


@frozen(repr=False)
class Law:
    """One law. Call it with `check_extractor`'s arguments, to get a `Failure` or `None`.

    >>> print(never_raises(lambda text: text[0]).got)
    IndexError: string index out of range
    """

    name: str
    needs_style: bool
    _check: Check = field(eq=False)

    def __call__(
        self,
        fn: Callable[[Any], Any],
        style: AnyStyle | None = None,
        *,
        answers: Any = None,
        reasoning: Any = None,
        examples: int | None = None,
        seed: int = 0,
    ) -> Failure | None:
        if self.needs_style and style is None:
            raise ValueError(f"{self.name} needs a style, such as style='boxed'.")
        report = run(harness_for(fn, style, answers, examples, seed, reasoning), [self._check])
        return next(iter(report.failures + report.warnings), None)

    @property
    def __name__(self) -> str:  # which pytest takes for a parameter's id
        return self.name

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> str:
        return self.name


def _law(needs_style: bool = False, only_warns: bool = False) -> Callable[[Finder], Law]:
    return lambda find: Law(find.__name__, needs_style, Check(find.__name__, find, only_warns))


@_law()
def grows_linearly(harness: Harness) -> Objection | None:
    """Four times the text takes about four times as long."""
    blowup = find_blowup(harness.tested, harness.samples())
    if not blowup:
        return None
    lead = harness.tested.dressed("")
    source = f"{lead!r} + {blowup.source}" if lead else blowup.source
    given = repr(harness.tested.given("")).replace(repr(lead), source)
    got = f"4 times the text took at least {blowup.ratio:.0f} times as long"
    return (
        blowup.text,
        got,
        "about 4 times as long",
        f"{harness.tested.name}({given})  # under a timeout",
    )


@_law()
def never_raises(harness: Harness) -> Objection | None:
    """Any string gives an answer or `None`."""

    def judge(text: str) -> Objection | None:
        result = harness.tested(text)
        return (
            (text, repr(result), "an answer or None", harness.call(text))
            if isinstance(result, Raised)
            else None
        )

    markers = [*observe(harness.tested, harness.samples())[0], *MARKERS]
    odd = ["", "a", "²", "1/0", "1.2.3", "[" * 1500, '{"a":' * 1500, "9" * 5000]
    forms = (r"\boxed{%s}", "<answer>%s</answer>", "#### %s", "Answer: %s", "```json\n%s\n```")
    filled = [form % text for form in forms for text in odd[:5]]
    damaged = [text for style in harness.styles for text in style.damaged]
    first = [*sorted(harness.samples(), key=len), *damaged, *CHARACTERS, *markers, *filled, *odd]
    return harness.search(first, harness.any_text(), judge)


@_law()
def same_result_twice(harness: Harness) -> Objection | None:
    """A text gives the same result, whatever was read before it."""

    def judge(texts: tuple[str, ...]) -> Objection | None:
        text, one, other = texts
        harness.tested(one)
        first, again = harness.tested(text), harness.tested(text)
        harness.tested(other)
        later = harness.tested(text)
        if is_repeat(first, again) and is_repeat(first, later):
            return None
        call = harness.call(text)
        check = f"assert {call} == first"
        test = f"{harness.call(one)}; first = {call}; {check}; {harness.call(other)}; {check}"
        return text, f"{first!r}, then {again!r}, then {later!r}", "the same each time", test

    pairs = ([p.text for p in statements(style)][:2] for style in harness.styles)
    first = [triple for pair in pairs for triple in product(["", *pair], repeat=3)]
    texts = harness.any_text()
    return harness._replace(examples=harness.examples // 3 + 1).search(
        first, st.tuples(texts, texts, texts), judge
    )


@_law()
def leaves_input_alone(harness: Harness) -> Objection | None:
    """Messages are as they were after the call."""

    def judge(completion: Any) -> Objection | None:
        given = deepcopy(completion)
        harness.tested.attempt(given)
        if given == completion:
            return None
        test = (
            f"given = {completion!r}; {harness.tested.name}(given); assert given == {completion!r}"
        )
        return completion, f"the input became {given!r}", "the input as it was", test

    texts = st.sampled_from([f" {text} " for text in harness.samples()])
    return harness.search([], conversations(texts), judge)


@_law()
def span_holds_the_answer(harness: Harness) -> Objection | None:
    """Each span that a step reports is in the text, and has its value in it."""

    def judge(text: str) -> Objection | None:
        given = harness.tested.given(text)
        fault = harness.tested.attempt(given, by=misplaced)
        if fault is None or isinstance(fault, Raised):
            return None  # That is for `never_raises` to say.
        value, span, inside = fault
        weighed = f"fp.candidates({harness.tested.name}, {given!r})"
        test = f"assert {span} not in [found.span for found in {weighed}]"
        return text, f"the span {span}, which holds {inside!r}", f"a span around {value!r}", test

    # Without a style, the function's own markers are the way to make it find something.
    markers = observe(harness.tested, harness.samples())[0][:6]
    marked = [f"{opener}42{closer}" for opener, closer in product(markers, [*markers, ""])]
    planted = [reply.text for style in harness.styles for reply in statements(style)]
    first = [form % text for text in planted + marked for form in ("%s", "Hmm.\n%s\nDone.")]
    return harness.search(first, harness.planted_text(), judge)


@_law(only_warns=True)
def pickles(harness: Harness) -> Objection | None:
    """It can be sent to another process. This is a warning only."""
    try:
        pickle.loads(pickle.dumps(harness.tested.function))
    except Exception as error:
        expected = "a function at the top level of a module, or a pipeline of such"
        return (
            None,
            f"{type(error).__name__}: {error}",
            expected,
            f"pickle.dumps({harness.tested.name})",
        )
    return None


def _reads(
    harness: Harness, first: Iterable[Planted], replies: st.SearchStrategy[Planted]
) -> Objection | None:
    """A misreading, unless the answer is misread by itself too: that is another law's to report."""
    (style,) = harness.styles

    def judge(reply: Planted) -> Objection | None:
        objection = _misreading(harness, reply)
        if objection and reply.answer is not None:
            written = (write(reply.answer) for write in style.writers)
            used = [text for text in written if text in reply.text]
            alone = (Planted(form % text, reply.answer) for text in used for form in _ALONE)
            if any(_misreading(harness, one) for one in alone):
                return None
        return objection

    return harness.search(first, replies, judge)


def _misreading(harness: Harness, reply: Planted) -> Objection | None:
    (style,) = harness.styles
    result, call = harness.tested(reply.text), harness.call(reply.text)
    answer = None if reply.answer is None else style.view(thaw(reply.answer))
    is_respelt = style.is_literal and type(result) is type(answer) is str and answer.isdigit()
    if result == answer if is_respelt else same_answer(result, answer):
        return None
    if not is_fair(style, reply):
        return None
    if answer is not None:
        return reply.text, repr(result), repr(answer), _assertion(call, answer)
    if isinstance(result, Raised):
        return None  # That is for `never_raises` to say.
    return reply.text, repr(result), "no answer", f"assert {call} in (None, '')"


def _assertion(call: str, answer: Any) -> str:
    """A line that fails now, needs no import, and passes whichever type a number is given as."""
    if isinstance(answer, Number) and not isinstance(answer, bool):
        return f"assert float(str({call}).replace(',', '')) == {float(answer)!r}"  # type: ignore[arg-type]
    return f"assert {call} == {answer!r}"


def _plain_statements(harness: Harness) -> list[Planted]:
    (style,) = harness.styles
    return [Planted(style.writers[0](answer), answer) for answer in style.plain[:2]]


@_law(needs_style=True)
def finds_planted_answer(harness: Harness) -> Objection | None:
    """It reads the one answer in a reply."""
    (style,) = harness.styles
    first = [*statements(style), *with_afterwords(style), *amid_long_prose(style)]
    return harness.search(first, stated(style), partial(_misreading, harness))


@_law(needs_style=True)
def no_answer_when_none_planted(harness: Harness) -> Objection | None:
    """It gives `None` or `""` for prose alone, and for a statement that was never closed."""
    (style,) = harness.styles
    return _reads(
        harness,
        [Planted(text, None) for text in ("", style.silence, *style.unclosed)],
        unanswered(style),
    )


@_law(needs_style=True)
def takes_last_of_two(harness: Harness) -> Objection | None:
    """A corrected answer gives the correction."""
    (style,) = harness.styles
    plain = _plain_statements(harness)
    first = (
        [Planted(f"{a.text}\nWait.\n{b.text}", b.answer) for a, b in (plain, plain[::-1])]
        if plain[1:] and not style.stands_alone
        else []
    )
    return _reads(harness, first, stated(style, plain=True, corrected=True))


@_law(needs_style=True)
def no_answer_from_an_unclosed_correction(harness: Harness) -> Objection | None:
    """After a whole answer and one that is cut off, it gives the first or none."""
    (style,) = harness.styles
    for first, second in [style.plain[:2]] if style.opener and style.plain[1:] else ():
        text = f"{style.writers[0](first)}\nWait.\n{style.opener}{second}"
        if objection := _reads(harness, [Planted(text, None)], st.nothing()):
            return _reads(harness, [Planted(text, first)], st.nothing()) and objection
    return None


@_law(needs_style=True, only_warns=True)
def passes_over_a_stray_opener(harness: Harness) -> Objection | None:
    """Prose that only mentions the opener doesn't begin the answer. This is a warning only."""
    opener = harness.styles[0].opener.strip()
    plain = _plain_statements(harness)[: bool(opener)]
    first = [Planted(f"I will begin with {opener} as asked.\n{p.text}", p.answer) for p in plain]
    return _reads(harness, first, st.nothing())


@_law(needs_style=True)
def ignores_decoys_in_reasoning(harness: Harness) -> Objection | None:
    """An answer inside `<think>…</think>` is not the reply's."""
    (style,) = harness.styles
    if style.has_reasoning:
        return None
    first = [
        Planted(f"<think>\n{p.text}\n</think>\n{style.silence}", None)
        for p in _plain_statements(harness)
    ]
    silent = unanswered(style._replace(unclosed=()))
    return _reads(harness, first, reasoned(style, stated(style, plain=True) | silent))


@_law(needs_style=True)
def no_answer_for_cut_off_reasoning(harness: Harness) -> Objection | None:
    """Reasoning that never ends gives no answer."""
    if harness.styles[0].has_reasoning:
        return None
    first = [Planted(f"<think>\n{p.text}", None) for p in _plain_statements(harness)]
    return _reads(harness, first, cut_off(harness.styles[0]))


# Growth goes first: it starts from tiny texts, so it meets an exponential function gently.
LAWS = (
    grows_linearly,
    never_raises,
    same_result_twice,
    leaves_input_alone,
    span_holds_the_answer,
    pickles,
    finds_planted_answer,
    no_answer_when_none_planted,
    takes_last_of_two,
    no_answer_from_an_unclosed_correction,
    passes_over_a_stray_opener,
    ignores_decoys_in_reasoning,
    no_answer_for_cut_off_reasoning,
)
