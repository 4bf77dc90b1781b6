"""Strategies for the round trips."""

from hypothesis import strategies as st

TRICKY = ['"', "\\", "{", "}", "[", "]", "'", "```", "\n", "</tool_call>", "</think>", "<think>"]
strings = st.lists(st.sampled_from(TRICKY) | st.text(max_size=3), max_size=4).map("".join)
scalars = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
)
json_values = st.recursive(
    scalars | strings,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(strings, inner, max_size=3),
    max_leaves=6,
)
prose = st.lists(
    st.sampled_from(
        ["Sure", "it's", '5" wide', "{name}", "[note]", "[0, 1)", "x[0]", ":-]", "a < b", "é", "\n"]
    ),
    max_size=5,
).map(" ".join)
