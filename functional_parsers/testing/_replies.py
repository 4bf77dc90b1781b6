"""Completions written as models write them, around an answer that is known."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from attrs import field, frozen

from ..core._checks import describe
from ..core._frozen import freeze
from ..formats._format import Format
from ..matchers._exact import same_data
from ._format_style import format_style
from ._hypothesis import st
from ._own_style import own_style
from ._styles import STYLES, AnyStyle, Style, Writer

_CORRECTIONS = ["Wait, I made a mistake.", "Let me redo that."]


@frozen
class Planted:
    """A completion's `text`, and the `answer` that was planted in it (`None` if there is none).

    >>> Planted("#### 4", 4).answer
    4
    """

    text: str
    answer: Any = field(converter=freeze)


def _writer_of(template: str) -> Writer:
    try:
        template.format("")
    except (ValueError, LookupError):
        raise ValueError(
            f"A style's template has one {{}}, and any other brace twice; got {template!r}."
        ) from None
    return template.format


def style_of(style: AnyStyle, answers: Any = None) -> Style:
    """A style by its name, template, format or function, with the user's own answers if given."""
    if callable(style):
        found = format_style(style, answers) if isinstance(style, Format) else own_style(style)
    elif isinstance(style, str) and style in STYLES:
        found = STYLES[style]
    elif isinstance(style, str) and "{}" in style:
        found = own_style(_writer_of(style))
    else:
        raise ValueError(
            f"style must be one of {', '.join(map(repr, STYLES))}, a Format, a template such as "
            f"'<a>{{}}</a>', or a function from an answer to its text; got {describe(style)}."
        )
    if answers is None:
        return found
    found = found._replace(families=(), learn=found.oracle and found.learn)
    if isinstance(answers, list | tuple) and answers:
        return found._replace(examples=answers, answers=st.sampled_from(answers), plain=answers)
    if isinstance(answers, st.SearchStrategy):
        return found._replace(examples=(), answers=answers, plain=())
    raise TypeError(
        f"answers must be a strategy or a list of answers, but got {describe(answers)}."
    )


def is_fair(style: Style, reply: Planted) -> bool:
    """Whether the prose around a format has left its answer as it was planted."""
    return not style.oracle or same_data(style.oracle(reply.text), reply.answer)


def _amid_prose(draw: st.DrawFn, style: Style, middle: list[str]) -> str:
    """Working goes only before an answer, and the style's own delimiters only after one."""
    if style.stands_alone and middle:
        return middle[-1]
    is_answered = bool(middle)
    before = draw(
        st.lists(
            st.sampled_from([*style.prose, *(style.working if is_answered else ())]), max_size=2
        )
    )
    after = draw(
        st.lists(
            st.sampled_from([*style.prose, *(style.afterwords if is_answered else ())]), max_size=1
        )
    )
    pieces = [*before, *middle]
    if not style.ends_the_reply:
        pieces += after
    are_sentences = all(piece[-1:] in ".!}>" and piece[:1] not in "->1#" for piece in pieces)
    gaps = ["\n", "\n\n", "\r\n"]
    if style.inline and are_sentences:
        gaps.append(" ")
    return draw(st.sampled_from(gaps)).join(pieces)


def _plain_answers(style: Style) -> st.SearchStrategy[Any]:
    return st.sampled_from(style.plain) if style.plain else style.answers


def _decoy(draw: st.DrawFn, style: Style, answer: Any = None) -> Any:
    """Another answer; or `None`, if a few draws give none."""
    others = (draw(_plain_answers(style)) for _ in range(4))
    return next((other for other in others if other != answer), None)


@st.composite
def stated(draw: st.DrawFn, style: Style, plain: bool = False, corrected: bool = False) -> Planted:
    """One answer amid prose; if `corrected`, after another."""
    answer = draw(_plain_answers(style) if plain else style.answers)
    write = draw(st.sampled_from(style.writers))
    middle = [write(answer)]
    if corrected and (earlier := _decoy(draw, style, answer)) is not None:
        middle[:0] = write(earlier), draw(st.sampled_from(_CORRECTIONS))
    reply = Planted(_amid_prose(draw, style, middle), answer)
    return reply if is_fair(style, reply) else Planted(middle[-1], answer)


@st.composite
def unanswered(draw: st.DrawFn, style: Style) -> Planted:
    """Prose alone, or a statement that was never closed."""
    text = _amid_prose(draw, style._replace(inline=True), [])
    if style.reads_a_bare_line:
        text = f"{style.silence}\n{text}"
    unclosed = draw(st.sampled_from(["", *style.unclosed]))
    return Planted(f"{text}\n{unclosed}" if unclosed else text, None)


@st.composite
def reasoned(draw: st.DrawFn, style: Style, replies: st.SearchStrategy[Planted]) -> Planted:
    """A reply after reasoning that holds another answer. The prompt may have held the opener."""
    reply = draw(replies)
    if style.has_reasoning:
        return reply
    decoy = _decoy(draw, style, reply.answer)
    middle = [] if decoy is None else [draw(st.sampled_from(style.writers))(decoy)]
    thought = _amid_prose(draw, style, middle)
    form = draw(st.sampled_from(["<think>\n%s\n</think>\n%s", "%s\n</think>\n\n%s"]))
    return Planted(form % (thought, reply.text), reply.answer)


@st.composite
def cut_off(draw: st.DrawFn, style: Style) -> Planted:
    """Reasoning that holds an answer and never ends."""
    opening = draw(st.sampled_from(["<think>\n", "<think>Hmm.</think>\n<think>\n"]))
    return Planted(opening + draw(stated(style, plain=True)).text, None)


def statements(style: Style) -> Iterator[Planted]:
    """Each example in each way of writing it, and nothing else."""
    return (Planted(write(answer), answer) for write in style.writers for answer in style.examples)


def with_afterwords(style: Style) -> Iterator[Planted]:
    """A plain statement, and after it each text that has the style's own delimiters."""
    for answer, afterword in product(style.plain[:1], style.afterwords):
        text = style.writers[0](answer)
        yield from (Planted(text + gap + afterword, answer) for gap in "\n "[: 1 + style.inline])


def amid_long_prose(style: Style) -> Iterator[Planted]:
    """For a style of the user's own, a plain statement far from the start, and far from the end."""
    prose = "Let me work through it.\n" * 500
    for answer in style.plain[:1] if style.families else ():
        yield Planted(prose + style.writers[0](answer), answer)
        yield Planted(f"{style.writers[0](answer)}\n{prose}", answer)


def replies(
    style: AnyStyle, answers: Any = None, reasoning: bool = True, corrections: bool = True
) -> st.SearchStrategy[Planted]:
    r"""Completions with a planted answer, which shrink to that answer alone.

    `style` is `"boxed"`, `"tag"`, `"loose_tag"`, `"hash"`, `"number"`, `"choice"`,
    `"multi_select"`, `"json"`, `"code"`, `"items"`, `"grid"`, `"literal"`, a `Format`, or your own
    function from an answer to its text. `answers` is a strategy or a list.

    Around the answer go prose, Markdown, Unicode and CRLF; and at times an earlier answer,
    reasoning with a decoy, and a closing remark that has the style's own delimiters in it.

    >>> from hypothesis import find
    >>> find(replies("boxed", ["7"]), lambda reply: True)
    Planted(text='\\boxed{7}', answer='7')
    """
    found = style_of(style, answers)
    return any_reply(found.learn(found, None) if found.learn else found, reasoning, corrections)


def any_reply(
    style: Style, reasoning: bool = True, corrections: bool = True
) -> st.SearchStrategy[Planted]:
    reply = stated(style) | stated(style, corrected=True) if corrections else stated(style)
    return reply | reasoned(style, reply) if reasoning else reply
