from json import dumps

import pytest
from hypothesis import given
from hypothesis import strategies as st

import functional_parsers as fp

from ..values import json_values

repair = fp.JsonValue(repair=True)


@pytest.mark.parametrize(
    "latex",
    [
        r"\boxed{12}",
        r"\frac12 \times \tan\theta \to \beta",
        r"\left( a \right) \rfloor \text{cm} \textbf{x} \triangle ABC",
        r"a \neq b, c \ne 0, 2 \nmid n, \nabla f, x \notin A",
        r"$h\nu$ and \(A \ni a\)",
        r"\underline{x} \sqrt{2} \{1\} 5\% \, \$3",
        r"\begin{pmatrix} 1 \\ 2 \end{pmatrix}",
    ],
)
@pytest.mark.parametrize("form", ['{"r": "%s"}', "{'r': '%s',}", '{r: "%s"}'])
def test_latex_is_kept_as_written_beside_real_escapes(latex, form):
    assert repair(form % rf"a\tb\n{latex}\nDone") == {"r": f"a\tb\n{latex}\nDone"}
    assert repair(dumps({"r": latex})) == {"r": latex}


@pytest.mark.parametrize(
    "text",
    [
        "So:\nu = 2\ne) none\ni. first\ne = 3",
        "one\ntwo\nnot\nthree\tfour\ttop\textra\r\nnext",
        "if a:\n\treturn b\n\telse{",
        "It costs $5\nand then $6 😀 é",
        "\\[\nu = x\\]",
    ],
)
def test_real_escapes_stay_escapes(text):
    assert repair(dumps([text])) == [text]
    assert repair(dumps([text]).replace('"]', r' \frac{1}{2}"]')) == [text + r" \frac{1}{2}"]


@given(json_values.map(lambda value: {"a": value, "b": [value]}), st.sampled_from([None, 2]))
def test_loose_reading_agrees_with_strict_reading_on_what_is_sound(value, indent):
    written = dumps(value, indent=indent)
    assert repair(written[:-1] + ",}") == repair(written) == value


WHYS = {
    "stray quotes": ('"The word "cat" has 3",', 'The word "cat" has 3'),
    "one stray quote": ('"It is 5" long",', 'It is 5" long'),
    "a quoted list": ('"Of ["a", "b"], take "a".",', 'Of ["a", "b"], take "a".'),
    "a quoted object": ('"So {"answer": "1", "b": 2} it is",', 'So {"answer": "1", "b": 2} it is'),
    "a quoted brace": ('"Drop "}" and "{" too",', 'Drop "}" and "{" too'),
    "no closing quote": (r'"So \(k = \frac{1}{2}\),', r"So \(k = \frac{1}{2}\)"),
    "no closing quote and no comma": ('"So it is.\n\n', "So it is."),
    "no value": ("", None),
    "no opening quote": ('So it is",', "So it is"),
    "no quotes": ("So it is,", "So it is"),
    "no comma": ('"So"', "So"),
    "backticks": ('`\nIf "a" < b\n`,', '\nIf "a" < b\n'),
    "triple quotes": ('"""\nIf "a"\n""",', '\nIf "a"\n'),
    "curly quotes": ("“So”,", "So"),
    "line ends and a fence": ('"Run\n```py\nf({1})\n```",', "Run\n```py\nf({1})\n```"),
    "several strings": ('"One",\n  "Two",', 'One",\n  "Two'),
    "a brace too soon": ('"So"},', "So"),
    "a list with stray quotes": ('["Say "hi" now", "b"],', ['Say "hi" now', "b"]),
    "a list that is not closed": ('["a", "b",', ["a", "b"]),
    "a nested object": ('{one: "a "b" c", two: None},', {"one": 'a "b" c', "two": None}),
    "a comment": ('"So", // "a"\n', "So"),
}


LAYOUTS = ['{\n    "why": %s\n    "answer": "7"\n}', '{"why": %s "answer": "7"}']


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", WHYS)
def test_a_closed_object_is_read_whatever_its_quotes(name, layout):
    why, expected = WHYS[name]
    for text in (layout % why, f"With $x_{{1}}$:\n```json\n{layout % why}\n```\nSee [1]."):
        assert repair(text) == {"why": expected, "answer": "7"}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", WHYS)
def test_damaged_json_that_was_cut_off_has_no_answer(name, layout):
    text = layout % WHYS[name][0]
    answer = fp.pipe(repair, fp.Key("answer"))
    assert {answer(text[:size]) for size in range(len(text))} == {None}


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("3/4", "3/4"),
        ("1,000", "1,000"),
        ("2 + 3", "2 + 3"),
        ("(0, 1)", "(0, 1)"),
        (r"[0, \pi]", r"[0, \pi]"),
        (r"\frac{1}{2}", r"\frac{1}{2}"),
        ("[1] or [2]", "[1] or [2]"),
        ('"5" or "6"', '5" or "6'),
        ('"5" (or 6)', '"5" (or 6)'),
        ('""a""', '"a"'),
        ('"5', "5"),
    ],
)
def test_no_part_of_a_damaged_value_is_dropped(value, expected):
    assert repair(f'{{\n  "answer": {value}\n}}') == {"answer": expected}


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('{\n  "why": "So\n"answer": "7",\n"sure": true\n}', "So"),
        ('{\n  "why": "It is: "answer": "7"\n}', "It is:"),
        ('{\n  "why": "Of {"a": 1",\n  "answer": "7"\n}', 'Of {"a": 1'),
        ('{"why": "A "{" or {", "answer": "7"}', 'A "{" or {'),
        ('{\n  "why": {\n    "a": "b",\n  "answer": "7"\n}', {"a": "b"}),
        ('{"why: "So", "answer": "7"}', "So"),
        ('{why": "So", "answer": "7"}', "So"),
        ('{\n  "why": "So"}\n  "answer": "7"\n}', "So"),
        ('{\n  "why": "Of {\n  "answer": "1"\n} so",\n  "answer": "7"\n}', None),
    ],
)
def test_the_next_member_is_found_wherever_it_stands(text, why):
    value = repair(text)
    assert value["answer"] == "7"
    assert value["why"] == (why or 'Of {\n  "answer": "1"\n} so')


@pytest.mark.parametrize(
    "text",
    [
        '{"why": "It is 5" long, so {"answer": "1"} would be wrong, and',
        '```json\n{"why": Take [10, 2.5] and',
        '{"why": [{"s": "a"\n{"s": "b"}\n], "ans',
        '{"why": `With [a, b] and {1: 2} we',
        '{"why": "Let"s take [10, 2.5] and',
    ],
)
def test_what_a_cut_off_string_quotes_is_no_answer(text):
    assert repair(text) is fp.json_value(text) is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{name: "Ada", home town: "Leeds"}', {"name": "Ada", "home town": "Leeds"}),
        ('{"a": 1, price ($): 2}', {"a": 1, "price ($)": 2}),
        ('{"a": 1, home town": 2}', {"a": 1, "home town": 2}),
        ('{"a": 1, "home town: [2]}', {"a": 1, "home town": [2]}),
        ('{"a": 1, "home town" "x"}', {"a": 1, "home town": "x"}),
        ('{"a": "x" b: 2}', {"a": "x", "b": 2}),
        ('{"xs": ["a 5" nail", 2], "k": 2}', {"xs": ['a 5" nail', 2], "k": 2}),
        ('{"a": [1/2, 3/4]}', {"a": ["1/2", "3/4"]}),
        ('{"a": [1, 2, "b": 3}', {"a": [1, 2], "b": 3}),
        ('{"a": [(1, 2), (3, 4)]}', {"a": [[1, 2], [3, 4]]}),
        (r'["\times\n\frac", two]', ["\\times\n\\frac", "two"]),
        ("[1 2 3]", None),
        ('["a" 3]', ["a", 3]),
        ('{"a": "5" tall", home town: "Leeds"}', None),
        ('{"a": 3/4, b: 2, "c": 1}', None),
        ('{"a": 1, "home "town": 2}', None),
        ('{"a": 1, "b"}', None),
        ('{"a": "k": 1}, "n": 2}', None),
        ('{"a": [1, 2 + 3]}', None),
        ('["a, "b", 3]', None),
        ("[1, 2 000]", None),
        ("[1, 2, ...]", None),
        ("[1e-4001,]", None),
    ],
)
def test_members_keys_and_arrays_stay_whole_or_there_is_no_answer(text, expected):
    assert repair(text) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (r'["\frac{1}{2} \times 3", "\boxed{4}"]', [r"\frac{1}{2} \times 3", r"\boxed{4}"]),
        (r'["$\tan x$\nDone", "$a \neq b$"]', ["$\\tan x$\nDone", r"$a \neq b$"]),
        (r'["\\frac{1}{2}", "if a:\n\tt = 1\nless"]', [r"\frac{1}{2}", "if a:\n\tt = 1\nless"]),
        (r'["\frac{1}{\sqrt2}"]', None),
    ],
)
def test_valid_json_keeps_its_latex_without_repair(text, value):
    assert fp.json_value(text) == value


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('{"answer": B, "confidence": high}', {"answer": "B", "confidence": "high"}),
        ('{"a": "x" y", "b": high}', {"a": 'x" y', "b": "high"}),
        ('{"a": one two, "b": three, "c": 1}', {"a": "one two", "b": "three", "c": 1}),
        ('{"ok": TRUE, "no": [FALSE, NULL]}', {"ok": True, "no": [False, None]}),
        ('{1: "red", 2.5: "amber"}', {"1": "red", "2.5": "amber"}),
        ("{a: x b: y}", None),
        ('{"a": x "b": y}', None),
        ('{"a": x, b: y}', None),
        ('{"a": "x", b/c: "y"}', {"a": "x", "b/c": "y"}),
    ],
)
def test_repair_never_merges_two_members(text, value):
    assert repair(text) == value


def test_explain_says_whether_a_value_was_repaired():
    rules = [fp.explain(repair, text).rule for text in (r'["\nA"]', r'["\sqrt2"]', '["a",]')]
    assert ["repaired" in rule for rule in rules] == [False, True, True]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ('{name: "Ada", home town: "Leeds"}', {"name": "Ada", "home town": "Leeds"}),
        ('{"xs": ["a 5" nail", 2], "k": 2}', {"xs": ['a 5" nail', 2], "k": 2}),
    ],
)
def test_repair_keeps_members_apart_and_arrays_as_arrays(text, value):
    assert fp.JsonValue(repair=True)(text) == value
