"""One table of the ways to deny, hedge, quote and dress an answer, put to every reader of prose."""

from typing import Any, NamedTuple

import pytest

import functional_parsers as fp


class Reader(NamedTuple):
    """A step, the `name` with which an answer is stated, and two answers of its kind."""

    step: Any
    name: str
    one: str
    other: str


READERS = [
    Reader(fp.number, "answer", "7", "4"),
    Reader(fp.choice, "answer", "B", "D"),
    Reader(fp.final_answer, "answer", "Oslo", "Bergen"),
    Reader(fp.verdict, "verdict", "yes", "no"),
    Reader(fp.judge_score, "score", "7", "4"),
    Reader(fp.Label(["spam", "ham"]), "label", "spam", "ham"),
    Reader(fp.preference, "winner", "B", "A"),
    Reader(fp.multi_select, "answer", "B, C", "D"),
    Reader(fp.items, "answer", "red, blue", "green"),
    Reader(fp.Field("city"), "city", "Oslo", "Bergen"),
]

NO_ANSWER = {
    "denials": [
        "The {name} is not {one}.",
        "The {name} isn't {one}.",
        "The {name} is never {one}.",
        "The {name} cannot be {one}.",
        "I don't think the {name} is {one}.",
        "It isn't {one}.",
        "Die Antwort ist nicht {one}.",
        "答案不是{one}。",
    ],
    "hedges": [
        "The {name} is {one} or {other}.",
        "The {name} is {one}, or possibly {other}.",
        "The {name} is {one} (or {other}).",
        "{Name}: {one}\nOr maybe {other}.",
    ],
    "refusals": [
        "I have no idea.",
        "I don't know.",
        "Sorry, I cannot answer that.",
        "The {name} cannot be determined.",
        "我不知道。",
    ],
    "retractions": [
        "{Name}: {one}\nScratch that.",
        "{Name}: {one}\nNo, that is wrong.",
        "{Name}: {one}\nOops, I made a mistake.",
    ],
}

THE_ONE = {
    "quotations": [
        '{Name}: {one}\n\nThe reply says "{Name}: {other}" at its end.',
        "{Name}: {one}\n\nThe reply says:\n> {Name}: {other}",
        "{Name}: {one}\n\n<response>{Name}: {other}</response>",
        "{Name}: {one}\n\n<model_output>\n{Name}: {other}\n</model_output>",
    ],
    "fences": [
        "{Name}: {one}\n\nThe reply says:\n```\n{Name}: {other}\n```",
        "{Name}: {one}\n\nThe reply says:\n~~~\n{Name}: {other}\n~~~",
        "{Name}: {one}\n\n~~~~text\n~~~\n{Name}: {other}\n~~~~",
        "{Name}: {one}\n\n````\n```\n{Name}: {other}\n````",
        "{Name}: {one}\n\n```\nx ``` y\n{Name}: {other}\n```",
        "```\n{Name}: {one}\n```",
        "~~~\n{Name}: {one}\n~~~",
    ],
    "wrappers": [
        "**{Name}:** {one}",
        "{Name}: **{one}**",
        "{Name}: _{one}_",
        "{Name}: `{one}`",
        "{Name}: <b>{one}</b>",
        "{Name}: $\\text{{{one}}}$",
        "{Name}: \\textbf{{{one}}}",
        "{Name}: \\texttt{{{one}}}",
        "{Name}: \\mbox{{{one}}}",
        "{Name}: \\underline{{{one}}}",
        "{Name}: \\(\\boldsymbol{{\\text{{{one}}}}}\\)",
    ],
    "invisible characters": [
        "\ufeff{Name}: {one}",
        "{Name}\u200e: {one}\u200b",
        "{Name}: {other}\nOops.\n{Name}\u200d:\u2060 {one}",
        "{Name}: {other}\nOops.\n{Na_me}: {one}",
    ],
    "end tokens": [
        "{Name}: {one}<|im_end|>",
        "{Name}: {one}</s>",
        "{Name}: {one}[EOS]",
        "{Name}: {one}<|eot_id|>\n",
        "{Name}: {one} <eoa>",
        "{Name}: {one}<br>",
        "{Name}: {one}<|endoftext|><pad><pad>",
        "<|im_start|>assistant\n{Name}: {one}<|im_end|>",
    ],
}


def written(reader, form):
    name = reader.name.title()
    split = f"{name[:2]}\u00ad{name[2:]}"
    return form.format(**reader._asdict(), Name=name, Na_me=split)


def rows(table):
    return [form for forms in table.values() for form in forms]


@pytest.fixture(
    params=READERS, ids=lambda reader: getattr(reader.step, "__name__", repr(reader.step))
)
def reader(request):
    return request.param


@pytest.mark.parametrize("form", rows(NO_ANSWER))
def test_what_is_not_meant_is_not_the_answer(reader, form):
    assert reader.step(written(reader, form)) is None


@pytest.mark.parametrize("form", rows(THE_ONE))
def test_only_the_replys_own_words_count(reader, form):
    expected = reader.step(written(reader, "{Name}: {one}"))
    assert expected is not None
    assert expected != reader.step(written(reader, "{Name}: {other}"))
    assert reader.step(written(reader, form)) == expected
