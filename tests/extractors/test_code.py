from textwrap import indent

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import functional_parsers as fp

from ..effort import drawn
from ..values import prose

LINES = [
    "x = 1",
    "    y()",
    "",
    "```",
    "~~~",
    "````",
    "```py",
    "  ```",
    "    ```",
    "~~~ a`b",
    "``` a`b",
]
bodies = st.lists(st.sampled_from(LINES), max_size=8).map("\n".join)


@given(
    bodies,
    prose,
    st.sampled_from("`~"),
    st.sampled_from(["", "   "]),
    st.sampled_from(["\n", "\r\n"]),
)
def test_any_body_is_read_back(body, words, mark, margin, line_end):
    block = indent(f"{mark * 5}Python\n{body}\n{mark * 5}\n", margin)
    assert fp.CodeBlock("py")(f"1. {words}\n{block}{words}".replace("\n", line_end)) == body


@given(bodies)
@settings(max_examples=drawn(500))
def test_blocks_are_those_of_a_commonmark_parser(text):
    text += "\nend"
    fences = [t.content.removesuffix("\n") for t in MarkdownIt().parse(text) if t.type == "fence"]
    assert fp.CodeBlock(pick="all", keep_unfinished=True)(text) == (tuple(fences) or None)


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        (None, "```\n```", ""),
        ("C++", "```cpp title=a.cc\nint a;\n```", "int a;"),
        ("c", "```c++\nint a;\n```", None),
        ("python", "```\nx\n```", "x"),
        (None, "- a\n  - b\n\n    ```\n    x\n      y\n    ```", "x\n  y"),
        (None, "- ```\n  x\n  ```", "x"),
        (None, "> ```\n> x\n>  y\n> ```", "x\n y"),
        (None, "<answer>```python\nx\n```</answer>", "x"),
        (None, "```\na\n```\n```\nb", "a"),
        (
            "py",
            '```py\ns = """\n```sh\nls\n```\n"""\nf(s)\n```',
            's = """\n```sh\nls\n```\n"""\nf(s)',
        ),
        ("py", "```py\ns = r'''\\'\n```\n'''\n```\nIt's done.", "s = r'''\\'\n```\n'''"),
        ("py", '```py\na = \'"""\'  # """\n```\nUse """ here.', 'a = \'"""\'  # """'),
        ("py", '```py\ns = """\n```sh\nls\n```\nand th', None),
        ("py", '```py\ns = """\n```\n"""\nf(s', None),
        ("py", '```py\nend."""\n```\nSo:\n```py\n"""Doc."""\n```', '"""Doc."""'),
        ("py", '```py\ns = """\n```\nrun m', None),
        ("py", '```py\ns = """wrong\n```\n\nDone.', 's = """wrong'),
        ("sh", '```sh\necho """\n```\n"""\n```', 'echo """'),
        (None, "```\nx\n```<end_code>", "x"),
        (None, "```\nx\n```<｜end▁of▁sentence｜>", "x"),
        (None, "```\nx\n``` <end_of_turn><eos>\n", "x"),
        (None, "```\nx\n```<b>\n```", "x\n```<b>"),
        (None, "> ```\n> x\n\nMine:\n```\ny\n```", "y"),
        (None, "> ```\n> x\nNot code.", "x"),
        (None, "> ```\n> x\n", None),
        (None, "Use ```x``` inline.", None),
        (None, "    ```\n    x\n    ```", None),
    ],
)
def test_code_block(language, text, expected):
    assert fp.CodeBlock(language)(text) == expected


@given(st.lists(st.sampled_from(["> ```", "> x", ">", "> > ```", "> > y", "", "z", "```"])))
def test_quoted_blocks_are_those_of_a_commonmark_parser(lines):
    text = "\n".join([*lines, "the end"])
    fences = [t.content.removesuffix("\n") for t in MarkdownIt().parse(text) if t.type == "fence"]
    found = fp.CodeBlock(pick="all", keep_unfinished=True)(text) or ()
    assert list(filter(None, found)) == list(filter(None, fences))


def test_explain_marks_the_body():
    assert fp.explain(fp.code_block, "a\n```\nx\n```").span == (6, 7)
    assert "never closed" in fp.explain(fp.code_block, "```\nx").reason


@pytest.mark.parametrize(
    ("solution", "use"),
    [
        ("def clamp(x):\n    return x", "print(clamp(9))"),
        ("class clamp:\n    pass", "def test_it():\n    assert clamp()"),
        ("const clamp = (x) => x;", "if (clamp(1)) {\n}"),
        ("int clamp(int x) {\n  return x;\n}", "int main() {\n  return clamp(1);\n}"),
        ("pub fn clamp(x: u8) -> u8 { x }", "// def clamp():\nclamp(1);"),
    ],
)
def test_the_block_that_defines_outranks_one_that_uses(solution, use):
    text = f"```\n{solution}\n```\nTry it:\n```\n{use}\n```"
    assert fp.CodeBlock(defines=True)(text) == fp.CodeBlock(defines="clamp")(text) == solution
    assert fp.CodeBlock(defines="other")(text) is None


def test_a_markdown_block_holds_fences():
    page = "# Setup\n```sh\nmake\n```\nThen:\n```py\nx\n```\nDone."
    assert fp.CodeBlock("md")(f"```markdown\n{page}\n```\nBye.") == page
    assert fp.CodeBlock("md")(f"```markdown\n{page}") is None
