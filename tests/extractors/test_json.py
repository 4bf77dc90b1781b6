import json
import sys
from dataclasses import dataclass, field
from datetime import date
from enum import Enum
from typing import Literal

import attrs
import pydantic
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import functional_parsers as fp
from functional_parsers.testing import truncated

from ..effort import drawn
from ..values import json_values, prose

containers = json_values.map(lambda value: value if isinstance(value, list | dict) else [value])


@given(containers, prose, prose, st.sampled_from(["{}", "\n```json\n{}\n```\n"]), st.booleans())
@settings(max_examples=drawn(400))
def test_any_value_amid_any_prose_is_read_back(value, before, after, form, indent):
    written = json.dumps(value, indent=2 if indent else None, ensure_ascii=indent)
    assert fp.json_value(f"{before} {form.format(written)} {after}") == value


@given(truncated(containers.map(json.dumps)))
def test_no_piece_of_a_cut_off_value_is_an_answer(cut):
    assert fp.json_value(cut) is fp.JsonValue(repair=True)(cut) is None


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({}, '{"a": 1} or {"a": 2}', {"a": 2}),
        ({}, '```json\n{"a": 1}\n```\nNot {"a": 2}.', {"a": 1}),
        ({}, '{"a": 1}, as shown in [2] and [3, 4].', {"a": 1}),
        ({"pick": "first"}, 'See [1, 2]. {"a": 1}', {"a": 1}),
        ({}, "The primes are [2, 3].", [2, 3]),
        ({}, '{"a": 1 oops. Again: {"a": 2}', {"a": 2}),
        ({}, '{"a": "oops}\n```json\n{"a": 2}\n```', {"a": 2}),
        ({}, '{"a": 1} and then {"a": [2], "b', {"a": 1}),
        ({"pick": "all"}, '```json\n{"a": 1}\n[2]\n```', ({"a": 1}, [2])),
        ({"pick": "only"}, '{"a": 1} {"a": true}', None),
        ({"pick": "only"}, '{"a": 1, "b": 2} {"b": 2, "a": 1}', {"a": 1, "b": 2}),
        ({"repair": True}, "Use {braces}: {a: 'x}', b: [None,],}", {"a": "x}", "b": [None]}),
        ({"repair": True}, "Use {braces} and [notes].", None),
        ({"repair": True}, "{'a': [1, 2], 'b': [3", None),
        ({"repair": True}, "{'a': '" + "x" * 30_000 + "'}", {"a": "x" * 30_000}),
        ({"repair": True}, '{"a": "oops}\n```json\n{"a": 2}\n```', {"a": 2}),
        ({"repair": True, "pick": "all"}, "{a: 1} " * 20, ({"a": 1},) * 20),
        ({}, 'He typed "{" and then {"p": 1}', {"p": 1}),
        ({}, "Open with '{', then: [10, 2.5]", [10, 2.5]),
        ({}, 'Use "[{", {"p": 1}', {"p": 1}),
        ({}, 'A stray {" before {"p": 1}', {"p": 1}),
        ({}, 'The set \\{x: x is 5" long, so {"p": 1}', {"p": 1}),
        ({}, '\\text{Answer: {"p": 1}}', {"p": 1}),
        ({}, "[[1,2],[3,4]] (cell [0] changed)", [[1, 2], [3, 4]]),
        ({}, "[1, 2, 3], as in [1]", [1, 2, 3]),
        ({}, "[4] (see [1])", [4]),
        ({}, "[1, 2, 3]\n[1] Smith, 2020", [1, 2, 3]),
        ({}, '{"a": 1}\nSource: [1]', {"a": 1}),
        ({}, '{"a": 1}\n\n[0]', {"a": 1}),
        ({}, '{"a": 1}, for x in [0, 1]; use [] or {} for none.', {"a": 1}),
        ({"repair": True}, """{"a": 1}\nSo {1: 2} becomes ['b'].""", {"a": 1}),
        ({}, '{"a": 1}\nOr rather:\n["b"]', ["b"]),
        ({}, "[1, 2] and a stray {", [1, 2]),
        ({}, "Let {x: x > 0, so [1, 2] it is", [1, 2]),
        ({}, "As [1] says: {", None),
        (
            {"repair": True},
            "{a: .5, b: two words, c: [x, None, +1], d: 5., e: 007}",
            {"a": 0.5, "b": "two words", "c": ["x", None, 1], "d": 5.0, "e": "007"},
        ),
        ({}, "Input: [3, 1]\nIts tail: [1]", [1]),
        ({}, "Not [1, 2]. It is [3].", [3]),
        ({}, "From [[1], [2]], the answer is [0].", [0]),
        ({}, '{"why": "he said "take [10, 2.5] and', None),
        ({}, "[" * 200 + "]" * 200, json.loads("[" * 200 + "]" * 200)),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_json_value(options, text, expected):
    assert fp.JsonValue(**options)(text) == expected


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("x[0] and \\boxed{}", "no JSON"),
        ('As [1] says: {"a": [1', "never closed"),
        ('{"a": oops, "b": {"c": 1}}', "not valid"),
        ("{'a': [1, 2]}", "try repair=True"),
        ('{"a": "5" tall", "b": 1}', "repair=True, which reads it"),
        ('{"a": "\\sqrt{2}"}', "repair=True, which reads it"),
        ('{"a": NaN}', "NaN is not JSON"),
        ("[" * 201 + "]" * 201, "200 levels"),
        ("[" + "1" * 4001 + "]", "4,000 digits"),
        ("[1e-4001]", "exponent"),
        ("[1e999]", "too large"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_why_there_is_no_json(text, reason):
    assert reason in fp.explain(fp.json_value, text).reason


@pytest.mark.parametrize("text", ['{"a": "b" c, so {1: 2} and', '{"a": "b\n', "{'a': [1"])
def test_repair_is_not_offered_for_what_was_cut_off(text):
    assert fp.explain(fp.json_value, text).reason == "the JSON was never closed"


def test_repair_needs_no_other_library(monkeypatch):
    monkeypatch.setitem(sys.modules, "json_repair", None)
    assert fp.JsonValue(repair=True)('["a", b]') == ["a", "b"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [(["a", 0, "b"], 0), (["a", 1], None), (["a", "b"], None), (["n"], None), (["s", 0], None)],
)
def test_key(path, expected):
    assert fp.Key(*path)({"a": [{"b": 0}], "n": None, "s": "text"}) == expected


class Size(Enum):
    SMALL = "s"


@attrs.frozen
class Item:
    price: float = attrs.field(validator=attrs.validators.gt(0))
    size: Size | None = None


@dataclass
class Order:
    items: list[Item]
    kind: Literal["a", "b"] = "a"
    due: date | None = None
    place: tuple[int, str] = (0, "")
    notes: dict[str, int] = field(default_factory=dict)


class Model(pydantic.BaseModel):
    count: int


def test_nested_classes_are_built():
    given = {"items": [{"price": 2, "size": "s"}], "due": "2030-01-02", "place": [1, "x"], "z": 1}
    expected = Order([Item(2.0, Size.SMALL)], due=date(2030, 1, 2), place=(1, "x"))
    assert fp.pipe(fp.json_value, fp.Into(Order))(json.dumps(given)) == expected
    assert fp.Into(Model)({"count": 1}) == Model(count=1)
    assert fp.load("Into(Model)", names={"Model": Model}) == fp.Into(Model)


@pytest.mark.parametrize(
    ("cls", "value", "reason"),
    [
        (Order, {}, "Order.items is missing"),
        (Order, [], "should be an object"),
        (Order, {"items": [{"price": True}]}, "Order.items[0].price should be a number"),
        (Order, {"items": [{"price": -1}]}, "must be > 0"),
        (Order, {"items": [], "kind": "c"}, "Order.kind"),
        (Order, {"items": [], "place": [1]}, "Order.place"),
        (Order, {"items": [], "notes": {"a": "b"}}, "Order.notes['a'] should be a whole number"),
        (Model, {"count": "many"}, "valid integer"),
    ],
)
def test_a_misfit_has_its_reason(cls, value, reason):
    assert reason in fp.explain(fp.Into(cls), value).reason
